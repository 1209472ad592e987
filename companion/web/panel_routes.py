"""The console's front panel: its buttons, reader, display and lights."""

import re

from starlette.responses import Response

from companion.box.model import UID
from companion.web.backend import Snapshot
from companion.web.game_routes import run_for_page
from companion.web.routing import Access, Call, Problem, get, post
from companion.web.trial import trial
from companion.web.view import asking
from companion.web.view_types import View
from hardware.part import KEYS

_HOLD = {"1": True, "true": True, "0": False, "false": False}


def press(call: Call) -> Snapshot:
    key, hold = call.path["key"].lower(), _HOLD.get(call.query("hold", "0").lower())
    if key not in KEYS:
        raise Problem(
            404, "There is no such key: they are 0-9, left, right, ok and back.", "no-route"
        )
    if hold is None:
        raise Problem(400, "hold must be 1 or 0.", "unreadable")
    return call.backend.press(key, hold, call.seen)


def scan(call: Call) -> Snapshot:
    if not call.backend.virtual:
        raise Problem(404, "Only the virtual table takes tags over HTTP.", "no-route")
    uid = re.sub(r"[\s:-]", "", call.path["uid"]).upper()
    if not UID.fullmatch(uid):
        raise Problem(400, "A tag's UID is 4, 7 or 10 bytes, in hex.", "unreadable")
    return call.backend.scan(uid, call.seen)


def try_it(call: Call) -> View:
    if not call.backend.virtual:
        raise Problem(404, "Only the virtual table has a game to try.", "no-route")
    return run_for_page(call, trial())


def oled(call: Call) -> Response:
    return Response(call.backend.oled_png(), media_type="image/png")


ROUTES = [
    post("/api/keys/{key}", press),
    post("/api/tags/{uid}", scan),
    get("/api/oled.png", oled, Access.PAIRED),
    get("/api/leds", lambda call: call.backend.leds()),
    # The table's page must know what the console asks next, before it presses another key.
    post("/api/page/keys/{key}", lambda call: asking(press(call))),
    post("/api/page/tags/{uid}", lambda call: asking(scan(call))),
    post("/api/page/try", try_it, Access.PIN),
]
