"""A PN532 on the Pi's own serial port or a USB adapter, driven by the firmware's code."""

import re
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

import serial

from firmware.reader import FAILURES_TO_TELL, Reader
from firmware.tags import Tags
from firmware.ticks import MASK
from hardware.buses import UART, Bus, check_exists, switch_on
from hardware.gpio import model, read_text
from hardware.header import Wire, signal, supply
from hardware.health import Finding, Health, fail, failing
from hardware.lights.config import LightsConfig
from hardware.part import Context, Section
from hardware.pico.link import PN532_HEALTH
from hardware.pico.ports import PORT_ERRORS, lasting_trouble, opened
from hardware.worker import Worker


class Pn532Config(Section, frozen=True):
    enabled: bool = False
    port: str = ""  # empty: the header's pins 8 and 10

    provides: ClassVar = {"pn532": "reader"}
    simulator = "hardware.virtual.readers:SerialPn532"
    names: ClassVar = {
        "pn532": {"enabled": True},
        "pn532-usb": {"enabled": True, "port": "/dev/ttyUSB0"},
    }

    def __post_init__(self) -> None:
        if self.port and (not self.port.startswith("/") or "\0" in self.port):
            raise ValueError(f"pn532.port must be a device such as /dev/ttyUSB0, not {self.port!r}")

    @property
    def fitted(self) -> bool:
        return self.enabled

    def open(self, context: Context) -> "Pn532":
        return Pn532(self, context)

    def path(self, root: Path) -> str:
        # A Pi 5's serial0 may be its debug socket.
        return self.port or ("/dev/ttyAMA0" if "Pi 5" in model(root) else "/dev/serial0")

    def bus_used(self) -> Bus | None:
        on_header = self.port in ("", "/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")
        return UART if on_header else None

    def devices(self) -> Mapping[str, str]:
        return dict.fromkeys(("serial0", "ttyAMA0") if self.bus_used() else ("ttyUSB*",), "dialout")

    def checks(self, root: Path) -> Iterator[Finding]:
        if self.bus_used():
            yield check_exists(UART, root)
            if re.search(r"\bconsole=tty(S|AMA)0\b", read_text(root / "proc/cmdline")):
                cure = (
                    "take `console=serial0,115200` out of /boot/firmware/cmdline.txt, then reboot"
                )
                yield fail("serial", "a login prompt is using the reader's port", cure)

    def wires(self, lights: LightsConfig) -> Iterator[Wire]:
        if self.bus_used():
            yield signal("PN532 RX (often marked SCL)", 14, "reader")
            yield signal("PN532 TX (often marked SDA)", 15, "reader")
            yield supply("PN532 VCC", 17)
            yield supply("PN532 GND", 6)

    def remarks(self, lights: LightsConfig) -> Iterator[str]:
        crossed = "" if self.bus_used() else ", and cross its RX and TX with the USB adapter's"
        yield f"Set the PN532's switches to HSU{crossed}."


class _Uart:
    def __init__(self, port: serial.Serial) -> None:
        self._port = port

    def read(self) -> bytes:
        return self._port.read(512)

    def write(self, data: bytes) -> None:
        self._port.write(data)


class Pn532(Worker):
    def __init__(self, config: Pn532Config, context: Context) -> None:
        super().__init__("PN532", context.when_health_changes)
        self._config = config
        self._context = context
        self._path = config.path(context.machine.root)
        self._tags = Tags()  # outlives the port, so that a loose plug scans nothing again

    def _work(self) -> None:
        if find := self._context.machine.port_finders.get("pn532"):
            self._path = next(iter(find()), self._path)
        with opened(self._path) as port:
            reader = Reader(_Uart(port), lambda: int(time.monotonic() * 1000) & MASK)
            reader.tags = self._tags
            while not self._closing.is_set():
                if uid := reader.step():
                    self._context.when_scanned(uid.hex().upper())
                if reader.status != "absent" or reader.failures == FAILURES_TO_TELL:
                    self._tell(PN532_HEALTH[reader.status])
                # Noise between polls must not keep this thread awake.
                self._waker.wait(reader.left_ms() / 1000, *[port.fileno()] * reader.busy)

    def _diagnose(self, error: Exception) -> Health:
        if not isinstance(error, PORT_ERRORS):
            return failing(error)
        cure = switch_on(UART) if self._config.bus_used() else "plug it in, or correct pn532.port"
        return lasting_trouble(self._path, error) or Health(
            "absent", f"{self._path} is not there", cure
        )
