"""Lets a thread sleep on a port, and another thread wake it."""

import select
import socket
from contextlib import suppress


class Waker:
    def __init__(self) -> None:
        self.woken = False  # ever
        self._bell, self._ear = socket.socketpair()
        self._bell.setblocking(False)

    def wake(self) -> None:
        self.woken = True
        with suppress(OSError):  # already ringing, or closed
            self._bell.send(b"!")

    def wait(self, seconds: float, *files: int) -> list[int]:
        """Sleep until woken, or until some of these files can be read. Returns those."""
        ear = self._ear.fileno()
        ready = select.select([ear, *files], [], [], max(0.0, seconds))[0]
        if ear in ready:
            self._ear.recv(4096)
        return [file for file in files if file in ready]

    def close(self) -> None:
        self._bell.close()
        self._ear.close()
