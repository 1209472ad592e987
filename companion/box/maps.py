"""The map as a short text, and what may be wrong with a map."""

import math
import re
from collections.abc import Iterable
from itertools import groupby, pairwise
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from companion.box.cells import bare_words, tidy, too_long
from companion.box.faults import Fault, excerpt
from companion.box.model import Box, Field
from companion.game.map import Map
from companion.game.pieces import FIELDS, SEATS, read_number
from companion.game.refusals import N_
from companion.game.rules import DICE_FIELDS

MAX_TEXT = 40_000  # letters; enough for every field joined to every other

_APART = 0.07
_SPOTS = [(x / 100, y / 100) for x in range(6, 95, 8) for y in range(6, 95, 11)]
_START = ("start", "starts", "starty", "zacatek")


class Doubts(Struct, frozen=True, omit_defaults=True):
    """These are pointed out, not refused: a map is entered a little at a time."""

    unreachable: tuple[int, ...] = ()
    missing: tuple[int, ...] = ()  # of the fields that six dice can give
    no_start: bool = False
    starts_without_path: tuple[int, ...] = ()


class Drawing(Struct, frozen=True):
    """The map while it is drawn, when a start may still lack a path."""

    links: tuple[tuple[int, int], ...]
    starts: tuple[int, ...]
    places: dict[Field, tuple[float, float]]  # on the photo

    @property
    def board(self) -> Map:
        return Map(self.links, self.starts)


def drawing_of(box: Box) -> Drawing:
    board = box.map or Map()
    agree = _with_paths(box.drawn_starts, board) == board.starts
    return Drawing(board.links, box.drawn_starts if agree else board.starts, box.places)


def with_drawing(box: Box, drawing: Drawing) -> Box:
    """A game gets only the starts that have a path. The box remembers the others too."""
    require_on_photo(drawing.places)
    _require_few(drawing.starts)
    usable = _with_paths(drawing.starts, drawing.board)
    return replace(
        box,
        map=checked(Map(drawing.links, usable)),
        drawn_starts=() if usable == drawing.starts else drawing.starts,
        places=drawing.places,
    )


def _with_paths(starts: tuple[int, ...], board: Map) -> tuple[int, ...]:
    return tuple(field for field in starts if field in board.fields)


def _require_few(starts: tuple[int, ...]) -> None:
    if len(starts) > len(SEATS):
        raise Fault(N_("There can be at most {most} starts, one for each pawn."), most=len(SEATS))


def layout(board: Map, box: Box) -> dict[int, tuple[float, float]]:
    """The fields' places, with a free spot beside its neighbours for each field that has none.

    With no photo and few places there is no layout to keep, and a page spreads the fields out.
    """
    places = dict(box.places)
    missing = set(board.fields) - places.keys()
    if not (places and missing) or (not box.photo and len(missing) > len(places)):
        return places
    room = {spot: min(math.dist(spot, at) for at in places.values()) for spot in _SPOTS}
    neighbours: dict[int, set[int]] = {field: set() for field in board.fields}
    for one, other in board.links:
        neighbours[one].add(other)
        neighbours[other].add(one)
    while missing:
        field = max(sorted(missing), key=lambda each: len(neighbours[each] - missing))
        near = [places[other] for other in neighbours[field] - missing] or [(0.5, 0.5)]
        middle = [fmean(axis) for axis in zip(*near, strict=True)]
        places[field] = min(room, key=lambda at: (room[at] < _APART, math.dist(at, middle)))
        del room[places[field]]
        missing.remove(field)
    return places


def require_on_photo(places: dict[int, tuple[float, float]]) -> None:
    for field, (x, y) in places.items():
        if not (0 <= x <= 1 and 0 <= y <= 1):
            raise Fault(N_("Field {field} lies outside the photo."), field=field)


def read_text(text: str) -> Map:
    """Lines of `7: 6 8 12` (a field's neighbours), `1-2-3` (a path) or `start: 4`."""
    if len(text) > MAX_TEXT:
        raise too_long(MAX_TEXT)
    links: set[tuple[int, int]] = set()
    starts: list[int] = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            line = re.sub(" ?[-‐‑–—−] ?", "-", re.sub("[ ,;]+", " ", tidy(line.partition("#")[0])))
            head, colon, rest = (part.strip() for part in line.partition(":"))
            if head and " ".join(bare_words(head.split()[0])) in _START:
                starts += map(_field, [*head.split()[1:], *rest.split()])
            elif not colon or head.lower() == "map":  # as a record's header has it
                for path in (rest if colon else head).split():
                    links.update(_path(path))
            else:
                field = _field(head)
                links.update(_link(field, _field(word)) for word in rest.split())
        except Fault as fault:
            fault.line = number
            raise
    _require_few(tuple(starts))
    return Map(tuple(sorted(links)), tuple(starts))


def write_map(board: Map | None) -> str:
    if board is None or board == Map():
        return ""
    lines = [f"start: {' '.join(map(str, board.starts))}"] if board.starts else []
    for field, links in groupby(sorted(board.links), key=lambda link: link[0]):
        lines.append(f"{field}: {' '.join(str(other) for _, other in links)}")
    return "\n".join(lines) + "\n"


def checked(board: Map | None) -> Map | None:
    """The map in its usual order, if a game could be set up with it. An empty one is None."""
    if board is None:
        return None
    links = {_link(_field(str(one)), _field(str(other))) for one, other in board.links}
    if lost := set(board.starts) - board.fields:
        raise Fault(N_("Pawns start on field {field}, but no path leads there."), field=min(lost))
    _require_few(board.starts)
    return Map(tuple(sorted(links)), board.starts) if links else None


def doubts_about(board: Map | None, placed: Iterable[int] = ()) -> Doubts:
    """`placed` are the fields marked on the photo, whether or not they are joined yet."""
    board = board or Map()
    fields = board.fields.union(placed, board.starts)
    if not fields:
        return Doubts()
    parts: list[set[int]] = []
    for field in sorted(fields):
        if not any(field in part for part in parts):
            parts.append(set(board.steps_from(field)))
    starts = _with_paths(board.starts, board)
    mainland = max(parts, key=lambda part: (not part.isdisjoint(starts), len(part)))
    return Doubts(
        unreachable=tuple(sorted(fields - mainland)),
        missing=tuple(field for field in DICE_FIELDS if field not in fields),
        no_start=not board.starts,
        starts_without_path=tuple(sorted(set(board.starts) - board.fields)),
    )


def _field(word: str) -> int:
    field = read_number(word.removesuffix("."), FIELDS)
    if field is None:
        raise Fault(N_("A field is a number from 1 to 99, not “{text}”."), text=excerpt(word))
    return field


def _link(one: int, other: int) -> tuple[int, int]:
    if one == other:
        raise Fault(N_("Field {field} cannot adjoin itself."), field=one)
    return min(one, other), max(one, other)


def _path(path: str) -> list[tuple[int, int]]:
    fields = [_field(word) for word in path.split("-")]
    if len(fields) < 2:
        text = N_("Field {field} is joined to nothing. Write “7: 6 8” or “6-7-8”.")
        raise Fault(text, field=fields[0])
    return [_link(*pair) for pair in pairwise(fields)]
