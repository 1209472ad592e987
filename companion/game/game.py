"""A game from its first line to its last, with a cursor for undo and redo."""

import math
from collections.abc import Iterable

from msgspec import Struct

from companion.game.actions import Action
from companion.game.play import play
from companion.game.refusals import Unreadable
from companion.game.setup import Setup
from companion.game.state import State
from companion.game.steps import Step, drop_early_states, step

__all__ = ["Game", "Step", "step"]


def _effort(state: State) -> int:
    """A step's time and memory grow with what it may have to go through."""
    setup = state.setup
    cards = sum([len(player.cards) for player in state.players])
    fields = 10 * len(setup.map.fields) if setup.map else 0
    return len(state.events) + len(state.expired) + cards + len(setup.gear) + fields


class Game(Struct, frozen=True):
    """Every step knows its state, so undo and redo only move the cursor."""

    opening: State
    steps: tuple[Step, ...] = ()  # the undone ones too
    cursor: int = 0

    @classmethod
    def start(
        cls, setup: Setup, actions: Iterable[Action] = (), effort: float = math.inf
    ) -> "Game":
        if fault := setup.fault():
            raise Unreadable(fault[1])
        opening = state = State.opening(setup)
        steps: list[Step] = []
        for action in actions:
            steps.append(step(state, action))
            state = steps[-1].after
            drop_early_states(steps)
            effort -= _effort(state)
            if effort < 0:
                raise Unreadable("the record has too many lines for a game with so many events")
        return cls(opening, tuple(steps), len(steps))

    @property
    def setup(self) -> Setup:
        return self.opening.setup

    @property
    def state(self) -> State:
        return self.steps[self.cursor - 1].after if self.cursor else self.opening

    @property
    def played(self) -> tuple[Step, ...]:
        return self.steps[: self.cursor]

    @property
    def last(self) -> Step | None:
        """The step that undo would take back."""
        return self.steps[self.cursor - 1] if self.cursor else None

    @property
    def undone(self) -> Step | None:
        """The step that redo would play again."""
        return self.steps[self.cursor] if self.cursor < len(self.steps) else None

    def play(self, action: Action) -> "Game":
        latest: tuple[Step, ...] = (step(self.state, action),)
        return Game(self.opening, self.played + latest, self.cursor + 1)

    def trying(self, actions: Iterable[Action]) -> State:
        """The state that these actions would lead to."""
        state = self.state
        for action in actions:
            state = play(state, action)[0]
        return state

    def undo(self) -> "Game":
        return Game(self.opening, self.steps, max(0, self.cursor - 1))

    def redo(self) -> "Game":
        return Game(self.opening, self.steps, min(len(self.steps), self.cursor + 1))
