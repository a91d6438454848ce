"""Questioned and known writing beside each other, upright and at a common scale."""

import numpy as np
from PySide6.QtCore import QRectF, SignalInstance
from PySide6.QtWidgets import QBoxLayout, QGraphicsRectItem

from writerid_gui.casework.wording import isolated
from writerid_gui.casework.writing import Reading
from writerid_gui.preprocess.settings import Box
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.canvas import PURPLE, Canvas, pen, to_rect
from writerid_gui.ui.pictures import Picture
from writerid_gui.ui.view import View
from writerid_gui.ui.widgets import caption, column, holder, row

NO_PAGE = "Open a questioned scan."
NO_CANDIDATE = "Press Identify, then choose a candidate."


class PairView(View):
    """Each canvas's scene is in its own ink's pixels."""

    def __init__(self, bench: Bench, *signals: SignalInstance) -> None:
        super().__init__(bench, bench.known_changed, bench.inspector.finished, *signals)
        self.questioned, self.known = Canvas(NO_PAGE), Canvas(NO_CANDIDATE)
        self.titles = caption(), caption()
        self.known_side = holder(column(self.titles[1], self.known))
        self.sides: QBoxLayout = row(
            holder(column(self.titles[0], self.questioned)), self.known_side
        )
        self.sides.setStretch(0, 1)
        self.sides.setStretch(1, 1)

    def show_titles(self) -> None:
        bench, writing = self.bench, self.bench.inspector.writing
        self.titles[0].setText(f"Questioned: {writing or ''}")
        sample = bench.known.sample if bench.known else None
        names = (bench.name(sample.writer), bench.sample_name(sample)) if sample else ()
        self.titles[1].setText(f"Known: {' · '.join(map(isolated, names))}")


def on_ink(shown: Picture, reading: Reading) -> Picture:
    return shown.through(np.linalg.inv(reading.ink.to_page))


def ink_bounds(reading: Reading) -> QRectF:
    return QRectF(0, 0, *reading.ink.mask.shape[::-1])


def spotlight(canvas: Canvas, reading: Reading, box: Box, *, go: bool = True) -> None:
    """Frame a box of the original page, and bring it to the middle."""
    frame = QGraphicsRectItem(to_rect(reading.to_ink(box)))
    frame.setPen(pen(PURPLE, 2.5))
    canvas.show_marks(frame)
    if go:
        canvas.look_at(frame.rect().center(), max(canvas.zoom, 0.4))
