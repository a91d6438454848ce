"""Boxes, masks, region and outline on a canvas, and the tools that correct them and the ink."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Signal

from writerid_gui.casework.case.work import outline_of
from writerid_gui.casework.reading import boxes
from writerid_gui.preprocess.layout import Layout
from writerid_gui.preprocess.settings import Box, Edits, Point
from writerid_gui.report.colours import MARK
from writerid_gui.ui.canvas.canvas import Canvas, Gesture
from writerid_gui.ui.canvas.items import outline, pen, tag, to_box, to_point
from writerid_gui.ui.session.inspector import Inspector
from writerid_gui.ui.views.steps.box_item import AreaItem, BoxItem
from writerid_gui.ui.widgets.controls import quietly
from writerid_gui.ui.widgets.tools import Tool, Tools, action

_LEAST_SIDE = 3
_SHEET_CORNERS = 4
_ZOOM_IN = "zoom in for a finer brush"
_TOOLS = {
    "select": Tool(
        "Select",
        "V",
        "cursor-default-outline",
        "Drag to pan. Click a box to select it, Shift+click for a run, Ctrl+click for one"
        " more. Drag a selected box or its edge",
    ),
    "region": Tool("Region", "R", "crop", "Drag around the only part to analyse"),
    "part": Tool(
        "New item",
        "P",
        "lasso",
        "Draw around a part, or click its corners, to make it an item of its own",
    ),
    "masks": Tool("Mask", "M", "selection-remove", "Drag over anything to leave it out"),
    "outline": Tool(
        "Sheet’s corners",
        "O",
        "vector-square",
        "Click the sheet’s four corners, clockwise from the top left",
    ),
    "add": Tool("Add box", "A", "shape-square-plus", "Drag to add a box"),
    "split": Tool("Split box", "S", "content-cut", "Click in a box to cut it there"),
    "assign": Tool(
        "Reassign ink",
        "N",
        "account-switch-outline",
        "Drag over writing to give it to the chosen hand",
    ),
    "restore": Tool("Restore ink", "B", "brush", f"Brush over ink to bring it back; {_ZOOM_IN}"),
    "remove": Tool("Remove ink", "E", "eraser", f"Brush over ink to leave it out; {_ZOOM_IN}"),
    "keep_colour": Tool(
        "Keep one colour", "K", "eyedropper-plus", "Click an ink to leave out all other colours"
    ),
    "remove_colour": Tool(
        "Remove a colour", "X", "eyedropper-minus", "Click an ink to leave out its colour"
    ),
}
PAGE_TOOLS = ("select", "region", "part", "masks", "outline")
_BRUSHES = ("restore", "remove")
_PICKERS = {"keep_colour": "keep", "remove_colour": "remove"}
INK_TOOLS = (*_BRUSHES, *_PICKERS)
_GESTURES: dict[str, Gesture] = {
    "select": "pan",
    "part": "lasso",
    "restore": "brush",
    "remove": "brush",
}
_DRAWN = {"region": "Set region", "masks": "Add mask", "add": "Add box"}
_CORRECTIONS = ("region", "masks", "deleted")


class BoxEditor(QObject):
    """`level` is the kind of segment on show: "lines", "words", "characters", or "" for none.

    `labels` are further texts to show, each to the left of a place on the page.
    """

    edited = Signal(object, str)
    tool_chosen = Signal()
    assigned = Signal(object)  # a box, for another hand
    part_drawn = Signal(object)  # a polygon
    selection_changed = Signal(str, object)

    def __init__(self, canvas: Canvas, inspector: Inspector) -> None:
        super().__init__(canvas)
        self._canvas, self._inspector = canvas, inspector
        self._layout: Layout | None = None
        self._corners: list[QPointF] = []
        self._items: list[BoxItem] = []
        self.level, self.is_shown = "", True
        self.labels: list[tuple[str, Point]] = []
        self._areas: list[AreaItem] = []
        self.tools = Tools(self, _TOOLS, self._tool_chosen)
        self.merge = action(
            self, "Merge boxes", self._merge, "G", "Merge the selected boxes", "set-merge"
        )
        about = "Delete the selected boxes and leave their ink out; or remove a mask or an area"
        self.delete = action(self, "Delete", self._delete, "Del", about, "delete-outline")
        about = "Take back all corrections to this page"
        self.reset = action(self, "Reset corrections", self._reset, "", about, "restore")
        self.actions = [*self.tools.actions(), self.merge, self.delete, self.reset]
        # Queued, because a scene also signals while it is being destroyed.
        later = Qt.ConnectionType.QueuedConnection
        canvas.scene().selectionChanged.connect(self._announce_selection, later)
        canvas.drawn.connect(self._drawn)
        canvas.brushed.connect(self._brushed)
        canvas.lassoed.connect(self._lassoed)
        canvas.clicked.connect(self._clicked)
        inspector.started.connect(self._started)
        inspector.finished.connect(self.refresh)

    @property
    def selected(self) -> list[Box]:
        """The selected lines, words or characters, in reading order."""
        return [item.box for item in self._items if item.isSelected() and item.kind == self.level]

    @property
    def _edits(self) -> Edits:
        return self._inspector.writing.setup.edits if self._inspector.writing else Edits()

    @property
    def _found_region(self) -> Sequence[Point]:
        """The corners of the signature that WriterID picked, unless the examiner chose one."""
        reading = self._inspector.reading
        region = reading.setup.edits.region if reading else None
        return outline_of(region) if region and self.is_shown and not self._edits.region else ()

    def put_down(self) -> None:
        """Go back to Select, and leave the focus where it is."""
        self.tools["select"].setChecked(True)
        self._corners = []
        self._canvas.set_gesture("pan")

    def refresh(self) -> None:
        if reading := self._inspector.reading:
            self._layout = reading.layout
        edits = self._edits
        chosen = {(each.kind, each.box) for each in self._items if each.isSelected()}
        kinds = (*_CORRECTIONS, self.level) if self.is_shown else ()
        self._items = [
            BoxItem(kind, box, self._moved, self._extend)
            for kind in filter(None, kinds)
            for box in boxes.shown(edits, self._layout, kind)
        ]
        areas = [("polygon", edits.polygon), *(("cut_out", each) for each in edits.cut_out)]
        self._areas = [AreaItem(kind, area) for kind, area in areas if area and self.is_shown]
        corners = list(map(to_point, self._corners)) or edits.outline or ()
        sheet = outline(corners if self.is_shown else (), pen(MARK, 3, Qt.PenStyle.DashDotLine))
        clicked = [tag(str(number), corner) for number, corner in enumerate(self._corners, 1)]
        labels = [tag(text, QPointF(*place), before=True) for text, place in self.labels]
        found = outline(self._found_region, pen(MARK, 2, Qt.PenStyle.DashLine))
        with quietly(self._canvas.scene()):
            self._canvas.show_marks(sheet, found, *clicked, *labels, *self._items, *self._areas)
            for item in self._items:
                item.setSelected((item.kind, item.box) in chosen)
        self._announce_selection()

    def _enable(self) -> None:
        self.tools.setEnabled(bool(self._inspector.writing))
        original = self._inspector.steps.get("original")
        for name in _PICKERS:
            self.tools[name].setEnabled(original is not None and original.step.image.ndim == 3)
        self.merge.setEnabled(len(self.selected) > 1)
        self.delete.setEnabled(any(each.isSelected() for each in (*self._items, *self._areas)))
        self.reset.setEnabled(self._edits != self._uncorrected)

    @property
    def _uncorrected(self) -> Edits:
        """What makes the page this item, and not another, is no correction."""
        edits = self._edits
        hands = edits.hands if edits.hand else None
        writing = self._inspector.writing
        region = edits.region if writing and writing.level.is_lone else None
        return Edits(region, edits.polygon, edits.cut_out, hands=hands, hand=edits.hand)

    def _reset(self) -> None:
        self._emit(self._uncorrected, "Reset corrections")

    def _extend(self, clicked: BoxItem) -> None:
        alike = [each for each in self._items if each.kind == clicked.kind]
        places = [place for place, each in enumerate(alike) if each.isSelected() or each is clicked]
        for each in alike[places[0] : places[-1] + 1]:
            each.setSelected(True)

    def _lassoed(self, corners: list[QPointF]) -> None:
        self.put_down()
        self.part_drawn.emit(list(map(to_point, corners)))

    def _announce_selection(self) -> None:
        self._enable()
        self.selection_changed.emit(self.level, self.selected)

    def _started(self, is_new: bool) -> None:
        if is_new:
            self._layout, self._items = None, []
            self.put_down()
        self.refresh()

    def _tool_chosen(self) -> None:
        self._corners = []
        name = self.tools.current
        prompt = "" if name == "select" else _TOOLS[name].prompt
        self._canvas.set_gesture(_GESTURES.get(name, "box"), prompt)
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

    def _moved(self, item: BoxItem, box: Box) -> None:
        self._exchange(item.kind, [item.box], [box], "Move box")

    def _drawn(self, start: QPointF, end: QPointF) -> None:
        if self.tools.current in _DRAWN and (self.tools.current != "add" or self._layout):
            kind = self.level if self.tools.current == "add" else self.tools.current
            self._exchange(kind, [], [to_box(QRectF(start, end))], _DRAWN[self.tools.current])
        if self.tools.current == "assign":
            self.assigned.emit(to_box(QRectF(start, end)))
        if self.tools.current == "region":  # there is only one
            self.put_down()

    def _brushed(self, path: list[QPointF], width: float) -> None:
        stroke: Any = self.tools.current, round(width, 1), tuple(map(to_point, path))
        self._emit(
            replace(self._edits, brushed=(*self._edits.brushed, stroke)),
            _TOOLS[self.tools.current].text,
        )

    def _clicked(self, point: QPointF) -> None:
        if self.tools.current in _PICKERS:
            pick: Any = _PICKERS[self.tools.current], to_point(point)
            text = _TOOLS[self.tools.current].text
            self._emit(replace(self._edits, picked=(*self._edits.picked, pick)), text)
        elif self.tools.current == "outline":
            self._corners.append(point)
            if len(self._corners) == _SHEET_CORNERS:
                sheet = tuple(map(to_point, self._corners))
                self.put_down()
                self._emit(replace(self._edits, outline=sheet), "Set outline")
            self.refresh()
        elif self.tools.current == "split":
            for item in self._items:
                if item.kind == self.level and item.contains(point):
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
        gone = {each.corners for each in self._areas if each.isSelected()}
        polygon = None if edits.polygon in gone else edits.polygon
        cut_out = tuple(each for each in edits.cut_out if each not in gone)
        self._emit(replace(edits, polygon=polygon, cut_out=cut_out), "Delete")
