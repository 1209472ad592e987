"""WS2812 LEDs on the data pin of one of the Pi's SPI buses."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import ClassVar, Literal

from firmware import power
from hardware.buses import SPI, Bus, bus_trouble, check_exists, pin_core_clock, spi_bus
from hardware.header import Wire, signal, supply
from hardware.health import Finding, Health, fail
from hardware.lights.config import LightsConfig
from hardware.lights.painter import Painter
from hardware.lights.picture import Scene
from hardware.part import Context, Section
from hardware.worker import Worker

# An LED's bit is four of the bus's, about 0.3 µs each on every Pi: 1000 for a 0, and 1110 for a 1.
# So every byte ends low, and a pause between bytes stretches no pulse.
SPI_HERTZ = 3_340_000
_PAIRS = (0x88, 0x8E, 0xE8, 0xEE)
_ENCODED = [bytes(_PAIRS[byte >> shift & 3] for shift in (6, 4, 2, 0)) for byte in range(256)]
_LATCH = bytes(130)  # low for over 280 µs. With these, 264 LEDs still fit spidev's 4,096 bytes.
REFRESH_SECONDS = 2.0  # LEDs that lost power or caught noise say nothing of it

_UNHEARD = Health("working", "LEDs cannot answer, so only a look tells that they are there")


class Ws2812Config(Section, frozen=True):
    enabled: bool = False
    spi: Literal["spidev0.0", "spidev1.0"] = "spidev0.0"

    provides: ClassVar = {"ws2812": "lights"}
    simulator = "hardware.virtual.strip:SpiStrip"
    names: ClassVar = {
        "ws2812": {"enabled": True},
        "ws2812-spi1": {"enabled": True, "spi": "spidev1.0"},
    }

    @property
    def fitted(self) -> bool:
        return self.enabled

    def open(self, context: Context) -> "Ws2812":
        return Ws2812(self, context)

    def bus_used(self) -> Bus:
        return spi_bus(self.spi, alone=True)

    def checks(self, root: Path) -> Iterator[Finding]:
        yield check_exists(self.bus_used(), root)
        if cure := pin_core_clock(root):
            yield fail("spi", "its clock varies with the Pi's load, which garbles the lights", cure)

    def wires(self, lights: LightsConfig) -> Iterator[Wire]:
        yield signal("Lights DIN, via level shifter", SPI[self.spi].mosi, "lights")
        yield supply("Level shifter 5V" if lights.own_supply else "Lights and level shifter 5V", 2)
        yield supply("Lights and level shifter GND", 20)

    def remarks(self, lights: LightsConfig) -> Iterator[str]:
        return lights.remarks()


def encoded(colours: bytes | bytearray) -> bytes:
    return _LATCH + b"".join([_ENCODED[byte] for byte in colours]) + _LATCH


class Ws2812(Worker):
    def __init__(self, config: Ws2812Config, context: Context) -> None:
        super().__init__("WS2812", context.when_health_changes)
        self.dials = context.lights.dials
        self._config = config
        self._machine = context.machine
        self._painter = Painter(context.lights)
        self._budget = power.budget(context.lights.leds, context.lights.milliamps)

    def show(self, scene: Scene, brightness: float) -> None:
        if self._painter.want(scene, brightness):
            self._waker.wake()

    def _work(self) -> None:
        painter, at = self._painter, SPI[self._config.spi]
        with closing(self._machine.spi()) as spi:
            spi.open(at.port, at.device)
            spi.max_speed_hz = SPI_HERTZ
            sent, stale_at = b"", 0.0
            while not self._closing.is_set():
                if painter.due(now := time.monotonic()) <= 0:
                    painter.paint(now)
                if painter.strip != sent or now >= stale_at:
                    sent, stale_at = painter.strip, now + REFRESH_SECONDS
                    spi.writebytes(list(encoded(power.capped(bytearray(sent), self._budget))))
                    self._tell(_UNHEARD)
                self._waker.wait(min(painter.due(time.monotonic()), stale_at - now))
            spi.writebytes(list(encoded(bytes(len(painter.strip)))))

    def _diagnose(self, error: Exception) -> Health:
        return bus_trouble(self._config.bus_used(), error)
