"""What a simulated game is played with: the box's own pieces, and guesses for those it lacks."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import count, islice
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.box.model import Box
from companion.game.actions import Token
from companion.game.map import Map
from companion.game.pieces import EVENT_NUMBERS, Colour
from companion.game.rules import DICE_FIELDS, OPENING_DRAWS, Rule
from companion.game.setup import Setup
from companion.game.state import State

T = TypeVar("T")

# None of these is published. They are our guesses, and a forecast names those that it used.
USUAL_TOKENS = 40
USUAL_DIFFICULTIES = (2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8, 8, 9, 10, 12)
USUAL_COLOURS = (Colour.RED, Colour.YELLOW, Colour.RED, Colour.YELLOW, Colour.RED)
USUAL_MAP = Map(  # six fields by six
    tuple((field, field + 1) for field in range(1, 37) if field % 6)
    + tuple((field, field + 6) for field in range(1, 31))
)
_ENOUGH_CARDS = 8  # for the unknown cards to be taken as like the known ones


class Assumed(StrEnum):
    TOKENS = "tokens"
    SLOTS = "slots"
    DIFFICULTIES = "difficulties"
    COLOURS = "colours"
    NEEDS = "needs"
    EQUIPMENT = "equipment"
    MAP = "map"
    FIELDS = "fields"
    GREEN_DIE = "green-die"
    TURN_SECONDS = "turn-seconds"
    WALKING = "walking"


class Known(Struct, frozen=True):
    number: int
    difficulty: int | None
    colour: Colour | None
    needs: tuple[str, ...] | None


class Contents(Struct, frozen=True, cache_hash=True):
    """All of a box that bears on a forecast. A new name, tag or photo leaves it equal."""

    cards: tuple[Known, ...] = ()
    tokens: int | None = None
    slots: int | None = None
    gear: tuple[tuple[str, int], ...] = ()
    carry: int = 2
    needs_enforced: bool = True
    map: Map | None = None

    @classmethod
    def of(cls, box: Box) -> "Contents":
        cards = tuple(Known(c.number, c.difficulty, c.colour, c.needs) for c in box.cards)
        gear = tuple((item.name, item.copies) for item in box.items)
        return cls(cards, box.tokens, box.slots, gear, box.carry, box.needs_enforced, box.map)


class Board:
    """The largest part of a map that hangs together, with its distances kept as they are found."""

    def __init__(self, whole: Map) -> None:
        self.map = whole
        self._steps: dict[int, dict[int, int]] = {}
        largest: set[int] = set()
        unseen = set(whole.fields)
        while unseen:
            joined = set(self.steps_from(min(unseen)))
            largest = max(largest, joined, key=len)
            unseen -= joined
        self.fields = sorted(largest)

    def steps_from(self, field: int) -> dict[int, int]:
        if field not in self._steps:
            self._steps[field] = self.map.steps_from(field)
        return self._steps[field]


class Laid(Struct, frozen=True):
    """A game laid out for simulating, with nothing left unknown."""

    state: State
    bag: tuple[Token, ...]
    board: Board
    assumed: frozenset[Assumed]


def lay_out(state: State, contents: Contents) -> Laid:
    assumed: set[Assumed] = set()
    board = _board(state.setup, contents, assumed)
    # The simulated players keep their pawns to themselves, as most tables do.
    setup = replace(state.setup, map=None)
    if state.plays(Rule.EQUIPMENT) and not setup.gear:
        enforced = setup.needs_enforced and contents.needs_enforced
        setup = replace(setup, gear=contents.gear, carry=contents.carry, needs_enforced=enforced)
    if state.plays(Rule.BOARD) and not contents.slots and setup.slots == Setup(1).slots:
        assumed.add(Assumed.SLOTS)

    drawn = {event.number for event in (*state.events, *state.expired)}
    drawn |= {card.number for player in state.players for card in player.cards}
    left = state.bag
    if left is None:
        if contents.tokens is None:
            assumed.add(Assumed.TOKENS)
        tokens = contents.tokens or max(len(contents.cards), USUAL_TOKENS)
        # The table has not said that the bag is empty, so it is not.
        left = max(tokens - len(drawn) - state.unnamed, 1 if drawn else OPENING_DRAWS)
    cards = [card for card in contents.cards if card.number not in drawn]
    taken = drawn | {card.number for card in cards}
    spare = (number for number in count(1) if number not in taken)
    lacking = max(0, left + state.unnamed - len(cards))
    cards += [Known(n, None, None, None) for n in islice(spare, lacking) if n in EVENT_NUMBERS]
    bag = _tokens(cards, setup, contents, assumed)
    return Laid(replace(state, setup=setup, bag=left), bag, board, frozenset(assumed))


def _board(setup: Setup, contents: Contents, assumed: set[Assumed]) -> Board:
    own = next((each for each in (setup.map, contents.map) if each and each.links), None)
    board = Board(own or USUAL_MAP)
    wanted = set(DICE_FIELDS) if Rule.DICE_PLACE in setup.rules else set()
    if own is None:
        assumed.add(Assumed.MAP)
    elif not own.starts or (wanted | own.fields) - set(board.fields):
        assumed.add(Assumed.FIELDS)
    if Rule.GREEN_DIE in setup.rules:
        assumed.add(Assumed.GREEN_DIE)
    return board


def _tokens(
    cards: list[Known], setup: Setup, contents: Contents, assumed: set[Assumed]
) -> tuple[Token, ...]:
    def filled(fact: str, usual: Sequence[T], guess: Assumed, matters: bool) -> list[T]:
        values = [getattr(card, fact) for card in cards]
        if matters and None in values:
            assumed.add(guess)
        known = [value for card in contents.cards if (value := getattr(card, fact)) is not None]
        like = known if len(known) >= _ENOUGH_CARDS else usual
        guesses = iter(_spread(like, values.count(None)))
        return [next(guesses) if value is None else value for value in values]

    rules, items = setup.rules, dict(setup.gear)
    equipped = Rule.EQUIPMENT in rules and setup.needs_enforced
    nothing: list[tuple[str, ...]] = [()]
    facts = zip(
        cards,
        filled("difficulty", USUAL_DIFFICULTIES, Assumed.DIFFICULTIES, Rule.DIFFICULTY in rules),
        filled("colour", USUAL_COLOURS, Assumed.COLOURS, Rule.OPTIONAL_EVENTS in rules),
        filled("needs", nothing, Assumed.NEEDS, equipped),
        strict=True,
    )
    if equipped:
        assumed.add(Assumed.EQUIPMENT)
    return tuple(
        Token(card.number, difficulty, colour, needs=(*filter(items.get, needs),)[: setup.carry])
        for card, difficulty, colour, needs in facts
    )


def _spread(values: Sequence[T], wanted: int) -> list[T]:
    """So many values in the same proportions: all of them over and over, then an even choice."""
    whole, rest = divmod(wanted, len(values))
    return [*values] * whole + [
        values[(2 * n + 1) * len(values) // (2 * rest)] for n in range(rest)
    ]
