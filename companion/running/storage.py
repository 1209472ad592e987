"""The data in the service's care: saving it, and bringing it back after damage."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.running.copier import AFTER_A_GAME, AFTER_EDITING, Copier
from companion.store.backups_files import is_damage
from companion.store.store import Store
from companion.table.table import NotSaved, Table
from companion.upkeep.volatile import volatile_reason
from hardware.health import Health

if TYPE_CHECKING:
    from companion.store.recovery import Recovery

log = logging.getLogger(__name__)

CLOCK_SECONDS = 20.0  # the most of the game clock that a power cut can lose
MEND_AGAIN_SECONDS = 30.0


class Storage:
    def __init__(
        self, folder: Path, box_name: str, clock: Callable[[], float], copier: Copier
    ) -> None:
        self.folder = folder
        self.copier = copier
        self.recovery: Recovery | None = None
        self.volatile = volatile_reason(folder)
        self._box_name = box_name
        self._clock = clock
        self._fault = ""
        self._clock_saved = self._clock_tried = 0.0
        self._mend_at = float("-inf")
        self._half_mended = self._swapped = False
        self._store: Store | None = None

    @property
    def store(self) -> Store:
        if self._store is None:
            self._store = Store(self.folder, self._box_name)
        return self._store

    @property
    def health(self) -> Health:
        if self._fault:
            return Health("failing", self._fault)
        return Health("working", " ".join(str(n) for n in (self.recovery, self.volatile) if n))

    def load(self) -> Table:
        from companion.store.recovery import is_lost, is_sound

        try:
            if not is_lost(self.folder):
                return self._noted(self.store.load())
        except Exception as error:
            if not is_damage(error) and is_sound(self.folder):
                raise
        self._recover()
        return self._noted(self.store.load())

    def refreshed(self, table: Table) -> Table:
        """With what other programs have done to the box and the settings."""
        if self.copier.found_damage:
            return table
        fresh = self.store.refreshed(table)
        if fresh.box is not table.box and fresh.box != table.box:
            self.copier.copy_in(AFTER_EDITING)
        return fresh

    def mended(self, table: Table) -> Table | None:
        """If damage has been found: the newest good copy, and on it what memory still holds."""
        if not self.copier.found_damage or self._clock() < self._mend_at:
            return None
        self._mend_at, self._half_mended = self._clock() + MEND_AGAIN_SECONDS, True
        try:
            if not self._swapped:
                self._recover()
                self._swapped = True
            restored = self.store.load()
            carried = self._carried_over(table, restored)
            self.store.save(restored, carried)
        except Exception as error:
            self._fail(f"The database is damaged, and cannot be restored yet: {error}")
            return None
        self._fault, self._half_mended, self._swapped = "", False, False
        self.copier.found_damage, self.copier.found_sound = False, True
        self.copier.copy_in(AFTER_A_GAME)
        return self._noted(carried)

    def save(self, before: Table, after: Table) -> None:
        if self._half_mended:  # only differences are written, and the disk may not hold `before`
            raise NotSaved(self._fault)
        try:
            self.store.save(before, after)
        except NotSaved as error:
            self._fail(str(error))
            if is_damage(error):
                self.copier.check()
            raise
        self._fault = ""
        self._noted(after)
        old, new = before.match, after.match
        played = bool(old and new and old.game is not new.game)
        if old and (new is None or new.number != old.number or (played and new.game.state.end)):
            self.copier.copy_in(AFTER_A_GAME)
        elif after.box is not before.box and not played:
            self.copier.copy_in(AFTER_EDITING)

    def keep_up(self, table: Table) -> None:
        self.copier.keep_up()
        if table.match and table.match.seconds - self._clock_tried >= CLOCK_SECONDS:
            self.save_clock(table)

    def save_clock(self, table: Table) -> None:
        """A full disk is met again, and told, at the next action."""
        if table.match and table.match.seconds != self._clock_saved:
            try:
                self.save(table, table)
            except NotSaved:
                self._clock_tried = table.match.seconds

    def close(self) -> None:
        self.copier.wait()
        store, self._store = self._store, None
        if store:
            store.close()

    def _recover(self) -> None:
        from companion.store.recovery import recover

        self.close()
        self.recovery = recover(self.folder)
        log.error("%s", self.recovery)

    def _carried_over(self, table: Table, restored: Table) -> Table:
        """A game that replays is whole. The rest is trusted if its file once passed the check."""
        if match := table.match:
            query = "SELECT started FROM games WHERE number = ?"
            twin = self.store.db.execute(query, (match.number,)).fetchone()
            if twin and twin[0] != match.started:
                match = replace(match, number=self.store.next_number())
        if self.copier.found_sound:
            return replace(table, match=match)
        return replace(restored, match=match or restored.match)

    def _noted(self, saved: Table) -> Table:
        self._clock_saved = self._clock_tried = saved.match.seconds if saved.match else 0.0
        return saved

    def _fail(self, why: str) -> None:
        if why != self._fault:
            log.error("%s", why)
        self._fault = why
