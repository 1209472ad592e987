"""The last look at a new game's set-up, where anything can still be changed."""

from typing import Any

from msgspec.structs import replace

from companion.console.dialogue import ARROWS, DIGITS, Dialogue, Screen
from companion.console.layout import wrap
from companion.console.naming import pawn
from companion.console.screens.begin import begin
from companion.console.screens.menu import Entry, Menu, on_off
from companion.console.screens.question import Question
from companion.console.view import Line, View
from companion.game.rules import Rule, Rules, with_rule, without_rule
from companion.table import levels
from companion.table.lessons import LESSONS
from companion.table.plan import PAWN_COLOURS, USUAL_MINUTES, Plan


class Ready(Menu):
    def __init__(self, d: Dialogue, plan: Plan) -> None:
        self.plan = plan
        super().__init__(d.t("Ready?"), lambda: self._choices(d), name="ready")

    def tick_rules(self, d: Dialogue) -> None:
        d.open(TickRules(self))

    def _set(self, **changes: Any) -> None:
        self.plan = replace(self.plan, **changes)

    def _choices(self, d: Dialogue) -> list[Entry]:
        t, plan = d.t, self.plan
        minutes = t("{minutes} min", minutes=plan.minutes) if plan.minutes else t("off")
        about = f"♟×{plan.players} {t(levels.LEVEL_NAMES[plan.level])}"
        entries = [
            Entry(t("Start"), lambda: begin(d, plan), about=about),
            Entry(t("Time limit"), lambda: self._ask_minutes(d), minutes),
            Entry(
                t("Who starts"),
                lambda: self._set(first=plan.first % plan.players + 1),
                pawn(plan.first),
            ),
            Entry(t("Rules"), lambda: self.tick_rules(d), f"☑ {len(plan.rules)}"),
        ]
        if Rule.ROUNDS in plan.rules:
            following = {2: 3, 3: 4, 4: 2}[plan.per_round]
            label = t("Events per round")
            entries.append(
                Entry(label, lambda: self._set(per_round=following), str(plan.per_round))
            )
        if Rule.AGING in plan.rules:
            other = {3: 4, 4: 3}[plan.lifetime]
            label = t("Rounds a card lasts")
            entries.append(Entry(label, lambda: self._set(lifetime=other), str(plan.lifetime)))
        if d.table.box.map:
            entries.append(
                Entry(
                    t("Follow the pawns"),
                    lambda: self._set(follow_pawns=not plan.follow_pawns),
                    on_off(d, plan.follow_pawns),
                    t("Costs presses each turn"),
                )
            )
        explain = frozenset() if plan.explain else plan.rules | {0}
        return [
            *entries,
            Entry(t("Pawn colours"), lambda: self._ask_colours(d)),
            Entry(
                t("Explain the rules"), lambda: self._set(explain=explain), on_off(d, plan.explain)
            ),
            Entry(
                t("Take over a game"),
                lambda: begin(d, plan, taking_over=True),
                about=t("One begun on cardboard"),
            ),
        ]

    def _ask_minutes(self, d: Dialogue) -> None:
        def answered(minutes: int) -> None:
            self._set(minutes=minutes or None)
            d.close()

        about, usual = Line(d.t("How many minutes?")), self.plan.minutes or USUAL_MINUTES
        title, hint = d.t("Time limit"), d.t("0 = no limit")
        d.open(Question("minutes", title, about, range(241), answered, usual=usual, hint=hint))

    def _ask_colours(self, d: Dialogue) -> None:
        def recolour(index: int) -> None:
            """The next colour that no earlier seat has. A later seat that had it swaps."""
            colours = list(self.plan.colours)
            free = [each for each in PAWN_COLOURS if each not in colours[:index]]
            other = colours.index(free[(free.index(colours[index]) + 1) % len(free)])
            colours[index], colours[other] = colours[other], colours[index]
            self._set(colours=tuple(colours))

        def entry(index: int) -> Entry:
            colour, about = d.t(self.plan.colours[index]), d.t("OK changes the colour")
            return Entry(pawn(index + 1), lambda: recolour(index), colour, about, str(index + 1))

        d.open(Menu(d.t("Pawn colours"), lambda: [entry(i) for i in range(self.plan.players)]))


class TickRules(Screen):
    """One rule at a time, with its explanation."""

    def __init__(self, ready: Ready) -> None:
        self._ready = ready
        self._rule = 1
        self._typed = ""

    def view(self, d: Dialogue) -> View:
        lesson, ticked = LESSONS[self._rule], self._rule in self._ready.plan.rules
        title = Line(f"{'☑' if ticked else '☐'} {self._rule} {d.t(lesson.name)}")
        hint = Line("◀ ▶  " + d.t("↶ done"), d.t("OK untick") if ticked else d.t("OK tick"))
        return View("rules", title, wrap(d.t(lesson.text)), hint)

    def press(self, d: Dialogue, key: str) -> None:
        typed, self._typed = self._typed, ""
        if key == "back":
            d.close()
        elif key == "ok":
            self._toggle(d)
        elif key in DIGITS:
            number = int(typed + key)
            self._rule = (number if number <= len(Rule) else int(key)) or self._rule
            self._typed = key if number == 1 else ""  # it may be the first of two digits
        else:
            self._rule = (self._rule - 1 + ARROWS[key]) % len(Rule) + 1

    def _toggle(self, d: Dialogue) -> None:
        plan, rule = self._ready.plan, self._rule
        rules = (without_rule if rule in plan.rules else with_rule)(plan.rules, rule)
        self._ready.plan = levels.with_rules(plan, rules)
        told = []
        if added := rules - plan.rules - {rule}:
            told.append(d.t("Also ticked: {rules}", rules=_listed(added)))
        if dropped := plan.rules - rules - {rule}:
            told.append(d.t("Also unticked: {rules}", rules=_listed(dropped)))
        d.accept("\n".join(told))


def _listed(rules: Rules) -> str:
    return ", ".join(map(str, sorted(rules)))
