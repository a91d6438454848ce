"""Enrolling samples and editing one, each with every step of every page on view."""

import json
from dataclasses import replace

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QUndoStack
from PySide6.QtWidgets import QWidget

from writerid_gui.casework.choices import LEVELS
from writerid_gui.casework.enroll import Enrolled, enroll_pages
from writerid_gui.casework.events import at_once
from writerid_gui.library import writers
from writerid_gui.library.file import Library
from writerid_gui.library.writers import Sample
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.canvas import zoom_actions
from writerid_gui.ui.dialogs import Dialog, confirm, name_entry
from writerid_gui.ui.inspector import Inspector
from writerid_gui.ui.pages_list import OpenPage, PagesList, holds_scans
from writerid_gui.ui.provenance_form import ProvenanceForm
from writerid_gui.ui.steps_view import StepsView
from writerid_gui.ui.widgets import (
    Banner,
    Part,
    button,
    column,
    combo,
    holder,
    label,
    row,
    tool,
)


class _SampleDialog(Dialog):
    def __init__(self, parent: QWidget, bench: Bench, title: str, accept: str) -> None:
        super().__init__(parent, title, accept)
        self.bench, undo = bench, QUndoStack(self)
        self._corrections = undo
        self.inspector = Inspector(bench.engine, "sample", self)
        self.pages = PagesList(bench, self.inspector, "sample scans", undo)
        self.steps = StepsView(self.inspector, "Add scans, or drop them here, to check each one.")
        self.steps.show_step("boxes")
        self.provenance, self.alert = ProvenanceForm(), Banner()
        self._undo = undo.createUndoAction(self), undo.createRedoAction(self)
        self._undo[0].setShortcuts(QKeySequence.StandardKey.Undo)
        self._undo[1].setShortcuts(QKeySequence.StandardKey.Redo)
        self.addActions([*self._undo, *zoom_actions(self, lambda: self.steps.canvas)])
        self.steps.edited.connect(self.pages.change_setup)
        self.pages.current_changed.connect(self._show_provenance)
        self.provenance.changed.connect(self._set_provenance)
        bench.engine.reported.connect(self._show_messages)

    def _lay_out(self, *parts: Part) -> None:
        side = holder(column(*parts, self.provenance, self.alert))
        side.setFixedWidth(270)
        self._body = holder(row(side, self.steps))
        self.lay_out(self._body, aside=list(map(tool, self._undo)))
        self.resize(1120, 660)

    def reject(self) -> None:
        if self._corrections.isClean():
            super().reject()
        else:
            confirm(
                self,
                "Corrections",
                "Close, and lose your corrections?",
                "Discard",
                lambda: self.done(0),
            )

    def done(self, result: int) -> None:
        self.bench.engine.cancel("sample scans")
        self.inspector.inspect(self.bench.archive, None)
        super().done(result)

    def _show_provenance(self, page: OpenPage | None) -> None:
        self.provenance.show_provenance(page.provenance if page else {})
        self.provenance.setEnabled(bool(page))

    def _set_provenance(self, provenance: dict[str, str]) -> None:
        for page in self.pages.chosen:
            page.provenance = provenance

    def _show_messages(self, messages: list[str]) -> None:
        self.alert.say("\n".join(messages[:3]))


class EnrollDialog(_SampleDialog):
    def __init__(self, parent: QWidget, bench: Bench, writer: str = "") -> None:
        super().__init__(parent, bench, "Enroll a writer", "&Enroll")
        self._names = bench.writer_names
        self.name = name_entry(writer, self._names)
        self.name.setPlaceholderText("A new or an existing writer")
        self.level = combo(
            LEVELS,
            "What each image holds: a page, or one ready-cut word or character.",
            self._update,
        )
        self._standing = label(wrap=True)
        self._leave_out = button("&Leave out", lambda: self.pages.close_pages(self.pages.chosen))
        self._lay_out(
            row("&Writer", self.name),
            self._standing,
            row(button("&Add scans…", self.pages.choose_scans), self._leave_out),
            self.pages,
            row("Each &image is a", self.level, None),
        )
        self.setAcceptDrops(True)
        self.name.textChanged.connect(self._update)
        self.pages.model().rowsInserted.connect(self._update)
        self.pages.current_changed.connect(self._update)
        self._show_provenance(None)
        self._update()

    def accept(self) -> None:
        pages = [(page.writing, page.provenance) for page in self.pages.pages]
        self._body.setEnabled(False)
        self._update()
        operation = enroll_pages(self.bench.archive, self.name.text(), pages)
        self.bench.engine.run("enrolling", operation, self._enrolled, after=self._ended, queue=True)

    def reject(self) -> None:
        if self._body.isEnabled():
            super().reject()
        else:
            self.bench.engine.cancel("enrolling")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(holds_scans(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.pages.take(event.mimeData())

    def _enrolled(self, enrolled: Enrolled) -> None:
        self.bench.tell(enrolled.summary)
        super().accept()

    def _ended(self) -> None:
        self._body.setEnabled(True)
        self._update()
        self.bench.refresh_library()

    def _update(self) -> None:
        name, level = self.name.text().strip(), self.level.currentText()
        standing = "Adds to this writer’s samples." if name in self._names else "A new writer."
        is_ready = self._body.isEnabled()
        self._standing.setText(
            (standing if name else "Name the writer.") if is_ready else "Enrolling…"
        )
        self.ok.setEnabled(bool(is_ready and name and self.pages.pages))
        self._leave_out.setEnabled(bool(self.pages.current))
        for page in self.pages.pages:
            if page.writing.level != level:
                page.writing = replace(page.writing, level=level)
                if page is self.pages.current:
                    self.pages.show_current()


class EditSampleDialog(_SampleDialog):
    def __init__(self, parent: QWidget, bench: Bench, sample: Sample) -> None:
        super().__init__(parent, bench, "Sample", "&Save")
        self._sample = sample
        self._lay_out(label(sample.writer, bold=True, wrap=True), self.pages)
        self.pages.model().rowsInserted.connect(self._opened)
        load = at_once(lambda: [bench.archive.writing(sample)])
        bench.engine.run("sample scans", load, self.pages.open)

    def accept(self) -> None:
        sample, page = self._sample, self.pages.current

        def save(library: Library) -> None:
            if page and page.writing.setup.dumps() != sample.setup:
                writers.set_setup(library, sample.id, page.writing.setup.dumps())
            if page and page.provenance != json.loads(sample.provenance):
                writers.set_provenance(library, sample.id, page.provenance)

        self.bench.change_library(save)
        super().accept()

    def _opened(self) -> None:
        self.pages.pages[0].provenance = json.loads(self._sample.provenance)
