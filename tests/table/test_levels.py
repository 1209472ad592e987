import pytest

from companion.box.model import Box
from companion.box.sample import sample_box
from companion.game import Game, replay, write_record
from companion.game.rules import fault_in, rule_sets
from companion.table.levels import (
    CLASS_MINUTES,
    CLASS_TEAMS,
    LEVELS,
    class_game,
    lesson,
    with_rules,
)
from companion.table.plan import Plan


@pytest.mark.parametrize("key", LEVELS)
def test_a_level_is_a_valid_set_that_is_known_by_its_rules(key):
    assert fault_in(LEVELS[key].rules) is None
    assert with_rules(Plan(), LEVELS[key].rules).level == key


def test_the_time_limit_is_30_minutes_and_off_with_the_quota():
    quota = with_rules(Plan(), frozenset({3, 4, 8, 16}))
    assert (Plan().minutes, quota.minutes, with_rules(quota, frozenset()).minutes) == (30, None, 30)


def test_each_lesson_adds_its_rule():
    for step in range(1, 18):
        plan = lesson(Plan(), step)
        assert fault_in(plan.rules) is None and max(plan.rules) == step and step in plan.explain


def test_a_class_game_fits_its_time():
    for minutes in CLASS_MINUTES:
        for teams in CLASS_TEAMS:
            plan = class_game(Plan(players=teams), minutes)
            assert plan.setup(Box()).fault() is None and plan.minutes < minutes and plan.fitted


@pytest.mark.parametrize("box", [Box(), sample_box()], ids=["empty", "sample"])
def test_a_plan_makes_a_header_that_reads_back(box):
    for count, rules in enumerate(rule_sets()[::17]):
        game = Game.start(Plan(3, rules=rules, first=5, follow_pawns=count % 2 == 1).setup(box))
        assert replay(write_record(game)) == game


def test_only_the_simplest_games_count_their_draws():
    counted = [key for key in LEVELS if Plan(rules=LEVELS[key].rules).setup(Box()).counted]
    assert counted == ["first"]
