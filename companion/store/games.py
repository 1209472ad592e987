"""Reading and writing one game's rows."""

import io
import itertools
import math
import sqlite3
from collections.abc import Callable, Iterator

from msgspec import json

from companion.box.learning import Teaching
from companion.box.model import Card
from companion.game.game import Game
from companion.game.record import replay, write_header, write_lines
from companion.game.report import report
from companion.table.match import Extras, Match, Note, PastGame


def as_text(value: object) -> str:
    return json.encode(value).decode()


def _replay(record: str) -> Game:
    return replay(record, effort=math.inf)


class LastReplay:
    """Keeps the past game that was opened last, since a replay asks for it again at every step."""

    def __init__(self) -> None:
        self._last: tuple[str, Game] | None = None

    def get(self, record: str) -> Game | None:
        last = self._last
        return last[1] if last and last[0] == record else None

    def replay(self, record: str) -> Game:
        if (game := self.get(record)) is None:
            self._last = None  # or two long games would be in memory at once
            game = _replay(record)
            self._last = record, game
        return game


LAST_REPLAY = LastReplay()


def load_match(
    db: sqlite3.Connection, number: int, replay: Callable[[str], Game] = _replay
) -> Match | None:
    """Raises `Refused` if the stored lines do not replay."""
    row = db.execute(
        "SELECT header, level, started, cursor, seconds, extras FROM games WHERE number = ?",
        (number,),
    ).fetchone()
    if row is None:
        return None
    header, level, started, cursor, seconds, extras = row
    lines, notes = _load_lines(db, number)
    game = replay(header + lines)
    cards = db.execute("SELECT event, card FROM cards WHERE game = ?", (number,))
    return Match(
        number,
        Game(game.opening, game.steps, min(cursor, game.cursor)),
        level,
        started,
        notes,
        seconds,
        json.decode(extras, type=Extras),
        {event: json.decode(card, type=Card) for event, card in cards},
        dict(db.execute("SELECT seat, name FROM names WHERE game = ?", (number,))),
    )


def save_match(db: sqlite3.Connection, match: Match, saved: Match | None) -> None:
    """Write what differs from `saved`, which is this game as the database has it."""
    state = match.game.state
    end = state.end
    if saved is None:
        db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, 0, 0, 0, NULL, NULL, NULL, '{}') "
            "ON CONFLICT DO NOTHING",
            (
                match.number,
                write_header(state.setup),
                match.level,
                match.started,
                len(state.players),
            ),
        )
    db.execute(
        "UPDATE games SET cursor = ?, seconds = ?, turns = ?, reason = ?, outcome = ?, "
        "result = ?, extras = ? WHERE number = ?",
        (
            match.game.cursor,
            match.seconds,
            state.turns,
            end and end.reason.value,
            end and end.outcome.value,
            end and as_text(report(state)),
            as_text(match.extras),
            match.number,
        ),
    )
    if saved is None or saved.game.steps is not match.game.steps:
        _save_lines(db, match, _shared_steps(match, saved))
    db.executemany(
        "INSERT OR REPLACE INTO cards VALUES (?, ?, ?)",
        (
            (match.number, event, as_text(card))
            for event, card in match.cards.items()
            if saved is None or saved.cards.get(event) != card
        ),
    )
    if saved is None or saved.names != match.names:
        db.execute("DELETE FROM names WHERE game = ?", (match.number,))
        names = ((match.number, seat, name) for seat, name in match.names.items())
        db.executemany("INSERT INTO names VALUES (?, ?, ?)", names)


def is_stored(db: sqlite3.Connection, match: Match) -> bool:
    """Whether the database has this game, left at the same line and the same second."""
    row = db.execute("SELECT started, cursor, seconds FROM games WHERE number = ?", (match.number,))
    return bool(row.fetchone() == (match.started, match.game.cursor, match.seconds))


def recent_games(db: sqlite3.Connection, count: int) -> list[PastGame]:
    rows = db.execute(
        "SELECT number, level, players, turns, outcome FROM games ORDER BY number DESC LIMIT ?",
        (count,),
    )
    return [PastGame(n, level, seats, turns, bool(end)) for n, level, seats, turns, end in rows]


def _shared_steps(match: Match, saved: Match | None) -> int:
    old, new = saved.game.steps if saved else (), match.game.steps
    count = min(len(old), len(new))
    while count and old[count - 1] is not new[count - 1]:
        count -= 1
    return count


def _load_lines(db: sqlite3.Connection, number: int) -> tuple[str, tuple[Note, ...]]:
    """A row has one line, or a long record's whole stretch of lines that share a note."""
    rows = db.execute(
        "SELECT line, seconds, teaching FROM lines WHERE game = ? ORDER BY position", (number,)
    )
    text, notes, untimed = io.StringIO(), [], Note()
    for lines, seconds, taught in rows:
        note = Note(seconds, taught and json.decode(taught, type=Teaching))
        notes += [untimed if note == untimed else note] * (lines.count("\n") + 1)
        text.write(lines + "\n")
    return text.getvalue(), tuple(notes)


def _save_lines(db: sqlite3.Connection, match: Match, start: int) -> None:
    last_kept = db.execute(
        "SELECT position, line FROM lines WHERE game = ? AND position < ? "
        "ORDER BY position DESC LIMIT 1",
        (match.number, start),
    ).fetchone()
    if last_kept and last_kept[0] + last_kept[1].count("\n") >= start:  # the change is inside it
        start = last_kept[0]
    db.execute("DELETE FROM lines WHERE game = ? AND position >= ?", (match.number, start))
    db.executemany(
        "INSERT INTO lines VALUES (?, ?, ?, ?, ?)",
        (
            (match.number, position, lines, note.seconds, note.teaching and as_text(note.teaching))
            for position, lines, note in _rows(match, start)
        ),
    )


def _rows(match: Match, start: int) -> Iterator[tuple[int, str, Note]]:
    for position, lines in write_lines(match.game.steps, start):
        notes = match.notes[position : position + lines.count("\n") + 1]
        if notes.count(notes[0]) == len(notes):
            yield position, lines, notes[0]
        else:
            yield from zip(itertools.count(position), lines.split("\n"), notes, strict=False)
