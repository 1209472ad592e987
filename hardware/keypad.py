"""A 4x4 or 3x4 membrane keypad: a wire for each row and each column, and no diodes."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from msgspec import Meta

from hardware.contact import Switches
from hardware.gpio import input_pin, pin_fault
from hardware.header import Wire, signal
from hardware.health import WORKING, Fault, Health, failing
from hardware.inputs import Inputs
from hardware.lights.config import LightsConfig
from hardware.part import Context, Faces, Section

if TYPE_CHECKING:
    from gpiozero import Factory

POLL_SECONDS = 0.01
RETRY_SECONDS = 0.5
# As printed: 123A, 456B, 789C, *0#D. C and D do nothing.
LAYOUT = (
    ("1", "2", "3", "left"),
    ("4", "5", "6", "right"),
    ("7", "8", "9", "C"),
    ("back", "0", "ok", "D"),
)
WITH_STAR = {"4": "left", "6": "right"}  # a 3x4 keypad has no keys to spare for the arrows
FACES = {"4x4": Faces("A", "B", "#", "*"), "3x4": Faces("*4", "*6", "#", "*")}


class KeypadConfig(Section, frozen=True):
    enabled: bool = False
    size: Literal["4x4", "3x4"] = "4x4"
    rows: tuple[int, ...] = (17, 27, 22, 23)
    columns: tuple[int, ...] = (5, 6, 12, 13)  # a 3x4 keypad takes the first three
    debounce_seconds: Annotated[float, Meta(ge=0.001, le=0.1)] = 0.02
    hold_seconds: Annotated[float, Meta(ge=0.2, le=4)] = 0.8

    provides: ClassVar = {"keypad": "keys"}
    simulator = "hardware.virtual.panel:VirtualKeypad"
    names: ClassVar = {
        "keypad-4x4": {"enabled": True},
        "keypad-3x4": {"enabled": True, "size": "3x4"},
    }

    def __post_init__(self) -> None:
        if len(self.rows) != 4:
            raise ValueError(f"keypad.rows must list 4 pins, not {len(self.rows)}")
        if not int(self.size[0]) <= len(self.columns) <= 4:
            raise ValueError(
                f"keypad.columns must list {self.size[0]} pins, not {len(self.columns)}"
            )

    @property
    def used_columns(self) -> tuple[int, ...]:
        return self.columns[: int(self.size[0])]

    @property
    def fitted(self) -> bool:
        return self.enabled

    def open(self, context: Context) -> "Keypad":
        return Keypad(self, context.pins(), context.when_pressed, root=context.machine.root)

    def gpios(self) -> Mapping[str, int]:
        rows = {f"rows (row {n})": pin for n, pin in enumerate(self.rows, 1)}
        return rows | {f"columns (column {n})": pin for n, pin in enumerate(self.used_columns, 1)}

    def wires(self, lights: LightsConfig) -> Iterator[Wire]:
        for number, pin in enumerate((*self.rows, *self.used_columns), 1):
            yield signal(f"Keypad wire {number}", pin, "keys")

    def remarks(self, lights: LightsConfig) -> Iterator[str]:
        yield "Count the keypad's wires from the left, with its keys facing you."


class Keypad(Switches):
    """At rest all rows are low, so a key pulls its column down, and that edge starts the scans."""

    def __init__(
        self,
        config: KeypadConfig,
        factory: "Factory",
        when_pressed: Callable[[str, bool], None],
        clock: Callable[[], float] = time.monotonic,
        root: Path | None = None,
    ) -> None:
        keys = [key for row in LAYOUT for key in row[: len(config.used_columns)]]
        super().__init__(keys, config.debounce_seconds, config.hold_seconds, when_pressed, clock)
        self.faces = FACES[config.size]
        self._has_arrows = "left" in keys
        self._star_owed = False  # it is down, and counts as back unless an arrow is made of it
        self._columns = config.used_columns
        self._inputs = Inputs(factory, root)
        self._fault: Fault | None = None
        self._opened = ExitStack()
        try:
            self._rows = [self._claim(factory, pin) for pin in config.rows]
            self._opened.callback(self._inputs.close)
            with self._changed:
                has_edges = [self._inputs.claim(pin, self._edge) for pin in self._columns]
                self._polled = not all(has_edges)
                for row in self._rows:
                    row.output_with_state(0)
                for key in self._scan():
                    self._contacts[key].found_down(clock())
        except Exception:
            self._opened.close()
            raise
        self._inputs.start()

    def tick(self) -> None:
        with self._changed:
            try:
                down, self._fault = self._scan(), None
            except Exception as error:
                down = set()
                self._fault = Fault(f"the keypad cannot be read ({error})", "reboot")
            # Three keys can close a fourth's circuit, so among three no new one is believed.
            if len(down) > 2:
                down = {key for key in down if self._contacts[key].down}
            for key, contact in self._contacts.items():
                contact.read(key in down, self._clock())
            if self._star_owed and not self._contacts["back"].down:
                self._star_owed = False
                super()._report("back", False)
            self._changed.notify_all()

    def stuck(self) -> tuple[str, ...]:
        return tuple(key for key in super().stuck() if key not in ("C", "D"))

    def health(self) -> Health:
        if self._fault:
            return failing(self._fault)
        if stuck := self.stuck():
            cure = "see that nothing lies on the keypad, and that no two of its wires touch"
            return Health("failing", f"key {', '.join(stuck)} is stuck", cure)
        return WORKING

    def close(self) -> None:
        super().close()
        self._opened.close()

    def _claim(self, factory: "Factory", number: int) -> Any:
        try:
            return self._opened.enter_context(input_pin(factory, number)).pin
        except Exception as error:
            raise pin_fault(number, error) from error

    def _low_columns(self) -> list[int]:
        return [place for place, pin in enumerate(self._columns) if self._inputs.is_low(pin)]

    def _scan(self) -> set[str]:
        """The other rows float while one is low: driven high, two keys would short them."""
        if not self._low_columns():
            return set()
        down = set()
        for row in self._rows:
            row.input_with_pull("up")
        try:
            for keys, row in zip(LAYOUT, self._rows, strict=True):
                row.output_with_state(0)
                down |= {keys[place] for place in self._low_columns()}
                row.input_with_pull("up")
        finally:
            for row in self._rows:
                row.output_with_state(0)
        return down

    def _edge(self, ticks: float, level: int) -> None:
        """A scan makes edges of its own, and while it goes on no edge is needed."""
        with self._changed:
            if all(contact.at_rest for contact in self._contacts.values()):
                self._changed.notify_all()

    def _report(self, key: str, held: bool) -> None:
        if not self._has_arrows and key == "back":
            self._star_owed = True
        elif not self._has_arrows and key in WITH_STAR and self._contacts["back"].down:
            self._star_owed = False
            super()._report(WITH_STAR[key], False)
        elif key not in ("C", "D"):
            if self._star_owed:  # a quick typist has not let go of it yet
                self._star_owed = False
                super()._report("back", False)
            super()._report(key, held)

    def _next_tick(self) -> float:
        wait = super()._next_tick()
        if self._fault:
            return RETRY_SECONDS
        # A second key in a column that is low already makes no edge.
        busy = wait != math.inf or self._low_columns()
        return min(wait, POLL_SECONDS) if busy or self._polled else wait
