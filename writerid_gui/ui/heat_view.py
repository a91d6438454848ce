"""What on the questioned page speaks for and against the chosen writer."""

import cv2
import numpy as np
from PySide6.QtCore import QPointF

from writerid_gui.casework.archive import Archive
from writerid_gui.casework.chart import ChartRow, chart_rows
from writerid_gui.casework.events import Operation
from writerid_gui.casework.explain import HeatMap, heat_map
from writerid_gui.casework.results import Candidate
from writerid_gui.casework.writing import Reading
from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.marks import grown
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.colour_scale import ColourScale
from writerid_gui.ui.pair_view import NO_CANDIDATE, PairView, ink_bounds, on_ink, spotlight
from writerid_gui.ui.pictures import SIGNED, Picture, coloured, picture
from writerid_gui.ui.widgets import column, label, row

_FULL_COLOUR = 0.7
_SIGNED_FROM = 0.15 * _FULL_COLOUR
_HALO, _SIGN = 12, 20  # pixels
_UNREAD = 170
_ABOUT = (
    "Each run of words has a score, and the page’s score is their mean. Pale grey runs are not read"
    " at this size. Click a place to see the most similar known writing."
)


class HeatView(PairView):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.heat: HeatMap | None = None
        self.closest: ChartRow | None = None
        self._of: Candidate | None = None
        scale = ColourScale()
        scale.show_scale(SIGNED, "− against", "+ for")
        self.sides.setStretch(0, 2)
        layout = column(row(label(_ABOUT, wrap=True), scale), self.sides, margin=4)
        layout.setStretch(1, 1)
        layout.itemAt(0).setStretch(0, 1)  # type: ignore[union-attr]
        self.setLayout(layout)
        self.questioned.clicked.connect(self._clicked)

    def refresh(self) -> None:
        bench, reading, known = self.bench, self.bench.inspector.reading, self.bench.known
        self.show_titles()
        usable = bench.result and bench.result.options.is_calibrated and not bench.is_blind
        candidate = bench.candidate if usable else None
        if candidate is not self._of or not self.heat:
            self._of, self.heat, self.closest = candidate, None, None
            bench.engine.cancel("heat", "closest")
            self.questioned.show_pictures(hint=self._hint())
            self.questioned.show_marks()
            if candidate and reading:
                bench.engine.run("heat", _heat(bench.archive, reading, candidate), self._show_heat)
        self.known.show_marks()
        self.known.show_pictures(
            *([on_ink(known.original, known.reading)] if known else []), hint=""
        )
        if known:
            self.known.set_home(ink_bounds(known.reading))
            if self.closest and self.closest.found[0].sample == known.sample:
                spotlight(self.known, known.reading, self.closest.found[0].box)

    def _hint(self) -> str:
        if self.bench.is_blind:
            return "The heat map is hidden until you have recorded your opinion."
        if self.bench.result and not self.bench.result.options.is_calibrated:
            return "The heat map explains the combined method at the page level."
        return "" if self.bench.candidate else NO_CANDIDATE

    def _show_heat(self, made: tuple[HeatMap, Picture]) -> None:
        self.heat = made[0]
        self.questioned.show_pictures(made[1])
        self.questioned.set_home(made[1].bounds, go=False)

    def _clicked(self, point: QPointF) -> None:
        bench, reading = self.bench, self.bench.inspector.reading
        if self.heat and reading and self._of:
            x, y = geometry.moved(np.array([point.toTuple()]), reading.ink.to_page)[0]
            words = (w for w in reading.boxes("word") if w[0] <= x < w[2] and w[1] <= y < w[3])
            box = next(words, self.heat.window_at(x, y))
            spotlight(self.questioned, reading, box, go=False)
            search = chart_rows(bench.archive, reading, [box], [self._of], 1)
            bench.engine.run("closest", search, self._show_closest)

    def _show_closest(self, rows: list[ChartRow]) -> None:
        if rows[0].found and self._of and self._of is self.bench.candidate:
            self.closest = rows[0]
            sample = next(
                each for each in self._of.samples if each.sample == rows[0].found[0].sample
            )
            self.bench.choose(self._of, sample)


def _heat(
    archive: Archive, reading: Reading, candidate: Candidate
) -> Operation[tuple[HeatMap, Picture]]:
    heat = yield from heat_map(archive, reading, candidate)
    marks = heat.windows.marks
    colours = coloured(heat.scores[None], -_FULL_COLOUR, _FULL_COLOUR, SIGNED)[0]
    colours = 255 - (255 - colours) // 3 * 2  # pale enough for the strokes to show on it
    colours[heat.shares == 0] = 255
    image = np.full((*marks.shape, 3), 255, np.uint8)
    y, x = np.nonzero(grown(marks.mask, _HALO))
    image[y, x] = colours[heat.windows.at(np.c_[x, y])]
    image[marks.y, marks.x] = 0
    image[marks.only(heat.shares == 0).mask] = _UNREAD
    for (left, top, _, _), score in zip(marks.boxes.tolist(), heat.scores, strict=True):
        if abs(score) > _SIGNED_FROM:
            _draw_sign(image, left + _SIGN // 2, max(top, _SIGN), score)
    return heat, picture(image)


def _draw_sign(image: np.ndarray, x: int, y: int, score: float) -> None:
    arm = _SIGN * 2 // 3
    cv2.circle(image, (x, y), _SIGN, (255, 255, 255), cv2.FILLED, cv2.LINE_AA)
    cv2.circle(image, (x, y), _SIGN, (0, 0, 0), 3, cv2.LINE_AA)
    cv2.line(image, (x - arm, y), (x + arm, y), (0, 0, 0), 5)
    if score > 0:
        cv2.line(image, (x, y - arm), (x, y + arm), (0, 0, 0), 5)
