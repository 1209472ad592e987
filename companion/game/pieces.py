"""What the pieces can show: the ranges of their numbers, colours and Roman numerals."""

import re
from enum import StrEnum

SEATS = range(1, 9)
EVENT_NUMBERS = range(1, 1000)
DIFFICULTIES = range(1, 31)
FIELDS = range(1, 100)
PIPS = range(1, 7)
# The green die's faces are not published, so any one digit will do.
GREEN_PIPS = range(10)
SLOTS = range(8, 17)
TOKENS = range(10, 1000)
COPIES = range(1, 100)
CARRY = range(1, 100)
GOALS = range(1, 1000)

# One word, so that it can stand in a record's line.
ITEM_NAME = re.compile(r"\w[\w'-]{0,39}")


class Colour(StrEnum):
    RED = "red"
    YELLOW = "yellow"


_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def roman(difficulty: int) -> str:
    return "X" * (difficulty // 10) + _UNITS[difficulty % 10]


_ROMAN = {roman(difficulty): difficulty for difficulty in DIFFICULTIES}


def read_difficulty(word: str) -> int | None:
    """A difficulty written in Roman or Arabic numerals, or None if it is not one."""
    return _ROMAN.get(word.upper()) or read_number(word, DIFFICULTIES)


def read_number(word: str, allowed: range) -> int | None:
    if word.isascii() and word.isdigit() and len(word) < 10 and int(word) in allowed:
        return int(word)
    return None


def span(allowed: range) -> str:
    return f"{allowed[0]}-{allowed[-1]}"
