"""How many play, and at which level."""

from collections.abc import Callable

from msgspec.structs import replace

from companion.console.dialogue import Dialogue
from companion.console.screens.begin import begin
from companion.console.screens.menu import Entry, Menu
from companion.console.screens.message import say
from companion.console.screens.question import Question
from companion.console.screens.ready import Ready
from companion.console.view import Line
from companion.game.pieces import SEATS
from companion.table import levels
from companion.table.lessons import LESSONS
from companion.table.plan import Plan


def ask_players(d: Dialogue, then: Callable[[Dialogue, Plan], None] | None = None) -> None:
    last = d.table.settings.last_plan or Plan()
    plan = levels.ordinary(last)

    def answered(players: int) -> None:
        (then or _ask_level)(d, replace(plan, players=players, first=min(plan.first, players)))

    about = Line(d.t("How many are playing?"))
    d.open(Question("players", d.t("Players"), about, SEATS, answered, usual=plan.players))


def level_entries(d: Dialogue, plan: Plan, then: Callable[[Plan], None]) -> list[Entry]:
    def entry(level: levels.Level) -> Entry:
        chosen = levels.with_rules(plan, level.rules)
        return Entry(d.t(level.name), lambda: then(chosen), about=d.t(level.about))

    return [entry(each) for each in levels.levels_for(plan.players)]


def lesson_name(d: Dialogue, step: int) -> str:
    return f"{step} {d.t(LESSONS[step].name)}"


def _ask_level(d: Dialogue, plan: Plan) -> None:
    t = d.t
    entries = [
        *level_entries(d, plan, lambda chosen: d.open(Ready(d, chosen))),
        Entry(t("Own rules"), lambda: _own_rules(d, plan), about=t("Tick rules one by one")),
        Entry(t("Lessons"), lambda: _ask_lesson(d, plan), about=t("One new rule each game")),
        Entry(t("Class game"), lambda: _ask_class(d, plan), about=t("Our preset for 2-4 teams")),
    ]
    d.open(Menu(t("Which game?"), lambda: entries, name="level"))


def _own_rules(d: Dialogue, plan: Plan) -> None:
    ready = Ready(d, plan)
    d.open(ready)
    ready.tick_rules(d)


def _ask_lesson(d: Dialogue, plan: Plan) -> None:
    def entry(step: int) -> Entry:
        return Entry(lesson_name(d, step), lambda: d.open(Ready(d, levels.lesson(plan, step))))

    d.open(Menu(d.t("Which lesson?"), lambda: [entry(step) for step in range(len(LESSONS))]))


def _ask_class(d: Dialogue, plan: Plan) -> None:
    t = d.t
    if plan.players not in levels.CLASS_TEAMS:
        d.refuse(t("A class plays in 2 to 4 teams. Go back and give their number as players."))
        return

    def state_goal(chosen: Plan) -> None:
        goal = t.count(
            "Together: every team gets {n} card within {minutes} minutes.",
            "Together: every team gets {n} cards within {minutes} minutes.",
            chosen.quota or 1,
            minutes=chosen.minutes,
        )
        say(d, t("Your goal"), goal, lambda: begin(d, chosen))

    def entry(minutes: int) -> Entry:
        label = t("{minutes} min", minutes=minutes)
        return Entry(label, lambda: state_goal(levels.class_game(plan, minutes)))

    d.open(Menu(t("How long?"), lambda: [entry(each) for each in levels.CLASS_MINUTES]))
