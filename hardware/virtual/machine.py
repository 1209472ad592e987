"""A Pi that is not there, with a simulated chip for each part of a build."""

import errno
import os
import threading
from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import Any, Protocol

from gpiozero import Factory
from msgspec import structs

from hardware.buses import SPI
from hardware.config import Build
from hardware.gpio import GpioConfig
from hardware.lights.picture import Leds
from hardware.machine import I2cBus, Machine
from hardware.part import Context, NoAnswer, Part, Role
from hardware.virtual.pins import Tone, virtual_factory

PATIENCE = 10.0
SPI_BUFFER = 4096  # spidev's, unless the kernel is told otherwise


class InputDevice(Protocol):
    def open(self) -> int: ...
    def write(self, events: bytes) -> None: ...
    def ioctl(self, request: int, argument: int | bytearray) -> None: ...


def os_error(number: int) -> OSError:
    return OSError(number, os.strerror(number))


class VirtualSpi:
    """Stands in for `spidev.SpiDev`. A chip is given a transfer and its speed, and answers it."""

    def __init__(self, chips: dict[str, Callable[[bytes, int], bytes]]) -> None:
        self.max_speed_hz = 125_000_000
        self._chips = chips
        self._name = ""

    def open(self, port: int, device: int) -> None:
        self._name = next(
            name for name, at in SPI.items() if (at.port, at.device) == (port, device)
        )
        if self._name not in self._chips:
            raise os_error(errno.ENOENT)

    def writebytes(self, data: Sequence[int]) -> None:
        self.xfer2(list(data))

    def xfer2(self, data: list[int]) -> list[int]:
        if len(data) > SPI_BUFFER:
            raise OverflowError(f"Argument list size exceeds {SPI_BUFFER} bytes.")
        if self._name not in self._chips:
            raise os_error(errno.ESHUTDOWN)
        return list(self._chips[self._name](bytes(data), self.max_speed_hz))

    def close(self) -> None:
        self._name = ""


class VirtualMachine(Machine):
    """A simulator has, for each role that its part fills: `press(driver, key, hold)`,
    `scan(uid)`, `frame()`, `leds()` or `tones(after)`. It may have `close()`.

    `when_seen` is called, on a driver's thread, when a part looks or sounds different.
    """

    simulated = True

    def __init__(self, build: Build, when_seen: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self.is_pi = True
        self.when_seen = when_seen
        self.factory = virtual_factory()
        self.i2c_buses: dict[int, Callable[[int], I2cBus]] = {}
        self.spi_chips: dict[str, Callable[[bytes, int], bytes]] = {}
        self.inputs: dict[str, InputDevice] = {}
        self.simulators: dict[str, Any] = {}
        self._build = build
        self._drivers: dict[str, Part] = {}
        self._open_inputs: dict[int, InputDevice] = {}
        self._one_hand = threading.Lock()
        self._heard = threading.Event()

    def open(self, title: str, context: Context) -> Part:
        """The real driver of this section, over its simulated chip."""

        def pressed(key: str, held: bool) -> None:
            context.when_pressed(key, held)
            self._heard.set()

        def scanned(uid: str) -> None:
            context.when_scanned(uid)
            self._heard.set()

        section = self._build.sections()[title]
        self.simulators[title] = resolve_name(section.simulator)(self._build, self)
        listened = structs.replace(context, when_pressed=pressed, when_scanned=scanned)
        self._drivers[title] = section.open(listened)
        return self._drivers[title]

    def forget(self, title: str) -> None:
        """Its driver did not start."""
        self._drivers.pop(title, None)

    def has(self, role: Role) -> bool:
        return self._last(role) is not None

    def press(self, key: str, hold: bool = False) -> None:
        """Returns once the driver has reported it."""
        if not (title := self._last("keys")):
            raise NoAnswer("this build has no keys")
        with self._one_hand:
            self._heard.clear()
            self.simulators[title].press(self._drivers[title], key, hold)
            if not self._heard.wait(PATIENCE):
                raise NoAnswer(f"key {key} was not reported")

    def scan(self, uid: str) -> None:
        """Returns once the driver has reported it, or has made nothing of it."""
        if not (title := self._last("reader")):
            raise NoAnswer("this build has no reader")
        with self._one_hand:
            self._heard.clear()
            if self.simulators[title].scan(uid):
                self._heard.wait(PATIENCE)

    def frame(self) -> bytes | None:
        return self.simulators[title].frame() if (title := self._last("display")) else None

    def leds(self) -> Leds | None:
        return self.simulators[title].leds() if (title := self._last("lights")) else None

    def tones(self, after: int = 0) -> list[Tone]:
        """The latest tones whose numbers are above `after`, oldest first."""
        return self.simulators[title].tones(after) if (title := self._last("sound")) else []

    def pins(self, config: GpioConfig) -> Factory:
        return self.factory

    def open_i2c(self, number: int) -> I2cBus:
        if number not in self.i2c_buses:
            raise os_error(errno.ENOENT)
        return self.i2c_buses[number](number)

    def spi(self) -> VirtualSpi:
        return VirtualSpi(self.spi_chips)

    def input_paths(self) -> list[str]:
        return sorted(self.inputs)

    def open_input(self, path: str) -> int:
        if (device := self.inputs.get(path)) is None:
            raise os_error(errno.ENOENT)
        file = device.open()
        self._open_inputs[file] = device
        return file

    def write_input(self, file: int, events: bytes) -> None:
        self._open_inputs[file].write(events)

    def ioctl(self, file: int, request: int, argument: int | bytearray) -> None:
        self._open_inputs[file].ioctl(request, argument)

    def close(self) -> None:
        for simulator in self.simulators.values():
            if hasattr(simulator, "close"):
                simulator.close()
        self.factory.close()

    def _last(self, role: Role) -> str | None:
        sections = self._build.sections()
        titles = [
            title for title in list(self._drivers) if role in sections[title].provides.values()
        ]
        return titles[-1] if titles else None
