"""A spreadsheet as rows of text, and how much of one is read. A Pi must refuse the rest quickly."""

from msgspec import Struct

from companion.box.faults import MEGABYTE, Fault, Row
from companion.game.pieces import EVENT_NUMBERS
from companion.game.refusals import N_

MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_XML_TAGS = 200_000  # 999 full rows take about 60,000
MAX_SHEETS = 50
MAX_EVENTS = len(EVENT_NUMBERS)
MAX_ROWS = 5000  # with something in them
MAX_CELLS = 120_000  # with something in them
MAX_COLUMNS = 100  # those further right are ignored
MAX_TITLE_ROWS = 50


class Sheet(Struct, frozen=True):
    rows: list[Row]  # those with something in them
    delimited: bool = False
    unread_fills: bool = False  # its cells may have colours that `Row.fills` does not tell
    code_page: str | None = None  # if that had to be judged from the letters


def too_many_events() -> Fault:
    return Fault(N_("The list has more than {most} events."), most=MAX_EVENTS)


def other_format() -> Fault:
    return Fault(N_("This kind of file cannot be read. Save it as xlsx or CSV, with no password."))


def damaged_workbook() -> Fault:
    return Fault(N_("The workbook is damaged. Open it and save it again as xlsx."))


def swollen_workbook() -> Fault:
    return Fault(N_("The workbook unpacks to too much. Copy the events into a new one."))
