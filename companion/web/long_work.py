"""Requests that compute for long take turns, so that workers and memory are left for play."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from companion.web.problems import Problem

_admitted = threading.Semaphore(2)  # one at work and one waiting, of the server's four workers
_turn = threading.Lock()


@contextmanager
def long_work(is_long: bool = True) -> Iterator[None]:
    if not is_long:
        yield
        return
    if not _admitted.acquire(blocking=False):
        raise Problem(429, "The table is busy with other large requests.", "must-wait", seconds=5)
    try:
        with _turn:
            yield
    finally:
        _admitted.release()
