"""Every reason for which the rules refuse an action, and the line that it is given."""

import pytest

from companion.game import Game, Illegal, Unreadable, replay
from companion.game import actions as act
from companion.game.refusals import Why
from companion.game.setup import Setup
from companion.game.state import Order
from tests.support.records import AGING, record, refusal, rounds

OLD = {"slots": 16, "lifetime": 3}
GEAR = {"gear": "saw=1 map=2 rope=2"}
MAP = {"map": "1-2-3-4-5 1-11-6 7-8", "start": 1}
COUNTED = {"draws": "counted", "drawn": 0}

CASES = [
    (0, "time; pass", {}, "The game is over."),
    (0, "time; time", {}, "The game is over."),
    (0, "time; empty", {}, "The game is over."),
    (0, "take 1; pass", {}, "A token must be drawn first."),
    (14, "take 1; equip saw", GEAR, "A token must be drawn first."),
    (0, "draw 9", {}, "No token is due to be drawn now."),
    (0, "place 9", COUNTED, "Only 8 can be drawn now."),
    (0, "take 1; place", {}, "This game needs each token's number."),
    (0, "empty; empty", {}, "The bag is already known to be empty."),
    (0, "take 1; draw 2", {}, "Event 2 is already on the map."),
    (0, "take 9", {}, "Event 9 is not on the map."),
    (0, "take 1; draw 1", {}, "Event 1 is solved: player 1 has its card."),
    (0, "place 8; take 1; place; take 1", COUNTED, "Event 1 is solved: player 1 has its card."),
    (AGING, rounds(3) + "roll 1 1", OLD, "Event 1 has flipped and cannot be solved."),
    (f"{AGING} 13", rounds(3) + "roll 2 1", OLD, "Event 2 was yellow and has left the game."),
    (3, "roll 1 5; draw 9", {}, "Event 9 needs its difficulty (rule 3)."),
    ("3 4 5 7", "give 9 1", {}, "Event 9 needs its difficulty (rule 3)."),
    (f"{AGING} 13", "add 9 V", {}, "Event 9 needs its colour, red or yellow (rule 13)."),
    (2, "take 1; draw 9 at 5", {}, "Six dice give a field from 6 to 36, not 5."),
    (2, "take 1; draw 9 at 37", {}, "Six dice give a field from 6 to 36, not 37."),
    (0, "take 1; draw 9 at 11", {}, "The pawn of player 1 is on field 11."),
    (3, "take 1", {}, "With rule 3 an event is rolled on, not taken."),
    (0, "roll 1 1", {}, "That needs rule 3, which is not in play."),
    (0, "equip saw", GEAR, "That needs rule 14, which is not in play."),
    (8, "order 1 target 1", {}, "That needs rule 15, which is not in play."),
    (3, "set age 1 1", {}, "That needs rule 12, which is not in play."),
    (0, "move 2 green 1", MAP, "That needs rule 1, which is not in play."),
    ("3 4", "roll 1 1; roll 1 1", {}, "Player 1 is already working on event 1."),
    (14, "add 9 needs saw map; equip map; take 9", GEAR, "Event 9 needs: saw."),
    ("3 14", "add 9 V needs saw; equip saw; pass; roll 9 1", GEAR, "Event 9 needs: saw."),
    (14, "equip axe", GEAR, "This game has no axe."),
    (14, "take 1; draw 9 needs axe", GEAR, "This game has no axe."),
    (14, "add 9 needs saw map rope", GEAR, "Event 9 needs more items than a player can carry (2)."),
    (14, "equip map; equip map", GEAR, "Player 1 already has: map."),
    (14, "unequip map", GEAR, "Player 1 does not have: map."),
    (14, "equip map; equip saw; equip rope", GEAR, "Player 1 cannot carry more than 2."),
    (14, "equip saw; pass; equip saw", GEAR, "No copy left of: saw."),
    (0, "move 2", {}, "This game does not follow the pawns."),
    (0, "move 9", MAP, "Field 9 is not on the map."),
    (0, "move 5", MAP, "Field 5 is out of reach (3 at most)."),
    (1, "move 3 green 1", MAP, "Field 3 is out of reach (1 at most)."),
    (0, "set field 2 5; take 2", MAP, "Field 5 is out of reach (3 at most)."),
    (0, "move 6", MAP, "A token ends the move before field 6."),
    (0, "move 7", MAP, "No path leads to field 7."),
    (0, "move 11; move 6", MAP, "Player 1 has already moved, to field 11."),
    (0, "give 1 3", {}, "There is no player 3."),
    (0, "leave 2; set player 2", {}, "Player 2 has left the table."),
    (0, "return 2", {}, "Player 2 is at the table."),
    (0, "leave 1; leave 2", {}, "The last player cannot leave."),
    ("3 4", "add 9 V", {"slots": 8}, "The board has no free slot."),
    (3, "set points 1 6", {}, "Points left: it must be from 1 to 5."),
]


@pytest.mark.parametrize(("rules", "actions", "headers", "message"), CASES, ids=range(len(CASES)))
def test_a_refusal_gives_its_line_and_its_reason(rules, actions, headers, message):
    assert str(refusal(rules, actions, **headers)) == message


def test_every_reason_has_a_case():
    assert {refusal(*case[:2], **case[2]).why for case in CASES} == set(Why) - {Why.NOT_IN_BOX}


@pytest.mark.parametrize(
    "action",
    [
        act.Roll(1, 0),
        act.Roll(1, 7),
        act.Add(act.Token(0, 5)),
        act.Add(act.Token(1000, 5)),
        act.Add(act.Token(9, 31)),
        act.Add(act.Token(9, 5, field=100)),
        act.Move(0, anyway=True),
        act.Move(2, green=10),
        act.Renumber(1, 0),
        act.Give(1000, 1),
        act.Give(1, 1, 31),
        act.SetPawn(1, 0),
        act.SetFact(act.Fact.FIELD, 1, 100),
        act.Direct(1, Order(route=(1, 100))),
    ],
    ids=repr,
)
def test_a_number_that_no_record_could_hold_is_refused_however_it_comes(action):
    with pytest.raises(Illegal, match="must be from"):
        replay(record("1 3 8 15", **MAP)).play(action)


def test_a_game_cannot_start_with_rules_that_do_not_go_together():
    with pytest.raises(Unreadable, match="rule 4 needs rule 3"):
        Game.start(Setup(2, frozenset({4})))
