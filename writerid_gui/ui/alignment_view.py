"""The SOF alignment of the questioned writing with the known sample on show."""

from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from writerid_gui.casework.examination import alignment_record
from writerid_gui.features.xgabor import FILTERS, NAMES
from writerid_gui.report.alignment import paint_alignment
from writerid_gui.report.terms import TERMS
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.widgets import column, label

_ROWS = "The questioned writing is above and the known below. Lines link the filters in common."


class AlignmentView(QWidget):
    """`height` is the drawing's; a tall and wide one names each filter."""

    chosen = Signal(str)

    def __init__(self, parent: QWidget, bench: Bench, height: int) -> None:
        super().__init__(parent)
        self._bench = bench
        self.alignment: dict[str, Any] | None = None
        self._orders, self._filter = (b"", b""), -1
        self.title = label(wrap=True, about=f"{TERMS['SOF']}\n{TERMS['LCS']}\n{_ROWS}")
        layout = column(self.title, margin=2)
        layout.addSpacing(height)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("SOF alignment")
        bench.candidate_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        result, sample = self._bench.result, self._bench.sample
        self.alignment = None
        if result and sample and not self._bench.is_blind:
            self._orders = result.order, sample.order
            self.alignment = alignment_record(*self._orders)
            is_by_lcs = result.options.method.startswith("lcs")
            self.title.setText(
                f"SOF alignment with this sample: {sample.lcs} of 56 in common"
                f" (median writer: {result.typical_lcs:.0f})."
                + " It did not decide the rank."
                * (not is_by_lcs)
            )
        self.setVisible(bool(self.alignment))
        self.update()

    def mark(self, name: str) -> None:
        """Underline the filter that is on show."""
        self._filter = NAMES.index(name) if name in NAMES else -1
        self.update()

    @property
    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(3, self.title.geometry().bottom() + 6, -3, -4)

    def _filter_at(self, point: QPointF) -> int | None:
        if not self.alignment or not self._area.contains(point):
            return None
        order = self._orders[point.y() > self._area.center().y()]
        return order[
            min(
                int((point.x() - self._area.left()) / self._area.width() * len(order)),
                len(order) - 1,
            )
        ]

    def _choose(self, number: int | None) -> None:
        if number is not None:
            self.mark(FILTERS[number].name)
            self.chosen.emit(FILTERS[number].name)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.alignment:
            ink = self.palette().color(QPalette.ColorRole.WindowText)
            chosen = FILTERS[self._filter].label if self._filter >= 0 else ""
            with QPainter(self) as painter:
                paint_alignment(painter, self._area, self.alignment, ink, chosen)
                if self.hasFocus():
                    painter.setPen(QPen(self.palette().highlight(), 2))
                    painter.drawRect(self.rect())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(self._filter_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and self.alignment:
            order = self._orders[0]
            place = order.index(self._filter) + step if self._filter >= 0 else 0
            self._choose(order[place % len(order)])
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QHelpEvent)
            and (number := self._filter_at(QPointF(event.pos()))) is not None
        ):
            QToolTip.showText(
                event.globalPos(), f"{FILTERS[number].name}. Click to see its response."
            )
            return True
        return super().event(event)
