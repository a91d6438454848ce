"""What lies in a canvas's scene: pictures, outlines and labels."""

import math
from collections.abc import Callable, Iterable

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPolygonItem,
    QGraphicsRectItem,
    QGraphicsSimpleTextItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.settings import Box, Point
from writerid_gui.ui.widgets.pictures import Picture, to_image, to_transform

_SQUARE_PIXELS_FROM = 3  # zoom


def pen(colour: QColor, width: float = 1.5, line: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """A pen whose width does not follow the zoom. Qt counts such a width in device pixels."""
    made = QPen(colour, width * QGuiApplication.primaryScreen().devicePixelRatio(), line)
    made.setCosmetic(True)
    return made


def to_rect(box: Box) -> QRectF:
    return QRectF(QPointF(*box[:2]), QPointF(*box[2:]))


def to_box(rect: QRectF) -> Box:
    rect = rect.normalized()
    return round(rect.left()), round(rect.top()), round(rect.right()), round(rect.bottom())


def to_point(place: QPointF) -> Point:
    return round(place.x(), 1), round(place.y(), 1)


def outline(points: Iterable[Point], drawn_with: QPen) -> QGraphicsPolygonItem:
    item = QGraphicsPolygonItem(QPolygonF([QPointF(*point) for point in points]))
    item.setPen(drawn_with)
    return item


def tag(text: str, place: QPointF, *, before: bool = False) -> QGraphicsItem:
    """A label that keeps its size at any zoom. It starts at the place, or ends `before` it."""
    plate = QGraphicsRectItem()
    words = QGraphicsSimpleTextItem(text, plate)
    words.setBrush(QColor("black"))
    words.setPos(3, 1)
    plate.setRect(words.boundingRect().adjusted(0, 0, 6, 2))
    if before:
        size = plate.rect().size()
        plate.setTransform(QTransform.fromTranslate(-size.width() - 2, -size.height() / 2))
    plate.setBrush(QColor(255, 255, 255, 230))
    plate.setPen(pen(QColor("grey"), 1))
    plate.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
    plate.setPos(place)
    return plate


class PictureItem(QGraphicsItem):
    """Draws only the visible part, from the level that suits the zoom.

    `tones` gives a table of 256 to view it through, and `clip` the part of the screen to keep to.
    """

    def __init__(self, shown: Picture, tones: Callable[[], np.ndarray | None]) -> None:
        super().__init__()
        self.picture, self._tones = shown, tones
        self.clip: Callable[[], QRectF] | None = None
        self.setTransform(to_transform(shown.to_scene))
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, *self.picture.levels[0].shape[1::-1])

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        to_screen = painter.worldTransform()
        zoom = option.levelOfDetailFromTransform(to_screen) * painter.device().devicePixelRatio()
        halvings = math.floor(0.1 - math.log2(max(zoom, 1e-6)))
        number = int(np.clip(halvings, 0, len(self.picture.levels) - 1))
        level, size = self.picture.levels[number], 2**number
        exposed = (np.array(option.exposedRect.getCoords()) / size).astype(int)
        left, top, right, bottom = box = geometry.padded(tuple(exposed), 2, level)
        if right <= left or bottom <= top:
            return
        if self.clip:
            painter.setWorldTransform(QTransform())
            painter.setClipRect(self.clip())
            painter.setWorldTransform(to_screen)
        part, tones = geometry.crop(level, box), self._tones()
        if tones is not None and not self.picture.tint:
            part = cv2.LUT(part, tones)
        is_smooth = zoom < _SQUARE_PIXELS_FROM or level.ndim == 3
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_smooth)
        target = QRectF(left * size, top * size, (right - left) * size, (bottom - top) * size)
        painter.drawImage(target, to_image(part, self.picture.tint))
