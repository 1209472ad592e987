"""Between games: play again, or set up another."""

from companion.console.dialogue import Dialogue, Typing
from companion.console.screens.begin import begin
from companion.console.screens.menu import Entry, Menu
from companion.console.screens.new_game import ask_players, lesson_name
from companion.console.screens.ranger import ranger_entries
from companion.console.screens.settings import choose_language
from companion.table.levels import LEVEL_NAMES, lesson_step, next_lesson


class Start(Menu):
    has_menu = False

    def __init__(self, d: Dialogue, *, after_lesson: bool = False) -> None:
        at = int(after_lesson)
        super().__init__("✿ Ranger", lambda: _entries(d), at=at, name="start", names_events=True)

    def typing(self, d: Dialogue) -> Typing:
        return Typing.NOTHING


def _entries(d: Dialogue) -> list[Entry]:
    t, last = d.t, d.table.settings.last_plan
    entries = []
    if last:
        about = f"♟×{last.players} {t(LEVEL_NAMES[last.level])}"
        entries.append(Entry(t("Play again"), lambda: begin(d, last), about=about))
    if last and (following := next_lesson(last)):
        about = lesson_name(d, lesson_step(following))
        entries.append(Entry(t("Next lesson"), lambda: begin(d, following), about=about))
    # The word stays in English too, for someone who cannot read the present language.
    language = t("Language") + ("" if d.language == "en" else " / Language")
    return [
        *entries,
        Entry(t("New game"), lambda: ask_players(d)),
        Entry(language, lambda: choose_language(d)),
        *ranger_entries(d),
    ]
