"""Where each word of a view goes on the 128×64 pixels."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from companion.console.font import BIG, BOLD, SMALL, Font
from companion.console.view import BODY_ROWS, Line, Style, View

WIDTH = 126  # two columns are left for shifting an idle picture
QR_TEXT_WIDTH = 60
TITLE_RULE, HINT_RULE = 13, 51
_ROW_TOPS = (14, 26, 38, 51)
_PITCH = 12
_GAP = 4
_FONTS = {
    Style.PLAIN: SMALL,
    Style.CHOSEN: BOLD,
    Style.LABEL: SMALL,
    Style.BOLD: BOLD,
    Style.BIG: BIG,
}


class Ink(Struct, frozen=True):
    x: int
    y: int
    text: str
    font: Font
    cut: bool = False  # our own words did not fit


class Bar(Struct, frozen=True):
    x: int
    y: int
    width: int


@lru_cache(maxsize=256)
def fit(text: str, width: int, font: Font = SMALL) -> str:
    """The text, or as much of it as fits before an ellipsis."""
    text = text[:WIDTH]
    if font.width(text) <= width:
        return text
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        fits = font.width(text[:middle].rstrip() + "…") <= width
        low, high = (middle, high) if fits else (low, middle - 1)
    return text[:low].rstrip() + "…"


@lru_cache(maxsize=128)
def wrap(text: str, width: int = WIDTH) -> tuple[Line, ...]:
    rows: list[str] = []
    for paragraph in text.split("\n"):
        row = ""
        for word in paragraph.split(" "):
            if row and SMALL.width(f"{row} {word}") > width:
                rows.append(row)
                row = word
            else:
                row = f"{row} {word}" if row else word
        rows.append(row)
    return tuple(Line(row) for row in rows)


def fits(text: str, right: str = "") -> bool:
    return SMALL.width(text) + (SMALL.width(right) + _GAP if right else 0) <= WIDTH


def with_way_back(view: View) -> View:
    """The back key's sign: at the end of the title, or where that has no room, in the hint."""
    title, hint = view.title, view.hint
    if hint and "↶" in hint.text:
        return view
    right = f"{title.right} ↶".strip()
    taken = BOLD.width(right) + _GAP + (SMALL.width(view.tag) + _GAP if view.tag else 0)
    if SMALL.width(title.text) + taken <= WIDTH or (title.loose and not hint):
        return replace(view, title=replace(title, right=right))
    if hint and fits(f"↶ {hint.text}", hint.right):
        return replace(view, hint=replace(hint, text=f"↶ {hint.text}"))
    return replace(view, title=replace(title, right="↶"))


def has_title(view: View) -> bool:
    return len(view.body) <= BODY_ROWS + 1


def has_hint(view: View) -> bool:
    return view.hint is not None and len(view.body) <= BODY_ROWS


def laid_out(view: View) -> Iterator[Ink | Bar]:
    width = QR_TEXT_WIDTH if view.qr else WIDTH
    if has_title(view):
        lit = view.title.style is Style.LABEL
        yield from _title(view.title, view.tag, int(lit), width - lit)
        if lit:  # down to the rule, so that descenders stay inside
            yield from (Bar(0, -1, width), Bar(0, 0, width))
    tops = _ROW_TOPS if has_title(view) else (1, *_ROW_TOPS)
    row = 0
    for line in view.body:
        if row < len(tops):
            yield from _line(line, tops[row], width)
        else:
            yield Ink(0, 0, "", SMALL, cut=True)
        row += 2 if line.style is Style.BIG else 1
    if view.hint and has_hint(view):
        yield from _line(view.hint, _ROW_TOPS[-1], width)
    for cell in view.cells:
        font, y = _FONTS[cell.style], _ROW_TOPS[0] + cell.row * _PITCH
        x = cell.x - font.width(cell.text) if cell.from_right else cell.x
        yield Ink(x, y, cell.text, font)
        if cell.style is Style.LABEL:
            yield Bar(x - 1, y, font.width(cell.text) + 2)


@lru_cache(maxsize=32)
def _title(title: Line, tag: str, left: int, width: int) -> tuple[Ink, ...]:
    """In bold, where that fits."""
    inks = []
    for text, font in ((title.right, BOLD), (tag, SMALL)):
        if text:
            inks.append(Ink(width - font.width(text), 0, text, font))
            width -= font.width(text) + _GAP
    font = BOLD if BOLD.width(title.text) <= width - left else SMALL
    return (*inks, _ink(title, left, 0, width - left, font))


@lru_cache(maxsize=128)
def _line(line: Line, y: int, width: int) -> tuple[Ink, ...]:
    font = _FONTS[line.style]
    if line.style is Style.BIG:
        return (_ink(line, max(0, (width - font.width(line.text)) // 2), y + 5, width, font),)
    marks = []
    left = 0
    if line.style is Style.CHOSEN:
        marks.append(Ink(0, y, "▶", SMALL))
        left = SMALL.width("▶") + 2
    if line.right:
        marks.append(Ink(width - SMALL.width(line.right), y, line.right, SMALL))
        width -= SMALL.width(line.right) + _GAP
    if font is BOLD and BOLD.width(line.text) > width - left:
        font = SMALL
    return (*marks, _ink(line, left, y, width - left, font))


def _ink(line: Line, x: int, y: int, width: int, font: Font) -> Ink:
    text = fit(line.text, width, font) if line.text else ""
    return Ink(x, y, text, font, cut=text != line.text and not line.loose)
