"""The hotspot: switching it, and the code with which a phone joins it."""

from collections.abc import Callable

from companion.card.settings import FILE_NAME, HotspotState
from companion.console.dialogue import ARROWS, Dialogue, Screen
from companion.console.installed import Installed
from companion.console.layout import QR_TEXT_WIDTH, wrap
from companion.console.screens.menu import Entry, on_off
from companion.console.screens.message import Confirm, Slides, loose_slides
from companion.console.view import Line, Style, View

JOIN_SECONDS = 180.0  # then the password leaves the display


def hotspot_entry(d: Dialogue, installed: Installed, pair: Callable[[], None]) -> Entry:
    hotspot, t = installed.hotspot, d.t
    is_on = hotspot.state in (HotspotState.ON, HotspotState.STARTING)

    def switch(on: bool) -> None:
        d.close()
        if on:
            join_hotspot(d, installed, pair)
        else:
            hotspot.switch(False)
            d.accept()

    def chosen() -> None:
        if is_on:
            text = t("Phones on it will lose the table.")
            d.open(Confirm(t("Hotspot off?"), text, lambda: switch(False)))
        elif d.host.address():
            text = t("The console leaves any other Wi-Fi.")
            d.open(Confirm(t("Hotspot on?"), text, lambda: switch(True)))
        else:
            join_hotspot(d, installed, pair)

    return Entry(t("Hotspot"), chosen, on_off(d, is_on))


def join_hotspot(d: Dialogue, installed: Installed, pair: Callable[[], None]) -> None:
    """Starts it if need be. `pair` follows once the phone has joined."""
    if installed.hotspot.state is not HotspotState.ON:
        installed.hotspot.switch(True)
    d.open(Join(d, installed, pair))


class Join(Screen):
    watches_itself = True

    def __init__(self, d: Dialogue, installed: Installed, pair: Callable[[], None]) -> None:
        self._card = installed.card
        self._hotspot = installed.hotspot
        self._pair = pair
        self._until = d.now + JOIN_SECONDS
        self._in_words = False

    def view(self, d: Dialogue) -> View:
        t, card = d.t, self._card
        if self._hotspot.state is not HotspotState.ON:
            text = t("Starting. This may take half a minute.")
            return View("hotspot", Line(t("Hotspot")), wrap(text), Line(t("↶ back")))
        if self._in_words:
            name = Line(card.hotspot_name, style=Style.BOLD, loose=True)
            rows = (name, Line(t("Password:")), Line(card.hotspot_password, loose=True))
            return View("join", Line("Wi-Fi"), rows, Line("◀ QR", t("OK next")))
        rows_beside = wrap(t("Scan to join, then OK"), QR_TEXT_WIDTH)
        return View("join", Line("Wi-Fi"), rows_beside, Line(t("▶ password")), qr=card.join_code())

    def press(self, d: Dialogue, key: str) -> None:
        if key == "back":
            d.close()
        elif key in ARROWS:
            self._in_words = not self._in_words
        elif key == "ok" and self._hotspot.state is HotspotState.ON and not d.double_press:
            d.close()
            self._pair()

    def deadline(self, d: Dialogue) -> float:
        return d.now if _obstacle(d, self._hotspot.state) else self._until

    def expire(self, d: Dialogue) -> None:
        d.close()
        if told := _obstacle(d, self._hotspot.state):
            d.refuse()
            d.open(Slides("message", loose_slides("⚠ " + d.t("Hotspot"), told), d.close))


def _obstacle(d: Dialogue, state: HotspotState) -> tuple[str, ...]:
    """Why there is no hotspot, and what to do instead."""
    t = d.t
    instead = (
        t("Use a network cable, or a phone's own hotspot."),
        t("Write that as wifi_name into {file}", file=FILE_NAME),
    )
    return {
        HotspotState.CLOSED: (t("Set open_pages = yes in {file}", file=FILE_NAME),),
        HotspotState.RADIO_OFF: (t("Wi-Fi is off. Set country in {file}", file=FILE_NAME),),
        HotspotState.NO_RADIO: (t("This Pi has no Wi-Fi. Use a cable or a USB Wi-Fi adapter."),),
        HotspotState.NOT_SET_UP: (t("The system is not ready for it. Try later, or use a cable."),),
        HotspotState.UNSUPPORTED: (t("This Wi-Fi chip cannot be a hotspot."), *instead),
        HotspotState.FAILED: (t("It did not start. Some chips cannot do it."), *instead),
    }.get(state, ())
