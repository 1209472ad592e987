"""How fast this table plays, learnt from its past games."""

import math
from collections.abc import Iterator, Sequence

from msgspec import Struct

from companion.forecast.work import Work
from companion.game import actions as act
from companion.game.game import Step, step
from companion.game.record import read_action, replay
from companion.game.refusals import Refused
from companion.game.rules import TURNS_PER_ROUND, Rule, Rules

USUAL_TURN_SECONDS = 30
ENOUGH_TURNS = 16
_QUICKEST_SECONDS = 2  # a game with quicker turns was typed in or posted, not played
_BREAK_SECONDS = 300


class Pace(Struct, frozen=True):
    """None stands for what has not been learnt yet."""

    turn_seconds: float | None = None  # with the draws that follow a turn
    walking: float | None = None  # the share of turns that only walk, under rule 3
    walking_without_rolls: float | None = None  # the same where arriving takes the token

    @property
    def seconds(self) -> float:
        return self.turn_seconds or USUAL_TURN_SECONDS

    def walking_under(self, rules: Rules) -> float | None:
        return self.walking if Rule.DIFFICULTY in rules else self.walking_without_rolls

    def turns_in(self, minutes: int) -> int:
        """The turn in progress when time is up is finished."""
        return math.ceil(minutes * 60 / self.seconds)

    def minutes_for(self, turns: float) -> float:
        return turns * self.seconds / 60


class TimedRecord(Struct, frozen=True):
    header: str
    lines: tuple[tuple[str, float], ...]  # each with the seconds on the game clock


# Importing `statistics` for these two would cost the console memory and time to start.
def mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def median(values: Sequence[float]) -> float:
    """The lower of the middle two, so that it is one of the values."""
    return sorted(values)[(len(values) - 1) // 2]


def learn_pace(records: Sequence[TimedRecord]) -> Work[Pace]:
    """The figures are rounded, so that one more game like the others leaves the pace as it was."""
    seconds: list[float] = []
    walks: dict[bool, list[bool]] = {True: [], False: []}  # by whether rule 3 was played
    for done, record in enumerate(records):
        turns = []
        for turn in _turns(record):
            turns.append(turn)
            if len(turns) % TURNS_PER_ROUND == 0:
                yield done / len(records)
        took = [each for _, each in turns if 0 < each < _BREAK_SECONDS]
        # With no event open there is nowhere to walk to.
        walked = [
            not isinstance(each.action, act.Roll | act.Take)
            for each, _ in turns
            if each.before.open_events or each.before.unnamed
        ]
        if all(walked):  # nothing but passes: somebody was only trying the buttons
            continue
        walks[turns[0][0].before.plays(Rule.DIFFICULTY)] += walked
        if took and median(took) >= _QUICKEST_SECONDS:
            seconds += took
    return Pace(
        round(mean(seconds)) if len(seconds) >= ENOUGH_TURNS else None,
        _share(walks[True]),
        _share(walks[False]),
    )


def _share(walked: list[bool]) -> float | None:
    return round(20 * mean(walked)) / 20 if len(walked) >= ENOUGH_TURNS else None


def _turns(record: TimedRecord) -> Iterator[tuple[Step, float]]:
    """Each step that ended a turn, with the seconds since the turn before it."""
    try:
        state, began = replay(record.header).state, 0.0
        for line, seconds in record.lines:
            played = step(state, read_action(line))
            if played.after.turns > state.turns and not isinstance(played.action, act.Correction):
                yield played, seconds - began
                began = seconds
            state = played.after
    except Refused:
        return  # a damaged game still tells the pace up to its damage
