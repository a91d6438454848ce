"""The one kind of undoable command."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QUndoCommand


class Change(QUndoCommand):
    """Redo applies the value `after`; undo applies the value `before`."""

    def __init__(self, text: str, apply: Callable[[Any], object], before: Any, after: Any) -> None:
        super().__init__(text)
        self._apply, self._before, self._after = apply, before, after

    def redo(self) -> None:
        self._apply(self._after)

    def undo(self) -> None:
        self._apply(self._before)
