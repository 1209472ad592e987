"""Each rule and ruling of docs/players/rules.md, in its order."""

import pytest

from companion.game import Unreadable, replay, report
from companion.game.rules import NEEDS, fault_in, rule_sets, with_rule, without_rule
from tests.support.records import AGING, ROUND, after, cards, ending, record, rounds


def test_there_are_3376_rule_sets_and_ticking_a_rule_keeps_to_them():
    sets = set(rule_sets())
    assert len(sets) == 3376
    for rules in sets:
        for rule in range(1, 18):
            more, fewer = with_rule(rules, rule), without_rule(rules, rule)
            assert rule in more and rule not in fewer and {more, fewer} <= sets


def test_a_set_that_lacks_a_prerequisite_is_refused_by_naming_it():
    for rule, needs in NEEDS.items():
        for missing in needs:
            assert fault_in({rule, *needs} - {missing}).endswith(f"needs rule {missing}")
    assert fault_in({6, 8, 9}) == "rule 6 excludes rule 9"


def test_0_opens_with_eight_draws_and_goes_round_from_the_first_player():
    assert report(after(0, drawn=0))["draws_due"] == 8
    assert [after(0, "pass;" * n, players=3, first=2).player for n in range(4)] == [2, 3, 1, 2]


def test_0_a_token_taken_is_replaced_at_once():
    state = after(0, "take 3", tokens=20)
    assert (cards(state), state.phase, state.draws_due, state.bag) == ([[3], []], "draw", 1, 12)


def test_0_a_field_is_free_once_its_pawn_has_passed():
    assert after(0, "take 3; draw 9; pass; pass; take 4; draw 10 at 13").event(10).field == 13


def test_0_one_player_needs_rule_8():
    assert after(8, "pass", players=1).player == 1
    with pytest.raises(Unreadable, match="needs rule 8"):
        after(0, players=1)


def test_0_the_simplest_game_only_counts_its_draws():
    state = after(0, "place 8; take 40; place", drawn=0, draws="counted", tokens=10)
    assert (cards(state), state.bag, report(state)["unnamed"]) == ([[40], []], 1, 8)
    takes = "".join(f"take {n};" for n in range(1, 9))
    state = after(0, f"place 8; empty; {takes}", drawn=0, draws="counted")
    assert ending(state) == ("no-events", "ranked", 1, 2)


def test_1_asks_for_nothing():
    assert report(after(1, "take 1")) == report(after(0, "take 1"))


def test_2_a_field_may_hold_a_pawn_and_several_tokens():
    state = after(2, "take 3; draw 9 at 13; take 4; draw 10 at 13")
    assert state.event(9).field == state.event(10).field == 13


def test_3_spare_points_are_lost():
    state = after(3, "roll 1 4; pass; roll 1 6; draw 9 V; pass; roll 2 1")
    assert (cards(state), state.event(2).left) == ([[1], []], 4)


@pytest.mark.parametrize("leaving", ["pass", "roll 2 1"])
def test_3_points_stay_when_a_player_leaves_and_another_may_go_on(leaving):
    event = after(3, f"roll 1 2; pass; {leaving}; roll 1 1").event(1)
    assert (event.left, event.working) == (2, (2,))


def test_4_a_card_takes_the_lowest_free_slot():
    state = after("3 4", "roll 3 5; draw 9 VII")
    assert (state.event(9).slot, state.event(9).left, after(3).event(1).slot) == (3, 7, None)


def test_4_draws_without_a_slot_are_dropped_for_good():
    state = after("3 4 10", f"{ROUND} draw 9 V", slots=9, tokens=20)
    assert (state.phase, state.bag) == ("turn", 11)
    actions = f"{ROUND} roll 1 5; roll 2 5; roll 3 5;"
    assert after("3 4 10", actions, slots=8).draws_due == 0
    assert after("3 4 10", actions + "pass;" * 5, slots=8).draws_due == 2


def test_5_players_turn_one_dial_down_together():
    event = after("3 4 5", "roll 1 1; roll 1 2", first=2).event(1)
    assert (event.left, event.working) == (2, (1, 2))


@pytest.mark.parametrize(("rule", "won"), [("", [[], [1]]), ("6", [[1], []])])
def test_6_the_card_goes_to_whoever_began_or_else_finished(rule, won):
    assert cards(after(f"3 {rule}", "roll 1 1; pass; pass; roll 1 4")) == won


@pytest.mark.parametrize(("rule", "winner"), [("", 1), ("7", 2)])
def test_7_the_score_is_points_or_else_cards(rule, winner):
    actions = "roll 1 1; draw 9 VI; roll 9 6; draw 10 I; roll 10 1; time"
    assert after(f"3 4 5 {rule}", actions, difficulty=1).end.winners == (winner,)


def test_9_the_card_goes_to_the_helper_with_fewest_and_a_tie_to_the_earliest():
    rules = "3 4 5 8 9 10"
    assert cards(after(rules, "pass; roll 1 1; roll 1 4")) == [[], [1]]
    assert cards(after(rules, "pass; roll 1 1; roll 1 1; roll 1 1; roll 1 2")) == [[], [1]]
    assert cards(after(rules, "roll 2 5; pass; roll 1 1; roll 1 1; roll 1 3")) == [[2], [1]]
    assert cards(after(rules, "roll 2 5; roll 1 1; pass; pass; roll 1 4")) == [[2], [1]]


def test_9_counts_cards_not_points():
    actions = "set difficulty 1 VI; set difficulty 2 I; roll 1 6; roll 2 1; roll 3 1; roll 3 4"
    assert cards(after("3 4 5 7 8 9 10", actions)) == [[1, 3], [2]]


@pytest.mark.parametrize(("players", "draws"), [(2, 2), (3, 3), (7, 4)])
def test_10_tokens_come_every_eighth_turn_and_not_for_a_solved_event(players, draws):
    table = {"players": players, "per_round": draws}
    due = [after(10, "take 1;" + "pass;" * n, **table).draws_due for n in range(8)]
    assert due == [0] * 7 + [draws]


def test_11_the_last_free_slot_is_filled_before_the_game_ends():
    assert after("3 4 10 11", ROUND, slots=9).draws_due == 2
    assert ending(after("3 4 8 10 11", f"{ROUND} draw 9 V", slots=9)) == ("board-full", "lost")
    assert not after("3 4 10 11", rounds(1), slots=10).end


def test_11_an_empty_bag_comes_before_a_full_board():
    assert after("3 4 10 11", f"empty; {ROUND}", slots=8).phase == "turn"


@pytest.mark.parametrize("lifetime", [3, 4])
def test_12_a_card_ages_before_the_draws_and_flips_at_its_lifetime(lifetime):
    young = after(AGING, rounds(lifetime - 1), slots=16, lifetime=lifetime)
    assert (young.event(1).age, young.event(21).age) == (lifetime - 1, lifetime - 2)
    assert young.in_last_round(young.event(1)) and not young.event(1).dead
    last = rounds(lifetime - 1) + "pass;" * 7 + "roll 2 1"
    assert report(after(AGING, last, slots=16, lifetime=lifetime))["events"][1] == {
        "event": 2,
        "slot": 2,
        "field": None,
        "left": 4,
        "age": lifetime,
        "dead": True,
        "working": [],
    }


def test_12_a_flipped_card_ages_no_more_and_keeps_its_slot():
    state = after(AGING, rounds(4), slots=16, lifetime=3)
    assert (state.event(1).age, state.event(1).slot, state.board_is_full) == (3, 1, True)


def test_13_a_yellow_card_leaves_and_its_slot_is_used_at_once():
    state = after(f"{AGING} 13", rounds(3), slots=12, lifetime=3)
    assert (state.event(2), state.event(1).dead, state.event(25).slot) == (None, True, 2)


def test_14_a_helper_may_use_the_items_of_whoever_is_working():
    actions = "draw 9 V needs saw; equip saw; roll 9 1; roll 9 1"
    assert after("3 4 5 14", actions, drawn=7, gear="saw=1").event(9).working == (1, 2)


def test_14_an_item_that_is_returned_can_be_taken_by_another():
    state = after(14, "equip saw; equip map; unequip saw; pass; equip saw", gear="saw=1 map=1")
    assert [player.gear for player in state.players] == [("map",), ("saw",)]


@pytest.mark.parametrize(("rules", "needs"), [(14, "shown"), (0, "enforced")])
def test_14_needs_that_are_shown_or_out_of_play_forbid_nothing(rules, needs):
    table = {"drawn": 7, "gear": "saw=1 map=1", "carry": 1, "needs": needs}
    assert cards(after(rules, "draw 9 needs saw map; take 9", **table)) == [[9], []]


def test_15_an_order_is_advice_and_lapses_with_its_target():
    ordered = "order 1 target 2 via 4 5 with saw;"
    state = after("8 10 15", ordered + "take 1", gear="saw=1")
    assert report(state)["players"][0]["order"] == {"target": 2, "route": [4, 5], "gear": ["saw"]}
    for then in ("order 1", "pass; take 2", "remove 2"):
        assert after("8 10 15", ordered + then, gear="saw=1").players[0].order is None


@pytest.mark.parametrize(("players", "quota"), [*enumerate([20, 12, 7, 6, 5, 4, 3, 3], 1)])
def test_16_the_game_is_won_when_everyone_has_the_quota(players, quota):
    actions = ";".join(f"roll {n} 6; draw {n + 8} I" for n in range(1, players * quota))
    actions += f"; roll {players * quota} 6"
    game = replay(record("3 4 8 16", actions, players=players))
    assert ending(game.state) == ("quota", "won") and game.state.turns == players * quota


def test_a_goal_is_met_by_the_cards_of_the_whole_team_even_of_those_who_left():
    two = "roll 1 5; pass; pass; roll 2 5;"
    state = after("3 4 8 10 16", two, players=3, goal=3)
    assert (state.end, state.quota, state.cards_held, state.cards_wanted) == (None, None, 2, 3)
    won = two + "leave 1; roll 3 5"
    assert ending(after("3 4 8 10 16", won, players=3, goal=3)) == ("quota", "won")
    assert after("3 4 8 10 16", won + "; remove 3", players=3, goal=3).end is None
    assert ending(after("3 4 8 10 16", two + "time", players=3, goal=3)) == ("time", "undecided")


def test_cards_over_a_players_quota_bring_the_team_no_nearer():
    state = after("3 4 8 10 16", "roll 1 5; pass; roll 2 5", quota=1)
    assert (state.cards_held, state.cards_wanted) == (1, 2)
    assert after("3 4 8 10", "roll 1 5").cards_wanted is None


@pytest.mark.parametrize(
    ("rules", "headers", "why"),
    [
        ("3 4 8", {"goal": 5}, "needs rule 16"),
        ("3 4 8 16", {"goal": 5, "quota": 2}, "not both"),
        ("3 4 8 16", {"goal": 0}, "1-999"),
        ("3 4 8 16", {"goal": 1000}, "1-999"),
    ],
)
def test_a_goal_that_does_not_fit_is_refused_on_its_line(rules, headers, why):
    with pytest.raises(Unreadable, match=why) as caught:
        after(rules, **headers)
    assert caught.value.line == 3


def test_16_comes_before_the_rounds_aging_and_its_full_board():
    actions = "roll 1 5;" + "pass;" * 6 + "roll 2 5"
    state = after(f"{AGING} 8 16", actions, quota=1, slots=8)
    assert (ending(state), state.event(3).age) == (("quota", "won"), 0)
    assert (report(state)["player"], report(state)["draws_due"]) == (None, 0)


@pytest.mark.parametrize("actions", ["empty", "roll 1 5; draw 9 V; roll 2 5; draw 10 V"])
def test_17_the_game_is_lost_as_the_bag_is_known_to_be_empty(actions):
    assert ending(after("3 4 8 17", actions, tokens=10)) == ("supply", "lost")


def test_draws_due_are_not_cut_to_fit_the_bag_but_an_empty_bag_cancels_them():
    table = {"tokens": 10, "per_round": 4}
    assert after(10, f"{ROUND} draw 9", **table).draws_due == 3
    assert after(10, f"{ROUND} draw 9; draw 10", **table).phase == "turn"


@pytest.mark.parametrize(
    ("rules", "outcome"), [("", ("ranked", 1, 2)), ("8", ("won",)), ("8 16", ("undecided",))]
)
def test_the_endings_by_time_and_for_want_of_events(rules, outcome):
    assert ending(after(f"3 4 {rules}", "time", drawn=3)) == ("time", *outcome)
    solved = "empty;" + "".join(f"roll {n} 5;" for n in range(1, 9))
    assert ending(after(f"3 4 {rules}", solved)) == ("no-events", *outcome)


def test_flipped_cards_are_not_left_to_solve():
    state = after(AGING, f"empty; {ROUND * 3}", lifetime=3)
    assert ending(state) == ("no-events", "ranked", 1, 2)
