"""The head ranger's advice."""

from fractions import Fraction

from msgspec.structs import asdict

from companion.advice.odds import odds
from companion.advice.outlook import outlook
from companion.web.routing import Call, Route, get


def advice(call: Call) -> object:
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


ROUTES: list[Route] = [get("/api/page/advice", advice)]
