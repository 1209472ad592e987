"""Players, events and items, as the display calls them."""

from collections.abc import Iterable

from companion.console.layout import fit
from companion.game.pieces import Colour, roman
from companion.game.refusals import Illegal
from companion.game.rules import Rule
from companion.game.state import Event, State
from companion.locale import Words
from companion.table.table import Table

DIE_FACES = dict(enumerate("⚀⚁⚂⚃⚄⚅", 1))
_AGES = "○◔◑◕●"
_COLOUR_MARKS = {Colour.RED: "■", Colour.YELLOW: "□"}
_NAME_WIDTH = 52
_NBSP = "\N{NO-BREAK SPACE}"


def pawn(seat: int) -> str:
    return f"♟{seat}"


def numbers(events: Iterable[Event]) -> str:
    return ", ".join(str(event.number) for event in events)


def age_mark(state: State, event: Event) -> str:
    return _AGES[min(event.age, 4)] if state.plays(Rule.AGING) else ""


def colour_mark(state: State, event: Event) -> str:
    return _COLOUR_MARKS[event.colour] if event.colour and state.plays(Rule.OPTIONAL_EVENTS) else ""


def difficulty(value: int) -> str:
    return f"{roman(value)} = {value}"


def _one_line(text: str) -> str:
    return " ".join(text.split())


class Names:
    def __init__(self, table: Table, t: Words) -> None:
        self.table = table
        self.t = t

    def player(self, seat: int) -> str:
        match = self.table.playing
        name = _one_line(match.names.get(seat, "")) or self.t(match.extras.colours[seat - 1])
        return f"{pawn(seat)}{_NBSP}{fit(name, _NAME_WIDTH)}"

    def event(self, number: int) -> str:
        """For a loose line: the name may be of any length."""
        name = _one_line(self.table.card(number).story(self.t.language).name)
        return f"{number} {name}" if name else self.t("Event {event}", event=number)

    def item(self, name: str, width: int = _NAME_WIDTH) -> str:
        return fit(_one_line(self.table.item_name(name, self.t.language)), width)

    def items(self, names: Iterable[str]) -> str:
        return ", ".join(map(self.item, names))

    def facts(self, value: int | None, colour: Colour | None) -> str:
        hard = self.t("Difficulty") + f" {value}" if value else ""
        return ", ".join(filter(None, (hard, self.t(colour.value) if colour else "")))

    def refusal(self, refusal: Illegal) -> str:
        facts = dict(refusal.facts)
        if "player" in facts:
            facts["player"] = self.player(int(facts["player"]))
        if "what" in facts:
            facts["what"] = self.t(str(facts["what"]))
        if "item" in facts:
            first, *more = str(facts["item"]).split(", ")
            facts["item"] = self.items((first, *more[:2])) + (", …" if more[2:] else "")
        return self.t(refusal.why.value, **facts)
