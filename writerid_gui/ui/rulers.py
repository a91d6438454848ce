"""The ruler and the protractor."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsLineItem,
    QGraphicsRectItem,
    QGraphicsSimpleTextItem,
)

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.ink import Ink
from writerid_gui.ui.canvas import PURPLE, pen


def length_text(line: QLineF, ink: Ink) -> str:
    """In millimetres only where the resolution is known; else in the scan's own pixels."""
    ends = geometry.moved(np.array([line.p1().toTuple(), line.p2().toTuple()]), ink.to_page)
    pixels = math.dist(*ends)
    if ink.dpi_source == "estimated":
        return f"{pixels:.0f} px (scale unknown)"
    return f"{pixels / ink.dpi * 25.4:.1f} mm"


def angle_text(line: QLineF) -> str:
    return f"{line.angle() % 180:.1f}° from the line of writing"


def measure_marks(line: QLineF, text: str, *, with_base: bool) -> list[QGraphicsItem]:
    foot = max(line.p1(), line.p2(), key=QPointF.y)
    lines = [line, QLineF(foot, foot + QPointF(line.length(), 0))] if with_base else [line]
    marks = [QGraphicsLineItem(each) for each in lines]
    for mark in marks:
        mark.setPen(pen(PURPLE, 2))
    return [*marks, tag(text, line.p2())]


def tag(text: str, place: QPointF) -> QGraphicsItem:
    """A label that keeps its size at any zoom."""
    plate = QGraphicsRectItem()
    words = QGraphicsSimpleTextItem(text, plate)
    words.setBrush(QColor("black"))
    words.setPos(3, 1)
    plate.setRect(words.boundingRect().adjusted(0, 0, 6, 2))
    plate.setBrush(QColor(255, 255, 255, 230))
    plate.setPen(pen(QColor("grey"), 1))
    plate.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
    plate.setPos(place)
    return plate
