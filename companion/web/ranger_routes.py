"""The routes of the head ranger's page and the wall board."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from companion.advice.odds import odds
from companion.advice.outlook import outlook
from companion.advice.story import story
from companion.game.record import read_action
from companion.table.commands import Edit, NamePlayers
from companion.web.desk import Snapshot
from companion.web.routing import Access, Call, Route, get, post


class Lines(Struct, forbid_unknown_fields=True):
    lines: Annotated[list[str], Meta(min_length=1, max_length=20)]
    correct_box: bool = False


def advice(call: Call) -> object:
    now = call.desk.snapshot()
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


def tell_story(call: Call) -> object:
    now = call.desk.snapshot()
    return {"version": now.version, "story": story(now.table.playing.game)}


def play_lines(call: Call) -> Snapshot:
    asked = call.json(Lines)
    if asked.correct_box:
        call.gate.require(call.request, Access.PIN)
    actions = [read_action(line) for line in asked.lines]
    return call.desk.run(Edit(lambda table: table.play(*actions)), call.seen)


ROUTES: list[Route] = [
    get("/api/page/advice", advice),
    get("/api/page/story", tell_story),
    post("/api/page/lines", play_lines),
    post("/api/page/names", lambda call: call.desk.run(call.json(NamePlayers)), Access.PIN),
]
