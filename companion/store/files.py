"""Writing a file so that a power cut leaves it whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def has_content(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A place beside this path to write in. Whatever is still there afterwards is removed."""
    draft = path.with_name(f".{path.name}.part")
    draft.unlink(missing_ok=True)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def settle(draft: Path, path: Path) -> None:
    """After a power cut the path has either what it had before, or the whole draft."""
    sync(draft)
    draft.replace(path)
    sync(path.parent)


def write_whole(path: Path, contents: bytes) -> None:
    with drafted(path) as draft:
        with draft.open("xb") as file:
            file.write(contents)
        settle(draft, path)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
