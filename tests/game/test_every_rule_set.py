"""Each of the 3,376 rule sets, played beside a second model of the rules."""

import random
from collections import Counter

import pytest

from companion.game import Game, Illegal, report
from companion.game import actions as act
from companion.game.pieces import Colour
from companion.game.play import play
from companion.game.rules import rule_sets
from companion.game.setup import Setup
from tests.support.reference import No, Reference

GEAR = {"saw": 1, "map": 3}
ACTIONS = {
    "draw": lambda *token: act.Draw(act.Token(*token)),
    "take": act.Take,
    "roll": act.Roll,
    "wait": act.Pass,
    "equip": act.Equip,
    "unequip": act.Unequip,
    "empty": act.Empty,
    "time": act.Time,
}


def a_table(dice, rules):
    return {
        "players": (players := dice.choice([1 if 8 in rules else 2, 2, 3, 4, 5, 6, 7, 8])),
        "rules": rules,
        "first": dice.randint(1, players),
        "slots": dice.choice([8, 9, 12, 16, 16]),
        "tokens": dice.choice([None, None, 10, 13, 60]),
        "per_round": dice.choice([2, 2, 3, 4]),
        "lifetime": dice.choice([3, 3, 4]),
        "carry": dice.choice([1, 2]),
    }


def a_move(dice, model, hardest):
    """Mostly what a table would do, and now and then anything at all."""
    verb = "draw" if model.due else "roll" if 3 in model.rules else "take"
    slip = dice.random() < 0.12
    if slip:
        verb = dice.choice([verb, verb, "draw", "roll", "take", "wait", "equip", "unequip"])
    elif dice.random() < 0.008:
        return (dice.choice(["empty", "empty", "time"]),)
    elif not model.due and dice.random() < 0.2:
        verb = dice.choice(["wait", "equip", "equip", "unequip"]) if 14 in model.rules else "wait"
    if verb == "wait":
        return (verb,)
    if verb in ("equip", "unequip"):
        return verb, dice.choice(["saw", "map", "map", "axe"])
    if verb == "draw":
        token = [
            len(model.drawn) + 1,
            dice.randint(1, hardest),
            dice.choice([*Colour]),
            dice.choice([None, 6, 7, 8, 36]),
            dice.choice([(), (), (), (), ("map",), ("saw", "map")]),
        ]
        if slip:
            at = dice.randrange(5)
            token[at] = [1, None, None, dice.choice([5, 37]), ("axe",)][at]
        return verb, *token
    event = dice.choice([*model.drawn, 99] if slip or not model.board else [*model.board][-4:])
    return (verb, event, dice.randint(1, 6)) if verb == "roll" else (verb, event)


def a_keen_move(dice, model, hardest):
    """Straight for the quota, which a careless table never reaches."""
    if model.due:
        return "draw", len(model.drawn) + 1, 1, Colour.RED, None, ()
    return ("roll", min(model.board), 1) if model.board else ("wait",)


def play_beside_the_model(rules, seed, moves, seen):
    dice = random.Random(f"{seed} {sorted(rules)}")
    table, hardest = a_table(dice, rules), dice.choice([1, 4, 12, 30])
    mover = a_move
    if 16 in rules and dice.random() < 0.1:
        table["tokens"], mover, moves = None, a_keen_move, 150
    elif 16 in rules and dice.random() < 0.3:
        table["goal"] = dice.randint(1, 8)
    model = Reference(**table, gear=GEAR)
    state = Game.start(Setup(**table, gear=tuple(GEAR.items()))).state
    history = []
    for left in range(moves, -1, -1):
        verb, *args = mover(dice, model, hardest) if left else ["time"]
        history.append((verb, *args))
        over, refusals = model.end, []
        try:
            model.play(verb, *args)
        except No:
            refusals.append("model")
        try:
            state, happenings = play(state, ACTIONS[verb](*args))
            seen.update(type(happening).__name__ for happening in happenings)
        except Illegal as refusal:
            refusals.append(refusal.why)
            seen[refusal.why.name] += 1
        assert len(refusals) != 1, (refusals, table, history)
        assert refusals or report(state) == model.state(), (table, history)
        if over:
            break
    seen[model.end["reason"], model.end["outcome"]] += 1


@pytest.mark.parametrize(
    ("seed", "moves"), [(0, 50), *(pytest.param(n, 250, marks=pytest.mark.soak) for n in (1, 2, 3))]
)
def test_every_rule_set_plays_as_the_model_does(seed, moves):
    seen = Counter()
    for rules in rule_sets():
        play_beside_the_model(rules, seed, moves, seen)
    assert {kind for kind in seen if isinstance(kind, tuple)} == {
        ("quota", "won"),
        ("supply", "lost"),
        *(("board-full", outcome) for outcome in ("ranked", "lost")),
        *((end, way) for end in ("no-events", "time") for way in ("ranked", "won", "undecided")),
    }
    rare = ["Flipped", "Expired", "DrawsCancelled", "TAKEN", "UNDER_PAWN", "LACKS_ITEM", "FLIPPED"]
    assert min(seen[kind] for kind in rare) > 0, seen
