"""The publisher's numbered rules, and which of them go together."""

from collections.abc import Iterable
from enum import IntEnum


class Rule(IntEnum):
    GREEN_DIE = 1
    DICE_PLACE = 2
    DIFFICULTY = 3
    BOARD = 4
    TOGETHER = 5
    FIRST_SOLVER = 6
    POINTS = 7
    COOPERATIVE = 8
    FEWEST_CARDS = 9
    ROUNDS = 10
    FULL_BOARD = 11
    AGING = 12
    OPTIONAL_EVENTS = 13
    EQUIPMENT = 14
    HEAD_RANGER = 15
    QUOTA = 16
    SUPPLY = 17


Rules = frozenset[int]

# Each entry is complete: it holds its prerequisites' prerequisites too.
NEEDS: dict[int, tuple[int, ...]] = {
    4: (3,),
    5: (3, 4),
    7: (3, 4, 5),
    9: (8,),
    11: (3, 4, 10),
    12: (3, 4, 10, 11),
    13: (3, 4, 10, 11, 12),
    15: (8,),
    16: (3, 4, 8),
    17: (3, 4, 8),
}
EXCLUDES: dict[int, int] = {6: 9, 9: 6}

OPENING_DRAWS = 8
TURNS_PER_ROUND = 8
PLAIN_REACH = 3
PLACING_DICE = 6
DICE_FIELDS = range(6, 37)
QUOTAS = {1: 20, 2: 12, 3: 7, 4: 6, 5: 5, 6: 4, 7: 3, 8: 3}


def fault_in(rules: Iterable[int]) -> str | None:
    """Why these rules cannot be played together, if they cannot."""
    chosen = set(rules)
    for rule in sorted(chosen):
        if not 1 <= rule <= len(Rule):
            return f"there is no rule {rule}: the rules are 0-{len(Rule)}"
        if missing := [need for need in NEEDS.get(rule, ()) if need not in chosen]:
            return f"rule {rule} needs " + " and ".join(f"rule {need}" for need in missing)
        if EXCLUDES.get(rule) in chosen:
            return f"rule {rule} excludes rule {EXCLUDES[rule]}"
    return None


def with_rule(rules: Rules, rule: int) -> Rules:
    """Add a rule with its prerequisites, and drop the one that it excludes."""
    return frozenset({*rules, rule, *NEEDS.get(rule, ())} - {EXCLUDES.get(rule, 0)})


def without_rule(rules: Rules, rule: int) -> Rules:
    """Drop a rule, and every rule that needs it."""
    return frozenset(kept for kept in rules if kept != rule and rule not in NEEDS.get(kept, ()))


def rule_sets() -> list[Rules]:
    """Every set of rules that can be played."""
    sets: list[Rules] = [frozenset()]
    for rule in range(1, len(Rule) + 1):  # a rule only needs earlier ones
        sets += [rules | {rule} for rules in sets if fault_in({*rules, rule}) is None]
    return sets
