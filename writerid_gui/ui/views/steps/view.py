"""Each preprocessing step of one page, with its settings and the tools that correct it."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QWidget

from writerid_gui.casework.reading import boxes
from writerid_gui.evidence.document import MORE_SIGNATURES
from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.settings import Edits, Point
from writerid_gui.preprocess.steps import STEPS, Step
from writerid_gui.report.colours import QUESTIONED
from writerid_gui.ui.canvas.canvas import Canvas
from writerid_gui.ui.session.inspector import Inspector
from writerid_gui.ui.session.step_pictures import StepPictures
from writerid_gui.ui.views.steps.controls import StepControls
from writerid_gui.ui.views.steps.editor import INK_TOOLS, PAGE_TOOLS, BoxEditor
from writerid_gui.ui.views.steps.filmstrip import Filmstrip
from writerid_gui.ui.views.steps.hands import HandsPanel
from writerid_gui.ui.views.steps.legend import Legend, key_of_changes
from writerid_gui.ui.widgets.controls import combo
from writerid_gui.ui.widgets.labels import aside, caption, heading, label
from writerid_gui.ui.widgets.layouts import column, frame, holder, row, scrolled
from writerid_gui.ui.widgets.tools import action, tool, wide

CHANGES, WIPE, ALONE, OVER = MODES = (
    "What it changed",
    "Before and after",
    "The step alone",
    "Over the original",
)
_SIDE_WIDTH = 214
_NAMES = list(STEPS)
_STEP_OF_TOOL = {"add": "boxes", "split": "boxes", "assign": "hands"}
_STEP_OF_TOOL |= dict.fromkeys(INK_TOOLS, "taken_out")
_SOURCES = {
    "file": "from the file",
    "pdf": "from the PDF",
    "examiner": "set by you",
    "estimated": "estimated",
}


class StepsView(QWidget):
    """It serves items, known samples and the enroll dialog alike."""

    edited = Signal(object, str)
    signatures_wanted = Signal(object)  # of this reading

    def __init__(self, inspector: Inspector, hint: str) -> None:
        super().__init__()
        self._inspector, self._hint, self._is_new = inspector, hint, True
        self.canvas, self.strip = Canvas(hint), Filmstrip(inspector)
        self.editor, self.controls = BoxEditor(self.canvas, inspector), StepControls()
        self.legend, self.hands = Legend(), HandsPanel(self.editor.tools["assign"])
        self.mode = combo(MODES, "How to show the step.", self._show)
        self.level = combo(boxes.SEGMENTS, "Which boxes to show and edit.")
        self.level.setCurrentText("words")
        self._title, self.note, self._about = heading(size=1.2), label(wrap=True), aside()
        self.found, self._key = label(wrap=True), key_of_changes()
        about = "Take the signatures from a letter, a form, a will or a sheet of specimens"
        self.signatures = action(
            self, "Signatures…", self._want_signatures, "", about, "signature-freehand"
        )
        self._lay_out()
        self.addActions(self.editor.actions)
        self.addAction(action(self, "Next step", partial(self.strip.advance, 1), "]"))
        self.addAction(action(self, "Previous step", partial(self.strip.advance, -1), "["))

        for signal in (self.strip.chosen, self.level.currentIndexChanged, self.legend.changed):
            signal.connect(self._show)
        self.controls.changed.connect(self.edited)
        self.editor.edited.connect(self._edits_changed)
        self.editor.assigned.connect(self.hands.assign)
        self.hands.edited.connect(self._edits_changed)
        self.editor.tool_chosen.connect(self._tool_chosen)
        inspector.started.connect(self._started)
        inspector.opened.connect(self._show_setup)
        inspector.stepped.connect(self._stepped)
        inspector.finished.connect(self._finished)
        inspector.signed.connect(self._show_signed)
        inspector.stopped.connect(self._show)
        self._started(True)

    def offer(self, step: str, *actions: QAction) -> None:
        """Further commands, beside one step."""
        for each in actions:
            self._panels[step].addWidget(wide(tool(each)))

    def _lay_out(self) -> None:
        editor, tools = self.editor, self.editor.tools
        self._to_signatures = wide(tool(self.signatures))
        on_boxes = (tools["add"], tools["split"], editor.merge)
        self._panels = {
            "original": column(self._to_signatures),
            "boxes": column(
                row("Boxes of", self.level, stretch=1), *(wide(tool(each)) for each in on_boxes)
            ),
            "hands": column(self.hands),
            "taken_out": column(self.legend, *(wide(tool(tools[name])) for name in INK_TOOLS)),
        }
        self._holders = {name: holder(panel) for name, panel in self._panels.items()}
        self._settings = holder(column(self.controls, *self._holders.values()))
        self.offered = frame(
            "veil",
            column(
                label("This page seems to be signed.", wrap=True),
                wide(tool(self.signatures)),
                margin=6,
            ),
        )
        parts = (
            self._title,
            self.note,
            self._key,
            self._settings,
            self.found,
            None,
            self.offered,
            self._about,
        )
        side = scrolled(holder(column(*parts, margin=8)))
        side.setFixedWidth(_SIDE_WIDTH)
        always = [*(tools[name] for name in PAGE_TOOLS), editor.delete, editor.reset]
        self.title = caption()
        buttons = (tool(each, with_text=False) for each in always)
        bar = row(*buttons, self.title, self.mode, margin=4, stretch=len(always))
        page = column(bar, self.canvas)
        body = row(page, side)
        layout = column(body, self.strip, stretch=0)
        page.setSpacing(0)
        body.setSpacing(0)
        self.setLayout(layout)

    def _tool_chosen(self) -> None:
        """Show a step on which the tool can work."""
        name, shown = self.editor.tools.current, self._inspector.steps.get(self.strip.current)
        if name in _STEP_OF_TOOL:
            self.strip.choose(_STEP_OF_TOOL[name])
        elif name in ("outline", "part") or (shown and not shown.step.on_page):
            self.strip.choose("original")
        self.canvas.setFocus()

    def _want_signatures(self) -> None:
        self.signatures_wanted.emit(self._inspector.reading)

    def _edits_changed(self, edits: Edits, text: str) -> None:
        if writing := self._inspector.writing:
            self.edited.emit(replace(writing.setup, edits=edits), text)

    def _started(self, is_new: bool) -> None:
        self._is_new |= is_new
        if is_new:
            self.canvas.alert = ""
            self.found.clear()
        self.hands.show_reading(None)
        self.signatures.setEnabled(False)
        self._show_setup()
        self._show_signed()
        self.strip.refresh()
        self._show()

    def _show_setup(self) -> None:
        writing = self._inspector.writing
        for each in (self._settings, self.strip, self.mode):
            each.setEnabled(bool(writing))
        if writing:
            self.controls.show_setup(writing.setup)
        self.editor.refresh()

    def _stepped(self, name: str) -> None:
        self.strip.refresh()
        if name in (self.strip.current, "original"):
            self._show()

    def _finished(self) -> None:
        reading = self._inspector.reading
        assert reading
        ink = reading.ink
        self.hands.show_reading(reading)
        is_picked = reading.setup.edits.region != reading.writing.setup.edits.region
        self.signatures.setEnabled(is_picked or not reading.writing.level.is_lone)
        found = f"{ink.dpi:.0f} dpi, {_SOURCES[ink.dpi_source]}."
        left_out = ""
        if not (ink.problem or reading.is_cutout):
            found += f" Taken as {reading.findings.summary}."
            left_out = reading.findings.left_out
        self.found.setText(f"{found} {left_out}".strip())
        self.canvas.alert = ink.problem or (MORE_SIGNATURES if reading.rivals else "")
        self.canvas.set_scale(ink.dpi, is_estimated=ink.dpi_source == "estimated")
        if self.strip.current not in self._inspector.steps:
            self.strip.current = "ink"
        self.strip.refresh()
        self._show()

    def _show_signed(self) -> None:
        self.offered.setVisible(self._inspector.is_signed)
        self._to_signatures.setVisible(not self._inspector.is_signed)

    def _show(self) -> None:
        name, editor = self.strip.current, self.editor
        self._title.setText(STEPS[name].title)
        self._about.setText(f"{STEPS[name].explanation} {STEPS[name].use}")
        self.controls.show_step(name)
        for step, panel in self._holders.items():
            panel.setVisible(step == name)
        self.found.setVisible(name in ("original", "straighten", "ink"))
        if _STEP_OF_TOOL.get(editor.tools.current, name) != name:
            editor.put_down()
        editor.level = self.level.currentText() if name == "boxes" else ""
        editor.labels = self._hand_numbers() if name == "hands" else []
        if name in self._inspector.steps:
            self._show_picture(self._inspector.steps[name])
        else:
            self._show_nothing()
        editor.refresh()

    def _hand_numbers(self) -> list[tuple[str, Point]]:
        reading = self._inspector.reading
        if not reading or reading.hands.count == 1:
            return []
        hands = enumerate(reading.hands.boxes, 1)
        return [(str(n), (box[0], (box[1] + box[3]) / 2)) for n, runs in hands for box in runs]

    @property
    def _waiting(self) -> str:
        return "The reading stopped before this step." if self._inspector.is_stopped else "Reading…"

    def _show_nothing(self) -> None:
        waiting = "This step does not apply here." if self._inspector.reading else self._waiting
        self.canvas.show_pictures(hint=self._hint if self._inspector.place is None else waiting)
        self.editor.is_shown = False
        self.note.clear()
        self._key.hide()

    def _show_picture(self, shown: StepPictures) -> None:
        step, mode = shown.step, self.mode.currentText()
        original = self._inspector.steps["original"].picture
        layers = self.legend.chosen(shown.taken_out) + shown.other_hands
        if mode == OVER and step.on_page and step.name != "original":
            tint = QColor("black") if layers else QUESTIONED
            self.canvas.show_pictures(original, shown.picture.tinted(tint), *layers)
        elif mode == WIPE:
            self.canvas.show_pictures(shown.picture, *layers, before=shown.before)
        else:
            self.canvas.show_pictures(
                shown.picture, *layers, *(shown.changes if mode == CHANGES else ())
            )
        self._key.setVisible(mode == CHANGES and bool(shown.changes))
        # Up to the ink, the whole page stays in view, so that what each step takes out is seen.
        is_close = mode != OVER and _NAMES.index(step.name) >= _NAMES.index("ink")
        self.canvas.set_turn(_turn(step))
        self.canvas.set_home((shown.picture if is_close else original).bounds, go=self._is_new)
        if self._is_new and not self._inspector.reading:
            self.canvas.set_scale(0)
        self._is_new, self.editor.is_shown = False, step.on_page
        self.note.setText(self._waiting if step.name in self._inspector.stale else step.note)


def _turn(step: Step) -> float:
    """Each step is seen as the program sees it; boxes stay square to the screen."""
    height, width = step.image.shape[:2]
    ends = geometry.moved(np.array([[0, height / 2], [width, height / 2]]), step.to_page)
    across, down = ends[1] - ends[0]
    degrees = -math.degrees(math.atan2(down, across))
    return 90 * round(degrees / 90) if step.name == "boxes" else round(degrees, 2)
