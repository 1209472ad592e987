"""Our own named sets of rules, from the simplest game up."""

from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from companion.game.refusals import N_
from companion.game.rules import Rule, Rules, with_rule
from companion.table.match import Match
from companion.table.plan import USUAL_MINUTES, Plan


class Level(Struct, frozen=True):
    name: str
    about: str
    rules: Rules


def _rules(*numbers: int) -> Rules:
    return frozenset(numbers)


LEVELS = {
    "first": Level(N_("First game"), N_("Walk and collect tokens"), _rules()),
    "dice": Level(N_("Dice"), N_("Roll to solve events"), _rules(1, 2, 3)),
    "points": Level(N_("Points"), N_("Hard events score more"), _rules(1, 2, 3, 4, 5, 6, 7)),
    "team": Level(N_("One team"), N_("Keep the board clear"), _rules(1, 2, 3, 4, 5, 8, 9, 10, 11)),
    "cooperative": Level(
        N_("Full cooperative"),
        N_("Aging; all win or lose"),
        _rules(1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 15, 16, 17),
    ),
    "competitive": Level(
        N_("Full competitive"),
        N_("Aging; best score wins"),
        _rules(1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13),
    ),
}
CUSTOM, LESSON, CLASS = "custom", "lesson", "class"
LEVEL_NAMES = {
    **{key: level.name for key, level in LEVELS.items()},
    CUSTOM: N_("Own rules"),
    LESSON: N_("Lesson"),
    CLASS: N_("Class game"),
}

CLASS_MINUTES = (10, 15, 20)
CLASS_TEAMS = range(2, 5)
_CLASS_RULES = _rules(3, 4, 5, 8, 9, 10, 11, 12, 13, 15, 16)
_OPENING_MINUTES = 2  # for the first eight tokens, while the game clock stands
_TURNS_A_MINUTE = 2
_TURNS_A_CARD = 4  # about two to walk there and two to roll


def level_of(rules: Rules) -> str:
    return next((key for key, level in LEVELS.items() if level.rules == rules), CUSTOM)


def with_rules(plan: Plan, rules: Rules) -> Plan:
    """Rule 16 has an end of its own, so it turns the time limit off."""
    minutes = plan.minutes
    if (Rule.QUOTA in rules) != (Rule.QUOTA in plan.rules):
        minutes = None if Rule.QUOTA in rules else USUAL_MINUTES
    explain = rules | {0} if plan.explain else plan.explain
    return replace(plan, level=level_of(rules), rules=rules, minutes=minutes, explain=explain)


def ordinary(plan: Plan) -> Plan:
    """A last game's choices, less what belonged to a lesson or a class."""
    fresh = replace(plan, level=level_of(plan.rules), quota=None, explain=frozenset())
    return replace(fresh, minutes=None) if plan.level == CLASS else fresh


def lesson_step(plan: Plan) -> int:
    return max(plan.rules, default=0)


def lesson(plan: Plan, step: int) -> Plan:
    """The published rules up to number `step`, with the newest one explained."""
    rules = reduce(with_rule, range(1, step + 1), _rules())
    return replace(with_rules(plan, rules), level=LESSON, explain=_rules(step))


def next_lesson(plan: Plan) -> Plan | None:
    """None after the last rule, or if this was no lesson."""
    step = lesson_step(plan) + 1
    return lesson(plan, step) if plan.level == LESSON and step <= len(Rule) else None


def lesson_after(match: Match | None) -> Plan | None:
    if match is None:
        return None
    setup = match.game.setup
    return next_lesson(Plan(setup.players, match.level, setup.rules, colours=match.extras.colours))


def levels_for(players: int) -> list[Level]:
    return [each for each in LEVELS.values() if players > 1 or Rule.COOPERATIVE in each.rules]


def for_visitors(players: int) -> list[Plan]:
    """The games that a kiosk offers."""
    explained = Plan(players, explain=_rules(0))
    return [with_rules(explained, level.rules) for level in levels_for(players)]


def class_game(plan: Plan, minutes: int) -> Plan:
    playing = minutes - _OPENING_MINUTES
    quota = max(1, playing * _TURNS_A_MINUTE // _TURNS_A_CARD // plan.players)
    return Plan(
        plan.players, CLASS, _CLASS_RULES, minutes=playing, quota=quota, colours=plan.colours
    )
