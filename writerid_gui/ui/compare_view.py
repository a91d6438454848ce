"""The questioned page against a known sample: beside or over it, with ruler and protractor."""

from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QGraphicsItem, QSlider

from writerid_gui.casework.chart import Clipping
from writerid_gui.casework.writing import Reading
from writerid_gui.ui import rulers
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.canvas import BLUE, ORANGE, Canvas
from writerid_gui.ui.pair_view import NO_CANDIDATE, NO_PAGE, PairView, ink_bounds, on_ink, spotlight
from writerid_gui.ui.widgets import column, combo, quietly, row, tip, tool, tool_group

LARGEST, BESIDE, STACKED, OVERLAY = MODES = (
    "Best fit",
    "Side by side",
    "One above the other",
    "Overlay",
)
_WIDE = 1.6
_TOOLS = {
    "pan": ("Pa&n", "H", "Drag to pan; the wheel zooms both sides"),
    "ruler": ("R&uler", "L", "Drag to measure a length"),
    "protractor": ("Protra&ctor", "P", "Drag along a stroke to measure its angle"),
}


class CompareView(PairView):
    wanted = Signal()  # one of its tools was chosen, so it should be in sight

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.mode = combo(MODES, "How to arrange the two writings.", self.refresh)
        self.content = combo(("As scanned", "Ink analysed"), "What to show.", self.refresh)
        self.samples = combo((), "Which of the candidate’s samples to show.", self._sample_chosen)
        self.samples.setSizeAdjustPolicy(
            self.samples.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.samples.setMinimumContentsLength(12)
        self.opacity = QSlider(Qt.Orientation.Horizontal)
        self.opacity.setRange(0, 100)
        self.opacity.setValue(60)
        self.opacity.setMaximumWidth(90)
        self.opacity.setToolTip(tip("The known writing’s opacity. Drag the writing to align it."))
        self.opacity.setAccessibleName("Opacity")
        self.opacity.valueChanged.connect(self._show_opacity)
        self.tools = tool_group(self, _TOOLS, self._tool_chosen)
        self.addActions(list(self.tools.values()))
        tools = map(tool, self.tools.values())
        controls = row(*tools, None, self.opacity, self.samples, self.content, self.mode)
        self.setLayout(column(controls, self.sides, margin=4))
        self.measured = ""
        self._shown: tuple[object, ...] = ()
        self._wanted: Clipping | None = None
        for one, other in ((self.questioned, self.known), (self.known, self.questioned)):
            one.moved.connect(partial(self._follow, one, other))
            one.drawn.connect(partial(self._measure, one))

    def show_clipping(self, clipping: Clipping) -> None:
        """Lead to a chart's clipping on its page, as soon as that page has been read."""
        self._wanted = clipping
        if self.mode.currentText() == OVERLAY:
            self.mode.setCurrentText(LARGEST)
        self.invalidate()

    def refresh(self) -> None:
        bench, reading, known = self.bench, self.bench.inspector.reading, self.bench.known
        is_overlay, is_ink = self.mode.currentText() == OVERLAY, self.content.currentIndex() == 1
        self.show_titles()
        self._list_samples()
        self.opacity.setVisible(is_overlay)
        self.content.setVisible(not is_overlay)
        self.known_side.setVisible(not is_overlay)
        self.known.show_pictures(hint="" if bench.sample else NO_CANDIDATE)
        if not reading:
            self.questioned.show_pictures(hint="" if bench.inspector.writing else NO_PAGE)
            return
        own = on_ink(
            bench.inspector.steps["hands" if is_ink or is_overlay else "original"][1], reading
        )
        if is_overlay and known:
            self.titles[0].setText(
                f"{self.titles[0].text()} (blue, fixed)   {self.titles[1].text()} (orange, drag it)"
            )
            above = on_ink(known.ink, known.reading).tinted(ORANGE)
            self.questioned.show_pictures(own, own.tinted(BLUE), above)
            self.questioned.pictures[-1].setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsMovable)
            self._show_opacity()
        else:
            self.questioned.show_pictures(own)
        if known:
            self.known.show_pictures(on_ink(known.ink if is_ink else known.original, known.reading))
        self._frame(reading, known.reading if known else None)

    def _frame(self, reading: Reading, known: Reading | None) -> None:
        """Both sides share one home, so that they share one scale."""
        home = ink_bounds(reading).united(ink_bounds(known) if known else QRectF())
        if known or self.mode.currentText() != LARGEST:  # or it would flip while a sample loads
            self._arrange(home)
        if self._shown != (id(reading), id(known)):
            is_new_page = self._shown[:1] != (id(reading),)
            self._shown = id(reading), id(known)
            for canvas in (self.known, self.questioned):
                canvas.show_marks()
                canvas.set_home(home, go=is_new_page)
        if clipping := self._wanted:
            shown = self.bench.known
            if clipping.sample is None:
                self._spot(self.questioned, reading, clipping)
            elif shown and shown.sample.id == clipping.sample.id:
                self._spot(self.known, shown.reading, clipping)

    def _arrange(self, home: QRectF) -> None:
        """Wide writing is shown larger one above the other."""
        mode, is_wide = self.mode.currentText(), home.width() > _WIDE * home.height()
        is_stacked = mode == STACKED or (mode == LARGEST and is_wide)
        ways = QBoxLayout.Direction
        self.sides.setDirection(ways.TopToBottom if is_stacked else ways.LeftToRight)

    def _spot(self, canvas: Canvas, reading: Reading, clipping: Clipping) -> None:
        self._wanted = None
        spotlight(canvas, reading, clipping.box)
        canvas.moved.emit()

    def _follow(self, one: Canvas, other: Canvas) -> None:
        """Zoom is linked. Panning is not, so that any two words can be brought together."""
        if one.is_fitted:
            other.follow(one)
        elif other.zoom != one.zoom:
            other.look_at(other.centre, one.zoom)

    def _list_samples(self) -> None:
        bench = self.bench
        samples = bench.candidate.samples if bench.candidate else ()
        if bench.is_blind:
            samples = tuple(sorted(samples, key=lambda each: each.sample.id))
        with quietly(self.samples):
            self.samples.clear()
            for number, each in enumerate(samples[:200], 1):
                self.samples.addItem(
                    f"Sample {number}" if bench.is_blind else bench.sample_name(each.sample), each
                )
                if each is bench.sample:
                    self.samples.setCurrentIndex(number - 1)
        self.samples.setEnabled(len(samples) > 1)

    def _sample_chosen(self) -> None:
        self.bench.choose(self.bench.candidate, self.samples.currentData())

    def _show_opacity(self) -> None:
        if len(self.questioned.pictures) > 1:
            self.questioned.pictures[-1].setOpacity(self.opacity.value() / 100)

    def _tool_chosen(self) -> None:
        name = next(name for name, each in self.tools.items() if each.isChecked())
        focused = self.known if self.known.hasFocus() else self.questioned
        for canvas in (self.questioned, self.known):
            prompt = _TOOLS[name][2] if canvas is focused else ""
            canvas.set_tool("pan") if name == "pan" else canvas.set_tool("line", prompt)
        self.wanted.emit()
        focused.setFocus()

    def _measure(self, canvas: Canvas, start: QPointF, end: QPointF) -> None:
        known = self.bench.known
        reading = known.reading if canvas is self.known and known else self.bench.inspector.reading
        if reading:
            line, is_angle = QLineF(start, end), self.tools["protractor"].isChecked()
            self.measured = (
                rulers.angle_text(line) if is_angle else rulers.length_text(line, reading.ink)
            )
            canvas.show_marks(*rulers.measure_marks(line, self.measured, with_base=is_angle))
