"""Sensible players. They hold the pawns and the dice, and say what a table would tell the console.

Each finishes the event begun, or else goes to the nearest one that others do not have in hand, or
else helps anyway. The benchmarks seat these same players at the console.
"""

from random import Random

from companion.forecast.contents import Board
from companion.game import actions as act
from companion.game.gear import holders, lacking
from companion.game.rules import PLAIN_REACH, Rule
from companion.game.state import Event, State

GREEN_FACES = 6  # not published, so this is our guess
_IN_HAND = 7  # the points that one player can be left to roll: two average rolls


class Players:
    """For one game. `stride` stretches or shrinks every move, to match a table's walking."""

    def __init__(
        self, state: State, board: Board, dice: Random, green: int = GREEN_FACES, stride: float = 1
    ) -> None:
        self._board, self._dice, self._green, self._stride = board, dice, green, stride
        self._rolling = state.plays(Rule.DIFFICULTY)
        self._together = state.plays(Rule.TOGETHER)
        self._equipped = state.plays(Rule.EQUIPMENT) and state.setup.needs_enforced
        self._fields = {event.number: self._on_board(event.field) for event in state.open_events}
        self._targets: dict[int, int | None] = {}
        self._pawns = {}
        for player in state.players:
            if working := state.worked_on_by(player.seat):
                field: int | None = self._fields[working.number]
            else:
                field = player.pawn or (None if state.turns else board.map.start_of(player.seat))
            self._pawns[player.seat] = self._on_board(field)

    def place(self, state: State, event: int) -> int:
        """Put a new token on the map, and return its field."""
        if state.plays(Rule.DICE_PLACE):
            field = self._on_board(sum([self._dice.randint(1, 6) for _ in range(6)]))
        else:
            used = {*self._pawns.values(), *(self._fields[e.number] for e in state.open_events)}
            fields = self._board.fields
            field = self._dice.choice([each for each in fields if each not in used] or fields)
        self._fields[event] = field
        return field

    def turn(self, state: State) -> list[act.Action]:
        """Move the pawn that is up. The last of the actions ends the turn."""
        event = self._walk(state)
        if event and not self.may_work(state, event):
            event = None
        actions = self.change_gear(state, event)
        if event is None:
            return [*actions, act.Pass()]
        if self._rolling:
            return [*actions, act.Roll(event.number, self._dice.randint(1, 6))]
        return [*actions, act.Take(event.number)]

    def _on_board(self, field: int | None) -> int:
        fields = self._board.fields
        return field if field is not None and field in fields else self._dice.choice(fields)

    def _walk(self, state: State) -> Event | None:
        """Returns the event that the pawn then stands on."""
        seat, target = state.player, self.choose(state)
        self._targets[seat] = target.number if target else None
        if target is None:
            return None
        reach = self._dice.randint(1, self._green) if state.plays(Rule.GREEN_DIE) else PLAIN_REACH
        if self._stride != 1:
            reach = int(reach * self._stride + self._dice.random())
        there = self._fields[target.number]
        if self._pawns[seat] == there:
            return target
        tokens = {self._fields[event.number]: event for event in state.open_events}
        tokens[there] = target
        within = self._board.map.steps_from(self._pawns[seat], tokens, reach)
        self._pawns[seat] = min(within, key=self._board.steps_from(there).__getitem__)
        return tokens.get(self._pawns[seat])

    def choose(self, state: State) -> Event | None:
        seat = state.player
        working = state.worked_on_by(seat)
        if working and self.may_work(state, working):
            return working
        steps = self._board.steps_from(self._pawns[seat])
        taken = [target for other, target in self._targets.items() if other != seat]

        def cost(event: Event) -> tuple[bool, int, int]:
            points = (event.left or 1) if self._together else 1
            in_hand = points <= _IN_HAND * taken.count(event.number)
            return in_hand, steps[self._fields[event.number]], -event.age

        events = [event for event in state.open_events if self.may_work(state, event)]
        return min(events, key=cost, default=None)

    def may_work(self, state: State, event: Event) -> bool:
        if not self._together and any(seat != state.player for seat in event.working):
            return False
        if not (self._equipped and event.needs):
            return True
        copies = dict(state.setup.gear)
        return all(len(holders(state, item)) < copies[item] for item in lacking(state, event))

    def change_gear(self, state: State, event: Event | None) -> list[act.Equip | act.Unequip]:
        """Items are taken on the spot, and returned as soon as they are not needed."""
        if not self._equipped:
            return []
        needs, wanted = (event.needs, lacking(state, event)) if event else ((), ())
        spare = [act.Unequip(item) for item in state.up.gear if item not in needs]
        return [*spare, *map(act.Equip, wanted)]
