"""An event and an order, in a row or two."""

from companion.console.layout import fits
from companion.console.naming import Names, age_mark, colour_mark, pawn
from companion.console.screens.items import needs_row
from companion.console.view import Line, Style
from companion.game.state import Event, Order, State


def event_rows(names: Names, state: State, event: Event, more: Line | None = None) -> list[Line]:
    """Two rows. The second goes to its needs or to `more`, and the facts then shrink to marks."""
    t, colour = names.t, colour_mark(state, event)
    age = ("⚠" if state.in_last_round(event) else "") + age_mark(state, event)
    name = names.event(event.number)
    if second := needs_row(names, state, event) if event.needs else more:
        marks = " ".join(filter(None, (colour + str(event.left or ""), age if event.age else "")))
        return [Line(name, marks, Style.BOLD, loose=True), second]
    facts = [
        t.count("{n} left", "{n} left", event.left) if event.left else "",
        f"{colour} {t(event.colour.value)}" if colour and event.colour else "",
    ]
    others = "".join(pawn(seat) for seat in event.working if seat != state.player)
    field = t("field {field}", field=event.field) if event.field else ""
    text = "  ".join(filter(None, facts))
    places = (f"{others} {field}".strip(), field, f"→{event.field or ''}", "")
    place = next(each for each in places if fits(text, each) or not each)
    return [Line(name, age, Style.BOLD, loose=True), Line(text, place)]


def order_text(names: Names, order: Order) -> str:
    route = "-".join(map(str, order.route))
    parts = (
        str(order.target or ""),
        names.t("via {route}", route=route) if route else "",
        f"⚒ {names.items(order.gear)}" if order.gear else "",
    )
    if order.target and not (route or order.gear):
        return "⚑ " + names.event(order.target)
    return "⚑ " + " ".join(filter(None, parts))
