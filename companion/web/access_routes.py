"""Pairing, and the kiosk's PIN."""

from starlette.responses import Response

from companion.table.access import device_of
from companion.table.table import Table
from companion.text import decode
from companion.web.desk import Snapshot
from companion.web.gate import DEVICE_COOKIE, UNLOCK_COOKIE, UNLOCK_SECONDS, token_of
from companion.web.routing import Access, Call, answer_with, get, post

GUESS_LIMIT = 100
DEVICE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep a cookie


def _with_cookie(answer: object, name: str, value: str, seconds: int) -> Response:
    response = answer_with(answer)
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="strict")
    return response


def pair(call: Call) -> object:
    code = "".join(decode(call.body).split())
    if not code:
        call.desk.offer_code()
        return {"token": None}
    token = call.desk.pair(code)
    return _with_cookie({"token": token}, DEVICE_COOKIE, token, DEVICE_SECONDS)


def unlock(call: Call) -> Response:
    key = call.gate.unlock("".join(decode(call.body).split()))
    return _with_cookie(call.desk.snapshot(), UNLOCK_COOKIE, key, UNLOCK_SECONDS)


def forget_this_device(call: Call) -> Response:
    def without_it(table: Table) -> Table:
        own = device_of(token_of(call.request), table.settings.devices)
        return table.with_settings(devices=tuple(d for d in table.settings.devices if d != own))

    return _with_cookie(call.desk.edit(without_it), DEVICE_COOKIE, "", 0)


def forget_all_devices(call: Call) -> Snapshot:
    return call.desk.edit(lambda table: table.with_settings(devices=()))


def devices(call: Call) -> dict[str, object]:
    known = call.desk.snapshot().table.settings.devices
    return {"count": len(known), "this": bool(device_of(token_of(call.request), known))}


ROUTES = [
    post("/api/pair", pair, Access.ANYONE, GUESS_LIMIT),
    post("/api/unlock", unlock, limit=GUESS_LIMIT),
    get("/api/page/devices", devices, Access.PAIRED),
    post("/api/page/devices/forget-this", forget_this_device),
    post("/api/page/devices/forget-all", forget_all_devices, Access.PIN),
]
