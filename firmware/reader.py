"""Polls the PN532 without ever waiting for it, and starts it again when it goes quiet."""

from . import pn532
from .tags import Tags
from .ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .ports import Uart

POLL_MS = 80
LONGEST_POLL_MS = 250  # of a longer gap between two polls, nobody knows what lay there
ACK_MS = 50
REPLY_MS = 200
RETRY_MS = 500
FAILURES_TO_TELL = 3

_STEPS = (pn532.NORMAL_MODE, pn532.FEW_RETRIES, pn532.LIST_TAG)


class Reader:
    def __init__(self, uart: "Uart", ticks_ms: "Callable[[], int]") -> None:
        self.status = "absent"  # or "working", or "hung" if it has worked before
        self.busy = False  # a reply is on its way
        self.tags = Tags()
        self._uart = uart
        self._ticks_ms = ticks_ms
        self._frames = pn532.Frames()
        self._step = 0
        self.failures = 0
        self._polled_at = ticks_ms()
        self._wait(0)

    def due_ms(self) -> int:
        """How long until there is something to do."""
        return 2 if self.busy else self.left_ms()

    def step(self) -> bytes:
        """Do what is due. Returns the UID of a tag that has just been laid, or nothing."""
        if not self.busy:
            if self.left_ms():
                return b""
            self._ask()
        for reply in self._frames.feed(self._uart.read() or b""):
            if not reply:
                self._span = REPLY_MS
            elif reply[:2] == bytes((0xD5, _STEPS[self._step][0] + 1)):
                return self._answered(reply)
        if not self.left_ms():
            self._give_up()
        return b""

    def _ask(self) -> None:
        self._uart.read()  # a late reply must not pass for this one
        self._frames = pn532.Frames()
        wake = pn532.WAKE if self._step == 0 else b""
        self._uart.write(wake + pn532.frame(_STEPS[self._step]))
        self.busy = True
        self._wait(ACK_MS)

    def _answered(self, reply: bytes) -> bytes:
        self.busy = False
        if _STEPS[self._step] != pn532.LIST_TAG:
            self._step += 1
            self._wait(0)
            return b""
        self.status = "working"
        self.failures = 0
        self._wait(POLL_MS)
        uid = pn532.listed_uid(reply)
        before, self._polled_at = self._polled_at, self._ticks_ms()
        ms = min(since(before, self._polled_at), LONGEST_POLL_MS)
        return uid if self.tags.polled(uid, ms) else b""

    def _give_up(self) -> None:
        self._uart.write(pn532.ACK)  # cancels the command
        self.busy = False
        self._step = 0
        self.failures = min(self.failures + 1, FAILURES_TO_TELL)
        lost = self.failures == FAILURES_TO_TELL
        if lost and self.status == "working":
            self.status = "hung"
        self._wait(RETRY_MS if lost else POLL_MS)

    def _wait(self, span: int) -> None:
        self._from = self._ticks_ms()
        self._span = span

    def left_ms(self) -> int:
        return max(0, self._span - since(self._from, self._ticks_ms()))
