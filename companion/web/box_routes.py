"""The routes of the box page. What reads and writes files is imported when it is first used."""

from collections.abc import Callable
from contextlib import closing
from typing import Any

from msgspec.structs import replace
from starlette.responses import Response

from companion.box.faults import Conflict, Fault
from companion.box.lists.limits import MAX_BOX_FILE_BYTES, MAX_BYTES
from companion.box.model import Box
from companion.locale import words
from companion.store.store import Store
from companion.web.routing import Access, Call, Problem, Route, download, get, post

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_EDIT_BYTES = 200_000


def _box(call: Call) -> Box:
    return call.desk.snapshot().table.box


def _change(call: Call, change: Callable[[Box], Box]) -> Box:
    return call.desk.edit(lambda table: replace(table, box=change(table.box))).table.box


def _store(call: Call) -> "closing[Store]":
    return closing(Store(call.desk.folder, call.desk.box_name))


def _file_name(box: Box, name: str) -> str:
    return f"sample-{name}" if box.sample else name


def shown(box: Box, language: str) -> dict[str, Any]:
    from companion.box import columns, maps
    from companion.box.edits import pieces

    return {
        "revision": box.revision,
        "sample": box.sample,
        "events": [columns.row_of(box, card, language) for card in box.cards],
        "items": [(item.name, pieces.item_row(item, language)) for item in box.items],
        "counts": pieces.counts_of(box),
        "drawing": maps.drawing_of(box),
        "map_text": maps.write_map(box.map),
        "doubts": maps.doubts_about(box.map, box.places),
        "photo": box.photo,
    }


def refusing(handler: Callable[[Call], object]) -> Callable[[Call], object]:
    def answer(call: Call) -> object:
        try:
            return handler(call)
        except Fault as fault:
            message = fault.told(words(call.language, "box"))
            if isinstance(fault, Conflict):
                raise Problem(409, message, "conflict") from None
            raise Problem(422, message) from None

    return answer


def read(call: Call) -> object:
    return shown(_box(call), call.language)


@refusing
def edit(call: Call) -> object:
    from companion.box.edits import Edit

    shape: Any = Edit  # to a type checker, a union is not a type
    wanted: Edit = call.json(shape)
    return shown(_change(call, lambda box: wanted.applied(box, call.language)), call.language)


@refusing
def import_list(call: Call) -> object:
    from companion.box.lists.importing import merge
    from companion.box.lists.reading import read_list

    entries, remarks = read_list(call.body)
    # A long list is merged here, so that the buttons do not wait for it.
    before = _box(call)
    after, report = merge(before, entries, remarks)

    def change(box: Box) -> Box:
        nonlocal after, report
        if box != before:
            after, report = merge(box, entries, remarks)
        return after

    box = _change(call, change)
    say = words(call.language, "box")
    told = [say(remark.text, **remark.facts) for remark in report.remarks]
    return shown(box, call.language) | {"report": report, "remarks": told}


def export_csv(call: Call) -> Response:
    from companion.box.lists.exporting import as_csv

    box = _box(call)
    # Without the byte-order mark, Excel garbles the accents.
    return download(as_csv(box).encode("utf-8-sig"), _file_name(box, "events.csv"), "text/csv")


def export_xlsx(call: Call) -> Response:
    from companion.box.lists.exporting import as_xlsx

    box = _box(call)
    return download(as_xlsx(box), _file_name(box, "events.xlsx"), _XLSX)


def save(call: Call) -> Response:
    from companion.box.saving import write_box
    from companion.store.photos import load_photo

    box = _box(call)
    with _store(call) as store:
        contents = write_box(box, load_photo(store))
    return download(contents, _file_name(box, "box.json"), "application/json")


@refusing
def restore(call: Call) -> object:
    from companion.box.saving import read_box
    from companion.store.photos import replace_box

    box, jpeg = read_box(call.body)
    with _store(call) as store:
        replace_box(store, box, jpeg)
    return shown(_change(call, lambda _: box), call.language)


ROUTES: list[Route] = [
    get("/api/page/box", read, Access.PAIRED),
    get("/api/page/box/events.csv", export_csv, Access.PAIRED),
    get("/api/page/box/events.xlsx", export_xlsx, Access.PAIRED),
    get("/api/page/box/file", save, Access.PAIRED),
    post("/api/page/box/edit", edit, Access.PIN, _EDIT_BYTES),
    post("/api/page/box/import", import_list, Access.PIN, MAX_BYTES),
    post("/api/page/box/file", restore, Access.PIN, MAX_BOX_FILE_BYTES),
]
