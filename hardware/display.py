"""A 128x64 OLED on I2C or SPI: give it a frame, and it gets there when it can."""

import errno
import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Protocol

from msgspec import Meta

from hardware.buses import SPI, Bus, SpiName, bus_trouble, check_exists, check_i2c, i2c_bus, spi_bus
from hardware.frames import DARK, FRAME_BYTES
from hardware.gpio import GpioConfig
from hardware.header import Wire, signal, supply
from hardware.health import NOT_YET, WORKING, Finding, Health
from hardware.lights.config import LightsConfig
from hardware.machine import I2cBus, Machine
from hardware.oled import Chip, I2cLink, Link, Oled, SpiLink
from hardware.part import Context, Section

CHECK_SECONDS = 1.0
# Everything is sent again now and then, to mend what noise on the wires did. For a panel that
# does not tell its status, that is also the only way back from a loss of power.
REFRESH_SECONDS = 60.0
BLIND_REFRESH_SECONDS = 3.0
CLOSE_SECONDS = 3.0

_NO_ANSWER = (errno.EIO, errno.ENXIO, 121)  # Linux's EREMOTEIO has no name on macOS
_CHECK_WIRES = (
    "check the display's four wires; some 2.42-inch panels never answer on I2C however they are"
    " wired, and must go on SPI"
)
_UNHEARD = Health("working", "a panel on SPI cannot answer, so only a look tells that it is there")

log = logging.getLogger(__name__)


class DisplayConfig(Section, frozen=True):
    enabled: bool | None = None  # left out: looked for on a Pi
    driver: Chip = "ssd1306"
    bus: Annotated[int, Meta(ge=0, le=255)] = 1
    address: Annotated[int, Meta(ge=0x08, le=0x77)] | None = None
    spi: SpiName | None = None  # left out: it is on I2C
    dc_pin: int = 24
    reset_pin: int = 25
    offset: Annotated[int, Meta(ge=0, le=4)] = 2  # the SH1106's columns left of the glass
    rotate: Literal[0, 180] = 0
    contrast: Annotated[int, Meta(ge=1, le=255)] = 207

    provides: ClassVar = {"display": "display"}
    simulator = "hardware.virtual.oled:simulate"
    names: ClassVar = {
        "oled": {"enabled": True},
        "oled-1.3": {"driver": "sh1106"},
        "oled-2.42": {"driver": "ssd1309"},
        "oled-hat": {"driver": "sh1106", "spi": "spidev0.0", "rotate": 180},
        "oled-2.42-spi": {"driver": "ssd1309", "spi": "spidev0.0"},
    }

    @property
    def addresses(self) -> tuple[int, ...]:
        """Where to look for the display, in order."""
        return (0x3C, 0x3D) if self.address is None else (self.address,)

    @property
    def fitted(self) -> bool:
        return self.enabled is not False

    def runs_on(self, machine: Machine) -> bool:
        return machine.is_pi if self.enabled is None else self.enabled

    def open(self, context: Context) -> "Display":
        return Display(self, when_health_changes=context.when_health_changes, context=context)

    def gpios(self) -> Mapping[str, int]:
        return {"dc_pin": self.dc_pin, "reset_pin": self.reset_pin} if self.spi else {}

    def bus_used(self) -> Bus:
        return spi_bus(self.spi) if self.spi else i2c_bus(self.bus)

    def checks(self, root: Path) -> list[Finding]:
        return [(check_exists if self.spi else check_i2c)(self.bus_used(), root)]

    def wires(self, lights: LightsConfig) -> Iterator[Wire]:
        yield supply("Display VCC", 1)
        yield supply("Display GND", 9)
        pins = {"SDA": 2, "SCL": 3} if self.bus == 1 else {}
        if self.spi:
            spi = SPI[self.spi]
            pins = {"DIN": spi.mosi, "CLK": spi.clock, "CS": spi.select}
            pins |= {"DC": self.dc_pin, "RES": self.reset_pin}
        yield from (signal(f"Display {name}", pin, "display") for name, pin in pins.items())

    def remarks(self, lights: LightsConfig) -> Iterator[str]:
        if self.spi:
            yield "The display's DIN and CLK may be marked SDA and SCL. A HAT needs no wires."
        elif self.bus != 1:
            yield f"The display's SDA and SCL go where your overlay puts bus {self.bus}."


class Display:
    """`open_bus` takes the place of the I2C bus of the context's machine."""

    def __init__(
        self,
        config: DisplayConfig,
        open_bus: Callable[[int], I2cBus] | None = None,
        clock: Callable[[], float] = time.monotonic,
        when_health_changes: Callable[[], None] | None = None,
        context: Context | None = None,
    ) -> None:
        self._config = config
        self._context = context or Context(Machine())
        self._open_bus = open_bus or self._context.machine.open_i2c
        self._clock = clock
        self._when_health_changes = when_health_changes
        self._thread = threading.Thread(target=self._run, name="display", daemon=True)
        self._health = NOT_YET

        self._changed = threading.Condition()  # guards these four, and is never held for I/O
        self._wanted = (DARK, 0)
        self._asked = self._answered = 0
        self._closed = False

        self._wire = threading.RLock()  # guards the rest
        self._link: Link | None = None
        self._oled: Oled | None = None
        self._has_worked = False
        self._told_status: bool | None = None
        self._checked = self._refreshed = clock()

    def start(self) -> None:
        self._thread.start()

    def show(self, frame: bytes, brightness: float = 1.0) -> None:
        """Never blocks: the newest frame wins. Brightness 0 switches the panel off."""
        if len(frame) != FRAME_BYTES:
            raise ValueError(f"a frame has {FRAME_BYTES} bytes, not {len(frame)}")
        contrast = round(self._config.contrast * min(brightness, 1.0))
        with self._changed:
            self._wanted = (bytes(frame), max(contrast, 1) if brightness > 0 else 0)
            self._asked += 1
            self._changed.notify_all()

    def flush(self) -> None:
        """Send the newest frame now, and look after the panel if that is due. Never raises."""
        with self._wire:
            with self._changed:
                if self._closed:
                    return
                wanted, asked = self._wanted, self._asked
            self._set_health(self._try_to_send(*wanted))
            with self._changed:
                self._answered = asked
                self._changed.notify_all()

    def wait_shown(self, timeout: float) -> bool:
        """Block until the newest frame is on the panel (True), or failed or timed out (False)."""
        with self._changed:
            asked = self._asked
            self._changed.wait_for(lambda: self._answered >= asked or self._closed, timeout)
            return self._answered >= asked and self._health.status == "working"

    def health(self) -> Health:
        return self._health

    def close(self, keep_picture: bool = False) -> None:
        """Switch the panel off, or leave the newest frame on it."""
        with self._changed:
            if self._closed:
                return
            self._closed = True
            frame, contrast = self._wanted
            self._changed.notify_all()
        # A hung bus must not keep the service from stopping.
        if self._wire.acquire(timeout=CLOSE_SECONDS):
            try:
                if keep_picture or self._oled is not None:
                    self._try_to_send(frame, contrast if keep_picture else 0)
                self._disconnect()
            finally:
                self._wire.release()
            if self._thread.is_alive():
                self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        while not self._closed:
            self.flush()
            with self._changed:
                self._changed.wait_for(
                    lambda: self._closed or self._asked != self._answered, CHECK_SECONDS
                )

    def _try_to_send(self, frame: bytes, contrast: int) -> Health:
        try:
            self._send(frame, contrast)
        except Exception as error:
            self._disconnect()
            return self._diagnose(error)
        self._has_worked = True
        return _UNHEARD if self._config.spi else WORKING

    def _send(self, frame: bytes, contrast: int) -> None:
        now = self._clock()
        if self._oled is None:
            self._oled = self._connect()
            self._checked = self._refreshed = now
        oled = self._oled
        oled.show(frame, contrast)  # first, so that a press never waits for the upkeep
        self._told_status = oled.tells_status
        if now - self._checked >= CHECK_SECONDS:
            self._checked = now
            oled.check()
            period = REFRESH_SECONDS if oled.tells_status else BLIND_REFRESH_SECONDS
            if now - self._refreshed >= period:
                self._refreshed = now
                oled.forget()
            oled.show(frame, contrast)

    def _connect(self) -> Oled:
        config = self._config
        if config.spi:
            spi, pins = self._context.machine.spi(), self._context.pins()
            self._link = SpiLink(spi, SPI[config.spi], pins, config.dc_pin, config.reset_pin)
        else:
            self._link = I2cLink(self._open_bus(config.bus), config.addresses)
        self._link.open()
        return Oled(self._link, config.driver, config.offset, config.rotate, self._told_status)

    def _disconnect(self) -> None:
        if self._link is not None:
            self._link.close()
        self._link = self._oled = None

    def _diagnose(self, error: Exception) -> Health:
        bus = self._config.bus_used()
        number = error.errno if isinstance(error, OSError) and not self._config.spi else None
        if number == errno.ETIMEDOUT:
            return Health(
                "failing", f"/dev/{bus.device} timed out", "look for a short on SDA or SCL"
            )
        health = bus_trouble(bus, error)
        if number in _NO_ANSWER:
            addresses = " or ".join(f"0x{address:02X}" for address in self._config.addresses)
            why = f"nothing answers at {addresses} on /dev/{bus.device}"
            health = Health("absent", why, _CHECK_WIRES)
        return Health("failing", health.why, health.cure) if self._has_worked else health

    def _set_health(self, health: Health) -> None:
        before, self._health = self._health, health
        if health == before:
            return
        level = logging.INFO if health.status == "working" else logging.WARNING
        log.log(level, "Display: %s", health)
        if self._when_health_changes is not None:
            try:
                self._when_health_changes()
            except Exception:
                log.exception("The display's change of health was not handled")


class _HasGpio(Protocol):
    @property
    def gpio(self) -> GpioConfig: ...


def show_once(
    config: DisplayConfig, frame: bytes, build: _HasGpio, machine: Machine | None = None
) -> None:
    """Leave a picture on the panel, from outside the service. Never raises for a missing panel."""
    with closing(machine or Machine()) as machine:
        if config.runs_on(machine):
            display = config.open(Context(machine, build.gpio))
            display.show(frame)
            display.flush()  # which logs why a panel shows nothing
            display.close(keep_picture=True)
