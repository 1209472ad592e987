"""The parts, under the names by which the service still calls some of their drivers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from companion.console.sounds import Sound
from hardware import parts
from hardware.part import NoAnswer

if TYPE_CHECKING:
    from hardware.virtual.pico import VirtualPico


class _Panel:
    def __init__(self, simulation: Any) -> None:
        self._simulation = simulation
        self.oled = simulation.simulators.get("display")
        self.tones = simulation.tones

    def press(self, buttons: object, key: str, hold: bool) -> None:
        try:
            self._simulation.press(key, hold)
        except NoAnswer as error:
            raise TimeoutError(str(error)) from error

    def __getattr__(self, name: str) -> Any:
        return getattr(self._simulation.simulators["buttons"], name)


class Parts(parts.Parts):
    def play(self, notes: Sound | Sequence[tuple[int, float]]) -> None:
        super().play(notes.value if isinstance(notes, Sound) else notes)

    @property
    def panel(self) -> Any:
        return self.simulation and _Panel(self.simulation)

    @property
    def pico(self) -> "VirtualPico | None":
        return self.simulation.simulators.get("pico") if self.simulation else None

    @property
    def buttons(self) -> Any:
        return self.drivers.get("buttons")

    @property
    def link(self) -> Any:
        return self.drivers.get("pico")
