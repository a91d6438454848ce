"""The ruler and the protractor."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsLineItem,
)

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.ink import Ink
from writerid_gui.ui.canvas import PURPLE, pen, tag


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
