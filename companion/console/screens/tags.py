"""Teaching a whole bag of tags, and looking after single ones."""

from companion.box.model import Card
from companion.console import wording
from companion.console.dialogue import ARROWS, DIGITS, Dialogue, Screen, with_digit
from companion.console.layout import WIDTH, wrap
from companion.console.screens.menu import Entry, Menu
from companion.console.screens.question import Question
from companion.console.view import Line, Style, View
from companion.game.pieces import EVENT_NUMBERS
from companion.table.commands import TeachTag


def open_tags(d: Dialogue) -> None:
    t = d.t
    entries = [
        Entry(t("Teach the bag"), lambda: d.open(TeachBag(d)), about=t("Token after token")),
        Entry(t("Look at a tag"), lambda: d.open(LookAtTag()), about=t("Show, reassign or forget")),
    ]
    d.open(Menu(t("Tags"), lambda: entries, when_scanned=lambda uid: _open_tag(d, uid)))


def _stick(d: Dialogue, uid: str, owner: int | str | None) -> None:
    d.run(TeachTag(uid, owner))
    d.accept()


class TeachBag(Screen):
    """Each scan takes the number shown, and the next number is up."""

    def __init__(self, d: Dialogue) -> None:
        tagged = {card.number for card in d.table.box.cards if card.tags}
        self._number = next((number for number in EVENT_NUMBERS if number not in tagged), 1)
        self._typed = ""
        self._last: int | None = None

    def view(self, d: Dialogue) -> View:
        done = Line("✓ " + d.names.event(self._last), loose=True) if self._last else None
        rows = (
            done or Line(d.t("Scan this token:")),
            Line(str(self._number), style=Style.BIG),
        )
        hint = Line("◀ ▶ 0-9", d.t("↶ done"))
        return View(
            "teach", Line(d.t("Teach tags")), rows, hint, typed=self._typed, names_events=True
        )

    def press(self, d: Dialogue, key: str) -> None:
        if key in DIGITS:
            self._typed = with_digit(self._typed, key)
            self._number = int(self._typed) or self._number
            return
        if key == "back":
            d.close()
        elif key != "ok":
            self._count(ARROWS[key])
        self._typed = ""

    def scan(self, d: Dialogue, uid: str) -> None:
        tagged = d.table.box.tagged(uid)
        if tagged and not (isinstance(tagged, Card) and tagged.number == self._number):
            d.refuse(d.t("This tag is already:") + "\n" + wording.about_tag(d.names, uid))
            return
        _stick(d, uid, self._number)
        self._last, self._typed = self._number, ""
        self._count(1)

    def _count(self, by: int) -> None:
        self._number = max(EVENT_NUMBERS[0], min(EVENT_NUMBERS[-1], self._number + by))


class LookAtTag(Screen):
    def view(self, d: Dialogue) -> View:
        text = wrap(d.t("Lay a tag on the reader."))
        return View("look", Line(d.t("Look at a tag")), text, Line(d.t("↶ back")))

    def press(self, d: Dialogue, key: str) -> None:
        if key in ("ok", "back"):
            d.close()

    def scan(self, d: Dialogue, uid: str) -> None:
        _open_tag(d, uid)


def _open_tag(d: Dialogue, uid: str) -> None:
    t = d.t

    def assign(owner: int | str) -> None:
        _stick(d, uid, owner)
        d.close()

    def ask_event() -> None:
        d.open(Question("tag", t("Which event?"), Line(uid), EVENT_NUMBERS, assign))

    def item(name: str) -> Entry:
        return Entry(d.names.item(name, WIDTH), lambda: assign(name), loose=True)

    def ask_item() -> None:
        items = [item(each.name) for each in d.table.box.items]
        d.open(Menu(t("Which item?"), lambda: items))

    def entries() -> list[Entry]:
        box = d.table.box
        offered = (
            (True, Entry(wording.about_tag(d.names, uid), d.close, about=uid, loose=True)),
            (True, Entry(t("Give it to an event"), ask_event)),
            (box.items, Entry(t("Give it to an item"), ask_item)),
            (box.tagged(uid), Entry(t("Forget this tag"), lambda: _stick(d, uid, None))),
        )
        return [entry for applies, entry in offered if applies]

    def another(other: str) -> None:
        d.close()
        _open_tag(d, other)

    d.accept()
    d.open(Menu(t("Tag"), entries, name="one-tag", names_events=True, when_scanned=another))
