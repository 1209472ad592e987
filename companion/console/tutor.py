"""When a rule's lesson shows: after the news, for a short while, and one to a turn."""

from companion.console.dialogue import Dialogue, Notice, Screen
from companion.console.layout import wrap
from companion.game.state import Phase
from companion.table import lessons
from companion.table.commands import Explained

# It goes by itself, since an ok pressed to be rid of it would pass the turn.
LESSON_SECONDS = 12.0


class Tutor:
    def __init__(self) -> None:
        self._last: object = None

    def offer(self, d: Dialogue, screen: Screen) -> None:
        match = d.table.match
        if not (match and match.extras.explain and screen.explains_rules):
            return
        queued = any(notice.rule is not None for notice in d.notices)
        if queued or self._moment(d) == self._last or (rule := lessons.due(match)) is None:
            return
        if d.state.phase is Phase.DRAW and match.game.last and not d.notices:
            d.notices.append(Notice(screen.view(d).body))
        d.notices.append(Notice(wrap(d.t(lessons.LESSONS[rule].text)), LESSON_SECONDS, rule))

    def read(self, d: Dialogue, notice: Notice) -> None:
        """A lesson that never came to the front stays due."""
        if notice.rule is not None and d.table.match:
            self._last = self._moment(d)
            d.run(Explained(notice.rule))

    def _moment(self, d: Dialogue) -> object:
        return d.table.playing.number, d.state.turns, d.state.phase
