"""The Pi's 40-pin header, and the wires that go to it."""

from typing import Literal

from msgspec import Struct

# A row at a time from the SD card's end. A number is a GPIO.
_ROWS: tuple[tuple[int | str, int | str], ...] = (
    *(("3V3", "5V"), (2, "5V"), (3, "GND"), (4, 14), ("GND", 15)),
    *((17, 18), (27, "GND"), (22, 23), ("3V3", 24), (10, "GND")),
    *((9, 25), (11, 8), ("GND", 7), (0, 1), (5, "GND")),
    *((6, 12), (13, "GND"), (19, 16), (26, 20), ("GND", 21)),
)
HEADER = {
    place: f"GPIO {pin}" if isinstance(pin, int) else pin
    for place, pin in enumerate((pin for row in _ROWS for pin in row), 1)
}
_PLACES = {name: place for place, name in HEADER.items()}

Kind = Literal["power", "ground", "display", "keys", "sound", "lights", "reader"]


class Wire(Struct, frozen=True):
    to: str
    place: int  # on the board's edge, counted as its maker does
    pin: str
    kind: Kind
    board: str = "Pi"


def signal(to: str, gpio: int, kind: Kind) -> Wire:
    return Wire(to, _PLACES[f"GPIO {gpio}"], f"GPIO {gpio}", kind)


def supply(to: str, place: int) -> Wire:
    """To a pin of 3V3, 5V or ground."""
    return Wire(to, place, HEADER[place], "ground" if HEADER[place] == "GND" else "power")
