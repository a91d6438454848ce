"""The samples behind one cell of the confusion matrix."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from writerid_gui.casework.events import at_once
from writerid_gui.casework.outcome import Trial
from writerid_gui.casework.sheets import Entry
from writerid_gui.casework.writing import Reading
from writerid_gui.ui.canvas import Canvas
from writerid_gui.ui.dialogs import Dialog
from writerid_gui.ui.engine import Engine
from writerid_gui.ui.pictures import Picture, picture
from writerid_gui.ui.widgets import caption, column, combo, row


class ConfusedDialog(Dialog):
    def __init__(self, parent: QWidget, engine: Engine, trials: Sequence[Trial]) -> None:
        super().__init__(parent, "Questioned, and the first candidate’s closest sample")
        self._engine, self._trials = engine, trials
        names = (f"{each.entry.name}: the true writer ranked {each.rank}" for each in trials)
        self._which = combo(names, "The questioned writing.", self._load)
        self.canvases, self._titles = (Canvas(), Canvas()), (caption(), caption())
        sides = row(*(column(*side) for side in zip(self._titles, self.canvases, strict=True)))
        self.lay_out(self._which, sides)
        self.resize(1000, 560)
        self._load()

    def done(self, result: int) -> None:
        self._engine.cancel("confused")
        super().done(result)

    def _load(self) -> None:
        trial = self._trials[self._which.currentIndex()]
        entries = trial.entry, trial.nearest or trial.entry
        for title, side, entry in zip(self._titles, ("Questioned", "Known"), entries, strict=True):
            title.setText(f"{side}, by {entry}")
        self._engine.run("confused", at_once(lambda: list(map(_picture, entries))), self._show)

    def _show(self, pictures: list[Picture]) -> None:
        for canvas, shown in zip(self.canvases, pictures, strict=True):
            canvas.show_pictures(shown)
            canvas.set_home(shown.bounds)


def _picture(entry: Entry) -> Picture:
    return picture(Reading(entry.load(), None).page.pixels)
