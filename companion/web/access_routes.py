"""Pairing, and the kiosk's PIN."""

import hmac
from pathlib import Path
from urllib.parse import urlsplit

import segno
from msgspec import Struct
from starlette.responses import Response

from companion.table.access import device_of, with_code
from companion.table.table import Table
from companion.text import decode
from companion.web.backend import Snapshot
from companion.web.contact import KEY_HEADER, read_contact
from companion.web.gate import DEVICE_COOKIE, UNLOCK_COOKIE, UNLOCK_SECONDS, reached_at, token_of
from companion.web.history_routes import Date
from companion.web.routing import Access, Call, answer_with, get, post

GUESS_LIMIT = 100
DEVICE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep a cookie
NETWORK_TIME = Path("/run/systemd/timesync/synchronized")
_CLOSE_ENOUGH = 120.0  # seconds


class Invitation(Struct):
    code: str
    address: str  # with the code in its fragment
    picture: str  # the address as a QR code, in a data URI
    open: bool  # whether another device can reach that address


def _with_cookie(answer: object, name: str, value: str, seconds: int) -> Response:
    response = answer_with(answer)
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="strict")
    return response


def pair(call: Call) -> object:
    code = "".join(decode(call.body).split())
    if not code:
        call.backend.offer_code()
        return {"token": None}
    token = call.backend.pair(code)
    return _with_cookie({"token": token}, DEVICE_COOKIE, token, DEVICE_SECONDS)


def invite(call: Call) -> Invitation:
    """For a paired device, and for `companion pair`, which has the key from the data folder."""
    key = call.request.headers.get(KEY_HEADER)
    contact = read_contact(call.backend.folder) if key else None
    if not (key and contact and hmac.compare_digest(key.encode(), contact.key.encode())):
        call.gate.require(call.request, Access.PIN)
    # The table may be on several networks, and the next phone is on the same as this one.
    place = reached_at(call.request) + "/"
    if _is_loopback(place):
        place = call.backend.address() or place
    code = call.backend.invite()
    address = with_code(place, code)
    picture = segno.make_qr(address).svg_data_uri(scale=8, border=3, light="#fff", omitsize=True)
    return Invitation(code, address, picture, open=not _is_loopback(place))


def _is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    return host.startswith("127.") or host == "::1"


def invitation_state(call: Call) -> dict[str, bool]:
    return {"waits": call.backend.invites(decode(call.body))}


def unlock(call: Call) -> Response:
    key = call.gate.unlock("".join(decode(call.body).split()))
    return _with_cookie(call.backend.snapshot(), UNLOCK_COOKIE, key, UNLOCK_SECONDS)


def forget_this_device(call: Call) -> Response:
    def without_it(table: Table) -> Table:
        own = device_of(token_of(call.request), table.settings.devices)
        return table.with_settings(devices=tuple(d for d in table.settings.devices if d != own))

    return _with_cookie(call.backend.edit(without_it), DEVICE_COOKIE, "", 0)


def forget_all_devices(call: Call) -> Snapshot:
    return call.backend.edit(lambda table: table.with_settings(devices=()))


def devices(call: Call) -> dict[str, object]:
    known = call.backend.snapshot().table.settings.devices
    return {"count": len(known), "this": bool(device_of(token_of(call.request), known))}


def offer_date(call: Call) -> dict[str, bool]:
    """A phone's date is better than that of a Pi's clock, unless the network has set that."""
    date = call.json(Date).date
    is_wrong = abs(date - call.backend.date()) > _CLOSE_ENOUGH and not NETWORK_TIME.exists()
    if taken := is_wrong and bool(token_of(call.request)):
        call.backend.set_date(date)
    return {"taken": taken}


ROUTES = [
    post("/api/pair", pair, Access.ANYONE, GUESS_LIMIT),
    post("/api/unlock", unlock, limit=GUESS_LIMIT),
    post("/api/page/invitation", invite, Access.ANYONE),
    post("/api/page/invitation/state", invitation_state, limit=GUESS_LIMIT),
    post("/api/page/devices/date", offer_date),
    get("/api/page/devices", devices, Access.PAIRED),
    post("/api/page/devices/forget-this", forget_this_device),
    post("/api/page/devices/forget-all", forget_all_devices, Access.PIN),
]
