"""A Pico that is not there: the real firmware, on a thread, at the far end of a pty."""

import threading
import time
from collections.abc import Callable

from firmware.app import App
from firmware.reader import LONGEST_POLL_MS, Reader
from firmware.ticks import MASK
from hardware.config import Build
from hardware.lights.config import LightsConfig
from hardware.lights.layout import Layout
from hardware.lights.picture import Leds, grouped
from hardware.virtual.machine import VirtualMachine
from hardware.virtual.pico_board import Cable, VirtualBoard
from hardware.virtual.pn532 import VirtualPn532, parse_uid
from hardware.virtual.strip import VirtualStrip
from hardware.waker import Waker


class VirtualPico:
    """`when_changed` is called on the firmware's thread whenever the LEDs change."""

    def __init__(
        self,
        lights: LightsConfig,
        when_changed: Callable[[], None] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.strip = VirtualStrip(lights.leds, when_changed)
        self.reader = VirtualPn532()
        self._layout = Layout(lights)
        self._clock = clock
        self._cable = Cable()
        self._waker = Waker()
        self._thread: threading.Thread | None = None
        self._wish: tuple[Callable[[], bool], threading.Event] | None = None
        self._one_hand = threading.Lock()
        self._running = self._stuck = self._closed = False
        self._hurried_ms = 0
        self._boot()

    def start(self) -> None:
        if not self._running:
            self._running = True
            self._thread = threading.Thread(target=self._run, name="virtual-pico", daemon=True)
            self._thread.start()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._stop()
            self._cable.close()
            self._waker.close()

    def find_ports(self) -> list[str]:
        cable = self._cable
        return [cable.path] if cable.plugged else []

    def leds(self) -> Leds:
        return grouped(self._layout.seen(self.strip.colours))

    def lay(self, uid: str) -> None:
        """Raises ValueError unless it is the hex of 4, 7 or 10 bytes."""
        self.reader.tag = parse_uid(uid)

    def lift(self) -> None:
        self.reader.tag = None

    def scan(self, uid: str, timeout: float = 5.0) -> bool:
        """Lay a tag until it is read, and lift it until it is missed.

        True if the firmware reported it and the link's `when_scanned` has returned. False for a
        phone, or if the Pico, the reader or the link is out of action.
        """
        tag = parse_uid(uid)
        with self._one_hand:
            deadline = time.monotonic() + timeout
            self.lift()
            if self.reader.hung or not self._until(self._clear, deadline):
                return False
            app, sightings = self._app, self.reader.sightings
            confirmed = app.confirmed
            self.reader.tag = tag
            self._until(lambda: self.reader.sightings > sightings, deadline)
            self.lift()
            self._until(self._clear, deadline)
            return app.confirmed > confirmed

    def unplug(self) -> None:
        self._stop()
        self._cable.pull()
        self.strip.write(bytes(len(self.strip.colours)))

    def plug_in(self) -> None:
        """It comes back under a new name."""
        if not self._cable.plugged:
            old, self._cable = self._cable, Cable()
            old.close()
            self.reader.power_cycle()
            self.reboot()

    def reboot(self) -> None:
        """The firmware forgets everything, while the port stays open."""
        if self._cable.plugged:
            self._stop()
            self._boot()
            self.start()

    def stop_reading(self) -> None:
        """The firmware hangs, until its watchdog or `reboot` ends that."""
        self._stuck = True

    def junk(self, data: bytes) -> None:
        """Noise on the cable, in both directions."""
        if self._cable.plugged:
            self._board.junk += data
            self._cable.write(data)
            self._waker.wake()

    def hang_reader(self, hung: bool = True) -> None:
        self.reader.hung = hung

    def _boot(self) -> None:
        self._stuck = False
        self._board = VirtualBoard(self._cable, self.strip, self._waker, self._clock)
        self._app = App(self._board, Reader(self.reader, self._reader_ticks))

    def _reader_ticks(self) -> int:
        return (self._board.ticks_ms() + self._hurried_ms) & MASK

    def _run(self) -> None:
        while self._running:
            if not self._stuck:
                self._app.step()
            elif self._board.starved:
                self._boot()
            else:
                self._waker.wait(0.1)
            if wish := self._wish:
                self._work_towards(*wish)

    def _stop(self) -> None:
        self._running = False
        self._waker.wake()
        if self._thread:
            self._thread.join()

    def _clear(self) -> bool:
        """Whether the firmware is ready for a scan, and done with the last."""
        app, tags = self._app, self._app.reader.tags
        return app.linked and not (tags.first_polls or tags.present or app.unheard)

    def _until(self, done: Callable[[], bool], deadline: float) -> bool:
        """The firmware's thread judges, since it alone is sure to be between two steps."""
        met = threading.Event()
        self._wish = done, met
        self._waker.wake()
        while self._running and time.monotonic() < deadline and not met.wait(0.05):
            pass
        self._wish = None
        return met.is_set()

    def _work_towards(self, done: Callable[[], bool], met: threading.Event) -> None:
        if done():
            met.set()
        elif self._app.linked and not (self._app.unheard or self.reader.hung or self._stuck):
            # The reader's own clock skips the rest between polls.
            self._hurried_ms += 0 if self._app.reader.busy else LONGEST_POLL_MS


def simulate(build: Build, machine: VirtualMachine) -> VirtualPico:
    pico = VirtualPico(build.lights, machine.when_seen)
    machine.port_finders["pico"] = pico.find_ports
    pico.start()
    return pico
