"""A simulated chain of WS2812 LEDs."""

import re
from collections.abc import Callable

from hardware.config import Build
from hardware.lights.layout import Layout
from hardware.lights.picture import Leds, grouped
from hardware.virtual.machine import VirtualMachine

# The WS2812B's pulses in nanoseconds, where the data sheets of its revisions agree.
_ZERO, _ONE, _LATCH = (250, 380), (650, 950), 280_000


class VirtualStrip:
    def __init__(self, leds: int, when_changed: Callable[[], None] | None = None) -> None:
        self.colours = bytes(3 * leds)  # green, red and blue for each LED
        self._when_changed = when_changed

    def write(self, data: bytes | bytearray) -> None:
        """Bytes past the chain's end are lost, and LEDs that get none keep their colour."""
        colours = bytes(data[: len(self.colours)]) + self.colours[len(data) :]
        if colours != self.colours:
            self.colours = colours
            if self._when_changed:
                self._when_changed()

    def milliamps(self) -> float:
        return len(self.colours) / 3 + sum(self.colours) * 20 / 255


class SpiStrip(VirtualStrip):
    """Times the pulses on MOSI, as the first LED does. One that is out of bounds ends the frame."""

    def __init__(self, build: Build, machine: VirtualMachine) -> None:
        super().__init__(build.lights.leds, machine.when_seen)
        self.source_hertz = 250_000_000  # a Pi 3's; a Pi 4 has 500 MHz, and a Pi 5 has 200
        self._layout = Layout(build.lights)
        machine.spi_chips[build.ws2812.spi] = self.transfer

    def leds(self) -> Leds:
        return grouped(self._layout.seen(self.colours))

    def transfer(self, data: bytes, hertz: int) -> bytes:
        divider = -(-self.source_hertz // (2 * hertz)) * 2  # even, and never too fast
        nanos = divider * 1e9 / self.source_hertz
        levels = f"{int.from_bytes(data):0{8 * len(data)}b}"
        meanings = {
            "1" * length: bit
            for length in range(1, 9)
            for bit, (least, most) in (("0", _ZERO), ("1", _ONE))
            if least <= length * nanos <= most
        }
        bits = "".join([meanings.get(pulse, "?") for pulse in re.findall("1+", levels)])
        bits = bits.partition("?")[0]
        if (len(levels) - len(levels.rstrip("0"))) * nanos >= _LATCH and (size := len(bits) // 8):
            self.write(int(bits[: 8 * size], 2).to_bytes(size))
        return bytes(len(data))
