"""Questions that several actions ask before they may be played."""

from companion.game.pieces import EVENT_NUMBERS
from companion.game.refusals import Illegal, What, Why
from companion.game.rules import Rule
from companion.game.state import Event, Player, State


def require_rule(state: State, rule: Rule) -> None:
    if not state.plays(rule):
        raise Illegal(Why.NEEDS_RULE, rule=int(rule))


def require_within(value: int | None, allowed: range, what: What) -> int:
    if value is None or value not in allowed:
        raise Illegal(Why.OUT_OF_RANGE, what=what.value, low=allowed[0], high=allowed[-1])
    return value


def require_each_within(allowed: range, what: What, *values: int | None) -> None:
    """A number that no record could hold must not get into a game. None is one left untold."""
    for value in values:
        if value is not None:
            require_within(value, allowed, what)


def player_at(state: State, seat: int) -> Player:
    if not 1 <= seat <= len(state.players):
        raise Illegal(Why.NO_SUCH_SEAT, seat=seat)
    return state.players[seat - 1]


def fate(state: State, number: int) -> Illegal | None:
    """What became of an event that has been drawn. None while it is in the bag."""
    if event := state.event(number):
        return Illegal(Why.FLIPPED if event.dead else Why.ALREADY_DRAWN, event=number)
    if holder := state.holder(number):
        return Illegal(Why.SOLVED, event=number, player=holder.seat)
    if any(event.number == number for event in state.expired):
        return Illegal(Why.EXPIRED, event=number)
    return None


def require_undrawn(state: State, number: int) -> None:
    if refusal := fate(state, require_within(number, EVENT_NUMBERS, What.EVENT)):
        raise refusal


def board_event(state: State, number: int) -> Event:
    """An event that is in play or flipped."""
    if event := state.event(number):
        return event
    raise fate(state, number) or Illegal(Why.NOT_IN_PLAY, event=number)


def open_event(state: State, number: int) -> Event:
    """An event that can still be solved."""
    event = board_event(state, number)
    if event.dead:
        raise Illegal(Why.FLIPPED, event=number)
    return event
