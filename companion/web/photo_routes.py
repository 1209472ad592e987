"""The photo of the board, which anyone may see and the box page sets."""

import threading
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace
from starlette.responses import Response

from companion.box.photo import MAX_PHOTO_BYTES, fingerprint, require_photo
from companion.store.photos import load_photo, with_photo
from companion.store.store import Store
from companion.web.box_routes import refusing
from companion.web.box_view import box_view
from companion.web.routing import Access, Call, Problem, Route, get, post

_loading = threading.Lock()


@lru_cache(maxsize=2)
def _stored(folder: Path, box_name: str, mark: str, held: bool) -> tuple[bytes | None, str]:
    """Every download is sent from these same bytes. A new photo has a new `mark`."""
    with closing(Store(folder, box_name)) as store:
        jpeg = load_photo(store, held=held)
    return jpeg, fingerprint(jpeg)


def photo(call: Call) -> Response:
    """`v` may ask for the running game's photo, which outlasts a change of the box's."""
    table = call.backend.snapshot().table
    held = call.query("v") == table.game_box.photo != table.box.photo
    mark = (table.game_box if held else table.box).photo
    headers = {"ETag": f'"{mark}"', "Cache-Control": "no-cache"}
    if mark and call.request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    with _loading:
        jpeg, found = _stored(call.backend.folder, call.backend.box_name, mark, held)
        if found != mark:  # it is being changed
            _stored.cache_clear()
    if jpeg is None:
        raise Problem(404, "The box has no photo of the board.", "no-photo")
    headers["ETag"] = f'"{found}"'
    return Response(jpeg, headers=headers, media_type="image/jpeg")


@refusing
def set_photo(call: Call) -> object:
    """An empty body removes it."""
    if call.body:
        require_photo(call.body)
    with closing(Store(call.backend.folder, call.backend.box_name)) as store:
        mark = store.edit_box(lambda box: with_photo(store, box, call.body)).photo
    after = call.backend.edit(lambda table: table.with_edited_box(replace(table.box, photo=mark)))
    return box_view(after.table.box, call.language)


ROUTES: list[Route] = [
    get("/api/page/photo", photo),
    post("/api/page/photo", set_photo, Access.PIN, MAX_PHOTO_BYTES),
]
