"""Arrays made ready for display. Building a `Picture` is the engine's work; drawing it is quick."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from writerid_gui.preprocess import geometry

_SMALLEST_LEVEL = 256
_FORMATS = {
    1: QImage.Format.Format_Grayscale8,
    3: QImage.Format.Format_RGB888,
    4: QImage.Format.Format_RGBA8888,
}


@dataclass(frozen=True, eq=False)
class Picture:
    """`levels` are uint8, each half the size of the last. With a `tint`, paper is transparent."""

    levels: tuple[np.ndarray, ...]
    to_scene: np.ndarray
    tint: QColor | None = None

    @property
    def bounds(self) -> QRectF:
        return to_transform(self.to_scene).mapRect(QRectF(0, 0, *self.levels[0].shape[1::-1]))

    def tinted(self, colour: QColor) -> "Picture":
        return replace(self, tint=colour)

    def through(self, matrix: np.ndarray) -> "Picture":
        return replace(self, to_scene=matrix @ self.to_scene)


def picture(image: np.ndarray, to_scene: np.ndarray | None = None) -> Picture:
    """From a bool mask (True is ink), or uint8 grey, RGB or RGBA."""
    levels = [(~image).view(np.uint8) * np.uint8(255) if image.dtype == bool else image]
    while max(levels[-1].shape[:2]) > _SMALLEST_LEVEL and min(levels[-1].shape[:2]) > 1:
        levels.append(geometry.halved(levels[-1]))
    return Picture(tuple(levels), np.eye(3) if to_scene is None else to_scene)


def thumbnail(image: np.ndarray, side: int) -> QImage:
    """The page with a grey edge, in the middle of a clear square, so that names line up."""
    page = to_image(geometry.resized(image, (side - 4) / max(image.shape[:2]))[0])
    square = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    square.fill(0)
    area = page.rect()
    area.moveCenter(square.rect().center())
    with QPainter(square) as painter:
        painter.fillRect(area.adjusted(-2, -2, 2, 2), QColor("#a0a0a0"))
        painter.drawImage(area, page)
    return square


def to_image(array: np.ndarray, tint: QColor | None = None) -> QImage:
    """A copy of a uint8 array, which the QImage owns."""
    array = np.ascontiguousarray(array)
    layout = QImage.Format.Format_Indexed8 if tint else _FORMATS[array[0, 0].size]
    image = QImage(array.data, array.shape[1], array.shape[0], array[0].size, layout).copy()
    if tint:
        image.setColorTable([(tint.rgb() & 0xFFFFFF) | (255 - grey) << 24 for grey in range(256)])
    return image


def to_transform(matrix: np.ndarray) -> QTransform:
    return QTransform(*matrix.T.ravel().tolist())


def coloured(values: np.ndarray, low: float, high: float, colours: np.ndarray) -> np.ndarray:
    """Each value's row of `colours`, a table of 256."""
    return colours[np.clip((values - low) * 255 / max(high - low, 1e-12), 0, 255).astype(np.uint8)]


def _ramp(*stops: tuple[int, int, int]) -> np.ndarray:
    places = np.linspace(0, 255, len(stops))
    channels = [np.interp(np.arange(256), places, channel) for channel in zip(*stops, strict=True)]
    return np.stack(channels, axis=1).astype(np.uint8)


# Both stay readable with any kind of colour blindness.
RISING = _ramp((255, 255, 255), (254, 217, 118), (240, 110, 50), (150, 20, 90), (40, 5, 80))
SIGNED = _ramp((200, 90, 0), (250, 185, 110), (240, 240, 240), (120, 180, 235), (10, 90, 190))


class PictureItem(QGraphicsItem):
    """Draws only the visible part, from the level that suits the zoom."""

    def __init__(self, shown: Picture) -> None:
        super().__init__()
        self._picture = shown
        self.setTransform(to_transform(shown.to_scene))
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, *self._picture.levels[0].shape[1::-1])

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        zoom = option.levelOfDetailFromTransform(painter.worldTransform())
        zoom *= painter.device().devicePixelRatio()
        number = int(
            np.clip(math.floor(0.1 - math.log2(max(zoom, 1e-6))), 0, len(self._picture.levels) - 1)
        )
        level, size = self._picture.levels[number], 2**number
        exposed = (np.array(option.exposedRect.getCoords()) / size).astype(int)
        left, top, right, bottom = box = geometry.padded(tuple(exposed), 2, level)
        if right > left and bottom > top:
            # Close up, pixels are shown as the squares that they are.
            painter.setRenderHint(
                QPainter.RenderHint.SmoothPixmapTransform, zoom < 3 or level.ndim == 3
            )
            target = QRectF(left * size, top * size, (right - left) * size, (bottom - top) * size)
            painter.drawImage(target, to_image(geometry.crop(level, box), self._picture.tint))
