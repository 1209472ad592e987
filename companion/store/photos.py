"""The photo of each box's board. It is too large to keep in memory with the box."""

from msgspec.structs import replace

from companion.box.model import Box
from companion.box.photo import fingerprint
from companion.store.store import HELD, Store


def load_photo(store: Store, *, held: bool = False) -> bytes | None:
    """With `held`, the one that the current game began with, if that has been replaced."""
    name = HELD if held else store.box_name
    row = store.db.execute("SELECT jpeg FROM photos WHERE box = ?", (name,)).fetchone()
    return bytes(row[0]) if row else None


def with_photo(store: Store, box: Box, photo: bytes | None) -> Box:
    """Call within `Store.edit_box`, so that the photo and its fingerprint commit together."""
    if store.has_game():
        keep = "INSERT OR IGNORE INTO photos SELECT ?, jpeg FROM photos WHERE box = ?"
        store.db.execute(keep, (HELD, store.box_name))
    if photo:
        store.db.execute("INSERT OR REPLACE INTO photos VALUES (?, ?)", (store.box_name, photo))
    else:
        store.db.execute("DELETE FROM photos WHERE box = ?", (store.box_name,))
    return replace(box, photo=fingerprint(photo))
