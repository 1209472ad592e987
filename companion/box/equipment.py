"""The box's items, and what its events need of them. This model of rule 14 is our own."""

from msgspec.structs import replace

from companion.box.cells import bare_words, is_unknown
from companion.box.faults import Fault, excerpt
from companion.box.model import Box, Card, Item
from companion.game.pieces import ITEM_NAME
from companion.game.refusals import N_

MAX_ITEMS = 99
MAX_NEEDS = 10
NOTHING = "none"  # an empty cell means "not known", so "needs nothing" has a word

_NOTHING = frozenset({NOTHING, "nothing", "nic", "zadne", "zadna", "bez vybaveni", "nichts", "0"})


def item_name(text: str) -> str:
    """A record needs one word, so `Motorová pila` becomes `motorová-pila`."""
    name = "-".join(text.lower().replace("’", "'").split())
    if not ITEM_NAME.fullmatch(name) or says_nothing(name) or is_unknown(name):
        raise Fault(
            N_("“{text}” cannot be an item’s name. Use up to 40 letters, digits and hyphens."),
            text=excerpt(text),
        )
    return name


def shown_name(item: Item, language: str) -> str:
    return item.translations.get(language, item.name)


def with_items_for(box: Box, needs: tuple[str, ...]) -> Box:
    """An item that the box does not list yet is added, with one copy."""
    new = tuple(Item(name) for name in needs if not box.item(name))
    if len(box.items) + len(new) > MAX_ITEMS:
        raise Fault(N_("A box can list at most {most} items."), most=MAX_ITEMS)
    return replace(box, items=box.items + new) if new else box


def require_carriable(box: Box, card: Card) -> None:
    """Whoever starts on an event must hold all that it needs."""
    if len(card.needs or ()) > MAX_NEEDS:
        raise Fault(N_("An event can need at most {most} items."), most=MAX_NEEDS)
    if box.needs_enforced and card.needs and len(card.needs) > box.carry:
        raise Fault(
            N_(
                "Event {event} needs more items ({items}) than a player can carry ({carry}). "
                "In the box editor, let a player carry more or have needs only shown."
            ),
            event=card.number,
            items=", ".join(card.needs),
            carry=box.carry,
        )


def with_item(box: Box, name: str, item: Item | None) -> Box:
    """Change, rename or (with None) remove an item. The events that need it follow."""
    if item and item.name != name and box.item(item.name):
        raise Fault(N_("The box already has the item “{item}”."), item=item.name)

    def following(card: Card) -> Card:
        if not card.needs or name not in card.needs:
            return card
        names = (need if need != name else item and item.name for need in card.needs)
        return replace(card, needs=tuple(filter(None, names)))

    items = (item if other.name == name else other for other in box.items)
    return replace(box, items=tuple(filter(None, items)), cards=tuple(map(following, box.cards)))


def says_nothing(text: str) -> bool:
    return text in ("-", "–", "—") or " ".join(bare_words(text)) in _NOTHING
