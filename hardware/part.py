"""What a driver is to the rest: a section of the config, which opens a part that fills roles."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal, Protocol

from msgspec import Struct

from hardware.buses import Bus, check_exists
from hardware.gpio import GpioConfig
from hardware.header import Wire
from hardware.health import Finding, Health
from hardware.lights.config import LightsConfig
from hardware.lights.picture import Scene
from hardware.machine import Machine

if TYPE_CHECKING:
    from gpiozero import Factory

KEYS = (*"0123456789", "left", "right", "ok", "back")

Role = Literal["keys", "reader", "display", "lights", "sound"]


class Faces(Struct, frozen=True):
    """What is printed on the keys that are not digits."""

    left: str = "◀"
    right: str = "▶"
    ok: str = "OK"
    back: str = "↶"

    def of(self, key: str) -> str:
        return getattr(self, key, key)


class Part(Protocol):
    """It may also have `findings()`, for the doctor."""

    def start(self) -> None: ...
    def close(self) -> None: ...

    def health(self) -> Health | Mapping[str, Health]:
        """A section that provides several things tells the health of each, by its name."""


class Keys(Part, Protocol):
    """Calls `Context.when_pressed` once a press."""

    @property
    def faces(self) -> Faces: ...

    def stuck(self) -> tuple[str, ...]: ...


class Reader(Part, Protocol):
    """Calls `Context.when_scanned` once each time that a tag is laid down."""


class Display(Part, Protocol):
    def show(self, frame: bytes, brightness: float = 1.0) -> None: ...
    def wait_shown(self, timeout: float) -> bool: ...
    def close(self, keep_picture: bool = False) -> None: ...


class Lights(Part, Protocol):
    """Shows the turn counter, and this many dials."""

    @property
    def dials(self) -> int: ...

    def show(self, scene: Scene, brightness: float) -> None: ...


class Sound(Part, Protocol):
    def play(self, notes: Sequence[tuple[int, float]]) -> None:
        """Each note's hertz and seconds."""


class Context(Struct, frozen=True):
    """What a driver is given. The callbacks may be called on any thread, and never raise."""

    machine: Machine
    gpio: GpioConfig = GpioConfig()
    lights: LightsConfig = LightsConfig()
    when_pressed: Callable[[str, bool], None] = lambda key, held: None
    when_scanned: Callable[[str], None] = lambda uid: None
    when_health_changes: Callable[[], None] = lambda: None
    folder: Path | None = None  # for what a driver would like to remember

    def pins(self) -> "Factory":
        return self.machine.pins(self.gpio)


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A driver's section of the config, and all that others need to know of its part."""

    provides: ClassVar[Mapping[str, Role | None]]  # its names in the health report, and their roles
    simulator: ClassVar[str]  # makes the simulated part from a `Build` and a `VirtualMachine`
    names: ClassVar[Mapping[str, Mapping[str, object]]]  # the settings for each name in `parts`
    unnamed: ClassVar[Mapping[str, object]] = {}  # and for a list of `parts` with none of them

    @property
    def fitted(self) -> bool:
        """Whether the part is in the build, or may be."""
        raise NotImplementedError

    @property
    def expected(self) -> bool:
        """Whether the config says that the part is there, so that to miss it is a fault."""
        return self.fitted and self != type(self)()

    def runs_on(self, machine: Machine) -> bool:
        return self.fitted

    def open(self, context: Context) -> Part:
        raise NotImplementedError

    def gpios(self) -> Mapping[str, int]:
        """The GPIOs that it takes for itself, by their keys in the section."""
        return {}

    def bus_used(self) -> Bus | None:
        return None

    def devices(self) -> Mapping[str, str]:
        """Patterns for what it opens in /dev, each with the group that may."""
        bus = self.bus_used()
        return ({bus.device: bus.group} if bus else {}) | (
            {"gpiochip*": "gpio"} if self.gpios() else {}
        )

    def checks(self, root: Path) -> Iterable[Finding]:
        """For the doctor. They must not disturb a running console."""
        return [check_exists(bus, root)] if (bus := self.bus_used()) else []

    def wires(self, lights: LightsConfig) -> Iterable[Wire]:
        return ()

    def remarks(self, lights: LightsConfig) -> Iterable[str]:
        """What the wires alone do not say."""
        return ()


class Fitted(Struct, frozen=True):
    """What the table has to play with at this moment."""

    keys: bool = False  # pins cannot tell whether buttons are on them, so on a Pi this may flatter
    reader: bool = False
    display: bool = False
    counter: bool = False
    dials: int = 0
    sound: bool = False
    faces: Faces = Faces()  # of the pad in use
    failing: frozenset[Role] = frozenset()

    @property
    def roles(self) -> frozenset[str]:
        """Those that a table would miss, once it has had them."""
        filled = {"keys": self.keys, "reader": self.reader, "lights": self.counter}
        return frozenset(role for role, is_filled in filled.items() if is_filled)


class NoAnswer(Exception):
    """A simulated press or scan did not arrive."""
