"""A walk through what should lie where."""

from companion.console.dialogue import Dialogue
from companion.console.layout import wrap
from companion.console.naming import age_mark, numbers
from companion.console.screens.message import Slide, Slides, slides
from companion.console.screens.question import about_event
from companion.console.view import Line
from companion.game.rules import TURNS_PER_ROUND
from companion.game.state import Event, Player


def check_the_table(d: Dialogue) -> None:
    state = d.state
    events = sorted(state.events, key=lambda event: event.slot or 0)
    content = [_turn(d), *(_event(d, event) for event in events)]
    for player in state.players:
        content += _player(d, player)
    content += _rest(d)
    d.open(Slides("check", content, d.close, names_events=True))


def _turn(d: Dialogue) -> Slide:
    t, state = d.t, d.state
    return Line(t("Check the table")), (
        Line(t("Round {round}", round=state.round), f"{state.turn_of_round}/{TURNS_PER_ROUND}"),
        Line("▶ " + d.names.player(state.player)),
        Line(t("Tokens on the map"), str(len(state.open_events) + state.unnamed)),
    )


def _event(d: Dialogue, event: Event) -> Slide:
    t = d.t
    title = "▤ " + t("slot {slot}", slot=event.slot) if event.slot else t("On the map")
    if event.dead:
        rows = wrap(t("Card flipped. Its token is off the map."))
    else:
        left = t.count("{n} left", "{n} left", event.left) if event.left else ""
        aged = age_mark(d.state, event)
        where = (
            t("Token on field {field}", field=event.field) if event.field else t("Token on the map")
        )
        rows = (Line(where), Line(left, f"{aged} {event.age * 90}°" if aged else ""))
    return Line(title), (about_event(d, event.number), *rows)


def _player(d: Dialogue, player: Player) -> list[Slide]:
    t = d.t
    text = [t("Cards: {events}", events=numbers(player.cards)) if player.cards else t("No cards")]
    if player.gear:
        text.append("⚒ " + d.names.items(player.gear))
    if player.away:
        text.append(t("Away from the table"))
    elif player.pawn:
        text.append(t("Pawn on field {field}", field=player.pawn))
    return slides(d.names.player(player.seat), wrap("\n".join(text)))


def _rest(d: Dialogue) -> list[Slide]:
    t, state = d.t, d.state
    rows = [Line(t("Tokens in the bag"), "?" if state.bag is None else str(state.bag))]
    if state.expired:
        rows += wrap(t("Out of the game: {events}", events=numbers(state.expired)))
    return slides(t("The rest"), rows)
