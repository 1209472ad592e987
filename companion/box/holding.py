"""The box as a running game sees it, once the owner has edited the real one."""

from msgspec.structs import replace

from companion.box.model import Box, Card, Item


def held_to(held: Box, edited: Box) -> Box:
    """All that `held` knew stays so, and `edited` fills in only what it did not know.

    Tags are the exception, since they can be taught and forgotten during a game. But one stays on
    an event or an item that has since been renumbered, renamed or removed.
    """
    cards = {card.number: card for card in edited.cards}
    items = {item.name: item for item in edited.items}
    gone: list[Card | Item] = [card for card in held.cards if card.number not in cards]
    gone += (item for item in held.items if item.name not in items)
    stuck = {uid for thing in gone for uid in thing.tags}

    def tags(thing: Card | Item) -> tuple[str, ...]:
        return tuple(uid for uid in thing.tags if uid not in stuck)

    for number, card in cards.items():
        usable = not held.items or all(map(held.item, card.needs or ()))
        cards[number] = replace(card, tags=tags(card), needs=card.needs if usable else None)
    for card in held.cards:
        cards[card.number] = _filled(card, cards.get(card.number, card))
    items = {name: replace(item, tags=tags(item)) for name, item in items.items()}
    items |= {item.name: replace(item, tags=items.get(item.name, item).tags) for item in held.items}

    same_photo = held.photo == edited.photo or not held.places
    return replace(
        held,
        cards=tuple(cards[number] for number in sorted(cards)),
        items=tuple(items.values()),
        tokens=held.tokens or edited.tokens,
        map=held.map or edited.map,
        places=edited.places | held.places if same_photo else held.places,
        photo=edited.photo if same_photo else held.photo,
    )


def _filled(held: Card, edited: Card) -> Card:
    return replace(
        held,
        name=held.name or edited.name,
        description=held.description or edited.description,
        difficulty=held.difficulty or edited.difficulty,
        colour=held.colour or edited.colour,
        needs=edited.needs if held.needs is None else held.needs,
        tags=edited.tags,
    )
