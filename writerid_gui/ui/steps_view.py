"""Each preprocessing step of one page, with its settings and the tools that correct it."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QWidget

from writerid_gui.casework.boxes import SEGMENTS
from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.settings import Edits
from writerid_gui.preprocess.steps import INK_STEPS, LAYOUT_STEPS, STEPS, Step
from writerid_gui.ui.box_editor import BoxEditor
from writerid_gui.ui.canvas import BLUE, Canvas
from writerid_gui.ui.inspector import Inspector
from writerid_gui.ui.step_controls import StepControls
from writerid_gui.ui.widgets import action, column, combo, holder, label, row, tool

MODES = ("Step alone", "Over the original", "Side by side")
_SOURCES = {
    "file": "from the file",
    "pdf": "from the PDF",
    "examiner": "set by the examiner",
    "estimated": "estimated from the writing",
}


class StepsView(QWidget):
    edited = Signal(object, str)

    def __init__(self, inspector: Inspector, hint: str) -> None:
        super().__init__()
        self._inspector, self._hint = inspector, hint
        self.canvas, self._original = Canvas(hint), Canvas()
        self.editor, self.controls = BoxEditor(self.canvas, inspector), StepControls()
        self.mode = combo(MODES, "How to show the step.", self._show)
        self.level = combo(SEGMENTS, "Which boxes to show and edit.", self._show)
        self._note, self._resolution = label(wrap=True), label()
        group = QActionGroup(self)
        self.steps = {
            name: group.addAction(
                action(self, info.title, self._show, "", info.explanation, checkable=True)
            )
            for name, info in STEPS.items()
        }
        self.steps["original"].setChecked(True)
        self.next = action(self, "&Next step", lambda: self._advance(1), "]")
        self.previous = action(self, "&Previous step", lambda: self._advance(-1), "[")

        tools = self.editor.tools
        tools["add"].setIconText("Add")
        tools["split"].setIconText("Split")
        self.editor.merge.setIconText("Merge")
        always = (
            tools["select"],
            tools["region"],
            tools["masks"],
            tools["outline"],
            self.editor.delete,
        )
        self._box_tools = holder(
            row(self.level, *map(tool, (tools["add"], tools["split"], self.editor.merge)))
        )
        strips = [
            row(*(tool(self.steps[info.name]) for info in part), None)
            for part in (INK_STEPS, LAYOUT_STEPS)
        ]
        strips[1].addWidget(self._resolution)
        for strip in strips:
            strip.setSpacing(0)
        self._note.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.controls.setMinimumHeight(2 * self.mode.sizeHint().height() + 2)
        layout = column(
            row(*map(tool, always), self._box_tools, None, self.mode),
            row(self._original, self.canvas),
            *strips,
            self._note,
            self.controls,
            margin=4,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.addActions([*self.editor.actions, self.next, self.previous])

        for one, other in ((self.canvas, self._original), (self._original, self.canvas)):
            one.moved.connect(lambda a=one, b=other: a.isVisible() and b.follow(a))
        self.controls.changed.connect(self.edited)
        self.editor.edited.connect(self._edits_changed)
        self.editor.wants_boxes.connect(self.steps["boxes"].trigger)
        inspector.started.connect(self._started)
        inspector.stepped.connect(self._stepped)
        inspector.finished.connect(self._finished)
        self.level.setCurrentText("words")
        self._started(True)

    @property
    def current(self) -> str:
        return next(name for name, each in self.steps.items() if each.isChecked())

    def _advance(self, by: int) -> None:
        names = [name for name in STEPS if name in self._inspector.steps or name == self.current]
        self.steps[names[(names.index(self.current) + by) % len(names)]].trigger()

    def _edits_changed(self, edits: Edits, text: str) -> None:
        if writing := self._inspector.writing:
            self.edited.emit(replace(writing.setup, edits=edits), text)

    def _started(self, is_new: bool) -> None:
        writing = self._inspector.writing
        self.controls.setEnabled(bool(writing))
        for each in self.editor.actions:
            each.setEnabled(bool(writing))
        if writing:
            self.controls.show_setup(writing.setup)
        self._is_new = is_new
        self._resolution.clear()
        self._show()

    def _stepped(self, name: str) -> None:
        self.steps[name].setEnabled(True)
        if name == "original" and self._is_new:
            self._is_new = False
            self.canvas.set_turn(0)
            for canvas in (self._original, self.canvas):
                canvas.set_home(self._inspector.steps[name][1].bounds)
        if name in (self.current, "original", "ink"):
            self._show()

    def _finished(self) -> None:
        if reading := self._inspector.reading:
            self._resolution.setText(
                f"{reading.ink.dpi:.0f} dpi, {_SOURCES[reading.ink.dpi_source]}"
            )
        if self.current not in self._inspector.steps:
            self.steps["ink"].setChecked(True)
        self._show()

    def _show(self) -> None:
        steps, name, info = self._inspector.steps, self.current, STEPS[self.current]
        for each, switch in self.steps.items():
            switch.setEnabled(each in steps)
        self.controls.show_step(name)
        self._box_tools.setVisible(name == "boxes")
        self._original.setVisible(self.mode.currentText() == "Side by side")
        if name != "boxes" and self.editor.tool in ("add", "split"):
            self.editor.tools["select"].trigger()
        if name not in steps:
            hint = "" if self._inspector.writing else self._hint
            self.canvas.show_pictures(hint=hint)
            self._original.show_pictures()
            self.editor.is_shown = False
            self.editor.refresh()
            self._note.clear()
            return
        (step, shown), original = steps[name], steps["original"][1]
        self._original.show_pictures(original)
        if self.mode.currentText() == "Over the original" and step.on_page and name != "original":
            self.canvas.show_pictures(original, shown.tinted(BLUE))
        else:
            self.canvas.show_pictures(shown)
        for canvas in (self._original, self.canvas):
            canvas.set_turn(self._turn(step))
        self.editor.level = self.level.currentText() if name == "boxes" else ""
        self.editor.is_shown = step.on_page
        self.editor.refresh()
        note = "Updating…" if name in self._inspector.stale else step.note
        self._note.setText(f"{info.explanation} {note}\nFeeds: {info.feeds}.")

    def _turn(self, step: Step) -> float:
        """Each step is seen as the program sees it; boxes stay square to the screen."""
        height, width = step.image.shape[:2]
        ends = geometry.moved(np.array([[0, height / 2], [width, height / 2]]), step.to_page)
        across, down = ends[1] - ends[0]
        degrees = -math.degrees(math.atan2(down, across))
        return 90 * round(degrees / 90) if step.name == "boxes" else round(degrees, 2)
