"""The last few games, as the forecast needs them to learn the table's pace."""

import sqlite3

from companion.forecast.pace import TimedRecord

GAMES = 8
_SEARCHED = 40  # of the newest, so that a run of games barely begun cannot make this slow
_FEWEST_TURNS = 4
_MOST_LINES = 300


def timed_records(db: sqlite3.Connection) -> tuple[TimedRecord, ...]:
    """The newest first, without what was undone. Nothing is replayed here."""
    games = db.execute(
        "SELECT number, header, cursor FROM (SELECT * FROM games ORDER BY number DESC LIMIT ?) "
        "WHERE turns >= ? ORDER BY number DESC LIMIT ?",
        (_SEARCHED, _FEWEST_TURNS, GAMES),
    ).fetchall()
    lines = "SELECT line, seconds FROM lines WHERE game = ? AND position < ? ORDER BY position"
    return tuple(
        TimedRecord(header, tuple(db.execute(lines, (number, min(cursor, _MOST_LINES)))))
        for number, header, cursor in games
    )
