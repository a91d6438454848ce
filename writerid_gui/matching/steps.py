"""Work done in short steps: a generator that yields the fraction done and returns its result."""

from collections.abc import Generator

from writerid_gui.generators import Result, watched

Steps = Generator[float, None, Result]


def between(start: float, stop: float, steps: Steps[Result]) -> Steps[Result]:
    """The same work, as the stretch from `start` to `stop` of a longer one."""
    return watched(steps, lambda done: start + (stop - start) * done)
