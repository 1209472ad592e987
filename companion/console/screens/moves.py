"""Following the pawns: the green die, and the field reached."""

from collections.abc import Callable

from msgspec.structs import replace

from companion.console.dialogue import Dialogue
from companion.console.screens.message import unless_doubted
from companion.console.screens.question import Question
from companion.console.view import Line
from companion.game.options import walk_to, wants_green
from companion.game.pieces import FIELDS, GREEN_PIPS
from companion.game.rules import Rule
from companion.table.commands import Move, Roll, Take


def reach(d: Dialogue, work: Take | Roll) -> None:
    """A take or a roll implies the move to its event. Under rule 1 that takes the green die."""

    def walk(green: int | None = None) -> None:
        unless_doubted(d, replace(work, green=green))

    if wants_green(d.state, work.event):
        about = Line(d.t("To field {field}", field=walk_to(d.state, work.event)))
        _ask_green(d, about, walk)
    else:
        walk()


def _ask_green(d: Dialogue, about: Line, then: Callable[..., None]) -> None:
    skip = (d.t("skip"), then)
    d.open(Question("green", d.t("The green die?"), about, GREEN_PIPS, then, blank=skip))


def ask_move(d: Dialogue, field_of: Callable[[str], int | None]) -> None:
    """`field_of` tells where a scanned token lies."""
    t, pawn = d.t, d.state.up.pawn
    about = Line(t("From field {field}", field=pawn) if pawn else d.names.player(d.state.player))

    def ask_field(green: int | None = None) -> None:
        def walk(field: int) -> None:
            unless_doubted(d, Move(field, green))

        def scanned(uid: str) -> None:
            if field := field_of(uid):
                walk(field)
            else:
                d.refuse(t("The field of this token is not known. Type it."))

        d.open(Question("move", t("To which field?"), about, FIELDS, walk, when_scanned=scanned))

    if d.state.plays(Rule.GREEN_DIE):
        _ask_green(d, about, ask_field)
    else:
        ask_field()
