"""The fields of the owner's map, and how far a pawn can walk on it."""

from collections.abc import Container
from functools import cached_property

from msgspec import Struct


class Map(Struct, frozen=True, dict=True):
    links: tuple[tuple[int, int], ...] = ()  # pairs of adjoining fields, the lower first
    starts: tuple[int, ...] = ()  # where pawns start: the seats take these in turn

    @cached_property
    def fields(self) -> frozenset[int]:
        return frozenset(self._neighbours)

    @cached_property
    def _neighbours(self) -> dict[int, list[int]]:
        neighbours: dict[int, set[int]] = {}
        for one, other in self.links:
            neighbours.setdefault(one, set()).add(other)
            neighbours.setdefault(other, set()).add(one)
        return {field: sorted(others) for field, others in neighbours.items()}

    def start_of(self, seat: int) -> int | None:
        return self.starts[(seat - 1) % len(self.starts)] if self.starts else None

    def steps_from(
        self, start: int, stops: Container[int | None] = (), most: int | None = None
    ) -> dict[int, int]:
        """The fewest steps to each field that can be reached. A pawn cannot walk on from a stop."""
        steps = {start: 0}
        frontier = [start]
        for field in frontier:
            if steps[field] == most:
                break
            if field == start or field not in stops:
                for neighbour in self._neighbours.get(field, ()):
                    if neighbour not in steps:
                        steps[neighbour] = steps[field] + 1
                        frontier.append(neighbour)
        return steps
