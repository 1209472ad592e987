"""Game records: a header, then one action a line."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from companion.game.actions import Action
from companion.game.game import Game
from companion.game.record.header import Header, write_header
from companion.game.record.reading import parse_action
from companion.game.record.writing import write_action
from companion.game.refusals import Refused, Unreadable
from companion.game.steps import STRETCH, EarlyStep, Step
from companion.text import decode, fold

__all__ = ["read_action", "replay", "write_action", "write_header", "write_record"]

MAX_RECORD_BYTES = 1_000_000
LONG_RECORD_BYTES = 10_000  # some five games' worth: replaying more is too slow to wait for
# Lines times events. Only a record made to exhaust the Pi's memory comes near it.
MAX_EFFORT = 12_000_000
_HEADER_LINE = re.compile(r"[^:\d]*:")
_LINE = re.compile(r"([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")  # a file converted twice has CR CR LF


def _lines(text: str | bytes) -> Iterator[tuple[int, str]]:
    """The lines that say something, numbered as an editor numbers them."""
    text = decode(text) if isinstance(text, bytes) else text
    for number, whole in enumerate(_LINE.finditer(text), 1):
        if line := fold(whole[1].partition("#")[0]).strip():
            yield number, line


def read_action(text: str | bytes) -> Action:
    """Raises `Unreadable` unless the text is one action line."""
    lines = list(islice(_lines(text), 2))
    if len(lines) != 1:
        got = "several" if lines else "none"
        raise Unreadable(f"expected one action line, like 'roll 17 4', but got {got}")
    return parse_action(lines[0][1])


def replay(text: str | bytes, *, effort: float = MAX_EFFORT) -> Game:
    """Play a record through. Raises `Unreadable` or `Illegal`, with the line."""
    lines = _lines(text)
    header, at = Header(), 1

    @lru_cache(maxsize=1024)
    def action_in(line: str) -> Action:
        if _HEADER_LINE.match(line):
            raise Unreadable("header lines come before the first action")
        return parse_action(line)

    def actions(first: list[Action]) -> Iterator[Action]:
        nonlocal at
        yield from first
        for number, line in lines:
            at = number
            yield action_in(line)

    try:
        first = []
        for at, line in lines:
            if not _HEADER_LINE.match(line):
                # Read before the header is judged: a lost colon is the likelier fault.
                first.append(action_in(line))
                break
            header.read(line, at)
        game = Game.start(header.setup(), actions(first), effort)
    except Refused as refusal:
        refusal.line = refusal.line or at
        raise
    for early in game.steps[::STRETCH]:  # now, since whoever saves the game has buttons waiting
        if isinstance(early, EarlyStep):
            early.stretch.written = "\n".join(map(write_action, early.stretch.actions))
    return game


def write_lines(steps: Sequence[Step], start: int = 0) -> Iterator[tuple[int, str]]:
    """Each line with its position. The lines of a whole early stretch come as one text."""
    position = start
    while position < len(steps):
        text = _whole_stretch(steps[position : position + STRETCH])
        yield position, text or write_action(steps[position].action)
        position += STRETCH if text else 1


def _whole_stretch(steps: Sequence[Step]) -> str:
    first, last = steps[0], steps[-1]
    if isinstance(first, EarlyStep) and isinstance(last, EarlyStep):
        return first.stretch.written if (first.index, last.index) == (0, STRETCH - 1) else ""
    return ""


def write_record(game: Game) -> str:
    lines = "".join(text + "\n" for _, text in write_lines(game.played))
    return write_header(game.setup) + ("\n" + lines if lines else "")
