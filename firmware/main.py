"""The real board: the strip's data on GP2, the PN532 on GP0 (to its RX) and GP1 (from its TX)."""

import io
import select
import sys
import time

import machine
import neopixel

from . import wire
from .app import App
from .power import MAX_LEDS
from .reader import Reader

STRIP_PIN = 2
TX_PIN = 0
RX_PIN = 1


class Pico:
    def __init__(self) -> None:
        self.watchdog: machine.WDT | None = None
        self._strip = neopixel.NeoPixel(machine.Pin(STRIP_PIN), MAX_LEDS)
        self._usb = select.poll()
        self._usb.register(sys.stdin.buffer, select.POLLIN)

    def ticks_ms(self) -> int:
        return int(time.ticks_ms())  # type: ignore[attr-defined]

    def receive(self, wait_ms: int) -> bytes:
        # A longer read would block until all of it had come.
        data = bytearray()
        while len(data) < 256 and self._usb.poll(0 if data else wait_ms):
            byte = sys.stdin.buffer.read(1)
            if not byte:
                break
            data.extend(byte)
        return bytes(data)

    def send(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)

    def light(self, pixels: bytearray) -> None:
        self._strip.buf = pixels
        self._strip.write()

    def arm_watchdog(self, timeout_ms: int) -> None:
        if self.watchdog is None:
            self.watchdog = machine.WDT(timeout=timeout_ms)

    def feed_watchdog(self) -> None:
        if self.watchdog is not None:
            self.watchdog.feed()


def _tell_crash(pico: Pico, error: Exception) -> None:
    """The reset that follows would take the traceback with it."""
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    for line in text.getvalue().strip().split("\n"):
        plain = "".join([each if " " <= each <= "~" else "?" for each in line.strip()])
        pico.feed_watchdog()
        pico.send(b"\n" + wire.line("crash", plain[:100]))
    time.sleep(0.2)  # for USB to carry it off


def run() -> None:
    pico = Pico()
    uart = machine.UART(0, 115200, tx=machine.Pin(TX_PIN), rx=machine.Pin(RX_PIN))
    app = App(pico, Reader(uart, pico.ticks_ms))
    try:
        while True:
            app.step()
    except Exception as error:
        _tell_crash(pico, error)
        raise
    finally:
        # Ctrl-C announces an update, and only a reset is rid of the watchdog.
        if pico.watchdog is not None:
            machine.reset()
