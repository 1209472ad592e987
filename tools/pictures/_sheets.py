"""The front panel and the dial faces, as SVG whose unit is a millimetre."""

from collections.abc import Iterator
from math import cos, sin, tau

from companion.lights.board import LAP
from hardware.lights.config import COUNTER_LEDS, DIAL_LEDS, MAX_DIALS

WIDTH, HEIGHT = 186, 250  # within a browser's margins, on A4 and on Letter
RING_MM, COUNTER_MM = 44.5, 32.0
INK, PAPER, ARNICA = "#1f3d2b", "#f6f1e1", "#f2b418"
LINE = 'fill="none" stroke="#c62828" stroke-width=".2" stroke-dasharray="1 .7"'
CUT = LINE.replace("none", "#fff")
_KEY_ROWS = (tuple("123456"), tuple("7890"), ("back", "left", "right", "ok"))
_PIPS = ("4", "26", "246", "0268", "02468", "023568")  # places on a grid of three by three
_WINDOWS = ((23, 12), (31, 16), (57, 29))
_SIGNS = {
    "left": "M2-3.5-2.5 0 2 3.5",
    "right": "M-2-3.5 2.5 0-2 3.5",
    "back": "M-1.5-4-4.5-1.5-1.5 1M-4.5-1.5H1.5a2.7 2.7 0 0 1 0 5.4H-1",
}


def sheets(ring: float, counter: float) -> dict[str, str]:
    size = max(ring, counter) + 16
    across, down = int(WIDTH // size), int((HEIGHT - 4) // size)
    faces = [_counter(counter), *(_dial(slot, ring) for slot in range(1, MAX_DIALS + 1))]
    made = {"panel": _sheet(_panel()), "matrix": _sheet(_matrix())}
    for page, first in enumerate(range(0, len(faces), across * down), 1):
        made[f"dials-{page}"] = _sheet(
            _at((n % across + 0.5) * size + 1, (n // across + 0.5) * size + 0.5, face)
            for n, face in enumerate(faces[first : first + across * down])
        )
    return made


def _panel() -> Iterator[str]:
    yield f'<rect x="3" y="3" width="180" height="170" rx="7" fill="{PAPER}" stroke="{INK}"/>'
    yield _text(93, 16, "Ranger Companion", 7)
    yield _at(25, 43, _flower(12))
    for width, height in _WINDOWS:
        x, y = 93 - width / 2, 43 - height / 2
        yield f'<rect x="{x}" y="{y}" width="{width}" height="{height}" {LINE}/>'
    for n in range(7):  # holes for the buzzer
        yield _at(161, 43, _around(n, 6, 5 * (n < 6), f'<circle r="1.2" {CUT}/>'))
    for row, keys in enumerate(_KEY_ROWS):
        for column, key in enumerate(keys):
            pitch = 28 if row < 2 else 140 / 3
            x = 93 + (column - (len(keys) - 1) / 2) * pitch
            hole = f'<circle r="6" {CUT}/><path d="M-1.5 0h3M0-1.5v3" {CUT}/>'
            yield _at(x, 85 + row * 36, hole + _at(0, -15, _legend(key)))
    yield _text(93, 182, "Cut out the 12 mm holes, and the 0.96″, 1.3″ or 2.42″ window.", 3.2)


def _legend(key: str) -> str:
    if key in _SIGNS:
        style = 'stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"'
        return f'<path d="{_SIGNS[key]}" fill="none" stroke="{INK}" {style}/>'
    if key not in _KEY_ROWS[0]:
        return _text(0, 0, key.upper(), 9)
    pips = (divmod(int(place), 3) for place in _PIPS[int(key) - 1])
    die = f'<rect x="-5" y="-5" width="10" height="10" rx="1.8" fill="{INK}"/>' + "".join(
        f'<circle cx="{(x - 1) * 2.7}" cy="{(y - 1) * 2.7}" r="1" fill="#fff"/>' for y, x in pips
    )
    return _at(3.5, 0, die) + _text(-6, 0, key, 9)


def _dial(slot: int, outer: float) -> str:
    middle = f'<circle r="{outer / 2 - 10:g}" fill="{INK}"/>' + _text(0, 0, str(slot), 9, PAPER)
    return _face(outer, [_mark(led) for led in range(DIAL_LEDS)]) + middle


def _counter(outer: float) -> str:
    marks = [_text(0, 0, str(led + 1), 4.5) for led in range(COUNTER_LEDS)]
    return _face(outer, marks) + _flower(outer / 2 - 7.5)


def _face(outer: float, marks: list[str]) -> str:
    """A ring's LEDs are 5 mm across, so their middles lie some 3 mm in from its edge."""
    face = f'<circle r="{outer / 2 + 7:g}" fill="{PAPER}" stroke="{INK}" stroke-width=".3"/>'
    for led, mark in enumerate(marks):
        face += _around(led, len(marks), outer / 2 - 3.2, f'<circle r="2.2" {CUT}/>')
        face += _around(led, len(marks), outer / 2 + 3, mark)
    return face


def _mark(led: int) -> str:
    """The points left, a gap, then the card's age in quarter turns."""
    if led <= LAP:
        return _text(0, 0, str(led + 1), 4.2) if led < LAP else ""
    quarters = led - LAP
    end = ("2.5 0", "0 2.5", "-2.5 0")[quarters - 1]
    return (
        f'<circle r="2.5" fill="#fff" stroke="{INK}" stroke-width=".35"/>'
        f'<path d="M0 0V-2.5A2.5 2.5 0 {int(quarters > 2)} 1 {end}z" fill="{INK}"/>'
    )


def _matrix() -> Iterator[str]:
    yield f'<rect x="3" y="3" width="180" height="180" rx="5" fill="{PAPER}" stroke="{INK}"/>'
    for led in range(DIAL_LEDS):
        yield _at(23 + 10 * led, 12, _mark(led))
    for slot in range(MAX_DIALS):
        row = f'<circle cx="-12" r="3.8" fill="{INK}"/>' + _text(-12, 0, str(slot + 1), 4, PAPER)
        row += "".join(f'<circle cx="{10 * led}" r="2.8"/>' for led in range(DIAL_LEDS))
        yield _at(23, 23 + 10 * slot, f"<g {CUT}>{row}</g>")
    yield _text(93, 192, "For a 16×16 matrix with its LEDs 10 mm apart.", 3.2)


def _flower(radius: float) -> str:
    petal = f'<ellipse cy="-6.3" rx="1.4" ry="3.7" fill="{ARNICA}" transform="rotate(%d)"/>'
    petals = "".join(petal % angle for angle in range(0, 360, 30))
    return f'<g transform="scale({radius / 10:g})">{petals}<circle r="3" fill="#b86e00"/></g>'


def _sheet(shapes: Iterator[str]) -> str:
    ticks = "".join(f"M{10 * n} 0v-1.5" for n in range(11))
    ruler = f'<path d="M0 0h100{ticks}" stroke="{INK}" stroke-width=".25"/>'
    ruler += _text(138, -0.8, "Print at 100%: this line is 100 mm long.", 3.2)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}mm" height="{HEIGHT}mm" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif" '
        'font-weight="bold" text-anchor="middle">\n'
        + "\n".join([*shapes, _at(4, HEIGHT - 2, ruler)])
        + "\n</svg>\n"
    )


def _around(place: int, places: int, radius: float, shape: str) -> str:
    """Clockwise from the top."""
    angle = tau * place / places
    return _at(radius * sin(angle), -radius * cos(angle), shape)


def _at(x: float, y: float, shape: str) -> str:
    return f'<g transform="translate({x:z.2f} {y:z.2f})">{shape}</g>'


def _text(x: float, y: float, words: str, size: float, colour: str = INK) -> str:
    style = f'font-size="{size}" fill="{colour}" stroke="none"'
    return f'<text x="{x:g}" y="{y:g}" dy=".35em" {style}>{words}</text>'
