"""The rules a second time, as plainly as can be, sharing no code with the game.

It follows docs/players/rules.md, takes an action as a list of words, and keeps the public state.
"""

QUOTA = [None, 20, 12, 7, 6, 5, 4, 3, 3]


class No(Exception):
    pass


def need(condition):
    if not condition:
        raise No


class Reference:
    def __init__(
        self, players, rules, first, slots, tokens, per_round, lifetime, gear, carry, goal=None
    ):
        self.rules, self.slots, self.per_round, self.lifetime = rules, slots, per_round, lifetime
        self.copies, self.carry, self.goal = gear, carry, goal
        self.seats = range(1, players + 1)
        self.up, self.turns, self.due, self.bag, self.end = first, 0, 8, tokens, None
        self.board = {}  # each event as the public state has it
        self.drawn = {}  # each event's difficulty, colour, needs, and who has rolled on it
        self.cards = {seat: [] for seat in self.seats}
        self.gear = {seat: set() for seat in self.seats}
        self.pawns = {}

    def play(self, verb, *args):
        need(not self.end)
        need(verb in ("empty", "time") or (verb == "draw") == (self.due > 0))
        getattr(self, verb)(*args)
        if not self.end:
            self.look_at_the_bag()

    def draw(self, event, difficulty, colour, field, needs):
        need(event not in self.drawn)
        need(difficulty or 3 not in self.rules)
        need(colour or 13 not in self.rules)
        if field:
            need(6 <= field <= 36 if 2 in self.rules else field not in self.pawns.values())
        needs = set(needs) if 14 in self.rules else set()
        need(needs <= self.copies.keys() and len(needs) <= self.carry)
        used = [other["slot"] for other in self.board.values()]
        self.drawn[event] = {"difficulty": difficulty, "colour": colour, "needs": needs, "by": []}
        self.board[event] = {
            "event": event,
            "slot": min(set(range(1, 17)) - set(used)) if 4 in self.rules else None,
            "field": field,
            "left": difficulty if 3 in self.rules else None,
            "age": 0,
            "dead": False,
            "working": [],
        }
        self.due -= 1
        if self.bag:
            self.bag -= 1

    def take(self, event):
        need(3 not in self.rules)
        self.arrive(event)
        self.end_turn(event, self.up)

    def roll(self, event, pips):
        need(3 in self.rules)
        self.arrive(event)
        card, helpers = self.board[event], self.drawn[event]["by"]
        card["working"] = sorted([*card["working"], self.up])
        card["left"] -= pips
        if self.up not in helpers:
            helpers.append(self.up)
        if card["left"] > 0:
            self.end_turn()
        elif 6 in self.rules:
            self.end_turn(event, helpers[0])
        elif 9 in self.rules:
            fewest = min(len(self.cards[seat]) for seat in helpers)
            self.end_turn(event, next(s for s in helpers if len(self.cards[s]) == fewest))
        else:
            self.end_turn(event, self.up)

    def wait(self):
        self.walk_to(None)
        self.end_turn()

    def equip(self, item):
        need(14 in self.rules and item not in self.gear[self.up])
        need(sum(item in held for held in self.gear.values()) < self.copies.get(item, 0))
        need(len(self.gear[self.up]) < self.carry)
        self.gear[self.up].add(item)

    def unequip(self, item):
        need(item in self.gear[self.up])
        self.gear[self.up].remove(item)

    def empty(self):
        need(self.bag != 0)
        self.bag = 0

    def time(self):
        self.finish("time")

    def arrive(self, event):
        need(event in self.board and not self.board[event]["dead"])
        team = {self.up, *self.board[event]["working"]}
        need(len(team) == 1 or 5 in self.rules)
        need(all(any(i in self.gear[seat] for seat in team) for i in self.drawn[event]["needs"]))
        self.walk_to(self.board[event]["field"])

    def walk_to(self, field):
        self.pawns[self.up] = field
        for card in self.board.values():
            if self.up in card["working"]:
                card["working"].remove(self.up)

    def end_turn(self, solved=None, winner=None):
        self.turns += 1
        self.up = self.up % len(self.seats) + 1
        if solved:
            del self.board[solved]
            self.cards[winner].append(solved)
            held = [len(cards) for cards in self.cards.values()]
            enough = sum(held) >= self.goal if self.goal else min(held) >= QUOTA[len(self.seats)]
            if 16 in self.rules and enough:
                self.finish("quota")
                return
        if 10 not in self.rules:
            self.due = 1 if solved else 0
        elif self.turns % 8 == 0:
            self.due = self.per_round
            if 12 in self.rules:
                self.age()

    def age(self):
        for event, card in list(self.board.items()):
            card["age"] += not card["dead"]
            if card["age"] < self.lifetime:
                continue
            card.update(dead=True, field=None, working=[])
            if 13 in self.rules and self.drawn[event]["colour"] == "yellow":
                del self.board[event]

    def look_at_the_bag(self):
        if self.bag == 0:
            self.due = 0
            if 17 in self.rules:
                self.finish("supply")
            elif all(card["dead"] for card in self.board.values()):
                self.finish("no-events")
        elif self.due and 4 in self.rules and len(self.board) == self.slots:
            self.due = 0
            if 11 in self.rules:
                self.finish("board-full")

    def score(self, seat):
        worth = (self.drawn[e]["difficulty"] if 7 in self.rules else 1 for e in self.cards[seat])
        return sum(worth)

    def finish(self, reason):
        winners = []
        if 8 not in self.rules:
            outcome, best = "ranked", max(map(self.score, self.seats))
            winners = [seat for seat in self.seats if self.score(seat) == best]
        elif reason in ("board-full", "supply"):
            outcome = "lost"
        else:
            outcome = "undecided" if 16 in self.rules and reason != "quota" else "won"
        self.end = {"reason": reason, "outcome": outcome, "winners": winners}

    def state(self):
        return {
            "phase": "over" if self.end else "draw" if self.due else "turn",
            "turns": self.turns,
            "round": self.turns // 8 + 1,
            "player": None if self.end else self.up,
            "draws_due": 0 if self.end else self.due,
            "bag": self.bag,
            "events": [self.board[event] for event in sorted(self.board)],
            "players": [
                {"seat": s, "cards": cards, "score": self.score(s), "gear": sorted(self.gear[s])}
                for s, cards in self.cards.items()
            ],
            "end": self.end,
        }
