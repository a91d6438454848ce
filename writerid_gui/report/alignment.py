"""Draws two sorted orders of features with their common subsequence linked."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

LINK_COLOUR = QColor("#2b83d6")
_LABEL_HEIGHT = 48


def paint_alignment(
    painter: QPainter, area: QRectF, alignment: Mapping[str, Any], ink: QColor, chosen: str = ""
) -> None:
    """Questioned above and known below, each from its weakest feature to its strongest."""
    pitch = area.width() / len(alignment["questioned"])
    upper, lower = area.top() + _LABEL_HEIGHT + 4, area.bottom() - _LABEL_HEIGHT - 4
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def centre(place: int) -> float:
        return area.left() + (place + 0.5) * pitch

    painter.setPen(QPen(LINK_COLOUR, 1.4))
    for above, below in alignment["links"]:
        painter.drawLine(QPointF(centre(above), upper), QPointF(centre(below), lower))
    font, faint = painter.font(), QColor(ink)
    font.setPixelSize(max(6, min(10, int(pitch * 0.85))))
    faint.setAlphaF(0.6)
    sides = (
        ("questioned", upper - 4, Qt.AlignmentFlag.AlignLeft),
        ("known", area.bottom(), Qt.AlignmentFlag.AlignRight),
    )
    for side, (name, foot, edge) in enumerate(sides):
        linked = {link[side] for link in alignment["links"]}
        for place, label in enumerate(alignment[name]):
            cell = QRectF(0, -pitch / 2, _LABEL_HEIGHT, pitch)
            font.setUnderline(label == chosen)
            painter.save()
            painter.translate(centre(place), foot)
            painter.rotate(-90)
            if place in linked:
                painter.fillRect(cell.adjusted(-2, 0.5, 2, -0.5), QColor(43, 131, 214, 50))
            painter.setFont(font)
            painter.setPen(ink if place in linked else faint)
            painter.drawText(
                cell, edge | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, label
            )
            painter.restore()


def alignment_image(alignment: Mapping[str, Any]) -> QImage:
    area = QRectF(0, 2, 680, 140)
    image = QImage(680 * 3, 144 * 3, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(3, 3)
        paint_alignment(painter, area, alignment, QColor("black"))
    return image
