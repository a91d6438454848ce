"""The ranked candidates, and what must be read with a ranking."""

import html
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableWidgetItem, QTextBrowser, QWidget

from writerid_gui.casework import wording
from writerid_gui.casework.results import Candidate, Identification
from writerid_gui.preprocess.steps import counted
from writerid_gui.ui.alignment_view import AlignmentView
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.method_chooser import MethodChooser
from writerid_gui.ui.widgets import (
    REMARK,
    Banner,
    EmptyHint,
    action,
    button,
    column,
    in_tab_order,
    label,
    quietly,
    row,
    table,
    tip,
    tool,
)

_SORTS: dict[str, Callable[[Candidate], Any]] = {
    "#": lambda each: each.rank,
    "Writer": lambda each: each.writer.casefold(),
    "Score": lambda each: each.rank,
    "Ratio": lambda each: -(each.strength.log10_lr or 0),
    "LCS": lambda each: -each.lcs,
    "WED": lambda each: each.wed,
}
_WRITER_COLUMN = 1
_SAMPLES_NAMED = 12
_BLIND = (
    "Blind mode: names, scores and order are hidden. Compare each writer by eye,"
    " then record your opinion."
)


class CandidatesPanel(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, self._rows = bench, list[Candidate]()
        self.method, self.alignment = MethodChooser(bench), AlignmentView(self, bench, 52)
        self.scope, self.alert, self._blind = label(wrap=True), Banner(), Banner(REMARK)
        self._everyone = button("Search all", lambda: bench.set_options(suspects=()))
        self.table = table(*_SORTS)
        self.table.setAccessibleName("Candidates")
        self._hint = EmptyHint(self.table, "")
        group = QActionGroup(self)
        self.sorts = [
            group.addAction(action(self, text, self._show, checkable=True))
            for text in ("&Rank", "&Writer", "&Score", "R&atio", "&LCS", "W&ED")
        ]
        self.sorts[0].setChecked(True)
        self._set_up_header()
        self.details = QTextBrowser()
        self.details.setAccessibleName("About the chosen candidate")
        self.details.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        scope = row(self.scope, self._everyone)
        scope.setStretch(0, 1)
        self._layout = column(self.method, scope, self._blind, self.alert, margin=4)
        self._layout.addWidget(self.table, 1)
        self._layout.addWidget(self.details, 1)
        self._layout.addWidget(self.alignment)
        self.setLayout(self._layout)
        self.table.itemSelectionChanged.connect(self._chosen)
        bench.options_changed.connect(self._show_scope)
        bench.result_changed.connect(self._show)
        bench.candidate_changed.connect(self._show_candidate)
        bench.engine.progressed.connect(self._show_hint)
        self._show()

    def offer(self, explain: QAction, record: QAction) -> None:
        """What follows a ranking: to explain it or, while blind, to record an opinion."""

        def show() -> None:
            buttons[0].setVisible(not self._bench.is_blind)
            buttons[1].setVisible(self._bench.is_blind)

        buttons = tool(explain), tool(record)
        for each in buttons:
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self._layout.insertWidget(self._layout.indexOf(self.alignment), each)
        in_tab_order(self.details, *buttons, self.alignment)
        self._bench.options_changed.connect(show)
        show()

    def _set_up_header(self) -> None:
        header = self.table.horizontalHeader()
        header.setMinimumSectionSize(self.fontMetrics().horizontalAdvance("00.00") + 12)
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_WRITER_COLUMN, QHeaderView.ResizeMode.Stretch)
        header.sectionClicked.connect(lambda place: self.sorts[place].trigger())

    def _show_scope(self) -> None:
        bench, count = self._bench, len(self._bench.options.suspects)
        scope = f"Searching all {len(bench.writer_names):,} writers."
        if count > 1:
            scope = f"Searching the {count} ticked suspects only."
        elif count:
            scope = "One-to-one with the ticked suspect."
        elif len(bench.writer_names) < 2:
            scope = "Searching the whole library."
        if bench.result and bench.request and bench.request.boxes:
            scope += f" From {counted(len(bench.request.boxes), bench.options.level)}."
        if bench.result and len(bench.readings) > 1:
            scope += f" {len(bench.readings)} pages as one document."
        self.scope.setText(scope)
        self._everyone.setVisible(bool(count))
        self._show_hint()

    def _show_hint(self) -> None:
        bench = self._bench
        if bench.result:
            hint = "There is no ranking."
        elif bench.is_ranking:
            hint = "Ranking…"
        elif not bench.writer_names:
            hint = "Enroll known writing first, so that there are writers to rank."
        elif not bench.inspector.writing:
            hint = "Open a questioned scan, then press Identify."
        else:
            hint = "Check the ink under Steps, then press Identify."
        self._hint.setText(hint)

    def _show(self) -> None:
        bench, result = self._bench, self._bench.result
        sort = next(place for place, each in enumerate(self.sorts) if each.isChecked())
        self._blind.say(_BLIND * bench.is_blind)
        self.alert.say(result.message if result and not (bench.is_blind and bench.listed) else "")
        self._rows = list(bench.listed)
        if not bench.is_blind:
            self._rows.sort(key=list(_SORTS.values())[sort])
        for place, name in enumerate(_SORTS):
            self.table.setColumnHidden(place, bench.is_blind and place != _WRITER_COLUMN)
            heading = self.table.horizontalHeaderItem(place)
            assert heading
            heading.setText(f"{name} ▾" if place == sort > 0 and not bench.is_blind else name)
            heading.setTextAlignment(_alignment(place))
        with quietly(self.table):
            self.table.clearSelection()
            self.table.setRowCount(len(self._rows))
            for line, each in enumerate(self._rows):
                for place, item in enumerate(map(QTableWidgetItem, self._cells(each))):
                    if place == _WRITER_COLUMN:
                        item.setToolTip(tip("\n".join([bench.name(each.writer), *each.flags])))
                    item.setTextAlignment(_alignment(place))
                    self.table.setItem(line, place, item)
        self._show_scope()
        self._show_candidate()

    def _cells(self, each: Candidate) -> tuple[str, ...]:
        if self._bench.is_blind:
            return "", self._bench.name(each.writer), "", "", "", ""
        return (
            f"{each.rank}{'=' * each.is_tied}",
            "⚠ " * bool(each.flags) + each.writer,
            f"{each.score:z.2f}" if abs(each.score) < 10 else f"{each.score:.1f}",
            wording.ratio_text(each.strength),
            f"{each.lcs:.1f}",
            f"{each.wed:.1f}",
        )

    def _chosen(self) -> None:
        if self.table.selectedItems():
            self._bench.choose(self._rows[self.table.selectedItems()[0].row()])

    def _show_candidate(self) -> None:
        bench, candidate = self._bench, self._bench.candidate
        self.details.clear()
        if bench.result and candidate and candidate in self._rows:
            with quietly(self.table):
                self.table.selectRow(self._rows.index(candidate))
            if not bench.is_blind:
                self.details.setHtml(self._about(candidate, bench.result))
        self.details.setVisible(not self.details.document().isEmpty())

    def _about(self, candidate: Candidate, result: Identification) -> str:
        samples = [
            f"{each.lcs} ({wording.isolated(self._bench.sample_name(each.sample))})"
            for each in candidate.samples[:_SAMPLES_NAMED]
        ]
        lines = [f"⚠ {flag}" for flag in candidate.flags if flag != candidate.strength.reason]
        lines += result.notes
        if candidate.size != 1:
            lines.append(
                f"It fits best with the questioned writing at {candidate.size:.0%} of its size."
            )
        more = ", …" * (len(candidate.samples) > _SAMPLES_NAMED)
        lines.append(f"Each sample’s LCS: {', '.join(samples)}{more}")
        verbal = html.escape(wording.verbal(candidate.strength, self._bench.scale))
        paragraphs = f"<b>{verbal}</b>", *map(html.escape, lines)
        return "".join(f"<p dir='ltr' style='margin: 0 0 6px'>{each}</p>" for each in paragraphs)


def _alignment(place: int) -> Qt.AlignmentFlag:
    sides = Qt.AlignmentFlag
    across = {0: sides.AlignHCenter, _WRITER_COLUMN: sides.AlignLeft}.get(place, sides.AlignRight)
    return across | sides.AlignVCenter
