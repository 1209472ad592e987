"""Changes to the box and the settings."""

from collections.abc import Callable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import asdict, replace

from companion.box.model import Box, Uid, within
from companion.game.corrections import known_event
from companion.game.pieces import EVENT_NUMBERS, Colour
from companion.game.refusals import N_
from companion.locale import LANGUAGES
from companion.table.access import PIN_DIGITS, hashed_pin, secret
from companion.table.commands.base import Command, Unavailable, World
from companion.table.commands.games import BoxCounts, one_line
from companion.table.levels import KIOSK_GAMES
from companion.table.settings import BRIGHTNESS, KIOSK_MINUTES, FieldEntry
from companion.table.table import Table

EVENT_NAME_LETTERS = 60


class RangersCommand(Command, frozen=True):
    for_rangers: ClassVar[bool] = True


class ChangeSettings(RangersCommand, frozen=True):
    """What is left out stays as it is."""

    language: str | None = None
    sound: bool | None = None
    brightness: Annotated[int, within(BRIGHTNESS)] | None = None
    field_entry: FieldEntry | None = None
    quick_keys: bool | None = None
    kiosk_games: frozenset[str] | None = None
    kiosk_minutes: Annotated[int, within(KIOSK_MINUTES)] | None = None

    def apply(self, table: Table, world: World) -> Table:
        if self.language not in (None, *LANGUAGES):
            raise Unavailable(N_("The table does not speak that language."))
        if self.kiosk_games is not None and not self.kiosk_games & set(KIOSK_GAMES):
            raise Unavailable(N_("The kiosk must offer at least one game."))
        if self.language and table.match:
            table = table.with_extras(language=None)
        return table.with_settings(**{k: v for k, v in asdict(self).items() if v is not None})


class SetPin(RangersCommand, frozen=True):
    pin: Annotated[str, Meta(pattern=rf"^[0-9]{{{PIN_DIGITS}}}\Z")]

    def apply(self, table: Table, world: World) -> Table:
        return table.with_settings(pin=hashed_pin(self.pin, secret(world.random)), wrong_pins=0)


class SetKiosk(RangersCommand, frozen=True):
    """Switching it on puts the game away, to be ready for visitors."""

    on: bool

    def apply(self, table: Table, world: World) -> Table:
        if self.on and not table.settings.pin:
            raise Unavailable(N_("A kiosk needs a PIN first."))
        switched = table.with_settings(kiosk=self.on)
        return switched.archived() if self.on and not table.settings.kiosk else switched


class ForgetDevices(RangersCommand, frozen=True):
    def apply(self, table: Table, world: World) -> Table:
        return table.with_settings(devices=())


class SetBoxCounts(RangersCommand, frozen=True):
    counts: BoxCounts

    def apply(self, table: Table, world: World) -> Table:
        return table.with_edited_box(self.counts.applied(table.box))


class TeachEvent(RangersCommand, frozen=True):
    """Sets an event's facts in the box. With none given, they are forgotten."""

    event: int
    difficulty: int | None = None
    colour: Colour | None = None
    needs: tuple[str, ...] | None = None

    def apply(self, table: Table, world: World) -> Table:
        card = table.box.card(self.event)
        card = replace(card, difficulty=self.difficulty, colour=self.colour, needs=self.needs)
        return table.with_edited_box(table.box.with_card(card))


class TeachTag(RangersCommand, frozen=True):
    """Gives a tag to an event (by number) or an item (by name). With no owner, it is forgotten."""

    uid: Uid
    owner: Annotated[int, within(EVENT_NUMBERS)] | str | None = None

    def apply(self, table: Table, world: World) -> Table:
        return table.with_edited_box(self.applied(table.box))

    def applied(self, box: Box) -> Box:
        if self.owner is None:
            return box.without_tag(self.uid)
        return box.with_tag(self.uid, self.owner)


class TagInGame(Command, frozen=True):
    """As `TeachTag`, for a token met in play. What visitors teach lasts for their game only."""

    uid: str
    event: int | None = None

    def apply(self, table: Table, world: World) -> Table:
        extras = table.playing.extras
        if not extras.visitors:
            return table.learning(TeachTag(self.uid, self.event).applied)
        tags = {uid: event for uid, event in extras.tags.items() if uid != self.uid}
        return table.with_extras(tags=tags | ({self.uid: self.event} if self.event else {}))


class NameEvent(Command, frozen=True):
    """Names an event of this game. The box learns the name, unless it has one already."""

    event: int
    name: Annotated[str, Meta(max_length=EVENT_NAME_LETTERS)]

    def apply(self, table: Table, world: World) -> Table:
        match, name = table.playing, one_line(self.name)
        known_event(match.game.state, self.event)
        card = replace(table.card(self.event), name=name, tags=(), translations={})
        in_box, began = table.box.card(self.event), (table.held or table.box).card(self.event)
        # A name that this game gave it a moment ago may be put right.
        ours = not began.name and in_box.name in ("", table.card(self.event).name)
        table = replace(table, match=replace(match, cards=match.cards | {self.event: card}))
        if match.extras.visitors or match.extras.sample or not ours:
            return table
        return table.with_edited_box(table.box.with_card(replace(in_box, name=name)))

    def needs_pin(self, table: Table) -> bool:
        """A name shows on the wall, so a kiosk's visitors may not write one."""
        return True


class Edit(Command, frozen=True):
    """For the service's own changes, and those that another part has worked out."""

    change: Callable[[Table], Table]

    def apply(self, table: Table, world: World) -> Table:
        return self.change(table)
