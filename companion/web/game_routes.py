"""The game itself: watching it, starting it and playing it."""

from fractions import Fraction
from random import Random
from typing import Any

import msgspec
from msgspec.structs import asdict, replace
from starlette.responses import PlainTextResponse, Response

from companion.advice.odds import odds
from companion.advice.outlook import outlook
from companion.game import options
from companion.game.record import (
    LONG_RECORD_BYTES,
    MAX_RECORD_BYTES,
    read_action,
    replay,
    write_record,
)
from companion.game.refusals import Illegal
from companion.table import commands
from companion.table.commands import Command, PageCommand
from companion.web.backend import Snapshot
from companion.web.long_work import long_work
from companion.web.problems import problem_of
from companion.web.routing import Access, Call, get, post
from companion.web.view import game_view, view
from companion.web.view_types import GameView, View

# To a type checker, a union is not a type.
_PAGE_COMMAND: Any = PageCommand


def record(call: Call) -> Response:
    return PlainTextResponse(write_record(call.backend.snapshot().table.playing.game))


def legal(call: Call) -> options.Options:
    table = call.backend.snapshot().table
    if table.state is None:
        return options.Options()
    return options.options(table.state, (card.number for card in table.known.cards))


def advice(call: Call) -> object:
    """For the head ranger."""
    now = call.backend.snapshot()
    state = now.table.playing.game.state
    chances = [
        asdict(each)
        | {
            "chance": _chance(each.chance),
            "helper": each.helper and asdict(each.helper) | {"chance": _chance(each.helper.chance)},
        }
        for each in odds(state)
    ]
    return {"version": now.version, "odds": chances, "outlook": outlook(state)}


def _chance(chance: Fraction) -> dict[str, object]:
    """A float cannot tell the nearly certain from the certain."""
    return {"value": float(chance), "exact": str(chance)}


def health(call: Call) -> dict[str, dict[str, str]]:
    parts = call.backend.health().items()
    return {name: {"why": "", **msgspec.to_builtins(part)} for name, part in parts}


def start(call: Call) -> Snapshot:
    def begin() -> Snapshot:
        return call.backend.run(commands.StartRecord(replay(call.body)))

    return long_work(begin, len(call.body) > LONG_RECORD_BYTES)


def act(call: Call) -> Snapshot:
    return call.backend.run(commands.PlayLine(read_action(call.body)), call.seen)


def draw(call: Call) -> Snapshot:
    return call.backend.run(replace(call.json(commands.Draw), teach_items=True), call.seen)


def run_for_page(call: Call, command: Command) -> View:
    """The answer is the new view, so that a page need not wait for its stream."""
    table = call.backend.snapshot().table
    if command.needs_pin(table):
        call.gate.require(call.request, Access.PIN)
    try:
        now = call.backend.run(command, call.seen)
    except Illegal as refusal:
        raise problem_of(refusal, call.language, table) from None
    return view(now, call.language, call.backend.health(), virtual=call.backend.virtual)


class _Rehearsal:
    """The world of a command whose result is thrown away."""

    random = Random(0)

    def date(self) -> float:
        return 0.0

    def next_number(self) -> int:
        return 0


def preview(call: Call) -> GameView:
    """The game as a command would leave it, for a form to show before it is saved."""
    table, command = call.backend.snapshot().table, call.json(_PAGE_COMMAND)
    try:
        return game_view(command.apply(table, _Rehearsal()), call.language)
    except Illegal as refusal:
        raise problem_of(refusal, call.language, table) from None


ROUTES = [
    get("/api/state", lambda call: call.backend.snapshot()),
    get("/api/record", record),
    get("/api/options", legal),
    get("/api/health", health),
    get("/api/page/advice", advice),
    post("/api/games", start, limit=MAX_RECORD_BYTES),
    post("/api/actions", act),
    post("/api/draws", draw),
    post("/api/undo", lambda call: call.backend.run(commands.Undo(), call.seen)),
    post("/api/redo", lambda call: call.backend.run(commands.Redo(), call.seen)),
    post("/api/page/command", lambda call: run_for_page(call, call.json(_PAGE_COMMAND))),
    post("/api/page/preview", preview),
]
