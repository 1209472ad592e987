"""USB devices that type, as Linux presents them: a file of events, and its ioctls."""

import errno
import os
import struct
import time
from collections.abc import Iterable
from contextlib import suppress

from hardware.config import Build
from hardware.part import NoAnswer
from hardware.usb import driver, strokes
from hardware.virtual.machine import PATIENCE, VirtualMachine, os_error
from hardware.virtual.readers import LiftedInTime

_WHOLE_KEYBOARD = range(1, 128)  # which cheap pads and readers declare too
_PAD = {key: code for code, key in reversed(strokes.PAD_KEYS.items())}
_CODES = {char: code for code, char in (strokes.ROW_DIGITS | strokes.LETTERS).items()}


class VirtualInput:
    """`at_login` gathers the codes of the keys that were pressed while nobody had it grabbed."""

    def __init__(self, name: str, keys: Iterable[int] = _WHOLE_KEYBOARD, bus: int = 3) -> None:
        self.at_login: list[int] = []
        self.grabbed = False
        self.refusal: int | None = None  # the errno with which opening fails
        self._name, self._bus = name, bus
        self._keys = sum(1 << code for code in keys)
        self._down: set[int] = set()
        self._events: int | None = None
        self._clock = time.time  # until told otherwise

    def open(self) -> int:
        if self.refusal:
            raise os_error(self.refusal)
        self.close()
        theirs, self._events = os.pipe()
        os.set_blocking(theirs, False)
        return theirs

    def close(self) -> None:
        events, self._events, self.grabbed = self._events, None, False
        if events is not None:
            os.close(events)

    def ioctl(self, request: int, argument: int | bytearray) -> None:
        """The request is taken apart as the kernel does, so a wrong number or size fails."""
        reads, size, number = request >> 30 == 2, request >> 16 & 0x3FFF, request & 0xFFFF
        answers = {
            0x4502: struct.pack("4H", self._bus, 0xFFFF, 0x0035, 1),
            0x4506: self._name.encode() + b"\0",
            0x4521: self._keys.to_bytes(96, "little"),
        }
        if (
            reads
            and number in answers
            and isinstance(argument, bytearray)
            and len(argument) == size
        ):
            argument[: len(answers[number])] = answers[number][:size]
        elif request == 0x40044590 and bool(argument) != self.grabbed:
            self.grabbed = bool(argument)
        elif request == 0x400445A0 and argument == bytearray(struct.pack("i", 1)):
            self._clock = time.monotonic
        else:
            raise os_error(errno.EINVAL)

    def write(self, events: bytes) -> None:
        """The kernel takes these for the device's own, but drops one that changes nothing."""
        for _, _, kind, code, value in driver.EVENT.iter_unpack(events):
            if kind == driver.EV_KEY and bool(value) != (code in self._down):
                self.send((0, code, value))

    def send(self, *events: tuple[float, int, int]) -> None:
        """Each is how many seconds ago it happened, a key's code, and 1 (down), 0 or 2 (repeat)."""
        data, now = b"", self._clock()
        for ago, code, value in events:
            (self._down.add if value else self._down.discard)(code)
            if value == 1 and not self.grabbed:
                self.at_login.append(code)
            stamp = divmod(round((now - ago) * 1e6), 10**6)
            data += driver.EVENT.pack(*stamp, 4, 4, 0x70000 + code)  # the scan code comes first
            data += driver.EVENT.pack(*stamp, 1, code, value) + driver.EVENT.pack(*stamp, 0, 0, 0)
        if self._events is not None:
            with suppress(OSError):
                os.write(self._events, data)

    def type(self, text: str, *, enter: bool = True) -> None:
        """As a reader does, with a key every 16 ms."""
        codes = [_CODES[character] for character in text] + [strokes.ENTER] * enter
        events = [(code, value) for code in codes for value in (1, 0)]
        self.send(*((0.008 * (len(events) - n), *event) for n, event in enumerate(events, 1)))


class VirtualUsb:
    """A number pad and a reader."""

    def __init__(self, build: Build, machine: VirtualMachine) -> None:
        self.pad, self.reader = VirtualInput("Number pad"), VirtualInput("Reader")
        self._machine = machine
        self._hold = build.usb.hold_seconds
        self._lifted = LiftedInTime(build.usb.repeat_seconds)
        self._plugged = 0
        self.plug_in(self.pad)
        self.plug_in(self.reader)

    def plug_in(self, device: VirtualInput) -> None:
        self._machine.inputs[f"/dev/input/event{self._plugged}"] = device
        self._plugged += 1

    def unplug(self, device: VirtualInput) -> None:
        inputs = self._machine.inputs
        del inputs[next(path for path in inputs if inputs[path] is device)]
        device.close()

    def press(self, _: object, key: str, hold: bool = False) -> None:
        self._await_driver(self.pad)
        seconds = self._hold + 0.01 if hold else 0.06
        time.sleep(seconds)
        self.pad.send((seconds, _PAD[key], 1), (0, _PAD[key], 0))

    def scan(self, uid: str) -> bool:
        self._await_driver(self.reader)
        with self._lifted.before(uid):
            time.sleep(0.016 * (len(uid) + 1))
            self.reader.type(uid.upper())
        return True

    def close(self) -> None:
        self.pad.close()
        self.reader.close()

    def _await_driver(self, device: VirtualInput) -> None:
        deadline = time.monotonic() + PATIENCE
        while not device.grabbed:
            if time.monotonic() > deadline or device not in self._machine.inputs.values():
                raise NoAnswer("the USB device is not plugged in")
            time.sleep(0.01)
