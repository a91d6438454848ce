"""The middle of the window: the views as tabs, with the SOF alignment beneath."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from writerid_gui.casework.chart import Clipping
from writerid_gui.preprocess.settings import Box
from writerid_gui.ui.alignment_view import AlignmentView
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.canvas import Canvas
from writerid_gui.ui.chart_view import ChartView
from writerid_gui.ui.compare_view import CompareView
from writerid_gui.ui.heat_view import HeatView
from writerid_gui.ui.message_bar import MessageBar
from writerid_gui.ui.steps_view import StepsView
from writerid_gui.ui.widgets import column, holder

TABS = ("Steps", "Filters", "Compare", "Heat map", "Measurements", "Chart", "Validation")
LATE_VIEWS = {
    "Filters": ("writerid_gui.ui.filters_view", "FiltersView"),
    "Measurements": ("writerid_gui.ui.measurements_view", "MeasurementsView"),
    "Validation": ("writerid_gui.ui.validation_view", "ValidationView"),
}
_HINT = "Open a questioned scan: press Open scans, drop files here, or paste an image."


class Workspace(QWidget):
    """`LATE_VIEWS` need libraries that are slow to import, so each is built when first shown."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self.steps, self.compare = StepsView(bench.inspector, _HINT), CompareView(bench)
        self.chart, self.alignment = ChartView(bench), AlignmentView(bench)
        self.views: dict[str, Any] = {
            "Steps": self.steps,
            "Compare": self.compare,
            "Heat map": HeatView(bench),
            "Chart": self.chart,
        }
        self.messages, self.tabs = MessageBar(), QTabWidget(documentMode=True)
        for name in TABS:
            self.tabs.addTab(holder(column(*filter(None, [self.views.get(name)]))), name)
        layout = column(self.messages, self.tabs, self.alignment)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.alignment.chosen.connect(lambda name: self.show_tab("Filters").show_filter(name))
        self.chart.wants_page.connect(self._show_clipping)
        bench.candidate_changed.connect(self._tab_changed)
        bench.engine.reported.connect(self.messages.add)
        bench.inspector.finished.connect(self._page_read)
        self.steps.editor.selection_changed.connect(self._select)
        self._tab_changed()

    @property
    def current(self) -> str:
        return TABS[self.tabs.currentIndex()]

    def show_tab(self, name: str) -> Any:
        self.tabs.setCurrentIndex(TABS.index(name))
        return self.views[name]

    def on_canvases(self, do: Callable[[Canvas], object]) -> None:
        """For the zoom commands. A linked canvas follows the last one."""
        shown = [each for each in self.views[self.current].findChildren(Canvas) if each.isVisible()]
        for canvas in [each for each in shown if each.hasFocus()] or shown[:1]:
            do(canvas)

    def _tab_changed(self) -> None:
        if self.current not in self.views:
            module, name = LATE_VIEWS[self.current]
            self.views[self.current] = getattr(import_module(module), name)(self._bench)
            self.tabs.currentWidget().layout().addWidget(self.views[self.current])  # type: ignore[union-attr]
        self.alignment.setVisible(
            bool(self.alignment.alignment) and self.current in ("Filters", "Compare")
        )

    def _select(self, level: str, boxes: list[Box]) -> None:
        self._bench.selection = level.removesuffix("s"), boxes

    def _page_read(self) -> None:
        reading = self._bench.inspector.reading
        if reading and reading.ink.problem:
            self.messages.add([f"{reading.writing}: {reading.ink.problem}"])

    def _show_clipping(self, clipping: Clipping) -> None:
        if clipping.sample:
            found = [
                (c, s)
                for c in self._bench.listed
                for s in c.samples
                if s.sample.id == clipping.sample.id
            ]
            if not found:
                self._bench.tell("That clipping’s writer is not among the present candidates.")
                return
            self._bench.choose(*found[0])
        self.show_tab("Compare").show_clipping(clipping)
