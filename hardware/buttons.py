"""The 14 buttons, each between a pin and ground."""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar

from msgspec import Meta, Struct, field, structs

from hardware.contact import Switches
from hardware.gpio import pin_fault
from hardware.header import Wire, signal, supply
from hardware.health import WORKING, Fault, Health
from hardware.inputs import Inputs
from hardware.lights.config import LightsConfig
from hardware.machine import Machine
from hardware.part import KEYS, Context, Faces, Section

if TYPE_CHECKING:
    from gpiozero import Factory

POLL_SECONDS = 0.01
_STUCK_CURE = "look for a jammed cap, or a wire that touches ground; see `companion wiring`"


class ButtonPins(Struct, frozen=True, forbid_unknown_fields=True):
    # GPIO 4 is left free because 1-Wire takes it when switched on.
    zero: int = field(default=5, name="0")
    one: int = field(default=6, name="1")
    two: int = field(default=12, name="2")
    three: int = field(default=13, name="3")
    four: int = field(default=16, name="4")
    five: int = field(default=17, name="5")
    six: int = field(default=19, name="6")
    seven: int = field(default=20, name="7")
    eight: int = field(default=21, name="8")
    nine: int = field(default=22, name="9")
    left: int = 23
    right: int = 24
    ok: int = 25
    back: int = 26

    def by_key(self) -> dict[str, int]:
        return dict(zip(self.__struct_encode_fields__, structs.astuple(self), strict=True))


class ButtonsConfig(Section, frozen=True):
    enabled: bool = True
    pins: ButtonPins = ButtonPins()
    debounce_seconds: Annotated[float, Meta(ge=0.001, le=0.1)] = 0.02
    hold_seconds: Annotated[float, Meta(ge=0.2, le=4)] = 0.8

    provides: ClassVar = {"buttons": "keys"}
    simulator = "hardware.virtual.panel:buttons"
    names: ClassVar = {"buttons": {}}
    unnamed: ClassVar = {"enabled": False}

    @property
    def fitted(self) -> bool:
        return self.enabled

    def runs_on(self, machine: Machine) -> bool:
        return self.enabled and machine.is_pi

    def open(self, context: Context) -> "Buttons":
        return Buttons(self, context.pins(), context.when_pressed, root=context.machine.root)

    def gpios(self) -> Mapping[str, int]:
        return {f"pins.{key}": pin for key, pin in self.pins.by_key().items()}

    def wires(self, lights: LightsConfig) -> Iterator[Wire]:
        yield from (signal(f"Button {key}", pin, "keys") for key, pin in self.pins.by_key().items())
        yield supply("All buttons' other legs", 39)

    def remarks(self, lights: LightsConfig) -> Iterator[str]:
        yield "Each button joins its pin to ground, and needs no resistor."


class Buttons(Switches):
    faces = Faces()

    def __init__(
        self,
        config: ButtonsConfig,
        factory: "Factory",
        when_pressed: Callable[[str, bool], None],
        clock: Callable[[], float] = time.monotonic,
        root: Path | None = None,
    ) -> None:
        super().__init__(KEYS, config.debounce_seconds, config.hold_seconds, when_pressed, clock)
        self._pins = config.pins.by_key()
        self._faults: dict[str, Fault | None] = dict.fromkeys(KEYS)
        self._polled: set[str] = set()
        self._claimed: list[str] = []
        self._inputs = Inputs(factory, root)
        with self._changed:
            for key in KEYS:
                self._claim(key)
        self._inputs.start()

    def tick(self) -> None:
        """Read the pins that are due: those that moved, are down, or give no edges."""
        with self._changed:
            for key in sorted(self._claimed, key=lambda key: self._contacts[key].read_at):
                contact, now = self._contacts[key], self._clock()
                if key in self._polled or now >= contact.read_at:
                    contact.read(self._is_down(key), now)
            self._changed.notify_all()

    def health(self) -> Health:
        faults = [(f"button {key}: {f.cause}", f.cure) for key, f in self._faults.items() if f]
        for key in self.stuck():
            faults.append((f"button {key} is stuck (GPIO {self._pins[key]})", _STUCK_CURE))
        if faults:
            return Health("failing", "; ".join(cause for cause, _ in faults), faults[0][1])
        if self._polled:
            return Health("working", "polled, as this library's edge detection fails")
        return WORKING

    def close(self) -> None:
        super().close()
        self._inputs.close()

    def _claim(self, key: str) -> None:
        try:
            if not self._inputs.claim(self._pins[key], partial(self._edge, key)):
                self._polled.add(key)
        except Fault as fault:
            self._faults[key] = fault
            return
        self._claimed.append(key)
        if self._is_down(key):
            self._contacts[key].found_down(self._clock())

    def _is_down(self, key: str) -> bool:
        try:
            down = self._inputs.is_low(self._pins[key])
        except Exception as error:
            self._faults[key] = pin_fault(self._pins[key], error)
            return False
        self._faults[key] = None
        return down

    def _edge(self, key: str, ticks: float, level: int) -> None:
        with self._changed:
            if not self._closed:
                # The kernel's stamp gives a pulse its true length, however late its edges are
                # handed over. Old kernels stamp by another clock.
                now = self._clock()
                self._contacts[key].edge(not level, ticks if 0 <= now - ticks < 1 else now)
                self._changed.notify_all()

    def _next_tick(self) -> float:
        wait = super()._next_tick()
        return min(wait, POLL_SECONDS) if self._polled else wait
