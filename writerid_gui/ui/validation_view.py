"""Validation on the library or a folder: figures, confusion matrix and curves."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QCheckBox, QSpinBox, QSplitter, QTabWidget, QWidget

from writerid_gui.casework import choices, tables
from writerid_gui.casework.archive import Archive
from writerid_gui.casework.choices import Options
from writerid_gui.casework.evaluate import UNALTERED, evaluate
from writerid_gui.casework.events import Operation, Progress, at_once
from writerid_gui.casework.outcome import (
    EVIDENCE_COLUMNS,
    RANKING_COLUMNS,
    UNKNOWN_SHEETS,
    Outcome,
    csv_bytes,
)
from writerid_gui.casework.output import write_file
from writerid_gui.casework.sheets import source_entries
from writerid_gui.report import plots
from writerid_gui.report.validation import export_outcomes
from writerid_gui.ui import files
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.confused_dialog import ConfusedDialog
from writerid_gui.ui.graphs import ConfusionGraph
from writerid_gui.ui.widgets import (
    button,
    caption,
    column,
    combo,
    fill,
    holder,
    label,
    quietly,
    row,
    table,
)

_PROTOCOLS = ("holdout", "k-fold", "leave-one-out", "first-N")
_COLUMNS = RANKING_COLUMNS | EVIDENCE_COLUMNS
_CURVES = {"cumulative-match": "Cumulative match", "tippett": "Tippett", "det": "DET"}
_HINT = "Validation ranks writing whose writer is known, to show how often a method is right."


class _Plot(QWidget):
    image = QImage()

    def paintEvent(self, event: object) -> None:
        area = QRect(
            QPoint(), self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        area.moveCenter(self.rect().center())
        size = area.size() * self.devicePixelRatio()
        with QPainter(self) as painter:
            painter.drawImage(
                area, self.image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
            )


class ValidationView(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self._folder: Path | None = None
        self.outcomes: list[Outcome] = []
        self.source = combo(("This library", "A folder…"), "The labelled writing to validate on.")
        self.source.activated.connect(self._source_chosen)
        self.level = combo(choices.LEVELS, "The unit compared.")
        self.protocol = combo(
            _PROTOCOLS,
            "How the writing is divided: holdout questions a fifth of each writer’s sheets.",
            self._show_count,
        )
        self.count = QSpinBox()
        self.count.setAccessibleName("Folds, or known sheets")
        self.alteration = combo(
            (UNALTERED, *choices.ALTERATIONS, "all"), "Also question each page altered in this way."
        )
        self.methods = {name: QCheckBox(name) for name in choices.METHODS}
        self.methods["combined"].setChecked(True)
        self.summary = caption(_HINT)
        self.results = table("Method", "Alteration", *_COLUMNS)
        self.results.itemSelectionChanged.connect(self._show_outcome)
        self.confusion, self.by_writer = (
            ConfusionGraph(),
            table("Writer", "Questioned", "Precision", "Recall", "F"),
        )
        self.confusion.chosen.connect(self.open_cell)
        self._note = label(wrap=True)
        self._plots = {name: _Plot() for name in _CURVES}
        self._details = QTabWidget(documentMode=True)
        about = caption(
            "Rows are true writers, columns first candidates. Click a cell to see its samples."
        )
        self._details.addTab(holder(column(about, self.confusion)), "Confusion")
        self._details.addTab(self.by_writer, "By writer")
        for name, title in _CURVES.items():
            self._details.addTab(self._plots[name], title)
        self._export = button(
            "Export results…", self._export_results, "Tables as CSV and JSON, plots as PNG and PDF."
        )
        self.feature_set = combo(choices.FEATURE_SETS, "The features to export.")
        split = QSplitter(Qt.Orientation.Vertical)
        split.addWidget(self.results)
        split.addWidget(self._details)
        split.setSizes([110, 380])
        layout = column(
            row(self.source, self.level, self.protocol, self.count, "Alter", self.alteration, None),
            row(*self.methods.values(), None, button("Run validation", self.run)),
            self.summary,
            self._note,
            split,
            row(
                self._export,
                None,
                self.feature_set,
                button("Export features…", self._export_features),
            ),
            margin=4,
        )
        layout.setStretch(4, 1)
        self.setLayout(layout)
        self._show_count()
        self._show(([], {}))

    def run(self) -> None:
        base = replace(self._bench.options, level=self.level.currentText(), suspects=())
        methods = [
            replace(base, method=name) for name, box in self.methods.items() if box.isChecked()
        ]
        if not methods:
            self._bench.tell("Tick one or more methods to validate.")
            return
        protocol = self.protocol.currentText().replace("N", str(self.count.value()))
        chosen = self.alteration.currentText()
        altered = list(
            dict.fromkeys([UNALTERED, *(choices.ALTERATIONS if chosen == "all" else [chosen])])
        )
        self._show(([], {}))
        operation = _validate(
            self._bench.archive, self._folder, methods, protocol, altered, self.count.value()
        )
        self._bench.engine.run("validation", operation, self._show)

    def open_cell(self, truth: int, first: int) -> None:
        if outcome := self._outcome:
            cell = outcome.writers[truth], outcome.writers[first]
            if trials := [
                t
                for t in outcome.trials
                if t.nearest and (t.entry.writer, t.nearest.writer) == cell
            ]:
                ConfusedDialog(self, self._bench.engine, trials).open()

    @property
    def _outcome(self) -> Outcome | None:
        return self.outcomes[max(self.results.currentRow(), 0)] if self.outcomes else None

    def _source_chosen(self, index: int) -> None:
        self._folder = (
            files.ask_folder(self, "A folder with a folder for each writer") if index else None
        )
        with quietly(self.source):
            self.source.setItemText(1, f"{self._folder.name}…" if self._folder else "A folder…")
            self.source.setCurrentIndex(bool(self._folder))

    def _show_count(self) -> None:
        is_folds = self.protocol.currentText() == "k-fold"
        self.count.setVisible(is_folds or self.protocol.currentText() == "first-N")
        self.count.setPrefix("k = " if is_folds else "N = ")
        self.count.setMinimum(2 if is_folds else 1)
        self.count.setValue(5 if is_folds else 1)

    def _show(self, made: tuple[list[Outcome], dict[str, QImage]]) -> None:
        self.outcomes, curves = made
        with quietly(self.results):
            fill(self.results, [outcome.cells(_COLUMNS) for outcome in self.outcomes])
            self.results.selectRow(0)
        for name, plot in self._plots.items():
            plot.image = curves.get(name, QImage())
            self._details.setTabVisible(self._details.indexOf(plot), name in curves)
        self._details.setVisible(bool(self.outcomes))
        self._export.setEnabled(bool(self.outcomes))
        self.summary.setText(self.outcomes[0].heading if self.outcomes else _HINT)
        self._note.setText(UNKNOWN_SHEETS)
        self._note.setVisible(any(outcome.sheets_unknown for outcome in self.outcomes))
        self._show_outcome()

    def _show_outcome(self) -> None:
        if outcome := self._outcome:
            self.confusion.show_counts(outcome.confusion(), outcome.writers)
            rows = [
                (
                    each["writer"],
                    str(each["questioned"]),
                    *(f"{100 * each[key]:.1f}" for key in ("precision", "recall", "f_measure")),
                )
                for each in outcome.by_writer()
                if each["questioned"]
            ]
            fill(self.by_writer, rows)

    def _export_results(self) -> None:
        outcomes = self.outcomes
        if folder := files.ask_target(self, "Name a folder for the results", "validation"):
            export = at_once(lambda: export_outcomes(outcomes, folder))
            self._bench.engine.run(
                "export", export, lambda _: self._bench.tell(f"Wrote {folder}."), queue=True
            )

    def _export_features(self) -> None:
        chosen = self.feature_set.currentText()
        if path := files.ask_target(
            self, "Export features", f"{chosen}.csv", "CSV (*.csv);;JSON (*.json)"
        ):
            operation = _features(
                self._bench.archive, self._folder, self.level.currentText(), chosen, path
            )
            self._bench.engine.run(
                "export", operation, lambda _: self._bench.tell(f"Wrote {path}."), queue=True
            )


def _validate(
    archive: Archive,
    folder: Path | None,
    methods: Sequence[Options],
    protocol: str,
    altered: Sequence[str],
    folds: int,
) -> Operation[tuple[list[Outcome], dict[str, QImage]]]:
    entries = yield from source_entries(folder or archive.path, methods[0].level)
    outcomes = yield from evaluate(
        entries, archive.model(), methods, protocol, altered, folds=folds
    )
    yield Progress("Drawing the curves")
    for outcome in outcomes:
        outcome.cells(_COLUMNS)  # works out the figures here, off the window's thread
    return outcomes, {
        name: QImage.fromData(plots.saved(each)) for name, each in plots.curves(outcomes).items()
    }


def _features(
    archive: Archive, folder: Path | None, level: str, feature_set: str, path: Path
) -> Operation[None]:
    entries = yield from source_entries(folder or archive.path, level)
    rows = yield from tables.feature_table(entries, feature_set, archive.model())
    write_file(
        path, json.dumps(rows).encode() if path.suffix.lower() == ".json" else csv_bytes(rows)
    )
