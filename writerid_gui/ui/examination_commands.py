"""The Examination menu's ways to examine. `record_commands` saves and reports."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QPlainTextEdit

from writerid_gui.casework import examination, wording
from writerid_gui.casework.chart import ChartRow, chart_rows
from writerid_gui.casework.events import Operation, at_once
from writerid_gui.casework.grouping import GROUPING_RATIO, group_by_writer
from writerid_gui.preprocess.settings import Box
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.dialogs import Dialog
from writerid_gui.ui.pages_list import PagesList
from writerid_gui.ui.reader import show_paper, show_text
from writerid_gui.ui.workspace import Workspace

if TYPE_CHECKING:
    from writerid_gui.report.document import RichText

_CHARTED = 3


class ExaminationCommands:
    def __init__(self, space: Workspace, bench: Bench, pages: PagesList) -> None:
        self._space, self._bench, self._engine, self._pages = space, bench, bench.engine, pages

    def identify_together(self) -> None:
        others = [page.writing for page in self._pages.chosen if page is not self._pages.current]
        if others:
            self._bench.identify(others)
        else:
            self._bench.tell(
                "Select the document’s pages under Questioned first, with Ctrl or Shift."
            )

    def identify_selection(self) -> None:
        if boxes := self._selection("Identify from it"):
            self._bench.set_options(level=self._bench.selection[0])
            self._bench.identify(boxes=boxes)

    def measure_selection(self) -> None:
        if self._selection("Measure"):
            self._space.show_tab("Measurements")

    def chart_selection(self) -> None:
        """For the leading candidates and the chosen one; while blind, for all that are listed."""
        bench, reading, work = self._bench, self._bench.inspector.reading, self._bench.work
        if not (reading and bench.candidate and (boxes := self._selection("Add to chart"))):
            return
        leading = bench.listed if bench.is_blind else bench.listed[:_CHARTED]
        candidates = list(dict.fromkeys([*leading, bench.candidate]))

        def add(rows: list[ChartRow]) -> None:
            work.chart.extend(rows)
            work.is_saved = False
            bench.chart_changed.emit()
            self._space.show_tab("Chart").go_to(len(work.chart) - len(rows))

        search = chart_rows(bench.archive, reading, boxes, candidates)
        self._engine.run("chart", search, add, queue=True)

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
            show_text(self._space, "Pages by likely writer", "\n\n".join([*lines, about]))

        self._engine.run("grouping", grouping(), show)

    def explain_strength(self) -> None:
        bench = self._bench
        candidate, result, archive, scale = (
            bench.candidate,
            bench.result,
            bench.archive,
            bench.scale,
        )
        if not (candidate and result):
            return

        def render() -> "RichText":
            from writerid_gui.report.document import strength_text

            record = examination.candidate_record(candidate, result, archive.model(), scale)
            return strength_text(record, result.message, list(result.notes), wording.LIMITS)

        self._engine.run(
            "strength",
            at_once(render),
            lambda text: show_paper(self._space, "Strength of evidence", text),
        )

    def toggle_blind(self) -> None:
        bench = self._bench
        if bench.is_blind and bench.listed:
            self.record_blind_opinion()
        elif not bench.is_blind and bench.listed:
            bench.tell(
                "You have seen this result. Blind mode must be on before you identify a page."
            )
        else:
            bench.set_blind(not bench.is_blind)
        bench.options_changed.emit()  # the switch shows what came of it

    def record_blind_opinion(self) -> None:
        def record() -> None:
            self._bench.tell(f"Recorded. {self._bench.work.key}.")
            self._bench.work.record_blind(entry.toPlainText().strip())
            self._bench.set_blind(False)

        entry = QPlainTextEdit(tabChangesFocus=True)
        about = "Refer to the writers by their letters. Once recorded, this cannot be changed."
        asking = Dialog(self._space, "Blind opinion", "&Record and reveal").lay_out(about, entry)
        asking.needs_text(entry)
        asking.ask(record)

    def _selection(self, button: str) -> list[Box]:
        """The selected words or characters. With none, it leads to where they are chosen."""
        (level, boxes), steps = self._bench.selection, self._space.steps
        if boxes and level != "line":
            return boxes
        self._space.show_tab("Steps")
        steps.show_step("boxes")
        if steps.level.currentText() == "lines":
            steps.level.setCurrentText("words")
        steps.editor.tools["select"].trigger()
        self._bench.tell(f"Click a word’s box, or Ctrl+click several. Then press {button}, below.")
        return []
