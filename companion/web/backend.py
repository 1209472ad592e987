"""All that the pages may ask of the running table."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from companion.box.model import Box
from companion.table.commands import Command
from companion.table.forecasts import Prospect
from companion.table.match import Match
from companion.table.plan import Plan
from companion.table.table import Table
from hardware.health import Health
from hardware.lights.picture import Leds


class Asking(Struct, frozen=True):
    """What the console's screen waits for. For paired devices: it may hold the pairing code."""

    screen: str  # its name in docs/players/screens.md
    typed: str = ""
    event: int | None = None  # the event asked about, or the player's target
    lines: tuple[str, ...] = ()  # its text, for a screen reader


class Snapshot(Struct, frozen=True):
    """The table at one moment. Whatever it holds is on disk, but for the game clock."""

    table: Table
    version: str  # changes with the game's state, and never repeats
    language: str
    asking: Asking
    clock_runs: bool = False
    inviting: bool = False  # the kiosk waits for visitors


class Tone(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def hertz(self) -> int: ...
    @property
    def seconds(self) -> float: ...
    @property
    def start(self) -> float: ...


class Backend(Protocol):
    """Safe on any thread. Reads return at once; the rest block until the main loop has done it.

    A change raises what its command raises, or `NotSaved`. It raises `Stale` if `seen` is given
    and, when the loop comes to it, is not the current version.
    """

    virtual: bool
    folder: Path  # of the database, for those who open a connection of their own
    box_name: str

    def snapshot(self) -> Snapshot: ...
    def health(self) -> dict[str, Health]: ...
    def oled_png(self) -> bytes: ...
    def leds(self) -> Leds: ...
    def tones(self, after: int) -> Sequence[Tone]: ...

    def date(self) -> float:
        """Seconds since 1970, as corrected by a paired device."""

    def watch(self, when_changed: Callable[[], None]) -> None:
        """Called from any thread when a read may give something new. It must not block."""

    def run(self, command: Command, seen: str | None = None) -> Snapshot: ...

    def edit(self, change: Callable[[Table], Table]) -> Snapshot:
        """Run `Edit(change)`. What `change` raises is passed on."""

    def left_unfinished(self) -> Match | None:
        """The past game that a kiosk's visitors may resume."""

    def prospect(self, plan: Plan, box: Box) -> tuple[Prospect | None, float]:
        """The plan's forecast if it is ready, and otherwise the share of it that is done."""

    def prepare(self, plans: Sequence[Plan]) -> None:
        """Work ahead on these plans' forecasts."""

    def set_date(self, date: float) -> Snapshot: ...
    def press(self, key: str, hold: bool = False, seen: str | None = None) -> Snapshot: ...
    def scan(self, uid: str, seen: str | None = None) -> Snapshot: ...

    def pair(self, code: str) -> str:
        """A new device's token. Raises `WrongGuess`, or `MustWait` after too many of those."""

    def offer_code(self) -> None:
        """On the virtual table, print a pairing code in its terminal. On a Pi, nothing."""

    def address(self) -> str | None:
        """Where a device that has to pair finds the pages, if one can."""

    def invite(self) -> str:
        """A code that pairs one device."""

    def invites(self, code: str) -> bool:
        """Whether that code is still to be used."""

    def borrow_reader(self) -> str | None:
        """The next tag that was scanned. For a few seconds more, scans are kept from the game."""

    def return_reader(self) -> None: ...

    def shut_down(self) -> bool:
        """Whether the machine goes off too. Elsewhere than on a Pi only the table stops."""

    def is_paired(self, token: str) -> bool: ...

    def check_pin(self, pin: str) -> None:
        """Raises `WrongGuess`, or `MustWait` after too many of those."""
