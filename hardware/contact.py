"""Turns the bouncing levels of switches into presses, for any driver whose keys are on pins."""

import logging
import math
import threading
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial

from msgspec import Struct

STUCK_SECONDS = 5.0
# Noise on a long wire lasts up to a tenth of a millisecond, and the lightest tap a few.
CONFIRM_SECONDS = 0.0005
# A button that is down is read again and again, because its release may bring no edge.
WATCH_SECONDS = 0.04
WATCH_STUCK_SECONDS = 0.5

log = logging.getLogger(__name__)


class _Level(Struct, frozen=True):
    down: bool
    since: float
    by_edge: bool  # or else a read found it


class Contact:
    """One switch, with no pin, thread or clock. It believes a level once that has lasted a moment,
    lets the contact bounce for a while, then has the pin read again.

    `report(held)` is called at most once a press: at once, or with `hold` on release or when the
    press has lasted that long.
    """

    def __init__(self, debounce: float, hold: float | None, report: Callable[[bool], None]) -> None:
        self._debounce = debounce
        self._hold = hold
        self._report = report
        self._down = False
        self._down_since = -math.inf
        self._owed = False  # a press has begun and is not reported yet
        self._bouncing_until = -math.inf
        self._last_bounce: tuple[bool, float] | None = None
        self._unconfirmed: _Level | None = None
        self._doubted = False
        self.read_at = math.inf

    @property
    def down(self) -> bool:
        return self._down

    @property
    def at_rest(self) -> bool:
        return not self._down and self.read_at == math.inf

    def stuck(self, now: float) -> bool:
        return self._down and now - self._down_since >= STUCK_SECONDS

    def found_down(self, now: float) -> None:
        """It was down before anyone listened, which is no press."""
        self._down = True
        self._bouncing_until = self.read_at = now + self._debounce

    def edge(self, down: bool, when: float) -> None:
        last = self._unconfirmed
        if last and last.down != down and when >= last.since + CONFIRM_SECONDS:
            self._confirmed_edge(last)
        self._await(_Level(down, when, by_edge=True))

    def read(self, down: bool, now: float) -> None:
        """Take the level that the pin has now."""
        last = self._unconfirmed
        if last and now < last.since + CONFIRM_SECONDS:
            return
        if last and last.by_edge and down == self._down != last.down and not self._doubted:
            # On a busy machine, the edge that ended a real press may still be on its way.
            self._doubted, self.read_at = True, now + self._debounce
            return
        self._unconfirmed = None
        if last and last.down == down:
            if last.by_edge:
                self._confirmed_edge(last)
            else:
                self._confirmed_read(down, last.since)
        elif down != self._down:
            self._await(_Level(down, now, by_edge=False))
            return
        self._confirmed_read(down, now)

    def _await(self, level: _Level) -> None:
        self._unconfirmed, self._doubted = level, False
        self.read_at = level.since + CONFIRM_SECONDS

    def _confirmed_edge(self, level: _Level) -> None:
        self._settle(level.since)
        if level.since < self._bouncing_until:
            self._last_bounce = (level.down, level.since)
        elif level.down != self._down:
            self._change(level.down, level.since, held=self._held(level.since))

    def _confirmed_read(self, down: bool, now: float) -> None:
        if down and self._down:
            self._last_bounce = None  # the pin knows better than an edge, which may be missed
        self._settle(now)
        if now >= self._bouncing_until:
            if down != self._down:
                self._change(down, now, held=False)  # nobody knows when it was let go
            elif self._owed and self._held(now):
                self._owed = False
                self._report(True)
        self.read_at = self._next_read(now)

    def _settle(self, now: float) -> None:
        """Once the bouncing is over, its last edge says how it ended."""
        if self._last_bounce is None or now < self._bouncing_until:
            return
        (down, when), self._last_bounce = self._last_bounce, None
        if down and not self._down:
            self._down = True  # no finger is that quick: a worn contact broke in mid-press
        elif self._down and not down:
            self._change(False, when, held=False)

    def _change(self, down: bool, when: float, held: bool) -> None:
        self._down = down
        self._bouncing_until = when + self._debounce
        if down:
            self._down_since = when
            self._owed = self._hold is not None
            if not self._owed:
                self._report(False)
        elif self._owed:
            self._owed = False
            self._report(held)

    def _held(self, now: float) -> bool:
        return self._hold is not None and now >= self._down_since + self._hold

    def _next_read(self, now: float) -> float:
        if now < self._bouncing_until:
            return self._bouncing_until
        if not self._down:
            return math.inf
        if self._owed and self._hold is not None:
            return min(now + WATCH_SECONDS, self._down_since + self._hold)
        return now + (WATCH_STUCK_SECONDS if self.stuck(now) else WATCH_SECONDS)


class Switches:
    """A contact for each key, and a thread that calls `tick` whenever a pin is due to be read.

    `when_pressed(key, held)` is called once a press, from any thread. `ok` reports on release, or
    with `held` once it has been down for the hold time. The others report as they go down.
    """

    def __init__(
        self,
        keys: Iterable[str],
        debounce: float,
        hold: float,
        when_pressed: Callable[[str, bool], None],
        clock: Callable[[], float],
    ) -> None:
        self._when_pressed = when_pressed
        self._clock = clock
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="switches", daemon=True)
        self._contacts = {
            key: Contact(debounce, hold if key == "ok" else None, partial(self._report, key))
            for key in keys
        }
        self._presses = dict.fromkeys(self._contacts, 0)

    def start(self) -> None:
        self._thread.start()

    def tick(self) -> None:
        raise NotImplementedError

    def stuck(self) -> tuple[str, ...]:
        """The keys that have been down since the start, or for longer than anyone presses."""
        now = self._clock()
        return tuple(key for key, contact in self._contacts.items() if contact.stuck(now))

    def presses(self, key: str) -> int:
        """How many times this key has been reported."""
        return self._presses.get(key, 0)

    def wait_pressed(self, key: str, after: int, timeout: float) -> bool:
        """Block until this key has been reported more than `after` times."""
        return self._wait(lambda: self.presses(key) > after, timeout)

    def between_reads(self) -> AbstractContextManager[object]:
        """While this is held, no pin is read."""
        return self._changed

    def wait_down(self, key: str, timeout: float) -> bool:
        return self._wait(lambda: self._contacts[key].down, timeout)

    def wait_at_rest(self, key: str, timeout: float) -> bool:
        """Block until this key is up and done bouncing, so that its next edge is a press."""
        return self._wait(lambda: self._contacts[key].at_rest, timeout)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        if self._thread.is_alive():
            self._thread.join()

    def _report(self, key: str, held: bool) -> None:
        try:
            self._when_pressed(key, held)
        except Exception:  # it would end lgpio's one callback thread, and with it every button
            log.exception("The press of %s was not handled", key)
        self._presses[key] = self._presses.get(key, 0) + 1

    def _wait(self, condition: Callable[[], bool], timeout: float) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or condition(), timeout)
            return condition()

    def _next_tick(self) -> float:
        """Seconds from now."""
        return min(contact.read_at for contact in self._contacts.values()) - self._clock()

    def _run(self) -> None:
        with self._changed:
            while not self._closed:
                self.tick()
                wait = self._next_tick()
                self._changed.wait(None if wait == math.inf else wait)
