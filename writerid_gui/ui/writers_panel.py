"""The searchable list of writers, their samples, and what can be done to either."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QListView, QListWidget, QPlainTextEdit, QWidget

from writerid_gui.casework.events import at_once
from writerid_gui.casework.output import plain_file_name, write_file
from writerid_gui.casework.wording import isolated
from writerid_gui.casework.writing import page_title
from writerid_gui.library import writers
from writerid_gui.library.file import Library
from writerid_gui.library.writers import Sample, Writer
from writerid_gui.ui import files
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.dialogs import Dialog, confirm, name_entry
from writerid_gui.ui.sample_dialogs import EditSampleDialog, EnrollDialog
from writerid_gui.ui.undo import Change
from writerid_gui.ui.widgets import EmptyHint, action, column, label
from writerid_gui.ui.writers_model import WritersModel


class WritersPanel(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, self._samples, self._keys = bench, list[Sample](), list[str]()
        self.search = QLineEdit(placeholderText="Search writers", clearButtonEnabled=True)
        self.search.setAccessibleName("Search writers")
        self.model, self.list, self.samples = WritersModel(bench), QListView(), QListWidget()
        self.list.setModel(self.model)
        self.list.setUniformItemSizes(True)
        self._hint = EmptyHint(self.list, "")
        self._notes = label(wrap=True)
        self._notes.setMaximumHeight(3 * self.fontMetrics().lineSpacing())
        self.show_removed = action(self, "Show re&moved writers", self._filter, checkable=True)
        self.all_writers = action(
            self, "&Untick all suspects", lambda: bench.set_options(suspects=())
        )
        self.writer_actions = {
            "add": self._on_writer(
                "&Add samples…", lambda each: EnrollDialog(self, bench, each.name).open()
            ),
            "rename": self._on_writer("Re&name writer…", self._rename, "F2"),
            "notes": self._on_writer("Writer’s no&tes…", self._edit_notes),
            "remove": self._on_writer("Remove or restore &writer", self._toggle_removed),
            "erase": self._on_writer("Erase writer &for good…", self._erase),
        }
        self.sample_actions = {
            "open": self._on_sample(
                "Open &sample…", lambda each: EditSampleDialog(self, bench, each).open()
            ),
            "move": self._on_sample("Mo&ve sample…", self._move),
            "export": self._on_sample("E&xport original…", self._export),
            "remove": self._on_sample("&Remove sample", self._remove_sample),
        }
        for view, name, actions in (
            (
                self.list,
                "Writers",
                [*self.writer_actions.values(), self.all_writers, self.show_removed],
            ),
            (self.samples, "Samples", list(self.sample_actions.values())),
        ):
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            view.setAccessibleName(name)
            view.addActions(actions)
        layout = column(self.search, self.list, self._notes, self.samples, margin=4)
        layout.setStretch(1, 3)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.search.textChanged.connect(self._filter)
        self.list.selectionModel().currentChanged.connect(self._show_writer)
        self.samples.currentRowChanged.connect(self._enable)
        self.samples.itemActivated.connect(self.sample_actions["open"].trigger)
        bench.library_changed.connect(self._library_changed)
        bench.options_changed.connect(self.list.viewport().update)
        self._show_writer()

    @property
    def writer(self) -> Writer | None:
        index = self.list.currentIndex()
        return self.model.rows[index.row()] if index.isValid() else None

    @property
    def sample(self) -> Sample | None:
        return self._samples[self.samples.currentRow()] if self.samples.currentRow() >= 0 else None

    def _on_writer(self, text: str, do: Callable[[Writer], object], keys: str = "") -> QAction:
        return action(self, text, lambda: self.writer and do(self.writer), keys)

    def _on_sample(self, text: str, do: Callable[[Sample], object]) -> QAction:
        return action(self, text, lambda: self.sample and do(self.sample))

    def _library_changed(self) -> None:
        self._keys = [f"{each.name}\n{each.notes}".casefold() for each in self._bench.writers]
        self._hint.setText(
            "No writer matches." if self._bench.writer_names else "Press Enroll to add a writer."
        )
        self._filter()

    def _filter(self) -> None:
        text, before, removed = (
            self.search.text().casefold(),
            self.writer,
            self.show_removed.isChecked(),
        )
        pairs = zip(self._bench.writers, self._keys, strict=True)
        self.model.show(
            [each for each, key in pairs if text in key and (removed or not each.removed)]
        )
        for place, each in enumerate(self.model.rows[: self.model.rowCount()]):
            if before and each.id == before.id:
                self.list.setCurrentIndex(self.model.index(place))
        self._show_writer()

    def _show_writer(self) -> None:
        writer = self.writer
        self._bench.engine.cancel("samples")
        self._show_samples([])
        self._notes.setText(writer.notes if writer else "")
        self._notes.setVisible(bool(self._notes.text()))
        self.samples.setVisible(bool(writer))
        if writer:
            self._bench.with_library(
                "samples",
                lambda library: writers.samples_of_writer(library, writer.id),
                self._show_samples,
            )

    def _show_samples(self, samples: list[Sample]) -> None:
        self.samples.clear()
        self._samples = samples
        self.samples.addItems([page_title(each.name, each.page) for each in samples])
        self._enable()

    def _enable(self) -> None:
        for actions, chosen in (
            (self.writer_actions, self.writer),
            (self.sample_actions, self.sample),
        ):
            for each in actions.values():
                each.setEnabled(chosen is not None)

    def _undoable(
        self,
        text: str,
        change: Callable[[Library, int, Any], None],
        row: int,
        before: Any,
        after: Any,
    ) -> None:
        def apply(value: Any) -> None:
            self._bench.change_library(lambda library: change(library, row, value))

        self._bench.undo.push(Change(text, apply, before, after))

    def _ask_name(self, title: str, about: str, start: str, then: Callable[[str], object]) -> None:
        entry = name_entry(start, self._bench.writer_names)
        entry.selectAll()
        asking = Dialog(self, title, title.split()[0]).lay_out(about, entry)
        asking.needs_text(entry)
        asking.ask(lambda: then(entry.text()))

    def _rename(self, writer: Writer) -> None:
        rename = partial(
            self._undoable, "Rename writer", writers.rename_writer, writer.id, writer.name
        )
        self._ask_name("Rename writer", "The writer’s new name:", writer.name, rename)

    def _move(self, sample: Sample) -> None:
        move = partial(self._undoable, "Move sample", writers.move_sample, sample.id, sample.writer)
        self._ask_name("Move sample", "To a new or an existing writer:", "", move)

    def _edit_notes(self, writer: Writer) -> None:
        entry = QPlainTextEdit(writer.notes, tabChangesFocus=True)
        save = partial(self._undoable, "Change notes", writers.set_notes, writer.id, writer.notes)
        asking = Dialog(self, "Notes", "&Save").lay_out(label(writer.name, bold=True), entry)
        asking.ask(lambda: save(entry.toPlainText()))

    def _toggle_removed(self, writer: Writer) -> None:
        text = "Restore writer" if writer.removed else "Remove writer"
        self._undoable(
            text, writers.set_writer_removed, writer.id, writer.removed, not writer.removed
        )
        if not writer.removed:
            self._bench.tell(
                f"Removed {isolated(writer.name)} from searches. Undo takes this back."
            )

    def _remove_sample(self, sample: Sample) -> None:
        self._undoable("Remove sample", writers.set_sample_removed, sample.id, False, True)

    def _erase(self, writer: Writer) -> None:
        def erased(remaining: list[str]) -> None:
            held = f" It may still be held in: {'; '.join(remaining)}." if remaining else ""
            (self._bench.warn if remaining else self._bench.tell)(
                f"The handwriting of {writer.name} was erased from this library.{held}"
            )

        def erase() -> None:
            self._bench.undo.clear()
            self._bench.change_library(
                lambda library: writers.erase_writer(library, writer.id), erased
            )

        warning = (
            f"Erase all handwriting of {writer.name} from this library, including the clippings in"
            " saved examinations? This cannot be undone. The name stays in the audit trail and in"
            " saved results."
        )
        confirm(self, "Erase writer", warning, "Erase", erase)

    def _export(self, sample: Sample) -> None:
        archive = self._bench.archive
        if path := files.ask_target(self, "Export original", plain_file_name(sample.name)):
            export = at_once(lambda: write_file(path, archive.writing(sample).scan.data))
            self._bench.engine.run(
                self._bench.engine.SAVING, export, lambda _: self._bench.tell(f"Wrote {path}.")
            )
