"""The rows of a CSV or TSV file, in whichever code page it was saved."""

import codecs
import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from companion.box.cells import too_long
from companion.box.faults import MEGABYTE, Fault, Row
from companion.box.lists import sheets
from companion.box.lists.headings import columns_in
from companion.box.lists.sheets import Sheet
from companion.game.refusals import N_
from companion.text import decode

_DELIMITERS = ",;\t|"
_START = 64 * 1024  # the headings are looked for in this much
_MAX_LINE = 100_000
_MAX_ROOM = 12 * MEGABYTE  # of memory for the cells; the fullest box takes 9
# Some programs on Windows end a line with two returns.
_LINE = re.compile(rb"(?!\Z)([^\r\n]*)(?:\r?\r\n|\r|\n|\Z)")

_CZECH = "áčďéěíňóřšťúůýž"
_WESTERN = "äöüßéèêàâçñáíóú"
_PUNCTUATION = "„“”‘’‚–—…°\xa0"

# Each code page with the letters that are likely in it. A tie goes to the one listed first.
_CODE_PAGES = (
    ("windows-1250", _CZECH + "äöüß"),
    ("windows-1250", "ąćęłńóśźż"),
    ("windows-1252", _WESTERN + "ïëîôûœåøæ€£"),
    ("iso-8859-2", _CZECH),
    ("cp852", _CZECH),  # Excel's "CSV (MS-DOS)"
    ("mac-latin2", _CZECH),  # and its "CSV (Macintosh)"
    ("mac-roman", _WESTERN),
)


def read_delimited(data: bytes) -> Sheet:
    """The delimiter is the one that gives the most headings, so a `sep=` line is just a title."""
    text, code_page = data.removeprefix(codecs.BOM_UTF8), None
    if not is_utf8(data):
        decoded, code_page = _decoded(data)
        text = decoded.encode()
        del decoded
    if re.match(rb"\s*\{", text):
        raise Fault(N_("This is not a spreadsheet. If it is a saved box, restore it instead."))
    delimiter = max(_DELIMITERS, key=lambda each: _fit(text[:_START], each))
    try:
        rows = _all(_rows(text, delimiter, strict=True))
    except Fault:
        if delimiter != "\t":
            raise
        # Google Sheets never quotes a TSV file, so a quotation mark there is only a letter.
        rows = _all(_rows(text, delimiter, quoted=False))
    return Sheet(rows, delimited=True, code_page=code_page)


def is_utf8(data: bytes) -> bool:
    """Such a file need never be held as one text, which may take four times the room."""
    try:
        for _ in codecs.iterdecode(iter(partial(io.BytesIO(data).read, _START), b""), "utf-8"):
            pass
    except UnicodeDecodeError:
        return False
    return data[:200].count(0) <= len(data[:200]) / 4  # or else it is UTF-16 without its mark


def _all(rows: Iterator[Row]) -> list[Row]:
    found: list[Row] = []
    cells = room = 0
    for row in rows:
        found.append(row)
        cells += sum(map(bool, row.cells))
        if len(found) > sheets.MAX_ROWS or cells > sheets.MAX_CELLS:
            raise sheets.too_many_events()
        if (room := room + sum(map(sys.getsizeof, filter(None, row.cells)))) > _MAX_ROOM:
            raise Fault(N_("The list holds too much text. Delete the columns that are not needed."))
    return found


def _fit(start: bytes, delimiter: str) -> tuple[int, int, int]:
    """With no headings at all, the delimiter that the most rows have fits best."""
    best, split = (0, 0), 0
    with suppress(Fault):
        for row in islice(_rows(start, delimiter), sheets.MAX_TITLE_ROWS):
            split += (len(row.cells) > 1) * (2 if delimiter == "\t" else 1)
            if columns := columns_in(row):
                best = max(best, (len(columns), len(row.cells)))
    return *best, 0 if best[0] else split


def _rows(
    text: bytes, delimiter: str, *, strict: bool = False, quoted: bool = True
) -> Iterator[Row]:
    reader = csv.reader(
        _lines(text),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells and "".join(cells).strip():
                yield Row(number, tuple(cells[: sheets.MAX_COLUMNS]))
    except csv.Error:
        cause = N_("A quotation mark is not closed, or has more text after it.")
        raise Fault(cause).at(Row(number + 1)) from None


def _lines(text: bytes) -> Iterator[str]:
    for line in _LINE.finditer(text):
        if line.end() - line.start() > _MAX_LINE:
            raise too_long(_MAX_LINE)
        yield line[1].decode(errors="replace").replace("\0", "").rstrip("\x1a") + "\n"


def _decoded(data: bytes) -> tuple[str, str | None]:
    """The text, and the code page if that had to be judged from the letters."""
    text = decode(data)
    if data.isascii() or text[:1000] != data[:1000].decode("cp1250", "replace"):
        return text, None
    del text
    as_utf8 = data.decode(errors="replace")
    damaged = as_utf8.count("\ufffd")
    if damaged <= len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - damaged:
        return as_utf8, None
    counts = Counter(data.translate(None, bytes(range(128))))

    def likelihood(candidate: tuple[str, str]) -> float:
        code_page, letters = candidate
        weights = dict.fromkeys(letters.upper() + _PUNCTUATION, 0.7) | dict.fromkeys(letters, 1.0)
        return sum(
            count * weights.get(bytes([byte]).decode(code_page, "replace"), 0)
            for byte, count in counts.items()
        )

    code_page, _ = max(_CODE_PAGES, key=likelihood)
    return data.decode(code_page, "replace"), code_page
