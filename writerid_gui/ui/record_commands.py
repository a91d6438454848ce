"""Saving an examination, reporting it, and opening it again."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from writerid_gui.casework import examination
from writerid_gui.casework.archive import Archive
from writerid_gui.casework.events import Operation, Progress, at_once
from writerid_gui.casework.examination import Case, Examination
from writerid_gui.casework.output import plain_file_name
from writerid_gui.casework.writing import Writing
from writerid_gui.library import examinations
from writerid_gui.ui import files
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.dialogs import Dialog
from writerid_gui.ui.pages_list import PagesList
from writerid_gui.ui.reader import show_paper
from writerid_gui.ui.widgets import button, fill, table

if TYPE_CHECKING:
    from writerid_gui.report.document import RichText


class RecordCommands:
    def __init__(self, window: QWidget, bench: Bench, pages: PagesList) -> None:
        self._window, self._bench, self._engine, self._pages = window, bench, bench.engine, pages
        self._number = ""

    def save(self) -> None:
        self._ask_case("&Save", self._examine)

    def report(self) -> None:
        def write(case: Case) -> None:
            if path := self._ask_pdf(case.number):
                self._examine(case, path)

        self._ask_case("&Save and write report", write)

    def open_saved(self) -> None:
        self._bench.with_library("saved", examinations.listing, self._list_saved)

    def _ask_case(self, accept: str, then: Callable[[Case], None]) -> None:
        """What was typed is kept, also after Cancel."""
        work, form = self._bench.work, QFormLayout()
        number, examiner = (
            QLineEdit(self._number),
            QLineEdit(str(QSettings().value("examiner", ""))),
        )
        opinion, notes = (
            QPlainTextEdit(text, tabChangesFocus=True) for text in (work.opinion, work.notes)
        )
        opinion.setPlaceholderText(
            "Your own conclusion. It stands apart from the program’s result."
        )
        form.addRow("C&ase number", number)
        form.addRow("&Examiner", examiner)
        form.addRow("Your &opinion", opinion)
        form.addRow("&Notes", notes)

        def keep(is_accepted: int) -> None:
            self._number, name = number.text().strip(), examiner.text().strip()
            work.opinion, work.notes = opinion.toPlainText().strip(), notes.toPlainText().strip()
            QSettings().setValue("examiner", name)
            if is_accepted:
                then(Case(self._number, name, work.opinion, work.notes, work.blind_opinion))

        about = "The examination is saved as it stands, and cannot be changed afterwards."
        asking = Dialog(self._window, "Save the examination", accept).lay_out(form, about)
        asking.resize(620, 420)
        asking.finished.connect(keep)
        asking.open()

    def _ask_pdf(self, case: str) -> Path | None:
        name = f"{plain_file_name(case or 'report')}.pdf"
        return files.ask_target(self._window, "Write the report", name, "PDF (*.pdf)")

    def _examine(self, case: Case, report: Path | None = None) -> None:
        bench, work = self._bench, self._bench.work
        if not (bench.result and bench.request):
            bench.warn("The result changed meanwhile, so nothing was saved. Identify again.")
            return

        def saved(made: Examination) -> None:
            work.is_saved = work.is_saved or bool(made.number)
            if report:
                self._write(made, report)
            elif made.number:
                bench.tell(f"Saved as examination {made.number}.")

        chart = [
            replace(each, questioned=copy(each.questioned), found=list(map(copy, each.found)))
            for each in work.chart
        ]
        operation = examination.examine(
            bench.archive, bench.readings, bench.result, case, chart, bench.request.boxes
        )
        self._engine.run(self._engine.SAVING, _if_writable(report, operation), saved)

    def _write(self, made: Examination, path: Path) -> None:
        remark = f"Wrote {path}, with its JSON beside it."
        self._engine.run(
            self._engine.SAVING, _report(made, path), lambda _: self._bench.tell(remark)
        )

    def _list_saved(self, saved: list[examinations.Listing]) -> None:
        if not saved:
            self._bench.tell("This library has no saved examinations yet.")
            return

        def reopen() -> None:
            load = partial(_reopened, self._bench.archive, saved[listing.currentRow()].id)
            self._engine.run("saved", at_once(load), lambda loaded: self._show_saved(*loaded))

        listing = table("Number", "Case", "Examiner", "Saved (UTC)")
        fill(
            listing,
            [(str(e.id), e.case_number, e.examiner, e.saved[:19].replace("T", " ")) for e in saved],
        )
        listing.selectRow(0)
        asking = Dialog(self._window, "Saved examinations", "&Open").lay_out(listing)
        listing.cellDoubleClicked.connect(asking.accept)
        asking.resize(560, 360)
        asking.ask(reopen)

    def _show_saved(self, made: Examination, text: "RichText") -> None:
        archive = self._bench.archive

        def write() -> None:
            if path := self._ask_pdf(made.record["case"]["number"]):
                shown.close()
                self._write(made, path)

        def load_exhibits() -> None:
            shown.close()
            exhibits = at_once(lambda: examination.exhibits_of(archive, made))
            self._engine.run("saved", exhibits, partial(self._run_again, made))

        about = "With the library as it is now. The saved one stays as it is."
        aside = button("&Write report…", write), button("&Run again", load_exhibits, about)
        shown = show_paper(self._window, f"Examination {made.number}", text, aside)

    def _run_again(self, made: Examination, writings: list[Writing]) -> None:
        options, boxes = examination.options_of(made)

        def identify() -> None:
            self._number = made.record["case"]["number"]
            self._bench.set_options(**vars(options))
            self._bench.identify(writings[1:], boxes)

        self._pages.open(writings, after=identify)


def _reopened(archive: Archive, number: int) -> tuple[Examination, "RichText"]:
    from writerid_gui.report.document import report_text

    made = examination.reopen(archive, number)
    return made, report_text(made)


def _if_writable(report: Path | None, saving: Operation[Examination]) -> Operation[Examination]:
    """A name that will be refused must not leave an examination in the library for good."""
    from writerid_gui.report.pdf import check_report_path

    if report:
        check_report_path(report)
    return (yield from saving)


def _report(made: Examination, path: Path) -> Operation[object]:
    yield Progress("Writing the report")
    from writerid_gui.report.pdf import write_report

    return write_report(made, path)
