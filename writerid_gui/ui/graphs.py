"""The live plots, drawn by pyqtgraph."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QColor, QPalette

from writerid_gui.casework.wording import isolated
from writerid_gui.features.xgabor import GABOR_COUNT
from writerid_gui.ui.canvas import BLUE, ORANGE
from writerid_gui.ui.pictures import RISING, coloured

_GREY = QColor("grey")
_MOST_NAMES = 40


class Graph(pg.PlotWidget):
    def __init__(self) -> None:
        super().__init__(background=None, enableMenu=False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(False, False)
        self._follow_theme()

    @property
    def text_colour(self) -> QColor:
        return self.palette().color(QPalette.ColorRole.WindowText)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and vars(self).get("plotItem"):
            self._follow_theme()
        super().changeEvent(event)

    def _follow_theme(self) -> None:
        for side in ("left", "bottom"):
            self.getAxis(side).setTextPen(self.text_colour)

    def write(self, text: str, x: float, y: float) -> None:
        item = pg.TextItem(text, self.text_colour, anchor=(0.5, 0.5))
        item.setPos(x, y)
        self.addItem(item)


class PolarGraph(Graph):
    """Gabor energy by the wave's direction: solid for the questioned writing, dashed for known."""

    def __init__(self) -> None:
        super().__init__()
        self.setAspectLocked()
        self.hideAxis("left")
        self.hideAxis("bottom")

    def show_energy(self, sides: Sequence[np.ndarray], degrees: int | None) -> None:
        self.clear()
        angles = np.linspace(0, 2 * np.pi, 2 * GABOR_COUNT + 1)
        for radius in (0.5, 1):
            self.plot(
                radius * np.cos(angles), radius * np.sin(angles), pen=pg.mkPen(_GREY, width=0.5)
            )
        for spoke in (0, 45, 90, 135):
            self.write(
                f"{spoke}°", 1.2 * np.cos(np.radians(spoke)), 1.15 * np.sin(np.radians(spoke))
            )
        if degrees is not None:
            x, y = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
            self.plot([-x, x], [-y, y], pen=pg.mkPen(_GREY, width=1.5), antialias=True)
        shares = [side[:GABOR_COUNT] / max(side[:GABOR_COUNT].sum(), 1e-9) for side in sides]
        looks = (BLUE, Qt.PenStyle.SolidLine), (ORANGE, Qt.PenStyle.DashLine)
        for share, (colour, line) in zip(shares, looks, strict=False):
            radii = np.r_[share, share, share[:1]] / max(np.max(shares), 1e-9)
            pen = pg.mkPen(colour, width=2, style=line)
            self.plot(radii * np.cos(angles), radii * np.sin(angles), pen=pen, antialias=True)
        self.setRange(xRange=(-1.1, 1.35), yRange=(-1.05, 1.3), padding=0)


class DensityGraph(Graph):
    """A subband's histogram, with its fitted density over it."""

    def show_fit(self, edges: np.ndarray, heights: np.ndarray, fitted: np.ndarray) -> None:
        self.clear()
        self.hideAxis("left")
        self.plot(edges, heights, stepMode="center", fillLevel=0, brush=BLUE, pen=None)
        middles = (edges[1:] + edges[:-1]) / 2
        self.plot(middles, fitted, pen=pg.mkPen(ORANGE, width=2), antialias=True)
        self.autoRange()


class ConfusionGraph(Graph):
    chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseEnabled(True, True)
        self.invertY()
        self._size = 0
        self.scene().sigMouseClicked.connect(self._clicked)

    def show_counts(self, counts: np.ndarray, names: Sequence[str]) -> None:
        self.clear()
        self._size = len(counts)
        image = coloured(np.sqrt(counts), 0, np.sqrt(max(counts.max(), 1)), RISING)
        self.addItem(pg.ImageItem(image, axisOrder="row-major", levels=(0, 255)))
        few = len(names) <= _MOST_NAMES
        ticks = [
            (place + 0.5, f"{isolated(name[:14])} · {place + 1}")
            for place, name in enumerate(names)
        ]
        self.getAxis("left").setTicks([ticks] if few else None)
        self.getAxis("bottom").setTicks(
            [[(at, str(int(at) + 1)) for at, _ in ticks]] if few else None
        )
        self.setRange(xRange=(0, len(counts)), yRange=(0, len(counts)), padding=0)

    def _clicked(self, event: Any) -> None:
        x, y = self.getViewBox().mapSceneToView(event.scenePos()).toTuple()
        if 0 <= x < self._size and 0 <= y < self._size:
            self.chosen.emit(int(y), int(x))
