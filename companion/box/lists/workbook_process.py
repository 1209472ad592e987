"""Workbooks are read and written in a process of their own, with limited memory and time.

A file of a few bytes can make a library ask for gigabytes, and abort when it gets none. That must
end only that process, and not the game. The table also never has to load those libraries.
"""

import os
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

from msgspec import msgpack

from companion.box.faults import Fault, Remark
from companion.box.lists.sheets import Sheet, damaged_workbook, swollen_workbook

_SECONDS = 50  # a page waits for a minute
_PACKAGES = Path(__file__).parents[3]


def read_workbook(data: bytes) -> list[Sheet]:
    # A preview reads the same file again with each answer, so a usual one is remembered.
    answer = _read_once(data) if len(data) < 100_000 else _read(data)
    found = msgpack.Decoder(list[Sheet] | Remark).decode(answer)
    if isinstance(found, Remark):
        raise Fault(found.text, **found.facts)
    return list(found)


def write_workbook(rows: list[list[int | str]]) -> bytes:
    return _run("write", msgpack.encode(rows))


def _read(data: bytes) -> bytes:
    try:
        return _run("read", data)
    except subprocess.TimeoutExpired:
        raise swollen_workbook() from None
    except subprocess.CalledProcessError as error:
        out_of_memory = error.returncode < 0 or b"MemoryError" in error.stderr
        raise (swollen_workbook() if out_of_memory else damaged_workbook()) from error


_read_once = lru_cache(maxsize=1)(_read)


def _run(task: str, given: bytes) -> bytes:
    command = [sys.executable, "-m", "companion.box.lists.workbook", task]
    quiet = os.environ | {"RUST_BACKTRACE": "0"}  # printing one takes more memory than the work
    return subprocess.run(
        command,
        input=given,
        capture_output=True,
        check=True,
        cwd=_PACKAGES,
        env=quiet,
        timeout=_SECONDS,
    ).stdout
