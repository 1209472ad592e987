"""One line of a game as it was played, and how a very long game keeps its early ones."""

from functools import lru_cache

from msgspec import Struct

from companion.game.actions import Action
from companion.game.happenings import Happening
from companion.game.play import play
from companion.game.state import State

# A game at a table has some 100 lines, and a posted record may have 200,000. Their states would
# fill a Pi's memory, so all but the last ones are dropped, a stretch at a time.
STRETCH = 250
KEPT_WHOLE = 500


class WholeStep(Struct, frozen=True):
    action: Action
    before: State
    after: State
    happenings: tuple[Happening, ...]


def step(state: State, action: Action) -> WholeStep:
    return WholeStep(action, state, *play(state, action))


class Stretch:
    """Some early lines, and the state from which they can be played again."""

    def __init__(self, start: State, actions: tuple[Action, ...]) -> None:
        self.start = start
        self.actions = actions
        self.written = ""  # the lines as text, once a record has needed them


@lru_cache(maxsize=2)
def _played_again(stretch: Stretch) -> tuple[WholeStep, ...]:
    steps, state = [], stretch.start
    for action in stretch.actions:
        steps.append(step(state, action))
        state = steps[-1].after
    return tuple(steps)


class EarlyStep(Struct, frozen=True, eq=False, gc=False):
    """Reads as a `WholeStep`, but works its states out when it is asked."""

    stretch: Stretch
    index: int

    @property
    def action(self) -> Action:
        return self.stretch.actions[self.index]

    @property
    def before(self) -> State:
        return _played_again(self.stretch)[self.index].before

    @property
    def after(self) -> State:
        return _played_again(self.stretch)[self.index].after

    @property
    def happenings(self) -> tuple[Happening, ...]:
        return _played_again(self.stretch)[self.index].happenings

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Step):
            return NotImplemented
        return (self.action, self.before) == (other.action, other.before)


Step = WholeStep | EarlyStep


def drop_early_states(steps: list[Step]) -> None:
    """Call after each step that is added."""
    end = len(steps) - KEPT_WHOLE
    if end > 0 and end % STRETCH == 0:
        early = steps[end - STRETCH : end]
        stretch = Stretch(early[0].before, tuple(each.action for each in early))
        steps[end - STRETCH : end] = (EarlyStep(stretch, index) for index in range(STRETCH))
