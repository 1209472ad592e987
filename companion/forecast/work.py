"""Long calculations that can be done a little at a time, between presses."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

# Each `next` does about a round of one game and gives the share done, from 0 to 1.
Work = Generator[float, None, T]


def result_of(work: Work[T]) -> T:
    """Do all of the work now."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """Do this work as the stretch from `start` to `end` of a larger one."""
    while True:
        try:
            share = next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        yield start + share * (end - start)
