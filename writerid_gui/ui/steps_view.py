"""Each preprocessing step of one page, with its settings and the tools that correct it."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QAction, QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QWidget

from writerid_gui.casework.boxes import SEGMENTS
from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.settings import Edits, Point
from writerid_gui.preprocess.steps import STEPS, Step
from writerid_gui.ui.box_editor import INK_TOOLS, BoxEditor
from writerid_gui.ui.canvas import BLUE, Canvas
from writerid_gui.ui.hands_panel import HandsPanel
from writerid_gui.ui.inspector import Inspector
from writerid_gui.ui.step_controls import StepControls
from writerid_gui.ui.taken_out import Legend
from writerid_gui.ui.widgets import (
    Banner,
    action,
    caption,
    column,
    combo,
    holder,
    label,
    row,
    tip,
    tool,
)

ALONE, OVER, BESIDE = MODES = "Step alone", "Over the original", "Side by side"
_BLACK = QColor("black")
_NAMES = list(STEPS)
_STEP_OF_TOOL = {"add": "boxes", "split": "boxes", "assign": "hands"}
_STEP_OF_TOOL |= dict.fromkeys(INK_TOOLS, "taken_out")
_OVERRULE = "To overrule this, see the Original and Hands steps."
_SOURCES = {
    "file": "from the file",
    "pdf": "from the PDF",
    "examiner": "set by the examiner",
    "estimated": "estimated",
}


class StepsView(QWidget):
    edited = Signal(object, str)
    wanted = Signal()  # one of its commands was given, so it should be in sight

    def __init__(self, inspector: Inspector, hint: str = "") -> None:
        super().__init__()
        self._inspector, self._hint, self._is_new = inspector, hint, True
        self.canvas, self._original = Canvas(hint), Canvas()
        self.editor, self.controls = BoxEditor(self.canvas, inspector), StepControls()
        self.list, self.alert, self.legend = _step_list(), Banner(), Legend()
        self.hands = HandsPanel(self.editor.tools["assign"])
        self.mode = combo(MODES, "How to show the step.", self._show)
        self.level = combo(SEGMENTS, "Which boxes to show and edit.")
        self.level.setCurrentText("words")
        self._note, self._resolution, self.found = label(wrap=True), label(), caption()
        self.next = action(self, "Ne&xt step", lambda: self._advance(1), "]")
        self.previous = action(self, "Pre&vious step", lambda: self._advance(-1), "[")
        self._lay_out()
        self.addActions([*self.editor.actions, self.next, self.previous])

        for one, other in ((self.canvas, self._original), (self._original, self.canvas)):
            one.moved.connect(lambda a=one, b=other: a.isVisible() and b.follow(a))
        self.list.currentRowChanged.connect(self._show)
        self.level.currentIndexChanged.connect(self._show)
        self.legend.changed.connect(self._show)
        self.controls.changed.connect(self.edited)
        self.editor.edited.connect(self._edits_changed)
        self.editor.assigned.connect(self.hands.assign)
        self.hands.edited.connect(self._edits_changed)
        self.editor.tool_chosen.connect(self._tool_chosen)
        inspector.started.connect(self._started)
        inspector.stepped.connect(self._stepped)
        inspector.finished.connect(self._finished)
        inspector.stopped.connect(self._show)
        self._started(True)

    @property
    def current(self) -> str:
        return _NAMES[self.list.currentRow()]

    @property
    def _waiting(self) -> str:
        return "The reading stopped before this step." if self._inspector.is_stopped else "Reading…"

    def show_step(self, name: str) -> None:
        self.list.setCurrentRow(_NAMES.index(name))

    def offer(self, actions: Iterable[QAction]) -> None:
        """Commands that use the selected boxes."""
        self._box_tools.addLayout(row("With the selection:", *map(tool, actions), None))

    def showEvent(self, event: QShowEvent) -> None:
        self.editor.enable()

    def hideEvent(self, event: QHideEvent) -> None:
        self.editor.enable()

    def _lay_out(self) -> None:
        editor, tools = self.editor, self.editor.tools
        always = *(tools[name] for name in ("select", "region", "masks", "outline")), editor.delete
        on_boxes = {"Add": tools["add"], "Split": tools["split"], "Merge": editor.merge}
        for text, each in on_boxes.items():
            each.setIconText(text)
        self._box_tools = column(row("Boxes of", self.level, *map(tool, on_boxes.values()), None))
        self._settings = QStackedWidget()
        ink_tools = row(*(tool(tools[name]) for name in INK_TOOLS), None)
        self._panels = {
            "": holder(column(self.controls, None)),
            "boxes": holder(self._box_tools),
            "hands": self.hands,
            "taken_out": holder(column(self.legend, ink_tools)),
        }
        for panel in self._panels.values():
            self._settings.addWidget(panel)
        self._settings.setFixedHeight(2 * self.mode.sizeHint().height() + 8)
        self._note.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        layout = column(
            row(*map(tool, always), None, self._resolution, self.mode),
            self.found,
            self.alert,
            row(self.list, self._original, self.canvas),
            self._note,
            self._settings,
            margin=4,
        )
        layout.setStretch(3, 1)
        self.setLayout(layout)

    def _advance(self, by: int) -> None:
        self.wanted.emit()
        self.list.setCurrentRow((self.list.currentRow() + by) % len(_NAMES))

    def _tool_chosen(self) -> None:
        """Show a step on which the tool can work."""
        steps = self._inspector.steps
        if self.editor.tool in _STEP_OF_TOOL:
            self.show_step(_STEP_OF_TOOL[self.editor.tool])
        elif self.editor.tool == "outline" or (
            self.current in steps and not steps[self.current].step.on_page
        ):
            self.show_step("original")
        self.wanted.emit()
        self.canvas.setFocus()

    def _edits_changed(self, edits: Edits, text: str) -> None:
        if writing := self._inspector.writing:
            self.edited.emit(replace(writing.setup, edits=edits), text)

    def _started(self, is_new: bool) -> None:
        writing = self._inspector.writing
        for each in (self._settings, self.list, self.mode):
            each.setEnabled(bool(writing))
        if writing:
            self.controls.show_setup(writing.setup)
        if is_new:
            self._is_new = True
            self.alert.say("")
        self._resolution.clear()
        self.found.clear()
        self.hands.show_reading(None)
        self._show()

    def _stepped(self, name: str) -> None:
        if name in (self.current, "original"):
            self._show()

    def _finished(self) -> None:
        if reading := self._inspector.reading:
            self._resolution.setText(
                f"{reading.ink.dpi:.0f} dpi, {_SOURCES[reading.ink.dpi_source]} "
            )
            self.alert.say(reading.ink.problem)
            self.hands.show_reading(reading)
            if not (reading.ink.problem or reading.is_cutout):
                self.found.setText(
                    f"Taken as {reading.findings.summary}. {reading.findings.left_out}"
                )
                self.found.setToolTip(tip(f"{self.found.text()}\n{_OVERRULE}"))
        if self.current not in self._inspector.steps:
            self.show_step("ink")
        self._show()

    def _show(self) -> None:
        name, is_boxes = self.current, self.current == "boxes"
        self.controls.show_step(name)
        self._settings.setCurrentWidget(self._panels.get(name, self._panels[""]))
        self._original.setVisible(self.mode.currentText() == BESIDE)
        if _STEP_OF_TOOL.get(self.editor.tool, name) != name:
            self.editor.put_down()
        self.editor.level = self.level.currentText() if is_boxes else ""
        self.editor.labels = self._hand_numbers() if name == "hands" else []
        self._show_picture() if name in self._inspector.steps else self._show_nothing()
        self.editor.refresh()

    def _hand_numbers(self) -> list[tuple[str, Point]]:
        reading = self._inspector.reading
        if not reading or reading.hands.count == 1:
            return []
        hands = enumerate(reading.hands.boxes, 1)
        return [(str(n), (box[0], (box[1] + box[3]) / 2)) for n, boxes in hands for box in boxes]

    def _show_nothing(self) -> None:
        waiting = "This step does not apply here." if self._inspector.reading else self._waiting
        self.canvas.show_pictures(hint=waiting if self._inspector.writing else self._hint)
        self._original.show_pictures()
        self.editor.is_shown = False
        self._note.clear()

    def _show_picture(self) -> None:
        name, mode, steps = self.current, self.mode.currentText(), self._inspector.steps
        (step, shown, taken_out, other_hands), original = steps[name], steps["original"].picture
        layers = self.legend.chosen(taken_out) + other_hands
        self._original.show_pictures(original)
        if mode == OVER and step.on_page and name != "original":
            self.canvas.show_pictures(original, shown.tinted(_BLACK if layers else BLUE), *layers)
        else:
            self.canvas.show_pictures(shown, *layers)
        # Up to the ink, the whole page stays in view, so that what each step takes out is seen.
        is_close = mode == ALONE and _NAMES.index(name) >= _NAMES.index("ink")
        for canvas in (self._original, self.canvas):
            canvas.set_turn(_turn(step))
            canvas.set_home((shown if is_close else original).bounds, go=self._is_new)
        self._is_new, self.editor.is_shown = False, step.on_page
        note = self._waiting if name in self._inspector.stale else step.note
        self._note.setText(f"{STEPS[name].explanation} {note}\nFeeds: {STEPS[name].feeds}.")


def _step_list() -> QListWidget:
    made = QListWidget()
    made.setAccessibleName("Step")
    for info in STEPS.values():
        item = QListWidgetItem(info.title, made)
        item.setToolTip(tip(info.explanation))
        font = made.font()
        font.setBold(info.name == "hands")
        item.setFont(font)
        item.setSizeHint(QSize(0, made.fontMetrics().height() + 6))
    widest = max(made.fontMetrics().horizontalAdvance(info.title) for info in STEPS.values())
    made.setFixedWidth(widest + 28)
    made.setCurrentRow(0)
    return made


def _turn(step: Step) -> float:
    """Each step is seen as the program sees it; boxes stay square to the screen."""
    height, width = step.image.shape[:2]
    ends = geometry.moved(np.array([[0, height / 2], [width, height / 2]]), step.to_page)
    across, down = ends[1] - ends[0]
    degrees = -math.degrees(math.atan2(down, across))
    return 90 * round(degrees / 90) if step.name == "boxes" else round(degrees, 2)
