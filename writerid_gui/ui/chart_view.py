"""The comparison chart, in which the examiner keeps, drops and annotates clippings."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidgetItem,
)

from writerid_gui.casework.chart import ChartRow, Clipping, chart_rows
from writerid_gui.preprocess.settings import Box
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.pictures import to_image
from writerid_gui.ui.undo import Change
from writerid_gui.ui.view import View
from writerid_gui.ui.widgets import button, column, label, row, table, tip

CANDIDATES = 3
_CLIPPING = QSize(124, 62)
_SIGNS = {"": "", "similarity": "= similarity", "difference": "≠ difference"}
_EMPTY = (
    "Identify first. Then under Steps, at Boxes, select a word or letter and choose"
    " Examination ▸ Add selection to chart. The most similar known writing is laid out here."
)


def add_to_chart(bench: Bench, boxes: list[Box], done: Callable[[], object]) -> None:
    """For the leading candidates and the chosen one; while blind, for all that are listed."""
    reading, chart = bench.inspector.reading, bench.chart
    if not (reading and bench.listed and boxes):
        bench.tell(_EMPTY)
        return
    leading = bench.listed if bench.is_blind else bench.listed[:CANDIDATES]
    candidates = list(dict.fromkeys([*leading, bench.candidate or leading[0]]))

    def add(rows: list[ChartRow]) -> None:
        chart.extend(rows)
        bench.chart_changed.emit()
        done()

    bench.engine.run(
        "chart", chart_rows(bench.archive, reading, boxes, candidates), add, queue=True
    )


class _PictureAbove(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: object) -> None:
        super().initStyleOption(option, index)  # type: ignore[arg-type]
        option.decorationPosition = QStyleOptionViewItem.Position.Top
        option.decorationAlignment = option.displayAlignment = Qt.AlignmentFlag.AlignCenter


class ChartView(View):
    wants_page = Signal(object)

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench, bench.chart_changed)
        self.grid = table("Writer", "Questioned", "Most similar", "", "", "")
        self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.grid.setItemDelegate(_PictureAbove(self))
        self.grid.setIconSize(_CLIPPING)
        self.grid.verticalHeader().setDefaultSectionSize(_CLIPPING.height() + 28)
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.currentCellChanged.connect(self._show_note)
        self.grid.cellActivated.connect(self.show_on_page)
        self.note = QLineEdit(placeholderText="Note on this clipping")
        self.note.textEdited.connect(self._note_edited)
        self._hint = label(_EMPTY, wrap=True)
        controls = row(
            button("= Similarity", lambda: self.mark("similarity")),
            button("≠ Difference", lambda: self.mark("difference")),
            button(
                "Drop", self.drop, "Take this clipping out; on a questioned one, its whole row."
            ),
            button("Show on page", self.show_on_page),
            self.note,
        )
        self.setLayout(column(controls, self._hint, self.grid, margin=4))

    @property
    def _current(self) -> tuple[ChartRow, Clipping] | None:
        line, place = self.grid.currentRow(), self.grid.currentColumn() - 1
        if not 0 <= line < len(self.bench.chart):
            return None
        chosen = self.bench.chart[line]
        clippings = [chosen.questioned, *chosen.found]
        return (chosen, clippings[place]) if 0 <= place < len(clippings) else None

    def refresh(self) -> None:
        self._hint.setVisible(not self.bench.chart)
        self.grid.setRowCount(len(self.bench.chart))
        for line, each in enumerate(self.bench.chart):
            self.grid.setItem(line, 0, QTableWidgetItem(self.bench.name(each.writer)))
            cells = list(map(self._cell, [each.questioned, *each.found]))
            for place in range(1, self.grid.columnCount()):
                self.grid.setItem(
                    line, place, cells[place - 1] if place <= len(cells) else QTableWidgetItem()
                )

    def mark(self, mark: str) -> None:
        if current := self._current:
            current[1].mark = "" if current[1].mark == mark else mark
            self.refresh()

    def drop(self) -> None:
        if not (current := self._current):
            return
        chosen, clipping = current
        home: list = self.bench.chart if clipping is chosen.questioned else chosen.found
        item = chosen if clipping is chosen.questioned else clipping
        place = home.index(item)

        def apply(is_dropped: bool) -> None:
            if not is_dropped:
                home.insert(place, item)
            elif item in home:
                home.remove(item)
            self.bench.chart_changed.emit()

        self.bench.undo.push(Change("Drop clipping", apply, False, True))

    def show_on_page(self) -> None:
        if current := self._current:
            self.wants_page.emit(current[1])

    def _cell(self, clipping: Clipping) -> QTableWidgetItem:
        item = QTableWidgetItem(f"{_SIGNS[clipping.mark]} {clipping.note}".strip())
        pixmap, icon = QPixmap.fromImage(to_image(clipping.image)), QIcon()
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
            icon.addPixmap(pixmap, mode)
        item.setIcon(icon)
        source = (
            self.bench.sample_name(clipping.sample) if clipping.sample else "the questioned page"
        )
        item.setToolTip(tip(f"From {source}. Double-click to see it there.\n{clipping.note}"))
        return item

    def _show_note(self) -> None:
        current = self._current
        self.note.setText(current[1].note if current else "")
        self.note.setEnabled(bool(current))

    def _note_edited(self, text: str) -> None:
        if current := self._current:
            current[1].note = text
            self.refresh()
