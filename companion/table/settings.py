"""What the table has chosen in the menu."""

from enum import StrEnum

from msgspec import Struct

from companion.table.plan import Plan

BRIGHTEST = 5
BRIGHTNESS = range(1, BRIGHTEST + 1)
KIOSK_MINUTES = range(1, 61)


class FieldEntry(StrEnum):
    """How a new token's field is told to the console, under rule 2."""

    SUM = "sum"
    DICE = "dice"
    CONSOLE = "console"
    NEVER = "never"


class Settings(Struct, frozen=True):
    language: str = "en"
    sound: bool = True
    brightness: int = 3  # of the lights, from 1 to BRIGHTEST
    field_entry: FieldEntry = FieldEntry.SUM
    last_plan: Plan | None = None
    kiosk: bool = False
    kiosk_minutes: int = 3
    pin: str = ""  # salted and hashed
    wrong_pins: int = 0  # stored, so that pulling the plug buys no more guesses
    devices: tuple[str, ...] = ()  # hashes of the paired devices' tokens
    parts: frozenset[str] = frozenset()  # those that have ever worked, and so can be missed
    date_offset: float = 0.0  # seconds to add to the Pi's own clock
