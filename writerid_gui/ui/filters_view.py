"""Any one filter: its kernel, its response over the page, and the energy by direction."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QListWidget

from writerid_gui.casework.events import Operation, Progress
from writerid_gui.casework.writing import Reading
from writerid_gui.features import xgabor
from writerid_gui.features.paragraph.views import VIEWS, paragraph_view
from writerid_gui.ui.alignment_view import AlignmentView
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.canvas import Canvas
from writerid_gui.ui.colour_scale import ColourScale
from writerid_gui.ui.graphs import DensityGraph, PolarGraph
from writerid_gui.ui.pair_view import NO_PAGE, ink_bounds, on_ink
from writerid_gui.ui.pictures import RISING, SIGNED, Picture, coloured, picture, to_image
from writerid_gui.ui.view import View
from writerid_gui.ui.widgets import column, combo, holder, in_tab_order, label, quietly, row

_FILTERS = {each.name: each for each in xgabor.FILTERS}
FAMILIES = {
    "Gabor (LCS)": xgabor.NAMES[: xgabor.GABOR_COUNT],
    "XGabor (LCS)": xgabor.NAMES[xgabor.GABOR_COUNT :],
} | {
    f"{family} (svm)": tuple(name for name in VIEWS if VIEWS[name] == family)
    for family in dict.fromkeys(VIEWS.values())
}
_PANEL = 190


@dataclass(frozen=True, eq=False)
class Response:
    """`fit` is a subband's histogram edges, its heights, and the fitted density there."""

    name: str
    shown: Picture
    low: float
    high: float
    features: np.ndarray | None = None
    fit: tuple[np.ndarray, np.ndarray, np.ndarray] | None = None
    about: str = ""


class FiltersView(View):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench, bench.inspector.finished, bench.candidate_changed)
        self.response: Response | None = None
        self.canvas, self.names = Canvas(NO_PAGE), QListWidget()
        self.family = combo(FAMILIES, "The family of filters.", self._list_names)
        self._kernel, self._scale, self._about = label(), ColourScale(), label(wrap=True)
        self._polar, self._density = PolarGraph(), DensityGraph()
        self._kernel.setFixedSize(64, 64)
        self._kernel.setScaledContents(True)
        self._kernel.setToolTip("The kernel: blue is positive, orange negative")
        for graph in (self._polar, self._density):
            graph.setMaximumHeight(160)
            graph.setMinimumHeight(90)
        self.names.setAccessibleName("Filter")
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.currentRowChanged.connect(self.invalidate)
        self._legend = label(
            "── questioned   - - known",
            about="Gabor energy by the wave’s direction. Upright strokes answer at 0°.",
        )
        panel = holder(column(self.family, self.names, self._polar, self._legend, self._density))
        panel.setFixedWidth(_PANEL)
        footer = row(self._kernel, self._about, self._scale)
        footer.setStretch(1, 1)
        self.alignment = AlignmentView(self, bench, 140)
        layout = column(row(panel, column(self.canvas, footer)), self.alignment, margin=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        in_tab_order(self.canvas, self.alignment)
        self.alignment.chosen.connect(self.show_filter)
        self._features: tuple[int, np.ndarray] | None = None
        self._list_names()

    def show_filter(self, name: str) -> None:
        self.family.setCurrentText(next(key for key, names in FAMILIES.items() if name in names))
        self.names.setCurrentRow(FAMILIES[self.family.currentText()].index(name))

    def refresh(self) -> None:
        reading, name = self.bench.inspector.reading, self.names.currentItem().text()
        self.bench.engine.cancel("filter")
        self.alignment.mark(name)
        if not reading:
            self.response = self._features = None
            self.canvas.show_pictures(hint="" if self.bench.inspector.writing else NO_PAGE)
            self._about.clear()
            for widget in (self._polar, self._density, self._legend, self._kernel, self._scale):
                widget.hide()
            return
        features = (
            self._features[1] if self._features and self._features[0] == id(reading) else None
        )
        operation = (
            _filtered(reading, name, features) if name in _FILTERS else _subband(reading, name)
        )
        self.bench.engine.run("filter", operation, self._show)

    def _list_names(self) -> None:
        with quietly(self.names):
            self.names.clear()
            self.names.addItems(FAMILIES[self.family.currentText()])
        self.names.setCurrentRow(0)

    def _show(self, response: Response) -> None:
        reading, chosen = self.bench.inspector.reading, _FILTERS.get(response.name)
        if not reading:
            return
        was_on_page = self.response is not None and self.response.name in _FILTERS
        self.response = response
        for widget in (self._polar, self._legend, self._kernel):
            widget.setVisible(bool(chosen))
        self._density.setVisible(bool(response.fit))
        self._scale.show()
        self._about.setText(response.about)
        colours = SIGNED if response.low < 0 else RISING
        self._scale.show_scale(colours, f"{response.low:.2g}", f"{response.high:.2g}")
        if response.fit:
            self._density.show_fit(*response.fit)
        if chosen and response.features is not None:
            self._features = id(reading), response.features
            ink = on_ink(self.bench.inspector.steps["hands"][1], reading).tinted(QColor("black"))
            self.canvas.show_pictures(response.shown, ink)
            self.canvas.pictures[1].setOpacity(0.55)
            self.canvas.set_home(ink_bounds(reading), go=not was_on_page)
            kernel = chosen.kernel.real
            image = to_image(coloured(kernel, -np.abs(kernel).max(), np.abs(kernel).max(), SIGNED))
            self._kernel.setPixmap(QPixmap.fromImage(image))
            known = [self.bench.sample.xgabor] if self.bench.sample else []
            self._polar.show_energy([response.features, *known], chosen.degrees)
        else:
            self.canvas.show_pictures(response.shown)
            self.canvas.set_home(response.shown.bounds)


def _filtered(reading: Reading, name: str, features: np.ndarray | None) -> Operation[Response]:
    yield None
    mask, chosen = reading.ink.mask, _FILTERS[name]
    features = xgabor.xgabor_features(mask) if features is None else features
    magnitude = xgabor.response(mask, chosen)
    high = float(magnitude.max())
    shown = picture(coloured(magnitude, 0, high, RISING), xgabor.response_to_ink(chosen))
    value = features[xgabor.NAMES.index(name)]
    about = f"{name}: the response sums to {value:.3f} for each unit of ink."
    return Response(name, shown, 0, high, features, about=about)


def _subband(reading: Reading, name: str) -> Operation[Response]:
    yield Progress("Filtering")
    view = paragraph_view(reading.layout.block, name)
    high = float(np.percentile(np.abs(view.image), 99.5))
    low = -high if view.fit else 0
    shown = picture(coloured(view.image, low, high, SIGNED if view.fit else RISING))
    if not view.fit or view.coefficients is None or not view.coefficients.size:
        return Response(name, shown, low, high, about=f"{name}, of the evenly spaced text.")
    heights, edges = np.histogram(view.coefficients, 40, (low, high), density=True)
    fit = edges, heights, view.fit.density((edges[1:] + edges[:-1]) / 2)
    about = (
        f"{name}. The fitted GGD (the line) has α = {view.fit.alpha:.3g}, β = {view.fit.beta:.3g}."
    )
    return Response(name, shown, low, high, fit=fit, about=about)
