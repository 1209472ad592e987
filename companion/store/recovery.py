"""Noticing that data is damaged or lost, and putting a good copy or a backup in its place."""

import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, json
from msgspec.structs import replace

from companion.store.backups import (
    DAMAGED,
    OUTGOING,
    REPLACED,
    Backups,
    Copy,
    copied_progress,
    copies,
    copy_at,
    unless_damaged,
)
from companion.store.changes import apply_changes, holds_only_changes
from companion.store.database import (
    FILE_NAME,
    MAGIC,
    Damaged,
    InUse,
    Progress,
    checked,
    is_damage,
    progress_of,
    reading,
    saves_in,
    set_saves,
    sole_use,
    transaction,
)
from companion.store.files import drafted, has_content, settle, sync, write_whole
from companion.store.schema import StoreError, require_known
from companion.store.side_files import known_access, last_save, read_access
from companion.store.store import OWN, Store
from companion.table.settings import Settings
from companion.table.table import Table

log = logging.getLogger(__name__)

_INCOMING, _UNTOLD = "incoming", "recovery.json"

Cause = Literal["damaged", "overwritten", "last changes"]


class NotABackup(Damaged):
    """The file is of some other kind."""


class Recovery(Struct, frozen=True):
    restored: Copy | None  # None: there was no good copy, or none was needed
    set_aside: Path | None  # the folder with the files from before, if any were left
    cause: Cause = "damaged"
    older_games_lost: bool = False  # only a copy of changes was good, and no whole one

    def __str__(self) -> str:
        if self.cause == "last changes":
            return "The database's log was damaged, and the last changes are lost."
        words = "The database was damaged. "
        if self.cause == "overwritten":
            words = "The database was overwritten while in use. Use `companion restore` instead. "
        if self.restored:
            words += f"The copy of {self.restored.made:%Y-%m-%d %H:%M} is restored."
            words += " It has only the latest games." * self.older_games_lost
        else:
            words += "There was no good copy, so the console starts afresh."
        return words + (
            f" The files from before are in {self.set_aside}." if self.set_aside else ""
        )


class Replacement(Struct, frozen=True):
    """A checked database that waits in the data folder. Making it is slow; swapping it is quick."""

    path: Path
    restored: Copy | None = None
    damaged_copies: tuple[Path, ...] = ()
    only_changes: bool = False


def is_lost(folder: Path) -> bool:
    """Whether the database has gone, or is behind its newest copy, as after damage to its log.

    It is quick. Ask before opening the store, which would make a new one or empty that log.
    """
    copied = copied_progress(folder)
    if has_content(folder / FILE_NAME):
        with reading(folder / FILE_NAME) as db:
            require_known(db)
            return progress_of(db) < copied
    return has_content(folder / f"{FILE_NAME}-wal") or copied > Progress() or last_save(folder) > 0


def has_data(folder: Path) -> bool:
    """Whether there is a database, or one to recover."""
    return has_content(folder / FILE_NAME) or is_lost(folder)


def is_sound(folder: Path) -> bool:
    """The integrity check. False only for damage: a disk that is full or locked is none."""
    try:
        if has_content(folder / FILE_NAME):
            with checked(folder / FILE_NAME):
                pass
        return not is_lost(folder)
    except Exception as error:
        log.warning("The database's check failed: %s", error)
        return not is_damage(error)


def open_recovered(folder: Path, box_name: str = OWN) -> tuple[Store, Table]:
    """How a console opens its data, under `sole_use`. `untold` then says what was lost."""
    for left in (_INCOMING, OUTGOING):  # by a power cut
        shutil.rmtree(folder / left, ignore_errors=True)
    try:
        if not is_lost(folder):
            return _opened(folder, box_name)
    except Exception as error:
        if not is_damage(error) and is_sound(folder):
            raise
    recover(folder)
    return _opened(folder, box_name)


def _opened(folder: Path, box_name: str) -> tuple[Store, Table]:
    store = Store(folder, box_name)
    try:
        saves, access = saves_in(store.db), known_access(folder)
        answered = last_save(folder)
        if saves < answered and not untold(folder):
            _leave_word(folder, Recovery(None, None, "last changes"))
        if saves < max(answered, access.saves):
            _carry_on(store, folder, _with_latest_access)
        return store, store.load()
    except BaseException:
        store.close()
        raise


def recover_for_command(folder: Path) -> Recovery | None:
    """What a command does before it uses the data. The console will tell of a loss as well."""
    if not folder.is_dir() or _needs_nothing(folder):
        return None
    try:
        with sole_use(folder):
            if not is_sound(folder):
                recover(folder)
            open_recovered(folder)[0].close()
    except InUse:
        raise StoreError(
            "The data is damaged, and the console that runs on it has not restored it yet. "
            "Restart the console, and try again."
        ) from None
    return untold(folder)


def _needs_nothing(folder: Path) -> bool:
    if not is_sound(folder):
        return False
    if not has_content(folder / FILE_NAME):
        return True
    answered = last_save(folder)
    with unless_damaged(), reading(folder / FILE_NAME) as db:
        require_known(db)
        if progress_of(db) > Progress():
            Store.require_readable(db)
        return progress_of(db).saves >= answered
    return False


@contextmanager
def command_store(
    folder: Path, warn: Callable[[str], None], date: Callable[[], float] = time.time
) -> Iterator[Store]:
    """The data for a command: recovered first, and copied afterwards if the command changed it."""
    if recovery := recover_for_command(folder):
        warn(str(recovery))
    with closing(Store(folder)) as store:
        yield store
        changed, settings = store.db.total_changes, store.load_settings()
    if changed:
        try:
            Backups(folder, lambda: settings.date_at(date())).copy_now()
        except (StoreError, sqlite3.Error, OSError) as error:
            warn(f"The change is saved, but the console's own copy of it failed: {error}")


def untold(folder: Path) -> Recovery | None:
    """The last recovery, until the players have seen it. A restart must not swallow it."""
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        text = (folder / _UNTOLD).read_bytes()
        return json.decode(text, type=Recovery, dec_hook=lambda _, path: Path(path))
    return None


def mark_told(folder: Path) -> None:
    with suppress(OSError):
        (folder / _UNTOLD).unlink()


def _leave_word(folder: Path, recovery: Recovery) -> None:
    def readable(path: Path) -> str:
        return os.fsencode(path).decode(errors="replace")

    write_whole(folder / _UNTOLD, json.encode(recovery, enc_hook=readable))


def recover(folder: Path) -> Recovery:
    """Call with the store closed. Cut short anywhere, it can simply be run again.

    Raises, with nothing lost, if the disk is full or the copy is from a newer version.
    """
    return finish_recovery(folder, prepare_recovery(folder))


def prepare_recovery(folder: Path) -> Replacement:
    """The newest good whole copy, with the newest good changes since it and each later one."""
    damaged: list[Path] = []
    changes: dict[int, Copy] = {}

    def newest_changes() -> list[Copy]:
        return list(reversed(changes.values()))

    for copy in copies(folder):
        with unless_damaged():
            if copy.since is None:
                path = _vetted(copy.path, newest_changes(), folder)
                return Replacement(path, next(iter(changes.values()), copy), tuple(damaged))
            if copy.since not in changes:
                _vetted(copy.path, (), folder)
                changes[copy.since] = copy
            continue
        damaged.append(copy.path)
    path = _vetted(None, newest_changes(), folder)
    return Replacement(path, next(iter(changes.values()), None), tuple(damaged), bool(changes))


def finish_recovery(folder: Path, new: Replacement, cause: Cause = "damaged") -> Recovery:
    """Call with the store closed."""
    with closing(Store(new.path.parent)) as store:
        _carry_on(store, folder, _with_latest_access)
    old = [*_live_files(folder), *new.damaged_copies]
    recovery = Recovery(new.restored, _set_aside(old, folder / DAMAGED), cause, new.only_changes)
    _leave_word(folder, recovery)
    _swap(folder, new, old)
    return recovery


def restore(file: Path, folder: Path, date: Callable[[], float]) -> Path | None:
    """Make this backup the live data, under `sole_use`. Returns where the old data went."""
    replaced = finish_restore(folder, prepare_restore(file, folder))
    try:
        Backups(folder, date).copy_now()
    except (StoreError, sqlite3.Error, OSError) as error:
        log.warning("The restored data could not be copied: %s", error)
    return replaced


def prepare_restore(file: Path, folder: Path) -> Replacement:
    """Raises `StoreError` for a file that will not do. The live data is not touched."""
    try:
        return Replacement(_vetted(*_whole_and_changes(file), folder))
    except Exception as error:
        if isinstance(error, NotABackup) or not is_damage(error):
            raise
        raise Damaged(f"{file} is damaged or incomplete. Nothing has been changed.") from error


def finish_restore(folder: Path, new: Replacement) -> Path | None:
    """Call with the store closed. Returns where the old data went."""
    with closing(Store(new.path.parent)) as store:
        _carry_on(store, folder, _without_forgotten)
    live = folder / FILE_NAME
    if has_content(live):  # fold its log in, so that one file can be restored later
        with suppress(sqlite3.Error), closing(sqlite3.connect(live, timeout=0.5)) as old:
            old.execute("PRAGMA journal_mode = DELETE")
    files = _live_files(folder)
    aside = _set_aside(files, folder / REPLACED)
    _swap(folder, new, [path for path in files if path != live])
    mark_told(folder)
    with suppress(OSError), closing(Store(folder)) as store:
        store.keep_access()
    return aside


def _whole_and_changes(file: Path) -> tuple[Path | None, list[Copy]]:
    """One of the console's own copies may need the whole one that lies beside it."""
    with file.open("rb") as source:
        if source.read(len(MAGIC)) != MAGIC:
            raise NotABackup(f"{file} is not a Ranger Companion backup.")
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as db:
        if not holds_only_changes(db):
            return file, []
    if (changes := copy_at(file)) and changes.since is not None:
        if changes.since == 0:
            return None, [changes]
        for whole in file.parent.glob(f"{changes.since:06}_*.db"):
            return whole, [changes]
    raise NotABackup(
        f"{file} holds only the changes since a whole copy. Keep its name, and put it beside "
        "the .db file whose number that name ends in."
    )


def _with_latest_access(settings: Settings, folder: Path) -> Settings:
    try:
        access = read_access(folder)
    except (OSError, msgspec.DecodeError, UnicodeDecodeError):
        return replace(settings, devices=())  # any of them may have been forgotten since
    if access is None:
        return settings
    return replace(settings, pin=access.pin, kiosk=access.kiosk, devices=access.devices)


def _without_forgotten(settings: Settings, folder: Path) -> Settings:
    """A backup brings its devices and its PIN, but undoes neither a forgetting nor a new PIN."""
    access = known_access(folder)
    devices = tuple(each for each in settings.devices if each not in access.forgotten)
    return replace(settings, devices=devices, pin=access.pin or settings.pin)


def _carry_on(store: Store, folder: Path, access: Callable[[Settings, Path], Settings]) -> None:
    """Give this database the folder's access, and a count of saves that nothing is ahead of."""
    settings = store.load_settings()
    known = last_save(folder), known_access(folder).saves, copied_progress(folder).saves
    with transaction(store.db):
        store.write_settings(settings, access(settings, folder))
        set_saves(store.db, max(saves_in(store.db), *known) + 1)


def _vetted(whole: Path | None, changes: Sequence[Copy], folder: Path) -> Path:
    """A scratch database made of these, which has passed the check and opened as a table."""
    scratch = folder / _INCOMING
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        if whole:
            _copy_database(whole, scratch / FILE_NAME)
        with closing(Store(scratch)) as store:
            for copy in changes:
                changes_file = scratch / "changes" / FILE_NAME  # opened as a store, to migrate it
                changes_file.parent.mkdir(exist_ok=True)
                _copy_database(copy.path, changes_file)
                with closing(Store(changes_file.parent)) as source, transaction(store.db):
                    apply_changes(source.db, store.db)
            store.load()
            Store.require_readable(store.db)
        sync(scratch / FILE_NAME)
    except BaseException:
        shutil.rmtree(scratch)
        raise
    return scratch / FILE_NAME


def _copy_database(file: Path, target: Path) -> None:
    """Raises unless it is one of ours, whole and sound."""
    shutil.copyfile(file, target)
    # Taken straight off an old card, a database has its last moves in the log beside it.
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{file}-wal", f"{target}-wal")
    with checked(target) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if not {"games", "boxes"} <= tables:
            raise NotABackup(f"{file} is a database, but not a Ranger Companion backup.")
        require_known(db)
        if target.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
            raise Damaged(f"{file} is cut short.")


def _live_files(folder: Path) -> list[Path]:
    """The database first: once it has gone, a start after a power cut knows to recover."""
    paths = (folder / (FILE_NAME + ending) for ending in ("", "-wal", "-shm", "-journal"))
    return [path for path in paths if path.exists()]


def _set_aside(paths: list[Path], parent: Path) -> Path | None:
    """Give these files a second name, in a new numbered folder."""
    if not paths:
        return None
    parent.mkdir(exist_ok=True)
    taken = (int(path.name) for path in parent.iterdir() if path.name.isdecimal())
    home = parent / str(max(taken, default=0) + 1)
    home.mkdir()
    for path in paths:
        try:
            os.link(path, home / path.name)  # needs no room, and no readable sectors
        except OSError:  # FAT has no links
            with drafted(home / path.name) as draft:
                shutil.copyfile(path, draft)
                settle(draft, home / path.name)
    for changed in (home, parent, parent.parent):
        sync(changed)
    return home


def _swap(folder: Path, new: Replacement, removing: list[Path]) -> None:
    for path in removing:
        path.unlink(missing_ok=True)
    sync(folder)  # the old log must never meet the new database
    settle(new.path, folder / FILE_NAME)
    shutil.rmtree(new.path.parent)
