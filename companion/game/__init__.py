"""The rules of the game. No I/O, no clock and no dice.

The names in `__all__` are public: see docs/programmers/formats.md.
"""

from companion.game.game import Game
from companion.game.record import read_action, replay, write_record
from companion.game.refusals import Illegal, Refused, Unreadable
from companion.game.report import report

__all__ = [
    "Game",
    "Illegal",
    "Refused",
    "Unreadable",
    "read_action",
    "replay",
    "report",
    "write_record",
]
