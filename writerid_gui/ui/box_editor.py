"""Boxes, masks, region and outline on a canvas, and the tools that correct them and the ink."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QColor, QPainter, QPolygonF
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPolygonItem,
    QGraphicsRectItem,
    QGraphicsSceneMouseEvent,
    QStyleOptionGraphicsItem,
    QWidget,
)

from writerid_gui.casework import boxes
from writerid_gui.preprocess.layout import Layout
from writerid_gui.preprocess.settings import Box, Edits, Point
from writerid_gui.ui.canvas import BLUE, ORANGE, PURPLE, Canvas, pen, tag, to_box, to_rect
from writerid_gui.ui.inspector import Inspector
from writerid_gui.ui.widgets import action, icon, quietly, tool_group

_GRIP_PIXELS = 6
_LEAST_SIDE = 3
_TOOLS = {
    "select": (
        "&Select",
        "V",
        "Drag to pan. Click a box to select it, Ctrl+click or Shift+drag for"
        " several; drag a selected box to move it, or its edge to resize it",
    ),
    "region": ("Re&gion", "R", "Drag around the only part to analyse"),
    "masks": ("&Mask", "M", "Drag over anything to leave it out"),
    "outline": ("&Outline", "O", "Click the sheet’s four corners, clockwise from the top left"),
    "add": ("&Add box", "A", "Drag to add a box"),
    "split": ("S&plit box", "S", "Click in a box to cut it there"),
    "assign": ("Reassig&n ink", "N", "Drag over writing to give it to the hand chosen below"),
    "restore": ("Restore &ink", "B", "Brush over ink to bring it back; zoom in for a finer brush"),
    "remove": ("Remo&ve ink", "E", "Brush over ink to leave it out; zoom in for a finer brush"),
    "keep_colour": ("&Keep one colour", "K", "Click an ink to leave out all other colours"),
    "remove_colour": ("Remove a &colour", "X", "Click an ink to leave out its colour"),
}
_BRUSHES = {"restore": "Restore ink", "remove": "Remove ink"}
_PICKERS = {
    "keep_colour": ("keep", "Keep one colour"),
    "remove_colour": ("remove", "Remove a colour"),
}
INK_TOOLS = (*_BRUSHES, *_PICKERS)
_DRAWN = {"region": "Set region", "masks": "Add mask", "add": "Add box"}
_LOOKS = {
    "region": (PURPLE, Qt.PenStyle.DashLine, Qt.BrushStyle.NoBrush),
    "masks": (ORANGE, Qt.PenStyle.SolidLine, Qt.BrushStyle.BDiagPattern),
    "deleted": (ORANGE, Qt.PenStyle.DotLine, Qt.BrushStyle.DiagCrossPattern),
}


def _to_point(place: QPointF) -> Point:
    return round(place.x(), 1), round(place.y(), 1)


class BoxItem(QGraphicsRectItem):
    def __init__(self, kind: str, box: Box, changed: Callable[["BoxItem"], None]) -> None:
        super().__init__(to_rect(box))
        self.kind, self.box, self._changed = kind, box, changed
        self._grips: tuple[bool, ...] | None = None
        colour, line, self._hatch = _LOOKS.get(
            kind, (BLUE, Qt.PenStyle.SolidLine, Qt.BrushStyle.NoBrush)
        )
        self.setPen(pen(colour, 1.2, line))
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsSelectable)
        # Small boxes lie on top, so that each can be reached.
        self.setZValue(1 / max(self.rect().width() * self.rect().height(), 1))

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        brush = QBrush(self.pen().color(), self._hatch)
        brush.setTransform(painter.worldTransform().inverted()[0])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(pen(PURPLE, 3) if self.isSelected() else self.pen())
        painter.setBrush(brush)
        painter.drawRect(self.rect())
        if self.isSelected():
            painter.fillRect(self.rect(), QColor(PURPLE.red(), PURPLE.green(), PURPLE.blue(), 40))

    def mousePressEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self._grips = None
        if event.button() == Qt.MouseButton.RightButton:  # the menu that opens is for this box
            if not self.isSelected():
                self.scene().clearSelection()
                self.setSelected(True)
            return
        if self.isSelected() and not event.modifiers():
            reach = _GRIP_PIXELS / self.scene().views()[0].zoom  # type: ignore[attr-defined]
            point = event.pos().toTuple() * 2
            near = tuple(abs(side - at) < reach for side, at in zip(self.box, point, strict=True))
            self._grips = near if 0 < sum(near) < 3 else (True,) * 4
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        if self._grips:
            shift = (event.pos() - event.buttonDownPos(Qt.MouseButton.LeftButton)).toTuple() * 2
            moves = (by * held for by, held in zip(shift, self._grips, strict=True))
            self.setRect(to_rect(self.box).adjusted(*moves).normalized())

    def mouseReleaseEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if to_box(self.rect()) != self.box:
            # Later, because the edit replaces this item while its event is still being handled.
            QTimer.singleShot(0, lambda: self._changed(self))


class BoxEditor(QObject):
    """`level` is the kind of segment on show: "lines", "words", "characters", or "" for none.

    `labels` are further texts to show, each to the left of a place on the page.
    """

    edited = Signal(object, str)
    tool_chosen = Signal()
    assigned = Signal(object)  # a box, for another hand
    selection_changed = Signal(str, object)

    def __init__(self, canvas: Canvas, inspector: Inspector) -> None:
        super().__init__(canvas)
        self._canvas, self._inspector = canvas, inspector
        self._layout: Layout | None = None
        self._corners: list[QPointF] = []
        self._items: list[BoxItem] = []
        self.level, self.is_shown = "", True
        self.labels: list[tuple[str, Point]] = []
        self.tools = tool_group(self, _TOOLS, self._tool_chosen)
        self.merge = action(self, "M&erge boxes", self._merge, "G", "Merge the selected boxes")
        self.merge.setIcon(icon("merge"))
        about = "Delete the selected boxes and leave their ink out; or remove a mask or the region"
        self.delete = action(self, "&Delete", self._delete, "Del", about)
        self.delete.setIcon(icon("delete"))
        self.reset = action(
            self, "Rese&t corrections", lambda: self._emit(Edits(), "Reset corrections")
        )
        self.actions = [*self.tools.values(), self.merge, self.delete, self.reset]
        # Queued, because a scene also signals while it is being destroyed.
        later = Qt.ConnectionType.QueuedConnection
        canvas.scene().selectionChanged.connect(self._announce_selection, later)
        canvas.drawn.connect(self._drawn)
        canvas.brushed.connect(self._brushed)
        canvas.clicked.connect(self._clicked)
        inspector.started.connect(self._started)
        inspector.finished.connect(self.refresh)

    @property
    def tool(self) -> str:
        return next(name for name, each in self.tools.items() if each.isChecked())

    @property
    def selected(self) -> list[Box]:
        """The selected lines, words or characters, in reading order."""
        return [item.box for item in self._items if item.isSelected() and item.kind == self.level]

    @property
    def _edits(self) -> Edits:
        return self._inspector.writing.setup.edits if self._inspector.writing else Edits()

    def put_down(self) -> None:
        """Go back to Select, and leave the focus where it is."""
        self.tools["select"].setChecked(True)
        self._corners = []
        self._canvas.set_tool("pan")

    def refresh(self) -> None:
        if reading := self._inspector.reading:
            self._layout = reading.layout
        edits, chosen = (
            self._edits,
            {(each.kind, each.box) for each in self._items if each.isSelected()},
        )
        kinds = (*_LOOKS, self.level) if self.is_shown else ()
        self._items = [
            BoxItem(kind, box, self._moved)
            for kind in filter(None, kinds)
            for box in boxes.shown(edits, self._layout, kind)
        ]
        corners = self._corners or [QPointF(*corner) for corner in edits.outline or ()]
        outline = QGraphicsPolygonItem(QPolygonF(corners if self.is_shown else []))
        outline.setPen(pen(PURPLE, 3, Qt.PenStyle.DashDotLine))
        clicked = [tag(str(number), corner) for number, corner in enumerate(self._corners, 1)]
        labels = [tag(text, QPointF(*place), before=True) for text, place in self.labels]
        with quietly(self._canvas.scene()):
            self._canvas.show_marks(outline, *clicked, *labels, *self._items)
            for item in self._items:
                item.setSelected((item.kind, item.box) in chosen)
        self._announce_selection()

    def enable(self) -> None:
        """Delete and Merge act only on a selection that can be seen."""
        for each in self.tools.values():
            each.setEnabled(bool(self._inspector.writing))
        original = self._inspector.steps.get("original")
        for name in _PICKERS:
            self.tools[name].setEnabled(original is not None and original.step.image.ndim == 3)
        is_seen = self._canvas.isVisible()
        self.merge.setEnabled(is_seen and len(self.selected) > 1)
        self.delete.setEnabled(is_seen and any(item.isSelected() for item in self._items))
        self.reset.setEnabled(self._edits != Edits())

    def _announce_selection(self) -> None:
        self.enable()
        self.selection_changed.emit(self.level, self.selected)

    def _started(self, is_new: bool) -> None:
        if is_new:
            self._layout, self._items = None, []
            self.put_down()
        self.refresh()

    def _tool_chosen(self) -> None:
        self._corners = []
        if self.tool == "select":
            self.put_down()
        else:
            self._canvas.set_tool("brush" if self.tool in _BRUSHES else "box", _TOOLS[self.tool][2])
        self.refresh()
        self.tool_chosen.emit()

    def _emit(self, edits: Edits, text: str) -> None:
        if self._inspector.writing and edits != self._edits:
            self.edited.emit(edits, text)

    def _exchange(self, kind: str, old: list[Box], new: list[Box], text: str) -> None:
        sized = all(min(box[2] - box[0], box[3] - box[1]) >= _LEAST_SIDE for box in new)
        if sized and set(old) <= set(boxes.shown(self._edits, self._layout, kind)):
            self._emit(boxes.exchanged(self._edits, self._layout, kind, old, new), text)
        else:
            self.refresh()

    def _moved(self, item: BoxItem) -> None:
        self._exchange(item.kind, [item.box], [to_box(item.rect())], "Move box")

    def _drawn(self, start: QPointF, end: QPointF) -> None:
        if self.tool in _DRAWN and (self.tool != "add" or self._layout):
            kind = self.level if self.tool == "add" else self.tool
            self._exchange(kind, [], [to_box(QRectF(start, end))], _DRAWN[self.tool])
        if self.tool == "assign":
            self.assigned.emit(to_box(QRectF(start, end)))
        if self.tool == "region":  # there is only one
            self.put_down()

    def _brushed(self, path: list[QPointF], width: float) -> None:
        stroke: Any = self.tool, round(width, 1), tuple(map(_to_point, path))
        self._emit(
            replace(self._edits, brushed=(*self._edits.brushed, stroke)), _BRUSHES[self.tool]
        )

    def _clicked(self, point: QPointF) -> None:
        if self.tool in _PICKERS:
            choice, text = _PICKERS[self.tool]
            pick: Any = choice, _to_point(point)
            self._emit(replace(self._edits, picked=(*self._edits.picked, pick)), text)
        elif self.tool == "outline":
            self._corners.append(point)
            if len(self._corners) == 4:
                outline = tuple(map(_to_point, self._corners))
                self.put_down()
                self._emit(replace(self._edits, outline=outline), "Set outline")
            self.refresh()
        elif self.tool == "split":
            for item in self._items:
                if item.kind == self.level and item.rect().contains(point):
                    parts = boxes.halves(
                        item.box, *point.toPoint().toTuple(), across=self.level == "lines"
                    )
                    self._exchange(self.level, [item.box], list(parts), "Split box")
                    return

    def _merge(self) -> None:
        if len(self.selected) > 1:
            self._exchange(self.level, self.selected, [boxes.union(self.selected)], "Merge boxes")

    def _delete(self) -> None:
        edits = self._edits
        for item in self._items:
            if item.isSelected():
                edits = boxes.deleted(edits, self._layout, item.kind, [item.box])
        self._emit(edits, "Delete")
