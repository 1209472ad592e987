"""What is agreed before the first token is drawn: a record's header."""

from msgspec import Struct

from companion.game.map import Map
from companion.game.rules import Rule, Rules, fault_in


class Setup(Struct, frozen=True):
    players: int
    rules: Rules = frozenset()
    first: int = 1
    slots: int = 12
    tokens: int | None = None
    per_round: int = 2
    lifetime: int = 4
    gear: tuple[tuple[str, int], ...] = ()  # each item, and its copies
    carry: int = 2
    needs_enforced: bool = True
    counted: bool = False  # tokens may be placed without telling their numbers
    minutes: int | None = None
    quota: int | None = None  # stands in for rule 16's own targets
    map: Map | None = None  # given when the pawns are followed
    goal: int | None = None  # our variant of rule 16: the cards that the team needs in all

    def fault(self) -> tuple[str, str] | None:
        """The header that does not fit with the others and why, if there is one."""
        if why := fault_in(self.rules):
            return "rules", why
        if self.players == 1 and Rule.COOPERATIVE not in self.rules:
            return "players", "a game for one player needs rule 8"
        if self.first > self.players:
            return "first", f"seat {self.first} cannot start in a game of {self.players} players"
        if self.goal and Rule.QUOTA not in self.rules:
            return "goal", "a goal needs rule 16"
        if self.goal and self.quota:
            return "goal", "give a goal for the team or a quota for each player, not both"
        if self.counted and (self.rules & {Rule.DIFFICULTY, Rule.EQUIPMENT} or self.map):
            return "draws", "rule 3, rule 14 and a map need each token's number when it is drawn"
        if self.map and (lost := set(self.map.starts) - self.map.fields):
            return "start", f"field {min(lost)} is not on the map"
        return None
