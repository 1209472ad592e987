"""The routes of the history page. Each reads through a database connection of its own."""

import sqlite3
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace
from starlette.responses import Response

from companion.box.sample import sample_box
from companion.game.game import Game
from companion.game.pieces import read_number
from companion.game.record import LONG_RECORD_BYTES, write_record
from companion.locale import words
from companion.store import history
from companion.store.games import LAST_REPLAY, load_match
from companion.table.commands import Resume
from companion.table.levels import LEVEL_NAMES
from companion.table.match import Match
from companion.table.table import Table
from companion.web.backend import Snapshot
from companion.web.long_work import long_work
from companion.web.routing import Access, Call, Problem, Route, download, get, post
from companion.web.view import goal_of, view
from companion.web.view_types import Goal

_NUMBERS = range(10**9)


class Date(Struct, forbid_unknown_fields=True):
    date: Annotated[float, Meta(ge=1.7e9, le=1e10)]  # seconds since 1970: from 2023 to 2286


def _current(call: Call) -> int | None:
    match = call.backend.snapshot().table.match
    return match.number if match else None


def _asked(call: Call, name: str) -> int | None:
    text = call.query(name)
    number = read_number(text, _NUMBERS)
    if text and number is None:
        raise Problem(400, f"'{name}' must be a whole number.", "unreadable")
    return number


def _replayed(record: str) -> Game:
    if game := LAST_REPLAY.get(record):
        return game
    return long_work(lambda: LAST_REPLAY.replay(record), len(record) > LONG_RECORD_BYTES)


def _stored(call: Call) -> Match:
    number = read_number(call.path["number"], _NUMBERS)
    with history.reading(call.backend.folder) as db:
        match = None if number is None else load_match(db, number, _replayed)
    if match is None:
        raise Problem(404, "There is no such game.", "no-such-game")
    return match


def _goal(db: sqlite3.Connection, entry: history.Entry) -> Goal | None:
    """For a game whose ending is worded by its goal."""
    worded = entry.result in ("won", "undecided")
    return goal_of(history.final_hands(db, entry.number)) if worded else None


def games(call: Call) -> object:
    current, say = _current(call), words(call.language)
    with history.reading(call.backend.folder) as db:
        page = history.entries(db, current, _asked(call, "before"))
        return {
            "games": [asdict(entry) | {"goal": _goal(db, entry)} for entry in page],
            "more": bool(page) and history.has_older(db, page[-1].number),
            "statistics": history.statistics(db, current),
            "level_names": {level: say(name) for level, name in LEVEL_NAMES.items()},
            "date": call.backend.date(),
        }


def step(call: Call) -> object:
    """A past game after so many of its lines, in the shape that the pages show a live one."""
    match, now = _stored(call), call.backend.snapshot()
    game, asked = match.game, _asked(call, "step")
    cursor = game.cursor if asked is None else min(asked, game.cursor)
    then = replace(match, game=Game(game.opening, game.played, cursor))
    # Today's box may say how to draw the map, but not what the game's events were.
    borrowed = match.extras.sample and not now.table.box.sample
    box = replace(sample_box() if borrowed else now.table.box, cards=(), sample=False)
    seconds = match.notes[cursor - 1].seconds if cursor else 0
    return {
        "view": view(replace(now, table=Table(box, match=then)), call.language),
        "length": game.cursor,
        "seconds": seconds,
    }


def record(call: Call) -> Response:
    match = _stored(call)
    return download(write_record(match.game), f"game-{match.number}.txt", "text/plain")


def spreadsheet(call: Call) -> Response:
    # Excel expects a semicolon wherever the comma is the decimal mark.
    rows = history.export(
        call.backend.folder, _current(call), "," if call.language == "en" else ";"
    )
    return long_work(lambda: download("".join(rows), "games.csv", "text/csv"))


def resume(call: Call) -> Snapshot:
    match = _stored(call)
    if match.game.state.end:
        raise Problem(409, "That game is over.", "unavailable")
    return call.backend.run(Resume(match))


def erase_names(call: Call) -> Snapshot:
    def nameless(table: Table) -> Table:
        return replace(table, match=table.match and replace(table.match, names={}))

    def erase() -> Snapshot:
        snapshot = call.backend.edit(nameless)
        history.erase_names(call.backend.folder)
        return snapshot

    return long_work(erase)


def set_date(call: Call) -> Snapshot:
    return call.backend.set_date(call.json(Date).date)


ROUTES: list[Route] = [
    get("/api/page/history", games, Access.PAIRED),
    get("/api/page/history/csv", spreadsheet, Access.PAIRED),
    get("/api/page/history/{number}", step, Access.PAIRED),
    get("/api/page/history/{number}/record", record, Access.PAIRED),
    post("/api/page/history/{number}/resume", resume, Access.PIN),
    post("/api/page/history/erase-names", erase_names, Access.PIN),
    post("/api/page/date", set_date, Access.PIN),
]
