"""Pulled-up input pins that tell their edges, and cost nothing while they rest.

To watch for edges, lgpio wakes two thousand times a second. So where the pins are lgpio's, these
are asked of the same chip directly, and one thread sleeps on the kernel's events. Anywhere else,
or if the kernel refuses, they are gpiozero's.
"""

import errno
import fcntl
import os
import struct
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hardware.gpio import input_pin, pin_fault
from hardware.waker import Waker

if TYPE_CHECKING:
    from gpiozero import Factory

Listener = Callable[[float, int], None]
"""Is given an edge's time in seconds, and the new level."""

# From linux/gpio.h, version 2.
_REQUEST = struct.Struct("I252x32sQ264xI24xi")  # the line, a label, flags, how many lines, its file
_VALUES = struct.Struct("QQ")  # levels, and which of them are wanted
_EVENT = struct.Struct("QI36x")  # nanoseconds, and which edge
_GET_LINE, _GET_VALUES = 0xC250B407, 0xC010B40E
_INPUT, _BOTH_EDGES, _PULL_UP, _RISING = 0x4, 0x30, 0x100, 1
_LONG_SLEEP = 3600.0


class Inputs:
    """`root` is where /dev is. Without it, all pins are gpiozero's."""

    def __init__(self, factory: "Factory", root: Path | None = None) -> None:
        chip = getattr(factory, "chip", None)
        self._chip = root / f"dev/gpiochip{chip}" if root and chip is not None else None
        self._factory = factory
        self._files: dict[int, int] = {}
        self._pins: dict[int, Any] = {}
        self._listeners: dict[int, Listener] = {}  # gpiozero holds them only weakly
        self._opened = ExitStack()

    def claim(self, number: int, listener: Listener) -> bool:
        """False if the pin gives no edges, and so must be polled. Raises a `Fault`."""
        self._listeners[number] = listener
        try:
            if self._claim_from_kernel(number):
                return True
            pin = self._opened.enter_context(input_pin(self._factory, number)).pin
        except Exception as error:
            raise pin_fault(number, error) from error
        self._pins[number] = pin
        try:
            pin.edges = "both"
            pin.when_changed = listener
        except Exception:  # RPi.GPIO has no edges from Linux 6.6 on
            return False
        return True

    def start(self) -> None:
        """Once all are claimed."""
        if self._files:
            waker = Waker()
            thread = threading.Thread(target=self._watch, args=[waker], name="edges", daemon=True)
            thread.start()
            for step in (waker.close, thread.join, waker.wake):
                self._opened.callback(step)

    def is_low(self, number: int) -> bool:
        if number in self._pins:
            return not self._pins[number].state
        values = bytearray(_VALUES.pack(0, 1))
        fcntl.ioctl(self._files[number], _GET_VALUES, values)
        return not _VALUES.unpack(values)[0] & 1

    def close(self) -> None:
        for pin in self._pins.values():
            with suppress(Exception):
                pin.when_changed = None  # closing an lgpio pin leaves its callback alive
        with suppress(Exception):
            self._opened.close()

    def _claim_from_kernel(self, number: int) -> bool:
        if self._chip is None:
            return False
        flags = _INPUT | _BOTH_EDGES | _PULL_UP
        request = bytearray(_REQUEST.pack(number, b"ranger-companion", flags, 1, 0))
        try:
            chip = os.open(self._chip, os.O_RDWR)
            try:
                fcntl.ioctl(chip, _GET_LINE, request)
            finally:
                os.close(chip)
        except OSError as error:
            if error.errno == errno.EBUSY:
                raise
            return False
        self._files[number] = file = _REQUEST.unpack(request)[-1]
        self._opened.callback(os.close, file)
        os.set_blocking(file, False)
        return True

    def _watch(self, waker: Waker) -> None:
        numbers = {file: number for number, file in self._files.items()}
        while not waker.woken:
            for file in waker.wait(_LONG_SLEEP, *numbers):
                try:
                    events = os.read(file, 16 * _EVENT.size)
                except BlockingIOError:
                    continue
                except OSError:  # the chip has gone, which the next read of a level will tell
                    return
                for nanos, edge in _EVENT.iter_unpack(events):
                    self._listeners[numbers[file]](nanos / 1e9, int(edge == _RISING))
