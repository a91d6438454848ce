"""Work done in short steps: a generator that yields the fraction done and returns its result."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[float, None, Result]


def between(start: float, stop: float, steps: Steps[Result]) -> Steps[Result]:
    """The same work, as the stretch from `start` to `stop` of a longer one."""
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            return end.value
        yield start + (stop - start) * done
