"""What the Examination menu does."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from writerid_gui.casework import examination, wording
from writerid_gui.casework.events import Operation, Progress, at_once
from writerid_gui.casework.examination import Case, Examination
from writerid_gui.casework.grouping import GROUPING_RATIO, group_by_writer
from writerid_gui.casework.output import plain_file_name
from writerid_gui.casework.writing import Writing
from writerid_gui.library import examinations
from writerid_gui.ui import files
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.pages_list import PagesList
from writerid_gui.ui.reader import paper, show_text
from writerid_gui.ui.widgets import button, dialog, fill, row, table

if TYPE_CHECKING:
    from writerid_gui.report.document import RichText


class ExaminationCommands:
    def __init__(self, window: QWidget, bench: Bench, pages: PagesList) -> None:
        self._window, self._bench, self._engine, self._pages = window, bench, bench.engine, pages
        self._case = Case(examiner=str(QSettings().value("examiner", "")))
        bench.inspector.started.connect(self._forget_opinion)

    def identify_together(self) -> None:
        others = [page.writing for page in self._pages.chosen if page is not self._pages.current]
        if others:
            self._bench.identify(others)
        else:
            self._bench.tell(
                "Select the document’s pages under Questioned first, with Ctrl or Shift."
            )

    def group(self) -> None:
        writings, archive = [page.writing for page in self._pages.pages], self._bench.archive

        def grouping() -> Operation[list[list[int]]]:
            return (yield from group_by_writer(writings, archive.model()))

        def show(groups: list[list[int]]) -> None:
            lines = [
                f"Group {n}: " + "; ".join(str(writings[i]) for i in group)
                for n, group in enumerate(groups, 1)
            ]
            rest = [
                str(each)
                for i, each in enumerate(writings)
                if not any(i in group for group in groups)
            ]
            lines += [f"Too little writing: {'; '.join(rest)}"] * bool(rest)
            about = (
                f"Pages are grouped while the typical likelihood ratio between them"
                f" exceeds {GROUPING_RATIO}."
                " This sorts your work and concludes nothing:"
                " one writer’s pages can fall into two groups."
            )
            show_text(self._window, "Pages by likely writer", "\n\n".join([*lines, about]))

        self._engine.run("grouping", grouping(), show)

    def explain_strength(self) -> None:
        bench = self._bench
        candidate, result, archive, scale = (
            bench.candidate,
            bench.result,
            bench.archive,
            bench.scale,
        )

        def render() -> "RichText":
            from writerid_gui.report.document import strength_text

            assert candidate and result
            record = examination.candidate_record(candidate, result, archive.model(), scale)
            return strength_text(record, list(result.notes), wording.LIMITS)

        def show(text: "RichText") -> None:
            shown, page = paper(self._window, "Strength of evidence")
            text.fill(page.document(), page.devicePixelRatio())
            shown.open()

        if candidate and not bench.is_blind:
            self._engine.run("strength", at_once(render), show)

    def set_blind(self, is_blind: bool) -> None:
        if is_blind and self._bench.result:
            self._bench.tell(
                "You have seen this result. Blind mode must be on before you identify a page."
            )
        elif not is_blind and self._bench.listed:
            self.record_blind_opinion()
        else:
            self._bench.set_blind(is_blind)
        self._bench.options_changed.emit()

    def record_blind_opinion(self) -> None:
        entry = QPlainTextEdit(tabChangesFocus=True)
        about = "Refer to the writers by their letters. Once recorded, this cannot be changed."
        asking = dialog(self._window, "Blind opinion", about, entry, accept="Record and reveal")
        record = asking.findChildren(QDialogButtonBox)[0].button(QDialogButtonBox.StandardButton.Ok)
        record.setEnabled(False)
        entry.textChanged.connect(lambda: record.setEnabled(bool(entry.toPlainText().strip())))
        asking.accepted.connect(lambda: self._bench.set_blind(False, entry.toPlainText().strip()))
        asking.open()

    def save(self) -> None:
        self._ask_case("Save", lambda: self._examine(None))

    def report(self) -> None:
        def write() -> None:
            if path := self._ask_pdf(self._case.number):
                self._examine(path)

        self._ask_case("Save and write report", write)

    def open_saved(self) -> None:
        archive = self._bench.archive

        def load() -> list[examinations.Listing]:
            with archive.open() as library:
                return examinations.listing(library)

        self._engine.run("saved", at_once(load), self._list_saved)

    def _forget_opinion(self, is_new: bool) -> None:
        if is_new:
            self._case = replace(self._case, opinion="", notes="")

    def _ask_case(self, accept: str, then: Callable[[], None]) -> None:
        case, form = self._case, QFormLayout()
        lines = QLineEdit(case.number), QLineEdit(case.examiner)
        texts = [QPlainTextEdit(text, tabChangesFocus=True) for text in (case.opinion, case.notes)]
        for title, entry in zip(
            ("Case number", "Examiner", "Your opinion", "Notes"), (*lines, *texts), strict=True
        ):
            form.addRow(title, entry)
        about = "The examination is saved as it stands, and cannot be changed afterwards."
        asking = dialog(self._window, "Save the examination", form, about, accept=accept)

        def keep(is_accepted: int) -> None:
            self._case = Case(
                *(each.text().strip() for each in lines),
                *(each.toPlainText().strip() for each in texts),
            )
            QSettings().setValue("examiner", self._case.examiner)
            if is_accepted:
                then()

        asking.finished.connect(keep)
        asking.open()

    def _ask_pdf(self, case: str) -> Path | None:
        return files.ask_target(
            self._window,
            "Write the report",
            f"{plain_file_name(case or 'report')}.pdf",
            "PDF (*.pdf)",
        )

    def _examine(self, report: Path | None) -> None:
        bench = self._bench
        if not (bench.result and bench.request):
            bench.tell("The result changed meanwhile, so nothing was saved. Identify again.")
            return

        def saved(made: Examination) -> None:
            if report:
                self._write(made, report)
            elif made.number:
                bench.tell(f"Saved as examination {made.number}.")

        case = replace(self._case, blind_opinion=bench.blind_opinion)
        chart = [
            replace(each, questioned=copy(each.questioned), found=list(map(copy, each.found)))
            for each in bench.chart
        ]
        operation = examination.examine(
            bench.archive, bench.readings, bench.result, case, chart, bench.request.boxes
        )
        self._engine.run(self._engine.SAVING, operation, saved)

    def _write(self, made: Examination, path: Path) -> None:
        def writing() -> Operation[tuple[Path, Path]]:
            yield Progress("Writing the report")
            from writerid_gui.report.pdf import write_report

            return write_report(made, path)

        self._engine.run(
            self._engine.SAVING,
            writing(),
            lambda paths: self._bench.tell(f"Wrote {paths[0]}, with its JSON beside it."),
        )

    def _list_saved(self, saved: list[examinations.Listing]) -> None:
        if not saved:
            self._bench.tell("This library has no saved examinations yet.")
            return
        listing, archive = table("#", "Case", "Examiner", "Saved (UTC)"), self._bench.archive
        fill(
            listing,
            [(str(e.id), e.case_number, e.examiner, e.saved[:19].replace("T", " ")) for e in saved],
        )
        listing.selectRow(0)
        asking = dialog(self._window, "Saved examinations", listing, accept="Open")

        def reopened(number: int) -> tuple[Examination, "RichText"]:
            from writerid_gui.report.document import report_text

            made = examination.reopen(archive, number)
            return made, report_text(made)

        def reopen() -> None:
            number = saved[listing.currentRow()].id
            self._engine.run("saved", at_once(lambda: reopened(number)), self._show_saved)

        listing.cellDoubleClicked.connect(asking.accept)
        asking.accepted.connect(reopen)
        asking.resize(560, 360)
        asking.open()

    def _show_saved(self, loaded: tuple[Examination, "RichText"]) -> None:
        made, archive = loaded[0], self._bench.archive

        def write() -> None:
            if path := self._ask_pdf(made.record["case"]["number"]):
                self._write(made, path)

        def load_exhibits() -> None:
            shown.close()
            exhibits = at_once(lambda: examination.exhibits_of(archive, made))
            self._engine.run("saved", exhibits, lambda writings: self._run_again(made, writings))

        again = button(
            "Run again",
            load_exhibits,
            "With the library as it is now. The saved one stays as it is.",
        )
        shown, page = paper(
            self._window,
            f"Examination {made.number}",
            row(button("Write report…", write), again, None),
        )
        loaded[1].fill(page.document(), page.devicePixelRatio())
        shown.open()

    def _run_again(self, made: Examination, writings: list[Writing]) -> None:
        options, boxes = examination.options_of(made)

        def identify() -> None:
            self._case = replace(self._case, number=made.record["case"]["number"])
            self._bench.set_options(**vars(options))
            self._bench.identify(writings[1:], boxes)

        self._pages.open(writings, after=identify)
