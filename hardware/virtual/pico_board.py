"""The board under the virtual Pico's firmware: a pty for USB, a strip and a watchdog."""

import os
import tty
from collections.abc import Callable
from contextlib import suppress

from firmware.ticks import MASK
from hardware.virtual.strip import VirtualStrip
from hardware.waker import Waker


class Cable:
    """A pty. We hold the Pi's end open too, or ours would hang up whenever the Pi let go."""

    def __init__(self) -> None:
        self.pico_end, self._pi_end = os.openpty()
        tty.setraw(self._pi_end)
        os.set_blocking(self.pico_end, False)
        self.path = os.ttyname(self._pi_end)
        self.plugged = True

    def read(self) -> bytes:
        with suppress(BlockingIOError):
            return os.read(self.pico_end, 512)
        return b""

    def write(self, data: bytes) -> None:
        with suppress(BlockingIOError):  # a real Pico too drops what nobody reads
            os.write(self.pico_end, data)

    def pull(self) -> None:
        """Hang up. The name stays taken until `close`."""
        if self.plugged:
            self.plugged = False
            os.close(self.pico_end)

    def close(self) -> None:
        self.pull()
        os.close(self._pi_end)


class VirtualBoard:
    def __init__(
        self, cable: Cable, strip: VirtualStrip, waker: Waker, clock: Callable[[], float]
    ) -> None:
        self.junk = b""  # arrives before whatever the Pi sends next
        self._cable = cable
        self._strip = strip
        self._waker = waker
        self._clock = clock
        self._watchdog: float | None = None
        self._fed_at = clock()

    @property
    def starved(self) -> bool:
        """Whether the watchdog resets the Pico now."""
        return self._watchdog is not None and self._clock() - self._fed_at > self._watchdog

    def ticks_ms(self) -> int:
        return int(self._clock() * 1000) & MASK

    def receive(self, wait_ms: int) -> bytes:
        readable = self._waker.wait(wait_ms / 1000, self._cable.pico_end)
        junk, self.junk = self.junk, b""
        return junk + self._cable.read() if readable else junk

    def send(self, data: bytes) -> None:
        self._cable.write(data)

    def light(self, pixels: bytearray) -> None:
        self._strip.write(pixels)

    def arm_watchdog(self, timeout_ms: int) -> None:
        self._watchdog = timeout_ms / 1000

    def feed_watchdog(self) -> None:
        self._fed_at = self._clock()
