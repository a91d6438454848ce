"""Runs a validation on the library or a folder, and exports it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from writerid_gui.casework import choices, tables
from writerid_gui.casework.archive import Archive
from writerid_gui.casework.choices import UNALTERED, Condition, Options
from writerid_gui.casework.evaluate import evaluate
from writerid_gui.casework.events import Operation, Progress, at_once
from writerid_gui.casework.outcome import (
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
from writerid_gui.ui.validation_results import COLUMNS, HINT, ValidationResults
from writerid_gui.ui.widgets import (
    Banner,
    button,
    caption,
    column,
    combo,
    quietly,
    row,
    tip,
)

_PROTOCOLS = {
    "holdout": "A fifth of each writer’s sheets are questioned, and the rest are known.",
    "k-fold": "The sheets are dealt into k parts, and each part is questioned in turn.",
    "leave-one-out": "Each sheet is questioned in turn, with all others known.",
    "first-N": "Each writer’s first N sheets are known, and the rest are questioned.",
}
_BOTH_SIDES = "Alter the known pages too, so that all pages share the stamp, form, paper or pen."
_SAME_WORDS = (
    "Also compare only the opening four words of every page. Use it where the writers copied"
    " one text."
)


class ValidationView(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self._folder: Path | None = None
        self.source = combo(("This library", "A folder…"), "The labelled writing to validate on.")
        self.source.activated.connect(self._source_chosen)
        self.level = combo(choices.LEVELS, "The unit compared.")
        self.protocol = combo(_PROTOCOLS, "How the writing is divided.", self._show_protocol)
        self.count = QSpinBox()
        self.count.setAccessibleName("Folds, or known sheets")
        self.alteration = combo(
            (UNALTERED, *choices.ALTERATIONS, "all"),
            "Also question each page altered in this way.",
            self._show_alteration,
        )
        self.both_sides, self.same_words = QCheckBox("Both sides"), QCheckBox("Same words")
        self.both_sides.setToolTip(tip(_BOTH_SIDES))
        self.same_words.setToolTip(tip(_SAME_WORDS))
        self.methods = {name: QCheckBox(name) for name in choices.METHODS}
        for name, about in choices.METHODS.items():
            self.methods[name].setToolTip(tip(about))
        self.methods["combined"].setChecked(True)
        self.summary, self._note = caption(), Banner()
        self.results = ValidationResults(bench.engine)
        self._export = button(
            "Export results…", self._export_results, "Tables as CSV and JSON, plots as PNG and PDF."
        )
        self.feature_set = combo(choices.FEATURE_SETS, "The features to export.")
        about = "The chosen features of every sample, as CSV or JSON."
        export_features = button("Export features…", self._export_features, about)
        layout = column(
            row(
                *("On", self.source, " Level", self.level),
                *(" Protocol", self.protocol, self.count, None),
            ),
            row("Alteration", self.alteration, self.both_sides, self.same_words, None),
            row("Methods", *self.methods.values(), None, button("Run validation", self.run)),
            self.summary,
            self._note,
            self.results,
            row(self._export, None, self.feature_set, export_features),
            margin=4,
        )
        layout.setStretch(5, 1)
        self.setLayout(layout)
        self._show_protocol()
        self._show_alteration()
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
        conditions = choices.conditions(
            [self.alteration.currentText()],
            both_sides=self.both_sides.isChecked(),
            same_words=self.same_words.isChecked(),
        )
        self._show(([], {}))
        operation = _validate(
            self._bench.archive, self._folder, methods, protocol, conditions, self.count.value()
        )
        self._bench.engine.run("validation", operation, self._show, after=self._show_hint)
        self._show_hint()

    def _show_hint(self) -> None:
        self.results.hint.setText(
            "Validating…" if self._bench.engine.is_busy("validation") else HINT
        )

    def _source_chosen(self, index: int) -> None:
        self._folder = files.ask_writers(self) if index else None
        with quietly(self.source):
            self.source.setItemText(1, f"{self._folder.name}…" if self._folder else "A folder…")
            self.source.setCurrentIndex(bool(self._folder))

    def _show_protocol(self) -> None:
        self.protocol.setToolTip(tip(_PROTOCOLS[self.protocol.currentText()]))
        is_folds = self.protocol.currentText() == "k-fold"
        self.count.setVisible(is_folds or self.protocol.currentText() == "first-N")
        self.count.setPrefix("k = " if is_folds else "N = ")
        self.count.setMinimum(2 if is_folds else 1)
        self.count.setValue(5 if is_folds else 1)

    def _show_alteration(self) -> None:
        self.both_sides.setEnabled(self.alteration.currentText() != UNALTERED)

    def _show(self, made: tuple[list[Outcome], dict[str, QImage]]) -> None:
        outcomes = made[0]
        self.results.show_outcomes(*made)
        self._export.setEnabled(bool(outcomes))
        self.summary.setText(outcomes[0].heading if outcomes else "")
        self._note.say(UNKNOWN_SHEETS * any(each.sheets_unknown for each in outcomes))

    def _export_results(self) -> None:
        outcomes = self.results.outcomes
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
    conditions: Sequence[Condition],
    folds: int,
) -> Operation[tuple[list[Outcome], dict[str, QImage]]]:
    entries = yield from source_entries(folder or archive.path, methods[0].level)
    outcomes = yield from evaluate(
        entries, archive.model(), methods, protocol, conditions, folds=folds
    )
    yield Progress("Drawing the curves")
    for outcome in outcomes:
        outcome.cells(COLUMNS)  # works out the figures here, off the window's thread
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
