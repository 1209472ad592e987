"""Players, items and refusals, in the words that the pages use for them."""

from companion.game.refusals import Illegal
from companion.locale import words
from companion.table.table import Table


def player_name(table: Table | None, seat: int, language: str) -> str:
    t, match = words(language), table.match if table else None
    if match is None:
        return t("player {seat}", seat=seat)
    return match.names.get(seat) or t(match.extras.colours[seat - 1]).capitalize()


def refusal_text(refusal: Illegal, language: str, table: Table | None = None) -> str:
    """Without a table, players and items are called what a record calls them."""
    t, facts = words(language), dict(refusal.facts)
    if "player" in facts:
        facts["player"] = player_name(table, int(facts["player"]), language)
    if "what" in facts:
        facts["what"] = t(str(facts["what"]))
    if "item" in facts and table:
        items = str(facts["item"]).split(", ")
        facts["item"] = ", ".join(table.item_name(item, language) for item in items)
    message = t(refusal.why.value, **facts)
    return message[0].upper() + message[1:]
