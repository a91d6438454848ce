"""Shows an operation's events on standard error."""

import sys
from collections.abc import Callable

from tqdm import tqdm

from writerid_gui.casework.events import Failure, Notice, Operation, Progress
from writerid_gui.generators import Result, complete


class Console:
    def __init__(self) -> None:
        self.failed = False
        self._bar: tqdm | None = None

    def run(
        self, operation: Operation[Result], show: Callable[[object], str | None] = lambda _: None
    ) -> Result:
        """`show` may turn an event into text for standard output."""

        def listen(event: object) -> None:
            if isinstance(event, Progress):
                self._advance(event)
            elif isinstance(event, Notice | Failure):
                self.failed |= isinstance(event, Failure)
                self.tell(event.message)
            elif text := show(event):
                self.print(text)

        try:
            return complete(operation, listen)
        finally:
            self._close_bar()

    def print(self, text: str) -> None:
        tqdm.write(text, sys.stdout)
        sys.stdout.flush()

    def tell(self, message: str) -> None:
        tqdm.write(printable(message), sys.stderr)

    def _advance(self, progress: Progress) -> None:
        if self._bar is None or self._bar.desc != progress.text:
            self._close_bar()
            # In a log, a quick step leaves no bar and a long one a line now and then.
            pause = 0.1 if sys.stderr.isatty() else 5
            self._bar = tqdm(
                desc=progress.text,
                total=progress.total or None,
                bar_format=None if progress.total else "{desc}…",
                leave=False,
                delay=0 if sys.stderr.isatty() else 1,
                mininterval=pause,
            )
        self._bar.update(progress.done - self._bar.n)

    def _close_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def printable(text: str) -> str:
    """Users' text without the control characters that would steer a terminal."""
    return text.translate(dict.fromkeys([*range(32), *range(127, 160)], "\ufffd"))
