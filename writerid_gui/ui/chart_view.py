"""The comparison chart, in which the examiner keeps, drops and annotates clippings."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidgetItem,
)

from writerid_gui.casework.chart import ChartRow, Clipping
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.pictures import to_image
from writerid_gui.ui.undo import Change
from writerid_gui.ui.view import View
from writerid_gui.ui.widgets import (
    EmptyHint,
    action,
    button,
    column,
    row,
    table,
    tip,
    tool,
    untinted_icon,
)

_CLIPPING = QSize(114, 62)
_SIGNS = {"": "", "similarity": "= similarity", "difference": "≠ difference"}
_EMPTY = (
    "A chart lays a questioned word or letter beside the most similar writing of each leading"
    " candidate. "
)


class _PictureAbove(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: object) -> None:
        super().initStyleOption(option, index)  # type: ignore[arg-type]
        option.decorationPosition = QStyleOptionViewItem.Position.Top
        option.decorationAlignment = option.displayAlignment = Qt.AlignmentFlag.AlignCenter


class ChartView(View):
    wants_page = Signal(object)
    wants_selection = Signal()

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench, bench.chart_changed, bench.result_changed)
        self.grid = table("Writer", "Questioned", "Most similar", "2nd", "3rd", "4th")
        self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.grid.setItemDelegate(_PictureAbove(self))
        self.grid.setIconSize(_CLIPPING)
        self.grid.verticalHeader().setDefaultSectionSize(_CLIPPING.height() + 28)
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.grid.setAccessibleName("Comparison chart")
        self.grid.setShowGrid(True)
        self.grid.setAlternatingRowColors(False)
        self.grid.currentCellChanged.connect(self._show_current)
        self.grid.cellActivated.connect(self.show_on_page)
        self.note = QLineEdit(placeholderText="Note on this clipping")
        self.note.textEdited.connect(self._note_edited)
        self._hint = EmptyHint(self.grid, "")
        self._add = button(
            "Add words…", self.wants_selection.emit, "Choose them among the page’s boxes."
        )
        about = "Take this clipping out; on a questioned one, its whole row"
        on_clipping = (
            action(self, "= Similarity", partial(self.mark, "similarity"), "=", "Mark or unmark"),
            action(self, "≠ Difference", partial(self.mark, "difference"), "D", "Mark or unmark"),
            action(self, "Drop", self.drop, "Del", about),
            action(self, "Show on page", self.show_on_page),
        )
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.grid.addActions(on_clipping)
        controls = row(self._add, *map(tool, on_clipping), self.note)
        self.setLayout(column(controls, self.grid, margin=4))

    @property
    def _current(self) -> tuple[ChartRow, Clipping] | None:
        line, place = self.grid.currentRow(), self.grid.currentColumn() - 1
        if not 0 <= line < len(self.bench.work.chart):
            return None
        chosen = self.bench.work.chart[line]
        clippings = [chosen.questioned, *chosen.found]
        return (chosen, clippings[place]) if 0 <= place < len(clippings) else None

    def refresh(self) -> None:
        self._add.setEnabled(bool(self.bench.listed))
        self._hint.setText(
            _EMPTY + ("Press Add words." if self.bench.listed else "Identify first.")
        )
        self.grid.setRowCount(len(self.bench.work.chart))
        for line, each in enumerate(self.bench.work.chart):
            self.grid.setItem(line, 0, QTableWidgetItem(self.bench.name(each.writer)))
            cells = list(map(self._cell, [each.questioned, *each.found]))
            for place in range(1, self.grid.columnCount()):
                self.grid.setItem(
                    line, place, cells[place - 1] if place <= len(cells) else QTableWidgetItem()
                )
        self._show_current()

    def go_to(self, line: int) -> None:
        self.grid.scrollToBottom()
        self.grid.setCurrentCell(line, 2)
        self.grid.setFocus()

    def mark(self, mark: str) -> None:
        if current := self._current:
            current[1].mark = "" if current[1].mark == mark else mark
            self._edited()

    def drop(self) -> None:
        if not (current := self._current):
            return
        chosen, clipping = current
        home: list = self.bench.work.chart if clipping is chosen.questioned else chosen.found
        item = chosen if clipping is chosen.questioned else clipping
        place = home.index(item)

        def apply(is_dropped: bool) -> None:
            if not is_dropped:
                home.insert(place, item)
            elif item in home:
                home.remove(item)
            self.bench.work.is_saved = False
            self.bench.chart_changed.emit()

        self.bench.undo.push(Change("Drop clipping", apply, False, True))

    def show_on_page(self) -> None:
        if current := self._current:
            self.wants_page.emit(current[1])

    def _cell(self, clipping: Clipping) -> QTableWidgetItem:
        item = QTableWidgetItem(f"{_SIGNS[clipping.mark]} {clipping.note}".strip())
        item.setIcon(untinted_icon(to_image(clipping.image)))
        source = (
            self.bench.sample_name(clipping.sample) if clipping.sample else "the questioned page"
        )
        item.setToolTip(tip(f"From {source}. Double-click to see it there.\n{clipping.note}"))
        return item

    def _show_current(self) -> None:
        current = self._current
        if (note := current[1].note if current else "") != self.note.text():
            self.note.setText(note)
        self.note.setEnabled(bool(current))
        for each in self.grid.actions():
            each.setEnabled(bool(current))

    def _note_edited(self, text: str) -> None:
        if current := self._current:
            current[1].note = text
            self._edited()

    def _edited(self) -> None:
        self.bench.work.is_saved = False
        self.refresh()
