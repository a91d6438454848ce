"""Enrolling a writer's samples, with every step of every page on view."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import cast

from PySide6.QtCore import QSize
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QUndoStack
from PySide6.QtWidgets import QAbstractItemView, QFrame, QWidget

from writerid_gui.casework.aids.signatures import as_signature
from writerid_gui.casework.case.items import Part
from writerid_gui.casework.known.enroll import Enrolled, enroll_pages
from writerid_gui.casework.reading.reading import Reading
from writerid_gui.casework.reading.taking import samples_in
from writerid_gui.casework.reading.writing import Writing
from writerid_gui.casework.search.wording import isolated
from writerid_gui.features.levels import LEVELS, PAGE
from writerid_gui.preprocess.settings import Box
from writerid_gui.preprocess.setup import Setup
from writerid_gui.ui.canvas.viewer import zoom_actions
from writerid_gui.ui.dialogs.provenance import ProvenanceForm
from writerid_gui.ui.session.inspector import Inspector
from writerid_gui.ui.session.scans import ScanOpener, holds_scans
from writerid_gui.ui.session.session import Session
from writerid_gui.ui.session.thumbnails import WHOLE, Thumbnails
from writerid_gui.ui.session.undo import Change
from writerid_gui.ui.views.steps.signatures import SignaturesDialog
from writerid_gui.ui.views.steps.view import StepsView
from writerid_gui.ui.widgets.banner import Banner
from writerid_gui.ui.widgets.controls import button, combo
from writerid_gui.ui.widgets.dialog import Dialog, confirm, entry_among
from writerid_gui.ui.widgets.key_list import KeyList, Look
from writerid_gui.ui.widgets.labels import aside
from writerid_gui.ui.widgets.layouts import column, holder, row
from writerid_gui.ui.widgets.tools import tool

_SIDE_WIDTH = 250
_SHOWN_MESSAGES = 3


@dataclass(eq=False)
class Pending:
    writing: Writing
    provenance: dict[str, str] = field(default_factory=dict)


class EnrollDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, writer: str = "") -> None:
        super().__init__(parent, "Enroll a writer", "&Enroll")
        self._session, self._corrections = session, QUndoStack(self)
        self._names = [each.name for each in session.known.contents.present]
        self.pending: list[Pending] = []
        self.name = entry_among(writer, self._names)
        self.name.setPlaceholderText("A new or an existing writer")
        self.opener = ScanOpener(self, session, "known scans", self.add)
        self._thumbnails = Thumbnails(session)
        self.pages = KeyList("Pages", self._look, WHOLE)
        self.pages.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.pages.setFrameShape(QFrame.Shape.StyledPanel)
        self.level = combo(
            LEVELS.keys(),
            "What each image holds: a page, or one ready-cut unit.",
            self._level_chosen,
        )
        self.inspector = Inspector(session.engine, "known page", self)
        self.steps = StepsView(self.inspector, "Add scans, or drop them here, to check each one.")
        self.steps.strip.choose("boxes")
        self.steps.editor.tools["part"].setVisible(False)
        self.provenance, self.alert, self._standing = ProvenanceForm(), Banner(), aside()
        self._leave_out = button("&Leave out", lambda: self.exchange(self.pages.selected, []))
        self._lay_out()
        self.setAcceptDrops(True)
        self.name.textChanged.connect(self._enable)
        self.pages.chosen.connect(self._show)
        self.steps.edited.connect(self._edited)
        self.steps.signatures_wanted.connect(self._offer_signatures)
        self.inspector.finished.connect(self._find_samples)
        self.provenance.changed.connect(self._set_provenance)
        self._thumbnails.arrived.connect(self.pages.viewport().update)
        session.engine.reported.connect(self._show_messages)
        self._show(None)

    def add(self, writings: Sequence[Writing]) -> None:
        level = LEVELS[self.level.currentData()]
        self.exchange([], [Pending(replace(each, level=level)) for each in writings])

    def exchange(self, old: Sequence[Pending], new: Sequence[Pending]) -> None:
        current = self.pages.current
        place = min(map(self.pending.index, old), default=len(self.pending))
        self.pending = [each for each in self.pending if each not in old]
        self.pending[place:place] = new
        self._show(current if current in self.pending else next(iter([*new, *self.pending]), None))

    def accept(self) -> None:
        session, pages = self._session, [(each.writing, each.provenance) for each in self.pending]
        self._body.setEnabled(False)
        self._enable()
        work = enroll_pages(session.library, self.name.text(), pages)
        session.engine.run("enrolling", work, self._enrolled, after=self._ended, queue=True)

    def reject(self) -> None:
        if not self._body.isEnabled():
            self._session.engine.cancel("enrolling")
        elif self._corrections.isClean():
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
        self._session.engine.cancel("known scans", "known samples", "thumbnails")
        self.inspector.close()
        self._thumbnails.deleteLater()
        super().done(result)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(holds_scans(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open_offered(event.mimeData())

    def _lay_out(self) -> None:
        undo, redo = (
            self._corrections.createUndoAction(self),
            self._corrections.createRedoAction(self),
        )
        undo.setShortcuts(QKeySequence.StandardKey.Undo)
        redo.setShortcuts(QKeySequence.StandardKey.Redo)
        self.addActions([undo, redo, *zoom_actions(self, lambda: self.steps.canvas)])
        side = holder(
            column(
                row("&Writer", self.name),
                self._standing,
                row(button("&Add scans…", self.opener.choose), self._leave_out),
                self.pages,
                row("Each &image is a", self.level, stretch=1),
                self.provenance,
                self.alert,
            )
        )
        side.setFixedWidth(_SIDE_WIDTH)
        self._body = holder(row(side, self.steps))
        self.lay_out(self._body, aside=[tool(undo), tool(redo)])
        self.resize(self.screen().availableSize().boundedTo(QSize(1500, 1000)) * 0.93)

    def _look(self, page: Pending) -> Look:
        writing = page.writing
        level = "" if writing.level is PAGE else f"\n{writing.level}"
        return Look(
            f"{isolated(str(writing))}{level}",
            partial(self._thumbnails.of_page, Part.of(writing), lambda: writing),
        )

    def _show(self, page: Pending | None) -> None:
        self.pages.show_keys(self.pending, page)
        self.provenance.show_provenance(page.provenance if page else {})
        self.provenance.setEnabled(bool(page))
        self.steps.title.setText(str(page.writing) if page else "")
        writing, library = page.writing if page else None, self._session.library
        if writing is not self.inspector.writing:
            self.inspector.inspect(
                page, lambda: Reading(cast(Writing, writing), library.model()), writing
            )
        self._enable()

    def _enable(self) -> None:
        name, is_ready = self.name.text().strip(), self._body.isEnabled()
        standing = "Adds to this writer’s samples." if name in self._names else "A new writer."
        self._standing.setText(
            (standing if name else "Name the writer.") if is_ready else "Enrolling…"
        )
        self.ok.setEnabled(bool(is_ready and name and self.pending))
        self._leave_out.setEnabled(bool(self.pending))

    def _edited(self, setup: Setup, text: str) -> None:
        page = self.pages.current

        def apply(value: Setup) -> None:
            page.writing = replace(page.writing, setup=value)
            if page in self.pending:
                self._show(page)

        if page and setup != page.writing.setup:
            self._corrections.push(Change(text, apply, page.writing.setup, setup))

    def _find_samples(self) -> None:
        """So that a signature, or a sheet of them, is shown as it will be enrolled."""
        page, reading = self.pages.current, self.inspector.reading

        def show(writings: list[Writing]) -> None:
            if reading and page.writing is reading.writing and writings != [page.writing]:
                self._divide(page, writings)

        def samples(read: Reading) -> list[Writing]:
            return [each.writing for each in samples_in(read, read.writing.level.possible)]

        if page and reading:
            self._session.engine.call("known samples", partial(samples, reading), show)

    def _offer_signatures(self, reading: Reading) -> None:
        page = self.pages.current

        def take(found: list[Box]) -> None:
            """A page that holds nothing else gives way to its signatures."""
            signatures = [as_signature(page.writing, box) for box in found]
            if reading.ink.problem or reading.nature.kind != "text":
                self._divide(page, signatures)
            else:
                self.exchange([], [Pending(each, page.provenance) for each in signatures])

        SignaturesDialog(self, self._session.engine, reading, "&Take these", take).open()

    def _divide(self, page: Pending, writings: Sequence[Writing]) -> None:
        if page in self.pending:
            self.exchange([page], [Pending(each, page.provenance) for each in writings])

    def _level_chosen(self) -> None:
        for page in self.pending:
            page.writing = replace(page.writing, level=LEVELS[self.level.currentData()])
        self._show(self.pages.current)

    def _set_provenance(self) -> None:
        for page in self.pages.selected:
            page.provenance = self.provenance.provenance

    def _show_messages(self, messages: list[str]) -> None:
        self.alert.say("\n".join(messages[:_SHOWN_MESSAGES]))

    def _enrolled(self, enrolled: Enrolled) -> None:
        self._session.tell(enrolled.summary)
        super().accept()

    def _ended(self) -> None:
        self._body.setEnabled(True)
        self._enable()
        self._session.known.refresh()
