"""What is pushed to the pages, each piece encoded once for all who watch."""

import base64
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from companion.web.backend import Backend, Snapshot
from companion.web.cardboard_view import cardboard
from companion.web.view import asking, view


def event(name: str, value: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(value))


class Feeds:
    """`look` reads the table, and the pieces then tell of that moment."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._made: dict[tuple[str, str], tuple[object, bytes]] = {}
        self._fresh: dict[tuple[str, str], bytes] = {}
        self.look()

    def look(self) -> None:
        self._snapshot: Snapshot = self._backend.snapshot()
        self._fresh.clear()

    def piece(self, name: str, language: str) -> bytes:
        key = (name, language if name in ("view", "cardboard") else "")
        if key not in self._fresh:
            source, make = self._recipe(name, language)
            made = self._made.get(key)
            same = made and made[0] == source
            self._fresh[key] = made[1] if made and same else event(name, make())
            # Always the newest source: values that share their parts compare at once.
            self._made[key] = source, self._fresh[key]
        return self._fresh[key]

    def beat(self) -> bytes:
        """Shows that the table is alive, and sets the pages' game clocks."""
        snapshot = self._backend.snapshot()
        match = snapshot.table.match
        return event(
            "beat", {"seconds": match.seconds if match else 0, "runs": snapshot.clock_runs}
        )

    def _recipe(self, name: str, language: str) -> tuple[object, Callable[[], object]]:
        """What a piece depends on, and how to make it."""
        backend, now = self._backend, self._snapshot
        if name in ("view", "cardboard"):
            parts = backend.health()
            more = parts, now.clock_runs, now.asking.screen == "still-playing"
            table, match = now.table, now.table.match
            kept = match and replace(match, seconds=0)  # the beats tell the time
            source = (now.version, table.box, table.settings, kept, now.language, more)
            if name == "cardboard":
                return source, lambda: cardboard(now, language)
            return source, lambda: view(now, language, parts, virtual=backend.virtual)
        if name == "asking":
            told = asking(now)
            return told, lambda: told
        if name == "oled":
            png = backend.oled_png()
            return png, lambda: "data:image/png;base64," + base64.b64encode(png).decode()
        leds = backend.leds()
        return leds, lambda: leds
