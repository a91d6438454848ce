"""What the Library menu does."""

import json
from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QWidget

from writerid_gui.casework import fit, review, wording
from writerid_gui.casework.archive import Archive
from writerid_gui.casework.choices import LEVELS
from writerid_gui.casework.enroll import Enrolled, enroll_folder, writers_in
from writerid_gui.casework.events import Failure, Notice, Operation, at_once
from writerid_gui.casework.output import write_file
from writerid_gui.casework.writing import Intake
from writerid_gui.generators import watched
from writerid_gui.library import audit, preferences
from writerid_gui.library.file import back_up
from writerid_gui.model.file import model_bytes
from writerid_gui.model.model import Model
from writerid_gui.preprocess.steps import counted
from writerid_gui.ui import files
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.reader import show_text
from writerid_gui.ui.widgets import button, combo, confirm, dialog, fill, label, row, table

_WRITER_FOLDERS = "A folder with a folder for each writer"
_AUDIT_SHOWN = 2000
_SCALE_ROWS = 7


class LibraryCommands:
    def __init__(self, window: QWidget, bench: Bench) -> None:
        self._window, self._bench, self._engine = window, bench, bench.engine

    def enroll_folder(self) -> None:
        if folder := files.ask_folder(self._window, _WRITER_FOLDERS):
            self._engine.run("listing", at_once(lambda: writers_in(folder)), self._confirm_folder)

    def _confirm_folder(self, found: dict[str, list[Path]]) -> None:
        level, listing = combo(LEVELS, "What each image holds."), table("Writer", "Scans")
        fill(listing, [(name, str(len(paths))) for name, paths in list(found.items())[:500]])
        scans = sum(map(len, found.values()))
        summary = f"{counted(len(found), 'writer')} with {counted(scans, 'scan')}."
        parts = summary, listing, row("Each image is a", level, None)
        asking = dialog(self._window, "Enroll a folder", *parts, accept="Enroll")

        def enrolled(result: Enrolled) -> None:
            self._bench.tell(result.summary)

        def start() -> None:
            operation = enroll_folder(self._bench.archive, found, Intake(level.currentText()))
            self._engine.run(
                "enrolling", operation, enrolled, after=self._bench.refresh_library, queue=True
            )

        asking.accepted.connect(start)
        asking.open()

    def back_up(self) -> None:
        path = self._bench.archive.path
        if target := files.ask_target(
            self._window, "Back up", f"{path.stem}-{date.today()}{path.suffix}", files.LIBRARIES
        ):
            self._bench.change_library(
                lambda library: back_up(library, target),
                lambda _: self._bench.tell(f"Backed up to {target}."),
            )

    def check(self) -> None:
        self._list_findings(
            "Check",
            review.check(self._bench.archive),
            "The originals and the audit trail are intact.",
        )

    def review(self) -> None:
        clean = "No sheet is enrolled twice, and no sample is unlike its writer’s others."
        self._list_findings("Doubtful samples", review.review(self._bench.archive), clean)

    def _list_findings(self, title: str, operation: Operation[object], if_none: str) -> None:
        findings: list[str] = []

        def show(_: object) -> None:
            show_text(self._window, title, "\n\n".join(findings) or if_none)

        as_text = watched(operation, lambda e: e.message if isinstance(e, Notice | Failure) else e)
        self._engine.run(title, as_text, show, on_event=findings.append)

    def show_audit(self) -> None:
        archive = self._bench.archive

        def load() -> list[audit.Entry]:
            with archive.open() as library:
                return audit.entries(library)

        self._engine.run("audit", at_once(load), self._show_entries)

    def _show_entries(self, entries: list[audit.Entry]) -> None:
        listing, search = (
            table("#", "Time (UTC)", "User", "Action", "Detail", "Hash"),
            QLineEdit(placeholderText="Search"),
        )
        summary = label()

        def show() -> None:
            text = search.text().casefold()
            found = [
                each
                for each in reversed(entries)
                if text in f"{each.action} {each.detail} {each.time}".casefold()
            ]
            rows = [
                (
                    str(e.id),
                    e.time[:19].replace("T", " "),
                    e.user,
                    e.action,
                    f"\u200e{e.detail}",
                    e.hash,
                )
                for e in found[:_AUDIT_SHOWN]
            ]
            fill(listing, rows)
            summary.setText(f"The newest {len(rows):,} of {len(found):,}")

        search.textChanged.connect(show)
        show()
        shown = dialog(
            self._window, "Audit trail", row(search, summary, button("Verify", self.check)), listing
        )
        shown.resize(1000, 560)
        shown.open()

    def edit_scale(self) -> None:
        padded = [*self._bench.scale, *[(1, "")] * _SCALE_ROWS][:_SCALE_ROWS]
        steps = [
            (QDoubleSpinBox(decimals=0, minimum=1, maximum=1e9, value=least), QLineEdit(words))
            for least, words in padded
        ]
        steps[0][0].setEnabled(False)
        rows = (
            row("From a ratio of", least, "the score gives", words, "support")
            for least, words in steps
        )
        about = "The same words serve for a ratio’s inverse. Leave the words empty to drop a step."
        asking = dialog(self._window, "Verbal scale", about, *rows, accept="Save")

        def save() -> None:
            scale = sorted(
                {
                    least.value(): words.text().strip()
                    for least, words in steps
                    if words.text().strip()
                }.items()
            )
            if scale and scale[0][0] > 1:
                scale.insert(0, wording.DEFAULT_SCALE[0])
            stored = json.dumps(scale, ensure_ascii=False)
            value = stored.encode() if scale else None
            self._bench.change_library(
                lambda library: preferences.put(library, preferences.VERBAL_SCALE, value, stored)
            )

        asking.accepted.connect(save)
        asking.open()

    def show_model(self) -> None:
        self._engine.run("model", at_once(self._bench.archive.model), self._show_model)

    def _show_model(self, model: Model) -> None:
        ratios = (
            f"Calibrated on {model.calibration.population}."
            if model.calibration
            else "Not calibrated: it gives no ratios."
        )
        show_text(
            self._window,
            "The library’s model",
            f"Fitted on {model.population}.\n\n{ratios}\n\nDigest: {model.digest}",
        )

    def use_model_file(self) -> None:
        if path := files.ask_file(self._window, "Use a model", files.MODELS):
            self._engine.run("model", at_once(lambda: fit.load_model(path)), self.use_model)

    def use_model(self, model: Model | None = None) -> None:
        bench = self._bench

        def changed(_: object) -> None:
            bench.inspector.inspect(bench.archive, bench.inspector.writing)
            bench.refresh_library()

        self._engine.run(
            self._engine.SAVING, at_once(lambda: fit.use_model(bench.archive, model)), changed
        )

    def fit_model(self) -> None:
        if folder := files.ask_folder(self._window, f"Reference writers. {_WRITER_FOLDERS}"):
            self._make_model(
                fit.fit([folder]), "It gives no ratios until you recalibrate it on other writers."
            )

    def recalibrate(self) -> None:
        if folder := files.ask_folder(
            self._window, "Writers with two or more sheets, not fitted on"
        ):
            self._make_model(
                _recalibrated(self._bench.archive, folder), "Ratios will rest on your writers."
            )

    def _make_model(self, operation: Operation[Model], remark: str) -> None:
        path = files.ask_target(self._window, "Save the new model as", "model.npz", files.MODELS)

        def offer(model: Model) -> None:
            question = f"The model is saved as {path}. {remark} Use it in this library now?"
            confirm(self._window, "New model", question, "Use it", lambda: self.use_model(model))

        if path:
            self._engine.run("fitting", _saved(operation, path), offer)


def _recalibrated(archive: Archive, folder: Path) -> Operation[Model]:
    return (yield from fit.calibrate(archive.model(), [folder]))


def _saved(operation: Operation[Model], path: Path) -> Operation[Model]:
    model = yield from operation
    write_file(path, model_bytes(model))
    return model
