"""The middle of the window: the views as tabs, with messages above them."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from writerid_gui.casework.chart import Clipping
from writerid_gui.preprocess.settings import Box
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.canvas import Canvas
from writerid_gui.ui.chart_view import ChartView
from writerid_gui.ui.compare_view import CompareView
from writerid_gui.ui.heat_view import HeatView
from writerid_gui.ui.message_bar import MessageBar
from writerid_gui.ui.steps_view import StepsView
from writerid_gui.ui.widgets import column, holder, in_tab_order, tip

_TABS = {
    "Steps": "How the ink is taken from the page, and the tools that correct it",
    "Filters": "Each filter’s response, and the SOF alignment in full",
    "Compare": "The questioned and the known writing at a common scale",
    "Heat map": "Which places speak for and against the chosen writer",
    "Measurements": "One word or character against the chosen writer’s range",
    "Chart": "Your clippings beside the most similar known ones",
    "Validation": "How often each method is right on writing whose writer is known",
}
TABS = tuple(_TABS)
LATE_VIEWS = {
    "Filters": ("writerid_gui.ui.filters_view", "FiltersView"),
    "Measurements": ("writerid_gui.ui.measurements_view", "MeasurementsView"),
    "Validation": ("writerid_gui.ui.validation_view", "ValidationView"),
}


class Workspace(QWidget):
    """`LATE_VIEWS` need libraries that are slow to import, so each is built when first shown."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self.steps, self.compare = StepsView(bench.inspector), CompareView(bench)
        self.chart, self._first = ChartView(bench), QStackedWidget()
        self._first.addWidget(self.steps)
        self.views: dict[str, Any] = {
            "Steps": self._first,
            "Compare": self.compare,
            "Heat map": HeatView(bench),
            "Chart": self.chart,
        }
        self.messages, self.tabs = MessageBar(), QTabWidget(documentMode=True)
        for place, (name, about) in enumerate(_TABS.items()):
            self.tabs.addTab(holder(column(*filter(None, [self.views.get(name)]))), name)
            self.tabs.setTabToolTip(place, tip(f"{about} (Ctrl+{place + 1})"))
        layout = column(self.messages, self.tabs)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.tabs.currentChanged.connect(self._build_view)
        self.steps.wanted.connect(lambda: self.show_tab("Steps"))
        self.compare.wanted.connect(lambda: self.show_tab("Compare"))
        self.chart.wants_page.connect(self._show_clipping)
        bench.told.connect(self.messages.tell)
        bench.engine.reported.connect(self.messages.warn)
        bench.engine.retracted.connect(self.messages.retract)
        bench.inspector.started.connect(self._page_started)
        self.steps.editor.selection_changed.connect(self._select)

    @property
    def current(self) -> str:
        return TABS[self.tabs.currentIndex()]

    def show_tab(self, name: str) -> Any:
        self.tabs.setCurrentIndex(TABS.index(name))
        return self.views[name]

    def show_filter(self, name: str) -> None:
        self.show_tab("Filters").show_filter(name)

    def greet_with(self, welcome: QWidget) -> None:
        self._first.setCurrentIndex(self._first.addWidget(welcome))

    def canvas(self) -> Canvas | None:
        """The one with the focus, or else the first in sight."""
        shown = [each for each in self.views[self.current].findChildren(Canvas) if each.isVisible()]
        return max(shown, key=Canvas.hasFocus, default=None)

    def _build_view(self) -> None:
        if self.current not in self.views:
            module, name = LATE_VIEWS[self.current]
            self.views[self.current] = view = getattr(import_module(module), name)(self._bench)
            stops = _tab_stops(view)
            self.tabs.currentWidget().layout().addWidget(view)  # type: ignore[union-attr]
            in_tab_order(self.tabs.tabBar(), *stops)  # or Tab would reach it last of all

    def _select(self, level: str, boxes: list[Box]) -> None:
        self._bench.selection = level.removesuffix("s"), boxes

    def _page_started(self, is_new: bool) -> None:
        self._first.setCurrentIndex(not self._bench.inspector.writing)
        if is_new:
            self.messages.tell()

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


def _tab_stops(view: QWidget) -> list[QWidget]:
    """Of a view that is not yet part of the window, in order."""
    stops, widget = [], view.nextInFocusChain()
    while widget and widget is not view:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
            stops.append(widget)
        widget = widget.nextInFocusChain()
    return stops
