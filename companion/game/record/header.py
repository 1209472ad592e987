"""A record's `key: value` lines."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from companion.game import pieces
from companion.game.map import Map
from companion.game.record.words import Words, item, number, quoted
from companion.game.refusals import Unreadable
from companion.game.rules import Rule
from companion.game.setup import Setup


def _numbers(words: Words, what: str, allowed: range) -> list[int]:
    return [number(word, what, allowed) for word in (words.word(what), *words.rest())]


def _gear(words: Words) -> tuple[tuple[str, int], ...]:
    gear: dict[str, int] = {}
    for pair in [] if words.accept("none") else words.rest():
        name, equals, copies = pair.partition("=")
        if not equals:
            raise Unreadable(f"write an item with its copies, like 'saw=1', not {quoted(pair)}")
        if name in gear:
            raise Unreadable(f"the item {quoted(name)} is listed twice")
        gear[item(name)] = number(copies, f"the copies of {name}", pieces.COPIES)
    return tuple(gear.items())


def _links(words: Words) -> tuple[tuple[int, int], ...]:
    links = set()
    for path in (words.word("a path"), *words.rest()):
        fields = [number(field, "a field", pieces.FIELDS) for field in path.split("-")]
        if len(fields) < 2 or any(one == other for one, other in pairwise(fields)):
            raise Unreadable(f"a path joins different fields, like '1-2-3', not {quoted(path)}")
        links |= {(min(pair), max(pair)) for pair in pairwise(fields)}
    return tuple(sorted(links))


# Each header: the name of its value, how it is written, and how to read it.
HEADERS: dict[str, tuple[str, str, Callable[[Words], Any]]] = {
    "players": ("players", "3", lambda w: w.number("players", pieces.SEATS)),
    "rules": (
        "rules",
        "3 4 5",
        lambda w: frozenset(_numbers(w, "a rule", range(len(Rule) + 1))) - {0},
    ),
    "first": ("first", "1", lambda w: w.number("first", pieces.SEATS)),
    "slots": ("slots", "12", lambda w: w.number("slots", pieces.SLOTS)),
    "tokens": ("tokens", "60", lambda w: w.number_or_unknown("tokens", pieces.TOKENS)),
    "per-round": ("per_round", "2", lambda w: w.number("per-round", range(2, 5))),
    "lifetime": ("lifetime", "4", lambda w: w.number("lifetime", range(3, 5))),
    "gear": ("gear", "saw=1 map=2", _gear),
    "carry": ("carry", "2", lambda w: w.number("carry", pieces.CARRY)),
    "needs": (
        "needs_enforced",
        "shown",
        lambda w: w.choice("needs", "enforced", "shown") == "enforced",
    ),
    "draws": ("counted", "counted", lambda w: w.choice("draws", "named", "counted") == "counted"),
    "minutes": ("minutes", "30", lambda w: w.number("minutes", range(1, 1000))),
    "quota": ("quota", "2", lambda w: w.number("quota", range(1, 100))),
    "goal": ("goal", "8", lambda w: w.number("goal", pieces.GOALS)),
    "map": ("links", "1-2-3 2-4", _links),
    "start": ("starts", "1", lambda w: tuple(_numbers(w, "a field", pieces.FIELDS))),
}


class Header:
    """Collects header lines into a set-up."""

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        self._lines: dict[str, int] = {}

    def read(self, text: str, line: int) -> None:
        key, _, value = text.partition(":")
        key = re.sub(r"[\s_-]+", "-", key.strip())
        if key not in HEADERS:
            raise Unreadable(f"{quoted(key)} is not a header: they are {', '.join(HEADERS)}")
        if key in self._lines:
            raise Unreadable(f"'{key}' was already given on line {self._lines[key]}")
        name, example, read = HEADERS[key]
        value = re.sub(" ?([=-]) ?", r"\1", " ".join(value.replace(",", " ").split()))
        words = Words(value.split(), f"{key}: {example}")
        self._values[name] = read(words)
        words.finish()
        self._lines[key] = line

    def setup(self) -> Setup:
        values = dict(self._values)
        if "players" not in values:
            raise Unreadable("the header must give the number of players, like 'players: 3'")
        board = Map(values.pop("links", ()), values.pop("starts", ()))
        setup = Setup(**values, map=None if board == Map() else board)
        if fault := setup.fault():
            key, why = fault
            refusal = Unreadable(why)
            refusal.line = self._lines[key]
            raise refusal
        return setup


def write_header(setup: Setup) -> str:
    """Says every value that the game's rules use, so that the record stands on its own."""
    usual, rules, board = Setup(setup.players), setup.rules, setup.map or Map()

    def used(name: str, rule: Rule) -> Any:
        value = getattr(setup, name)
        return value if rule in rules or value != getattr(usual, name) else None

    values = {
        "players": setup.players,
        "rules": " ".join(map(str, sorted(rules))) or "0",
        "first": setup.first != usual.first and setup.first,
        "slots": used("slots", Rule.BOARD),
        "tokens": setup.tokens,
        "per-round": used("per_round", Rule.ROUNDS),
        "lifetime": used("lifetime", Rule.AGING),
        "gear": " ".join(f"{name}={copies}" for name, copies in setup.gear),
        "carry": used("carry", Rule.EQUIPMENT),
        "needs": not setup.needs_enforced and "shown",
        "draws": setup.counted and "counted",
        "minutes": setup.minutes,
        "quota": setup.quota,
        "goal": setup.goal,
        "map": " ".join(f"{one}-{other}" for one, other in board.links),
        "start": " ".join(map(str, board.starts)),
    }
    return "".join(f"{key}: {value}\n" for key, value in values.items() if value)
