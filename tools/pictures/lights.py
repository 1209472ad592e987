"""Draws docs/pictures/lights.png from the counts that the strip would be sent."""

import math
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from companion.lights import Mode, Show
from companion.lights.board import Board, Dial
from companion.lights.palette import RED, YELLOW
from hardware.lights.config import LightsConfig
from hardware.lights.picture import GAMMA, leds

TARGET = Path(__file__).parents[2] / "docs" / "pictures" / "lights.png"
DIALS = {
    "5 points": Dial(5, RED),
    "15 points": Dial(15, RED),
    "yellow, age 2": Dial(7, YELLOW, age=2),
    "the target": Dial(5, RED, age=1),
    "flipped": Dial(5, flipped=True),
}
CELL, RADIUS, LED = 390, 135, 19  # drawn three times too large, then reduced


def main() -> None:
    show = Show(Mode.STILL, board=Board(3, tuple(DIALS.values())), target=4)
    shown = leds(show, 0, 1, LightsConfig(dials=len(DIALS)))
    rings = {"turn 3": shown["turn"], **dict(zip(DIALS, shown["dials"], strict=True))}
    most = max(count for ring in rings.values() for led in ring for count in led)
    image = Image.new("RGB", (CELL * len(rings), CELL + 60), "#14181a")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(44)
    for index, (label, ring) in enumerate(rings.items()):
        middle = CELL * (index + 0.5)
        for place, led in enumerate(ring):
            angle = math.tau * place / len(ring)
            at = (middle + RADIUS * math.sin(angle), CELL / 2 - RADIUS * math.cos(angle))
            colour = tuple(round(255 * (count / most) ** (1 / GAMMA)) for count in led)
            draw.circle(at, LED, colour, "#3a4246", 2)
        draw.text((middle, CELL + 5), label, "#e8ecee", font, "mm")
    image.reduce(3).save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
