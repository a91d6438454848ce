"""An operation is a generator: it yields events and returns its result. Closing cancels it."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar

Event = TypeVar("Event")
Result = TypeVar("Result")
Operation = Generator[object, None, Result]


@dataclass(frozen=True)
class Progress:
    """`total` is 0 where the amount of work is unknown."""

    text: str
    done: int = 0
    total: int = 0


@dataclass(frozen=True)
class Notice:
    """Something that the examiner should know, though the work was done."""

    message: str


@dataclass(frozen=True)
class Failure:
    """One input failed. The rest of the work goes on."""

    message: str


def complete(
    operation: Operation[Result], listen: Callable[[object], object] = lambda event: None
) -> Result:
    """Run an operation to its end, and hand each event to `listen`."""
    try:
        while True:
            listen(next(operation))
    except StopIteration as end:
        return end.value
    finally:
        operation.close()


def watched(
    operation: Generator[Event, None, Result], change: Callable[[Event], object]
) -> Operation[Result]:
    """The same operation, with each event passed through `change`."""
    with closing(operation):
        while True:
            try:
                event = next(operation)
            except StopIteration as end:
                return end.value
            yield change(event)


def as_progress(text: str, fractions: Generator[float, None, Result]) -> Operation[Result]:
    return watched(fractions, lambda fraction: Progress(text, round(100 * fraction), 100))


def at_once(function: Callable[[], Result]) -> Operation[Result]:
    """A plain call as an operation."""
    yield from ()
    return function()
