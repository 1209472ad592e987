"""Past games, their statistics and their export. Nothing here reads all the games at once."""

import csv
import io
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing
from datetime import datetime
from pathlib import Path

from msgspec import Struct, json
from msgspec.structs import replace

from companion.game import replay
from companion.game.pieces import SEATS
from companion.game.state import Event, Player, State
from companion.store import database
from companion.store.backups import scrub_names
from companion.store.database import FILE_NAME, saves_in, set_saves, transaction
from companion.table.match import Extras
from companion.table.table import NotSaved

PAGE = 10
DAYS = 14
PLAYING, ABANDONED = "playing", "abandoned"
_LAST = 2**63 - 1
COLUMNS = (
    *("number", "started", "level", "rules", "players", "turns", "seconds", "result", "reason"),
    *("winners", "scores", "box", *(f"name_{seat}" for seat in SEATS)),
)
_BATCH = 200
# A spreadsheet that expects another separator starts a cell after each of these.
_FORMULA = re.compile(r"""(^|[,;\t\r\n])(?=[\s"]*[=+\-@])""")


class Entry(Struct, frozen=True):
    number: int
    started: float
    level: str
    rules: tuple[int, ...]
    players: int
    turns: int
    seconds: float
    result: str  # an outcome of the rules, or else playing or abandoned
    reason: str | None
    winners: tuple[int, ...]
    scores: tuple[int, ...]  # by seat, once the game is over
    colours: tuple[str, ...]
    sample: bool
    names: dict[int, str]


class Statistics(Struct, frozen=True):
    levels: dict[str, dict[str, int]]  # games, by level and result
    days: list[tuple[str, int]]  # games on each of the last days of play, the latest first


def reading(folder: Path) -> AbstractContextManager[sqlite3.Connection]:
    """A connection beside the table's own, which sees the data as of one moment."""
    return database.reading(folder / FILE_NAME)


def entries(
    db: sqlite3.Connection, current: int | None, before: int | None = None, count: int = PAGE
) -> list[Entry]:
    """The newest first, by sequence: the Pi's date may be wrong. `current` is on the table."""
    rows = db.execute(
        "SELECT number, started, level, header, players, turns, seconds, outcome, reason, result, "
        "extras FROM games WHERE number < ? ORDER BY number DESC LIMIT ?",
        (_LAST if before is None else before, count),
    ).fetchall()
    found = []
    for number, started, level, header, players, turns, seconds, outcome, reason, end, kept in rows:
        final, extras = end and json.decode(end), json.decode(kept, type=Extras)
        found.append(
            Entry(
                number,
                started,
                level,
                _rules(header),
                players,
                turns,
                seconds,
                outcome or (PLAYING if number == current else ABANDONED),
                reason,
                tuple(final["end"]["winners"]) if final else (),
                tuple(player["score"] for player in final["players"]) if final else (),
                extras.colours[:players],
                extras.sample,
                dict(db.execute("SELECT seat, name FROM names WHERE game = ?", (number,))),
            )
        )
    return found


def final_hands(db: sqlite3.Connection, number: int) -> State:
    """Of a game that is over: its set-up, who was there and their cards, without replaying it."""
    query = "SELECT header, result FROM games WHERE number = ?"
    header, result = db.execute(query, (number,)).fetchone()
    players = tuple(
        Player(told["seat"], tuple(map(Event, told["cards"])), away=told.get("away", False))
        for told in json.decode(result)["players"]
    )
    return replace(replay(header).state, players=players)


def has_older(db: sqlite3.Connection, number: int) -> bool:
    return bool(db.execute("SELECT 1 FROM games WHERE number < ? LIMIT 1", (number,)).fetchone())


def statistics(db: sqlite3.Connection, current: int | None) -> Statistics:
    """From the running totals that the schema's triggers keep."""
    playing = db.execute(
        "SELECT level FROM games WHERE number = ? AND outcome IS NULL", (current,)
    ).fetchone()
    levels: dict[str, dict[str, int]] = {}
    for level, outcome, games in db.execute("SELECT level, outcome, games FROM level_tally"):
        if not outcome and playing == (level,):
            games -= 1
        if games:
            levels.setdefault(level, {})[outcome or ABANDONED] = games
    days = db.execute("SELECT day, games FROM day_tally ORDER BY last_game DESC LIMIT ?", (DAYS,))
    return Statistics(levels, days.fetchall())


def erase_names(folder: Path) -> None:
    """Leave no player's name in the database, its log or its copies. Raises `NotSaved`.

    Blocks. Erase the current game's names first, or the table would still hold them.
    """
    try:
        with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as db:
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA secure_delete = ON")
            with transaction(db):
                db.execute("DELETE FROM names")
                set_saves(db, saves_in(db) + 1)
            scrub_names(folder)
            # The log still has the old pages. Emptying it holds up the buttons, so wait in bits.
            db.execute("PRAGMA busy_timeout = 100")
            if all(db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] for _ in range(50)):
                raise NotSaved("The database is busy, so names may remain on disk. Try again.")
    except (sqlite3.Error, OSError) as error:
        raise NotSaved(f"The names could not all be erased: {error}.") from error


def _rules(header: str) -> tuple[int, ...]:
    listed = header.partition("rules:")[2].partition("\n")[0]
    return tuple(rule for rule in map(int, listed.split()) if rule)


def export(folder: Path, current: int | None, separator: str = ",") -> Iterator[str]:
    """The newest first, in pieces, so that neither memory nor the database is held for long."""
    yield "\ufeff" + _lines([COLUMNS], separator)  # the mark tells Excel that this is UTF-8
    before = None
    while True:
        with reading(folder) as db:
            games = entries(db, current, before, _BATCH)
        if not games:
            return
        yield _lines(map(_row, games), separator)
        before = games[-1].number


def _row(game: Entry) -> tuple[object, ...]:
    return (
        game.number,
        f"{datetime.fromtimestamp(game.started):%Y-%m-%d %H:%M}",
        game.level,
        " ".join(map(str, game.rules)) or "0",
        game.players,
        game.turns,
        round(game.seconds),
        game.result,
        game.reason,
        " ".join(map(str, game.winners)),
        " ".join(map(str, game.scores)),
        "sample" if game.sample else "own",
        *(_FORMULA.sub(r"\1'", game.names.get(seat, "")) for seat in SEATS),
    )


def _lines(rows: Iterable[Iterable[object]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()
