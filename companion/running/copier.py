"""Checking and copying the database, off the main loop."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path

from companion.store.backups_files import is_damage

log = logging.getLogger(__name__)

AFTER_A_GAME = 5.0  # seconds before the copy, so that the ending has the processor to itself
AFTER_EDITING = 60.0
AFTER_A_FAILURE = 300.0


class Copier:
    """One piece of work at a time. `when_done` is called on that work's thread."""

    def __init__(
        self,
        folder: Path,
        clock: Callable[[], float],
        date: Callable[[], float],
        when_done: Callable[[], None],
    ) -> None:
        self.found_damage = False
        self.found_sound = False
        self._folder = folder
        self._clock = clock
        self._date = date
        self._when_done = when_done
        self._check_due = self._failed = self._busy = False
        self._copy_at: float | None = None
        self._worker: threading.Thread | None = None

    @property
    def idle(self) -> bool:
        copy_due = self._copy_at is not None and self._clock() >= self._copy_at
        return not (self._busy or self._check_due or copy_due)

    def check(self) -> None:
        self._check_due = True

    def copy_in(self, seconds: float) -> None:
        self._copy_at = self._clock() + seconds

    def keep_up(self) -> None:
        """Start what is due."""
        if self._busy or self.found_damage:
            return
        if self._failed:
            self._failed = False
            if self._copy_at is None:
                self.copy_in(AFTER_A_FAILURE)
        if self._check_due:
            self._in_background(self._check)
            self._check_due = False
        elif not self.idle:
            self._in_background(self._copy)
            self._copy_at = None

    def wait(self) -> None:
        if self._worker:
            self._worker.join()

    def close(self) -> None:
        """The day's last game is often followed at once by shutting down."""
        self.wait()
        if (self._copy_at is not None or self._failed) and not self.found_damage:
            self._copy()

    def _check(self) -> None:
        from companion.store.recovery import is_sound

        if is_sound(self._folder):
            self.found_sound = True
        else:
            self.found_damage = True

    def _copy(self) -> None:
        from companion.store.backups import Backups

        try:
            Backups(self._folder, self._date).copy_now()
        except Exception as error:
            log.warning("The database could not be copied: %s", error)
            self._failed = True
            if is_damage(error):  # it may be the copy's sectors, so the check has the last word
                self._check()

    def _in_background(self, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            finally:
                self._busy = False
                self._when_done()

        worker = threading.Thread(target=run, name="copier", daemon=True)
        self._busy = True
        try:
            worker.start()
        except RuntimeError:
            self._busy = False
            raise
        self._worker = worker
