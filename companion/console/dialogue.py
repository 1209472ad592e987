"""What every screen works with: the open screens, and ways to run a command and answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct

from companion.console import news
from companion.console.layout import wrap
from companion.console.naming import Names
from companion.console.sounds import Sound
from companion.console.view import Line, View
from companion.game.checks import fate
from companion.game.happenings import Happening
from companion.game.state import Event, State
from companion.lights import Mode
from companion.locale import Words, words
from companion.table.commands import Command
from companion.table.live import LiveTable, Outcome
from companion.table.table import Table

NOTICE_SECONDS = 5.0
DOUBLE_PRESS = 0.4
DIGITS = tuple("0123456789")
ARROWS = {"left": -1, "right": 1}


def with_digit(typed: str, digit: str, most: int = 3) -> str:
    """A full number starts again, so that a slip is simply typed over."""
    return typed + digit if len(typed) < most else digit


class Host(Protocol):
    """The machine that the console runs on."""

    def stuck(self) -> tuple[str, ...]: ...
    def shut_down(self) -> None: ...

    def parts(self) -> dict[str, str]:
        """Each part's status: working, absent or failing."""

    def address(self) -> str | None:
        """Where a phone finds the pages, if they are open to the network."""


class Notice(Struct):
    """Covers a screen's rows for a while. It never swallows an input."""

    lines: tuple[Line, ...]
    seconds: float | None = NOTICE_SECONDS  # None: until the next input
    rule: int | None = None  # the rule that it explains
    until: float | None = None


class Typing(Enum):
    """How much of an input is still to come."""

    NOTHING = auto()
    ONE_STEP = auto()  # up to the next ok or scan
    SEVERAL_STEPS = auto()


class Screen(ABC):
    """The console knows a screen only by these traits and methods."""

    has_menu: bool | None = None  # whether a held ok opens the menu; None: as the screen beneath
    beside_game = False  # opened from the game's screen, but not part of a turn
    outlasts_game = False  # stays open when a page starts another game
    explains_rules = False
    invites = False  # it waits for a kiosk's visitors
    watches_itself = False  # a kiosk does not time it out
    unlocked = False  # while it is open, the PIN has been given
    wakes_and_acts = False  # a press that wakes the display counts too
    clock_runs = True
    lights: Mode | None = None  # None: as the game stands

    @abstractmethod
    def view(self, d: "Dialogue") -> View: ...

    @abstractmethod
    def press(self, d: "Dialogue", key: str) -> None: ...

    def scan(self, d: "Dialogue", uid: str) -> None:
        d.refuse(news.about_tag(d.names, uid) + "\n" + d.t("No scan is needed now."))

    def deadline(self, d: "Dialogue") -> float | None:
        """When `expire` is due."""
        return None

    def expire(self, d: "Dialogue") -> None:
        d.close()

    def subject(self, d: "Dialogue") -> object:
        """What the screen is about. A change from elsewhere that alters this closes the screen."""
        return None

    def typing(self, d: "Dialogue") -> Typing:
        return Typing.SEVERAL_STEPS

    def target(self, d: "Dialogue") -> Event | None:
        """The event that the player has in mind, for the lights."""
        return None


class Dialogue:
    def __init__(self, live: LiveTable, host: Host) -> None:
        self.live = live
        self.host = host
        self.screens: list[Screen] = []  # when none is left, the console opens the game's own
        self.notices: list[Notice] = []
        self.sound: Sound | None = None
        self.happenings: tuple[Happening, ...] = ()  # for the lights
        self.visitors_language: str | None = None  # until their game has begun
        self.double_press = False
        self.game_changed = False  # so the game's own screen is out of date

    @property
    def table(self) -> Table:
        return self.live.table

    @property
    def now(self) -> float:
        return self.live.now

    @property
    def language(self) -> str:
        match = self.table.match
        chosen = match.extras.language if match else self.visitors_language
        return chosen or self.table.settings.language

    @property
    def t(self) -> Words:
        return words(self.language)

    @property
    def names(self) -> Names:
        return Names(self.table, self.t)

    @property
    def state(self) -> State:
        return self.table.playing.game.state

    def standing(self, event: int | None) -> object:
        """Where an event's card is, as the subject of a question about it."""
        refusal = fate(self.state, event) if event else None
        return refusal and refusal.why

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self) -> None:
        del self.screens[-1:]

    def home(self) -> None:
        """Back to the game's own screen, with nothing left of what was asked or told."""
        self.screens, self.notices = [], []
        self.game_changed = True

    def run(self, command: Command) -> Outcome:
        """Run it, and stay on this screen."""
        return self.live.run(command)

    def play(self, command: Command) -> Outcome:
        """Run it, go back to the game's own screen, and tell what came of it."""
        outcome = self.live.run(command)
        self.home()
        self.signal(outcome)
        self.show(news.notices(self.names, outcome))
        return outcome

    def signal(self, outcome: Outcome) -> None:
        """With the buzzer and the lights."""
        self.happenings = outcome.happenings
        self.sound = news.sound_of(self.happenings)

    def show(self, notices: Iterable[tuple[Line, ...]]) -> None:
        self.notices = [Notice(lines) for lines in notices]

    def tell(self, text: str, seconds: float | None = NOTICE_SECONDS) -> None:
        self.notices = [Notice(wrap(text), seconds)]

    def accept(self, text: str = "") -> None:
        self.sound = Sound.ACCEPTED
        if text:
            self.tell(text)

    def refuse(self, text: str = "") -> None:
        self.sound = Sound.REFUSED
        if text:
            self.tell(text)
