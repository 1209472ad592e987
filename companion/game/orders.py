"""The head ranger's orders (rule 15). They are advice, and nothing else reads them."""

from msgspec.structs import replace

from companion.game.actions import Direct
from companion.game.checks import open_event, player_at, require_each_within, require_rule
from companion.game.gear import require_item
from companion.game.pieces import FIELDS
from companion.game.refusals import What
from companion.game.rules import Rule
from companion.game.state import Order, State


def direct(state: State, action: Direct) -> State:
    require_rule(state, Rule.HEAD_RANGER)
    player, order = player_at(state, action.seat), action.order
    if order.target is not None:
        open_event(state, order.target)
    require_each_within(FIELDS, What.FIELD, *order.route)
    for item in order.gear:
        require_item(state, item)
    return state.with_player(replace(player, order=None if order == Order() else order))


def drop_spent_orders(state: State) -> State:
    """An order lapses when its target can no longer be solved."""
    for player in state.players:
        if player.order and player.order.target is not None:
            target = state.event(player.order.target)
            if target is None or target.dead:
                state = state.with_player(replace(player, order=None))
    return state
