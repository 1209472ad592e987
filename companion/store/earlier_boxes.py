"""What a restore replaced and what an import changed, kept in files so that it can be undone."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from companion.box.lists.importing import Imported
from companion.box.model import Box
from companion.box.saving import write_box
from companion.store.files import write_whole
from companion.store.photos import load_photo, with_photo
from companion.store.schema import StoreError
from companion.store.store import Store
from companion.table.table import NotSaved

FOLDER = "earlier-boxes"
LAST_REPLACED = "box-before-restore.json"
KEPT = 20  # of the boxes, and of the imports


class Earlier(Struct, frozen=True):
    number: int
    events: int
    date: float  # seconds since 1970


class Copies:
    """Numbered files of one kind, such as `own-box-3-40-events.json`."""

    def __init__(self, data: Path, kind: str) -> None:
        self._folder = data / FOLDER
        self._kind = kind

    def listed(self) -> list[Earlier]:
        """The newest first."""
        found = []
        for path in self._folder.glob(f"{self._kind}-*"):
            if named := re.fullmatch(rf"{self._kind}-(\d+)-(\d+)-events\.json", path.name):
                with suppress(FileNotFoundError):
                    found.append(Earlier(int(named[1]), int(named[2]), path.stat().st_mtime))
        return sorted(found, key=lambda each: -each.number)

    def path(self, earlier: Earlier) -> Path:
        return self._folder / f"{self._kind}-{earlier.number}-{earlier.events}-events.json"

    @contextmanager
    def adding(self, contents: bytes, events: int) -> Iterator[Path]:
        """The file is there before the change that it undoes, and goes if that is not made."""
        older = self.listed()
        path = self.path(Earlier(older[0].number + 1 if older else 1, events, 0))
        _write(path, contents)
        try:
            yield path
        except Exception:
            path.unlink(missing_ok=True)
            raise
        for each in older[KEPT - 1 :]:
            self.remove(each)

    def remove(self, earlier: Earlier) -> None:
        self.path(earlier).unlink(missing_ok=True)


def boxes(data: Path, box_name: str) -> Copies:
    copies, last = Copies(data, f"{box_name}-box"), data / LAST_REPLACED
    if last.exists() and not any((data / FOLDER).glob("*-box-*")):
        contents = last.read_bytes()  # an older release kept only this one
        with copies.adding(contents, contents.count(b'"number":')):
            pass
    return copies


def imports(data: Path, box_name: str) -> Copies:
    return Copies(data, f"{box_name}-import")


@contextmanager
def undoable(copies: Copies, imported: Imported) -> Iterator[None]:
    """Store the import within this."""
    if imported.after:
        with copies.adding(json.encode(imported), len(imported.after)):
            yield
    else:
        yield


def read_import(copies: Copies, earlier: Earlier) -> Imported:
    try:
        return json.decode(copies.path(earlier).read_bytes(), type=Imported)
    except (DecodeError, UnicodeDecodeError) as error:
        raise StoreError(f"{copies.path(earlier)} is damaged: {error}.") from error


def replace_box(store: Store, box: Box, photo: bytes | None) -> Path | None:
    """In one commit. Tells where the box from before is kept, if there was one."""
    copies, kept = boxes(store.folder, store.box_name), None

    def swap(old: Box) -> Box:
        nonlocal kept
        if old not in (Box(), box):
            contents = write_box(old, load_photo(store))
            with copies.adding(contents, len(old.cards)) as kept:
                _write(store.folder / LAST_REPLACED, contents)
        return with_photo(store, box, photo)

    store.edit_box(swap)
    replaced = imports(store.folder, store.box_name)
    for each in replaced.listed():  # they were imports into another box
        replaced.remove(each)
    return kept


def _write(path: Path, contents: bytes) -> None:
    try:
        path.parent.mkdir(exist_ok=True)
        write_whole(path, contents)
    except OSError as error:
        raise NotSaved(f"Cannot keep the box as it was in {path}: {error.strerror}.") from error
