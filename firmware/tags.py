"""Turns a reader's sightings into scans: one each time that a tag is laid down.

Every reader uses this, on the Pico and on the Pi.
"""

LIFT_MS = 1500  # a wiggled tag drops out for most of a second
WOBBLE_MS = 400
HIDDEN_MS = 60_000
FIRST_POLLS = 3


class Tags:
    """A tag counts as lifted once the reader has been empty for `lift_ms` since it was seen.

    While another tag answers, the reader is not empty, and the first may well lie there too. Lest
    one forgotten token block all others for good, a tag that stays hidden is given up in the end.
    """

    def __init__(self, lift_ms: int = LIFT_MS, first_polls: int = FIRST_POLLS) -> None:
        self.present: dict[bytes, tuple[int, int]] = {}  # ms since it was seen: empty, and in all
        self.first_polls = first_polls  # still to come
        self._lift_ms = lift_ms
        self._empty_ms = 0  # at a stretch, up to a wobble's length

    def polled(self, uid: bytes, ms: int) -> bool:
        """Note what a poll found, if anything, `ms` after the last. True if that is a new scan."""
        # A tag that is there from the start was laid before a reboot, and has been reported.
        laid = uid not in self.present and not self.first_polls
        self.first_polls = max(0, self.first_polls - 1)
        counted = self._count_empty(uid, ms)
        for other, (empty, unseen) in list(self.present.items()):
            self.present[other] = empty + counted, unseen + ms
            if empty + counted >= self._lift_ms or unseen + ms >= HIDDEN_MS:
                del self.present[other]
        if not uid or is_phone(uid):
            return False
        self.present[uid] = 0, 0
        return laid

    def _count_empty(self, uid: bytes, ms: int) -> int:
        """Two tags get in each other's way, so short gaps must not add up."""
        before = self._empty_ms
        self._empty_ms = 0 if uid else min(before + ms, WOBBLE_MS)
        if self._empty_ms < WOBBLE_MS:
            return 0
        return ms if before == WOBBLE_MS else before + ms


def is_phone(uid: bytes) -> bool:
    """A phone makes up such a UID anew each time."""
    return len(uid) == 4 and uid[0] == 0x08
