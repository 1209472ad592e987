"""The one loop that owns the table: let time pass, do a job, show the result, answer."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.console import tidings
from companion.console.console import Console
from companion.console.failure import failure_view
from companion.running.errors import ErrorLog
from companion.running.jobs import Job, Jobs
from companion.running.outputs import Outputs
from companion.running.storage import Storage
from companion.store.backups_files import is_damage
from companion.upkeep.notify import Notifier

_LONGEST_WAIT = 2.0  # other programs may change the box, and a button may stick, unannounced
_SHORTEST_WAIT = 0.005


class Loop:
    """No error in a step ends it. One in a screen sends the players back to the game's own."""

    def __init__(
        self, console: Console, storage: Storage, outputs: Outputs, clock: Callable[[], float]
    ) -> None:
        self.tidings: tidings.Tidings | None = None  # once the parts have started
        self.stopping = False
        self._console = console
        self._storage = storage
        self._outputs = outputs
        self._clock = clock
        self._errors = ErrorLog()

    def run(self, jobs: Jobs, notifier: Notifier) -> None:
        longest = min(_LONGEST_WAIT, notifier.watchdog_seconds or _LONGEST_WAIT)
        fed = float("-inf")
        while not self.stopping:
            if (now := time.monotonic()) - fed >= longest / 2:
                notifier.feed()
                fed = now
            wait = longest
            with self._errors.survived("a screen's deadline"):
                wait = min(longest, self._console.deadline() - self._clock())
            self.step(jobs.next(max(wait, _SHORTEST_WAIT)))

    def step(self, job: Job) -> None:
        console, d = self._console, self._console.d
        with self._in_the_wings("reading the data"):
            self._catch_up()
        with self._before_the_players("the passing of time"):
            console.advance(self._clock())
        result = refusal = None
        if job.answer is None:
            with self._before_the_players("an input"):
                job.work(console)
        else:
            try:
                result = job.work(console)
            except Exception as error:
                refusal = error
                if is_damage(error):
                    self._storage.copier.check()
        if self.tidings:
            with self._in_the_wings("looking at the parts"):
                self.tidings.look(console)
        self._present()
        if job.answer and refusal is None:
            job.answer.set_result(result)
        elif job.answer:
            job.answer.set_exception(refusal)
        with self._in_the_wings("the data's upkeep"):
            self._storage.keep_up(d.table)

    def tell_recovery(self) -> None:
        if recovery := self._storage.recovery:
            restored = recovery.restored
            tidings.tell_recovery(self._console.d, restored.made if restored else None)

    def _catch_up(self) -> None:
        d = self._console.d
        before = d.table
        if mended := self._storage.mended(before):
            d.table = mended
            d.home()
            self.tell_recovery()
        else:
            d.table = self._storage.refreshed(before)
            if d.table.settings.kiosk != before.settings.kiosk:
                d.home()
        if not d.screens:
            self._console.settle()

    def _present(self) -> None:
        """The display first: it is what a finger on a button waits for."""
        console, outputs = self._console, self._outputs
        for _ in range(2):  # the second time it is the game's own screen, under a notice
            with self._before_the_players("a screen"):
                console.settle()
                outputs.show_screen(console)
                break
        else:
            console.d.sound = None  # or it would beep at every step
            with self._in_the_wings("the screen of last resort"):
                outputs.draw(failure_view(console.d.language))
        with self._in_the_wings("the buzzer"):
            outputs.sound(console)
        with self._in_the_wings("the lights"):
            outputs.light(console)
        with self._in_the_wings("telling the pages"):
            outputs.publish(console)

    @contextmanager
    def _in_the_wings(self, what: str) -> Iterator[None]:
        """What the players are typing is left alone."""
        try:
            yield
        except Exception as error:
            self._note(error, what)

    @contextmanager
    def _before_the_players(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._note(error, what)
            with self._in_the_wings("telling of an error"):
                tidings.tell_failure(self._console.d)
                self._console.settle()

    def _note(self, error: Exception, what: str) -> None:
        if self._errors.note(error, what):  # a garbled row can cause an error of any kind
            self._storage.copier.check()
