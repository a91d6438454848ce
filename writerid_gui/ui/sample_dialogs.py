"""Enrolling samples and editing one, each with every step of every page on view."""

import json
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QUndoStack
from PySide6.QtWidgets import QCompleter, QDialog, QDialogButtonBox, QLineEdit, QWidget

from writerid_gui.casework.choices import LEVELS
from writerid_gui.casework.enroll import Enrolled, enroll_pages
from writerid_gui.casework.events import at_once
from writerid_gui.library import writers
from writerid_gui.library.file import Library
from writerid_gui.library.writers import Sample
from writerid_gui.ui import files
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.inspector import Inspector
from writerid_gui.ui.pages_list import OpenPage, PagesList
from writerid_gui.ui.provenance_form import ProvenanceForm
from writerid_gui.ui.steps_view import StepsView
from writerid_gui.ui.widgets import (
    ALERT_STYLE,
    Part,
    action,
    button,
    buttons,
    column,
    combo,
    holder,
    label,
    row,
    tool,
)


class _SampleDialog(QDialog):
    def __init__(self, parent: QWidget, bench: Bench, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.bench, undo = bench, QUndoStack(self)
        self.pages = PagesList(bench, "sample scans", undo)
        self.inspector = Inspector(bench.engine, "sample", self)
        self.steps = StepsView(self.inspector, "Add scans, or drop them here, to check each one.")
        self.steps.steps["boxes"].setChecked(True)
        self.provenance, self.alert = ProvenanceForm(), label(wrap=True)
        self.alert.setStyleSheet(ALERT_STYLE)
        self.alert.hide()
        keys = QKeySequence.StandardKey
        self._undo = (
            action(self, "Undo", undo.undo, keys.Undo),
            action(self, "Redo", undo.redo, keys.Redo),
        )
        self.addActions(self._undo)
        self.steps.edited.connect(self.pages.change_setup)
        self.pages.current_changed.connect(self._show_page)
        self.provenance.changed.connect(self._set_provenance)
        self.inspector.finished.connect(self._page_read)
        bench.engine.reported.connect(self._show_messages)

    def _lay_out(self, accept: str, *parts: Part) -> None:
        side = holder(column(*parts, self.provenance, self.alert))
        side.setFixedWidth(270)
        self.buttons = buttons(self, accept)
        footer = row(*map(tool, self._undo), None, self.buttons)
        self._body = holder(row(side, self.steps))
        self.setLayout(column(self._body, footer, margin=8))
        self.resize(1120, 660)

    def done(self, result: int) -> None:
        self.bench.engine.cancel("sample", "sample scans")
        super().done(result)

    def _show_page(self, page: OpenPage | None) -> None:
        self.provenance.show_provenance(page.provenance if page else {})
        self.provenance.setEnabled(bool(page))
        self.inspector.inspect(self.bench.archive, page.writing if page else None)

    def _set_provenance(self, provenance: dict[str, str]) -> None:
        for page in self.pages.chosen:
            page.provenance = provenance

    def _page_read(self) -> None:
        reading = self.inspector.reading
        self.steps.canvas.set_home(self.inspector.steps["ink"][1].bounds, go=False)
        self._show_messages([reading.ink.problem] if reading and reading.ink.problem else [])

    def _show_messages(self, messages: list[str]) -> None:
        self.alert.setText("\n".join(messages[:3]))
        self.alert.setVisible(bool(messages))


class EnrollDialog(_SampleDialog):
    def __init__(self, parent: QWidget, bench: Bench, writer: str = "") -> None:
        super().__init__(parent, bench, "Enroll a writer")
        self.name = QLineEdit(writer, placeholderText="A new or an existing writer")
        self.name.setAccessibleName("Writer")
        self._names = [each.name for each in bench.writers if not each.removed]
        completer = QCompleter(self._names, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.name.setCompleter(completer)
        self.level = combo(
            LEVELS,
            "What each image holds: a page, or one ready-cut word or character.",
            self._update,
        )
        self._standing = label(wrap=True)
        self._lay_out(
            "Enroll",
            row("Writer", self.name),
            self._standing,
            row(
                button("Add scans…", lambda: self.pages.open(files.ask_scans(self))),
                button("Leave out", lambda: self.pages.close_pages(self.pages.chosen)),
            ),
            self.pages,
            row("Each image is a", self.level, None),
        )
        self.setAcceptDrops(True)
        self.name.textChanged.connect(self._update)
        self.pages.model().rowsInserted.connect(self._update)
        self.pages.current_changed.connect(self._update)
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
        event.setAccepted(event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        self.pages.open(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def _enrolled(self, enrolled: Enrolled) -> None:
        if enrolled.already_there:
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
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(
            bool(is_ready and name and self.pages.pages)
        )
        for page in self.pages.pages:
            if page.writing.level != level:
                page.writing = replace(page.writing, level=level)
                if page is self.pages.current:
                    self._show_page(page)


class EditSampleDialog(_SampleDialog):
    def __init__(self, parent: QWidget, bench: Bench, sample: Sample) -> None:
        super().__init__(parent, bench, "Sample")
        self._sample = sample
        self._lay_out("Save", label(sample.writer, bold=True, wrap=True), self.pages)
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
