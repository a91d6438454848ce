"""The selected word's measurements, drawn on it and set against the candidate's own range."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPolygonF
from PySide6.QtWidgets import (
    QGraphicsEllipseItem,
    QGraphicsItem,
    QGraphicsLineItem,
    QGraphicsPolygonItem,
    QGraphicsRectItem,
    QSpinBox,
)

from writerid_gui.casework.archive import Archive
from writerid_gui.casework.events import Operation
from writerid_gui.casework.tables import writer_measurements
from writerid_gui.casework.wording import isolated
from writerid_gui.casework.writing import Reading
from writerid_gui.features.word.measurements import Measurements, measure
from writerid_gui.features.word.table import NAMES, word_features
from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.settings import Box
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.canvas import BLUE, ORANGE, PURPLE, Canvas, pen, tag
from writerid_gui.ui.pair_view import NO_PAGE
from writerid_gui.ui.pictures import picture
from writerid_gui.ui.view import View
from writerid_gui.ui.widgets import column, combo, fill, label, quietly, row, table

_LEGEND = "○ end point    □ junction    outlined: loop    dotted: slant    dashed: middle zone"
_MARGIN = 12


@dataclass(frozen=True, eq=False)
class Measured:
    """`known` has a row for each of the candidate's own words or characters."""

    mask: np.ndarray
    found: Measurements
    values: np.ndarray
    known: np.ndarray


class MeasurementsView(View):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench, bench.inspector.finished, bench.candidate_changed)
        self.canvas = Canvas(NO_PAGE)
        self.level = combo(("word", "character"), "The unit to measure.", self.invalidate)
        self.number = QSpinBox(minimum=1, prefix="number ")
        self.number.setKeyboardTracking(False)
        self.number.setAccessibleName("Which word or character")
        self.number.valueChanged.connect(self.invalidate)
        self.values = table("Measurement", "Value", "Candidate’s range", "Against that range")
        self.values.setAccessibleName("Measurements")
        self._about = label(wrap=True)
        controls = row(self.level, self.number, None, _LEGEND)
        layout = column(controls, self.canvas, self._about, self.values, margin=4)
        layout.setStretch(1, 2)
        layout.setStretch(3, 3)
        self.setLayout(layout)

    def showEvent(self, event: object) -> None:
        (level, boxes), reading = self.bench.selection, self.bench.inspector.reading
        if boxes and reading and level != "line" and boxes[0] in reading.boxes(level):
            with quietly(self.level), quietly(self.number):
                self.level.setCurrentText(level)
                self.number.setMaximum(len(reading.boxes(level)))
                self.number.setValue(reading.boxes(level).index(boxes[0]) + 1)
        self.invalidate()

    def refresh(self) -> None:
        bench, reading, level = self.bench, self.bench.inspector.reading, self.level.currentText()
        bench.engine.cancel("measure")
        self.values.setRowCount(0)
        self.canvas.show_marks()
        boxes = reading.boxes(level) if reading else ()
        self.canvas.show_pictures(
            hint="" if boxes else f"No {level} was found." if reading else NO_PAGE
        )
        writer = bench.candidate.writer if bench.candidate else ""
        about = (
            f"The range holds the middle 90% of the {level}s of {isolated(bench.name(writer))},"
            " whatever they spell."
            if writer
            else "Identify, and choose a candidate, to see that writer’s own range."
        )
        self._about.setText(f"{about} Lengths are pixels at 300 dpi.")
        if reading and boxes:
            with quietly(self.number):
                self.number.setMaximum(len(boxes))
            operation = _measure(
                bench.archive, reading, boxes[self.number.value() - 1], level, writer
            )
            bench.engine.run("measure", operation, self._show)

    def _show(self, measured: Measured) -> None:
        grey = np.where(np.pad(measured.mask, _MARGIN), np.uint8(150), np.uint8(255))
        shown = picture(grey, geometry.shift(-_MARGIN, -_MARGIN))
        self.canvas.show_pictures(shown)
        self.canvas.show_marks(*_marks(measured.found, measured.mask.shape[1]))
        self.canvas.set_home(shown.bounds.adjusted(0, 0, shown.bounds.width() / 4, 0))
        rows = []
        for index, (name, value) in enumerate(zip(NAMES, measured.values, strict=True)):
            spread = side = ""
            if len(measured.known):
                low, high = np.percentile(measured.known[:, index], [5, 95])
                spread = f"{_figure(low)} to {_figure(high)}"
                side = "▼ below" if value < low else "▲ above" if value > high else "within"
            rows.append((name.replace("_", " "), _figure(value), spread, side))
        fill(self.values, rows)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _measure(
    archive: Archive, reading: Reading, box: Box, level: str, writer: str
) -> Operation[Measured]:
    mask = next(iter(reading.units(level, [box])), np.zeros((1, 1), bool))
    known = (yield from writer_measurements(archive, writer, level)) if writer else np.zeros(0)
    return Measured(mask, measure(mask), word_features(mask), known)


def _marks(found: Measurements, width: int) -> list[QGraphicsItem]:
    marks: list[QGraphicsItem] = []

    def add(
        item: QGraphicsLineItem | QGraphicsPolygonItem | QGraphicsRectItem | QGraphicsEllipseItem,
        colour: QColor,
        line: Qt.PenStyle = Qt.PenStyle.SolidLine,
    ) -> None:
        item.setPen(pen(colour, 2, line))
        marks.append(item)

    left, right = -_MARGIN, width + _MARGIN
    for y in (found.ascender_line, found.descender_line):
        add(QGraphicsLineItem(left, y, right, y), BLUE, Qt.PenStyle.DashLine)
    add(QGraphicsLineItem(left, found.baseline + 0.5, right, found.baseline + 0.5), BLUE)
    marks.append(tag("baseline", QPointF(right, found.baseline)))
    for name, (top, bottom) in found.zones.items():
        if bottom - top > 0.12 * found.height:
            marks.append(tag(f"{name} zone", QPointF(right, top)))
    middle, slant = QPointF(width / 2, found.height / 2), math.radians(found.slant)
    reach = QPointF(math.cos(slant), -math.sin(slant)) * (0.6 * found.height)
    add(QGraphicsLineItem(QLineF(middle - reach, middle + reach)), PURPLE, Qt.PenStyle.DotLine)
    for loop in found.loops:
        add(
            QGraphicsPolygonItem(QPolygonF([QPointF(*point) for point in loop.outline + 0.5])),
            QColor("#008060"),
        )
    for shape, points in (
        (QGraphicsEllipseItem, found.end_points),
        (QGraphicsRectItem, found.junctions),
    ):
        for x, y in points + 0.5:
            add(shape(x - 2.5, y - 2.5, 5, 5), ORANGE if shape is QGraphicsEllipseItem else PURPLE)
    return marks
