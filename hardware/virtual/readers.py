"""The hand that lays tags on a simulated reader, and a PN532 at the far end of a serial cable."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from firmware.tags import FIRST_POLLS, LIFT_MS
from hardware.config import Build
from hardware.virtual.machine import VirtualMachine
from hardware.virtual.pico_board import Cable
from hardware.virtual.pn532 import VirtualPn532, parse_uid
from hardware.waker import Waker

_PATIENCE = 3.0


class LiftedInTime:
    """The same tag is a new scan only after a pause, so the hand waits for that."""

    def __init__(self, pause: float) -> None:
        self._pause = pause + 0.5
        self._recent: set[str] = set()
        self._clear_at = 0.0

    @contextmanager
    def before(self, uid: str) -> Iterator[None]:
        if uid in self._recent:
            time.sleep(max(0, self._clear_at - time.monotonic()))
        if time.monotonic() >= self._clear_at:
            self._recent.clear()
        yield
        self._recent.add(uid)
        self._clear_at = time.monotonic() + self._pause


class Polled(Protocol):
    tag: bytes | None
    polls: int
    sightings: int


class Hand:
    def __init__(self, chip: Polled) -> None:
        self._chip = chip
        self._lifted = LiftedInTime(LIFT_MS / 1000)

    def scan(self, uid: str) -> bool:
        """Returns once the next poll has begun, so there is nothing left to wait for."""
        chip, tag = self._chip, parse_uid(uid)
        with self._lifted.before(uid):
            if _until(lambda: chip.polls > FIRST_POLLS):
                sightings, chip.tag = chip.sightings, tag
                _until(lambda: chip.sightings > sightings)
                polls, chip.tag = chip.polls, None
                _until(lambda: chip.polls > polls)
        return False


def _until(done: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _PATIENCE
    while not done() and time.monotonic() < deadline:
        time.sleep(0.005)
    return done()


class SerialPn532(Hand):
    def __init__(self, build: Build, machine: VirtualMachine) -> None:
        self.chip = VirtualPn532()
        super().__init__(self.chip)
        self.noise = b""  # comes before each reply
        self._cable = Cable()
        self._waker = Waker()
        self._plugging = threading.Lock()
        self._closed = False
        machine.port_finders["pn532"] = lambda: [self._cable.path]
        self._thread = threading.Thread(target=self._run, name="virtual-pn532", daemon=True)
        self._thread.start()

    def unplug(self) -> None:
        with self._plugging:
            self._cable.pull()

    def plug_in(self) -> None:
        with self._plugging:
            old, self._cable = self._cable, Cable()
            old.close()
            self.chip.power_cycle()

    def close(self) -> None:
        self._closed = True
        self._thread.join()
        self._cable.close()
        self._waker.close()

    def _run(self) -> None:
        while not self._closed:
            with self._plugging:
                cable = self._cable
                if cable.plugged and self._waker.wait(0.05, cable.pico_end):
                    self.chip.write(cable.read())
                    cable.write(self.noise + self.chip.read())
            time.sleep(0.001 if cable.plugged else 0.05)  # lets a hand at the plug
