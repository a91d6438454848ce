"""The ranked candidates, the choice of method, and what must be read with a ranking."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHeaderView,
    QPlainTextEdit,
    QTableWidgetItem,
    QWidget,
)

from writerid_gui.casework import choices, wording
from writerid_gui.casework.results import Candidate
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.widgets import (
    ALERT_STYLE,
    TERMS,
    button,
    column,
    combo,
    label,
    quietly,
    row,
    table,
    tip,
)

_SORTS: dict[str, Callable[[Candidate], Any]] = {
    "#": lambda each: each.rank,
    "Writer": lambda each: each.writer.casefold(),
    "Score": lambda each: each.rank,
    "Ratio": lambda each: -(each.strength.log10_lr or 0),
    "LCS": lambda each: -each.lcs,
    "WED": lambda each: each.wed,
}


class CandidatesPanel(QWidget):
    def __init__(self, bench: Bench, explain: Callable[[], object]) -> None:
        super().__init__()
        self._bench, self._sort, self._rows = bench, "#", list[Candidate]()
        self.choices: dict[str, QComboBox] = {
            name: self._choice(name, items, about)
            for name, items, about in (
                ("method", tuple(choices.METHODS), "How to rank the writers."),
                ("level", choices.LEVELS, "The unit compared."),
                ("rule", choices.RULES, "How the LCS scores of a writer’s samples are combined."),
                ("sof", choices.ORDERS, f"{TERMS['SOF']} Raw is the paper’s own."),
                ("kernel", choices.KERNELS, "The support vector machine’s kernel."),
            )
        }
        for index, about in enumerate(choices.METHODS.values()):
            self.choices["method"].setItemData(index, tip(about), Qt.ItemDataRole.ToolTipRole)
        self._swarm = QCheckBox("PSO")
        self._swarm.setToolTip(tip("Select 422 of the 2,784 features by particle swarm."))
        self._swarm.clicked.connect(lambda on: bench.set_options(swarm=on))
        self.scope = label(wrap=True)
        self.alert = label(wrap=True)
        self.alert.setStyleSheet(ALERT_STYLE)
        self.table = table(*_SORTS)
        self.table.setAccessibleName("Candidates")
        header = self.table.horizontalHeader()
        header.setMinimumSectionSize(24)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        header.sectionClicked.connect(self.sort_by)
        self.table.itemSelectionChanged.connect(self._chosen)
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("About the chosen candidate")
        self.explain = button("Strength of evidence…", explain, TERMS["Ratio"])
        pick = self.choices
        layout = column(
            row("Method", pick["method"], "Level", pick["level"], None),
            row(label("LCS", about=TERMS["LCS"]), pick["rule"], pick["sof"], None),
            row(pick["kernel"], self._swarm, None),
            self.scope,
            self.alert,
            self.table,
            self.details,
            self.explain,
            margin=4,
        )
        layout.setStretch(5, 5)
        layout.setStretch(6, 4)
        self.setLayout(layout)
        bench.options_changed.connect(self._show_options)
        bench.result_changed.connect(self._show_result)
        bench.candidate_changed.connect(self._show_candidate)
        self._show_options()
        self._show_result()

    def sort_by(self, place: int) -> None:
        self._sort = list(_SORTS)[place]
        self._show_result()

    def _choice(self, name: str, items: tuple[str, ...], about: str) -> QComboBox:
        return combo(
            items,
            about,
            lambda: self._bench.set_options(**{name: self.choices[name].currentText()}),
        )

    def _show_options(self) -> None:
        options = self._bench.options
        for name, box in self.choices.items():
            with quietly(box):
                box.setCurrentText(getattr(options, name))
        self._swarm.setChecked(options.swarm)
        self.choices["kernel"].setVisible(options.method == "svm")
        self._swarm.setVisible(options.method == "svm" and options.level == "page")
        self._show_scope()

    def _show_scope(self) -> None:
        bench, count = self._bench, len(self._bench.options.suspects)
        scope = "Searching the whole library."
        if count:
            scope = (
                f"Searching the {count} ticked suspects only."
                if count > 1
                else "One-to-one comparison with the ticked suspect."
            )
        if bench.result and bench.request and bench.request.boxes:
            scope += f" From {len(bench.request.boxes)} selected."
        if bench.result and len(bench.readings) > 1:
            scope += f" {len(bench.readings)} pages as one document."
        self.scope.setText(scope)

    def _show_result(self) -> None:
        bench, result = self._bench, self._bench.result
        message = result.message if result else None
        if bench.is_blind and (not result or result.candidates):
            message = "Blind: names, scores and order are hidden until you record an opinion."
        self.alert.setText(message or "")
        self.alert.setVisible(bool(message))
        self._rows = (
            bench.listed if bench.is_blind else sorted(bench.listed, key=_SORTS[self._sort])
        )
        with quietly(self.table):
            self.table.clearSelection()
            self.table.setRowCount(len(self._rows))
            for line, each in enumerate(self._rows):
                for place, text in enumerate(self._cells(each)):
                    item = QTableWidgetItem(text)
                    if place == 1:
                        item.setToolTip(tip("\n".join([bench.name(each.writer), *each.flags])))
                    else:
                        item.setTextAlignment(
                            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                        )
                    self.table.setItem(line, place, item)
        self._show_scope()
        self._show_candidate()

    def _cells(self, each: Candidate) -> tuple[str, ...]:
        if self._bench.is_blind:
            return "", self._bench.name(each.writer), "", "", "", ""
        return (
            f"{each.rank}{'=' * each.is_tied}",
            "⚠ " * bool(each.flags) + each.writer,
            f"{each.score:.2f}" if abs(each.score) < 10 else f"{each.score:.1f}",
            wording.ratio_text(each.strength),
            f"{each.lcs:.1f}",
            f"{each.wed:.1f}",
        )

    def _chosen(self) -> None:
        if self.table.selectedItems():
            self._bench.choose(self._rows[self.table.selectedItems()[0].row()])

    def _show_candidate(self) -> None:
        bench, candidate = self._bench, self._bench.candidate
        self.explain.setEnabled(bool(candidate) and not bench.is_blind)
        if not (bench.result and candidate in self._rows and candidate):
            waiting = "Open a questioned scan and press Identify to rank the enrolled writers."
            self.details.setPlainText("" if bench.result or bench.request else waiting)
            return
        with quietly(self.table):
            self.table.selectRow(self._rows.index(candidate))
        if bench.is_blind:
            self.details.setPlainText(
                "Compare each writer by eye, then choose Examination ▸ Record blind opinion."
            )
            return
        samples = [
            f"{each.lcs} ({wording.isolated(bench.sample_name(each.sample))})"
            for each in candidate.samples[:12]
        ]
        lines = [
            wording.verbal(candidate.strength, bench.scale),
            *(f"⚠ {flag}" for flag in candidate.flags if flag != candidate.strength.reason),
            f"Each sample’s LCS: {', '.join(samples)}{', …' * (len(candidate.samples) > 12)}",
            *(
                [f"It fits best with the questioned writing at {candidate.size:.0%} of its size."]
                * (candidate.size != 1)
            ),
            *bench.result.notes,
        ]
        self.details.setPlainText("\n\n".join(lines))
