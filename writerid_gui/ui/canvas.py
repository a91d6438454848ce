"""A page that zooms and pans, and reports what is drawn on it."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QObject, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QCursor,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPalette,
    QPen,
    QPixmap,
    QPolygonF,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsSimpleTextItem,
    QGraphicsView,
)

from writerid_gui.preprocess.settings import Box
from writerid_gui.ui.keyboard import Crosshair
from writerid_gui.ui.pictures import Picture, PictureItem
from writerid_gui.ui.widgets import action

BLUE, ORANGE, PURPLE = QColor("#1f78d1"), QColor("#e06c00"), QColor("#b0209b")
_ROOM = 200_000
_CLICK_PIXELS = 4
_ZOOM_STEP = 1.4
_BRUSH_PIXELS = 18  # on the screen, so zooming in gives a finer brush
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


def pen(colour: QColor, width: float = 1.5, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """A pen whose width does not follow the zoom."""
    made = QPen(colour, width, style)
    made.setCosmetic(True)
    return made


def to_rect(box: Box) -> QRectF:
    return QRectF(QPointF(*box[:2]), QPointF(*box[2:]))


def to_box(rect: QRectF) -> Box:
    rect = rect.normalized()
    return round(rect.left()), round(rect.top()), round(rect.right()), round(rect.bottom())


def tag(text: str, place: QPointF, *, before: bool = False) -> QGraphicsItem:
    """A label that keeps its size at any zoom. It starts at the place, or ends `before` it."""
    plate = QGraphicsRectItem()
    words = QGraphicsSimpleTextItem(text, plate)
    words.setBrush(QColor("black"))
    words.setPos(3, 1)
    plate.setRect(words.boundingRect().adjusted(0, 0, 6, 2))
    if before:
        plate.setTransform(
            QTransform.fromTranslate(-plate.rect().width() - 2, -plate.rect().height() / 2)
        )
    plate.setBrush(QColor(255, 255, 255, 230))
    plate.setPen(pen(QColor("grey"), 1))
    plate.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
    plate.setPos(place)
    return plate


def _ring() -> QCursor:
    """A pointer as wide as the brush."""
    shape = QPixmap(_BRUSH_PIXELS + 2, _BRUSH_PIXELS + 2)
    shape.fill(Qt.GlobalColor.transparent)
    with QPainter(shape) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(PURPLE))
        painter.drawEllipse(1, 1, _BRUSH_PIXELS, _BRUSH_PIXELS)
    return QCursor(shape)


class Canvas(QGraphicsView):
    """`tool` is "pan", or what a drag draws: "box", "line" or "brush". Any tool reports a click."""

    moved = Signal()
    clicked = Signal(QPointF)
    drawn = Signal(QPointF, QPointF)
    brushed = Signal(object, float)  # the path's points, and the brush's width

    def __init__(self, hint: str = "") -> None:
        super().__init__()
        self.setScene(QGraphicsScene(-_ROOM, -_ROOM, 2 * _ROOM, 2 * _ROOM, self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setAcceptDrops(False)
        self.setAccessibleName("Page")
        self.setMinimumSize(120, 100)
        self.hint, self.pictures = hint, list[PictureItem]()
        self.zoom, self._turn = 1.0, 0.0
        self._marks: list[QGraphicsItem] = []
        self._home, self.is_fitted = QRectF(), True
        self._press: QPoint | None = None
        self._drag: QLineF | None = None
        self._path: list[QPointF] = []
        self.crosshair = Crosshair(self)
        self.set_tool("pan")

    @property
    def centre(self) -> QPointF:
        return self.viewportTransform().inverted()[0].map(QRectF(self.viewport().rect()).center())

    def set_tool(self, name: str, prompt: str = "") -> None:
        self.tool, self._prompt = name, prompt
        modes = QGraphicsView.DragMode
        self.setDragMode(modes.ScrollHandDrag if name == "pan" else modes.NoDrag)
        if name != "pan":
            self.viewport().setCursor(_ring() if name == "brush" else Qt.CursorShape.CrossCursor)
        self.viewport().update()

    def show_pictures(self, *pictures: Picture, hint: str | None = None) -> None:
        """The first lies lowest. The view stays as it is."""
        for item in self.pictures:
            self.scene().removeItem(item)
        self.pictures = list(map(PictureItem, pictures))
        for depth, item in enumerate(self.pictures, -len(pictures)):
            item.setZValue(depth)
            self.scene().addItem(item)
        self.hint = self.hint if hint is None else hint
        self.viewport().update()

    def show_marks(self, *marks: QGraphicsItem) -> None:
        for item in self._marks:
            self.scene().removeItem(item)
        self._marks = list(marks)
        for item in marks:
            self.scene().addItem(item)

    def set_home(self, home: QRectF, *, go: bool = True) -> None:
        """What Fit shows. Until the examiner zooms or pans, the view keeps to it."""
        self._home = home
        if go or self.is_fitted:
            self.fit()

    def fit(self) -> None:
        if not self._home.isEmpty():
            turned, room = (
                QTransform().rotate(self._turn).mapRect(self._home),
                self.viewport().size(),
            )
            zoom = 0.96 * min(room.width() / turned.width(), room.height() / turned.height())
            self.look_at(self._home.center(), zoom)
        self.is_fitted = True
        self.moved.emit()

    def look_at(self, centre: QPointF, zoom: float) -> None:
        self.zoom, self.is_fitted = min(max(zoom, 0.01), 40), False
        self.setTransform(QTransform().scale(self.zoom, self.zoom).rotate(self._turn))
        self.centerOn(centre)

    def follow(self, other: "Canvas") -> None:
        self.look_at(other.centre, other.zoom)
        self.is_fitted = other.is_fitted

    def set_turn(self, degrees: float) -> None:
        if degrees != self._turn:
            self._turn = degrees
            self.fit() if self.is_fitted else self.look_at(self.centre, self.zoom)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """About a point, or else the crosshair, or else the middle."""
        if about is None:
            place = self.crosshair.place
            about = self.centre if place is None else self.mapToScene(place)
        self.look_at(about + (self.centre - about) / factor, self.zoom * factor)
        self.moved.emit()

    def pan_by(self, pixels: QPoint) -> None:
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        for bar, by in zip(bars, pixels.toTuple(), strict=True):
            bar.setValue(bar.value() + by)
        self.is_fitted = False
        self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.0015 ** event.angleDelta().y(), self.mapToScene(event.position().toPoint()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.is_fitted:
            self.fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.crosshair.show()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.crosshair.hide()
        self._press = self._drag = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(bool(self.pictures) and self.crosshair.take(event))
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.spontaneous():
            self.crosshair.hide()
        if event.button() == Qt.MouseButton.LeftButton:
            self._prompt = ""  # it has been understood, and would cover the page
            self._press = event.position().toPoint()
            self._drag = QLineF(self.mapToScene(self._press), self.mapToScene(self._press))
            self._path = [self._drag.p1()]
        if self.tool == "pan":
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.setDragMode(QGraphicsView.DragMode.RubberBandDrag)
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.tool == "pan":
            before = self.centre
            super().mouseMoveEvent(event)
            if self.centre != before:
                self.is_fitted = False
                self.moved.emit()
        elif self._drag is not None:
            self._drag.setP2(self.mapToScene(event.position().toPoint()))
            if QLineF(self._path[-1], self._drag.p2()).length() * self.zoom > _CLICK_PIXELS:
                self._path.append(self._drag.p2())
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, drag, end = self._press, self._drag, event.position().toPoint()
        self._press = self._drag = None
        if self.tool == "pan":
            super().mouseReleaseEvent(event)
            self.set_tool("pan")
        self.viewport().update()
        if start is None or drag is None or not self.pictures:
            return
        if self.tool == "brush":
            self.brushed.emit([*self._path, self.mapToScene(end)], _BRUSH_PIXELS / self.zoom)
        elif (end - start).manhattanLength() <= _CLICK_PIXELS:
            self.clicked.emit(self.mapToScene(end))
        elif self.tool != "pan":
            self.drawn.emit(drag.p1(), self.mapToScene(end))

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        painter.fillRect(rect, self.palette().window().color().darker(112))

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        if self._drag is not None and self.tool == "brush":
            trail = pen(QColor(PURPLE.red(), PURPLE.green(), PURPLE.blue(), 90), _BRUSH_PIXELS)
            trail.setCapStyle(Qt.PenCapStyle.RoundCap)
            trail.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(trail)
            painter.drawPolyline(QPolygonF([*self._path, self._drag.p2()]))
        elif self._drag is not None and self.tool != "pan":
            painter.setPen(pen(PURPLE, 1.5, Qt.PenStyle.DashLine))
            area = QRectF(self._drag.p1(), self._drag.p2())
            painter.drawRect(area) if self.tool == "box" else painter.drawLine(self._drag)
        painter.resetTransform()
        if self.pictures:
            self.crosshair.paint(painter)
            self._draw_prompt(painter)
        else:
            painter.setPen(self.palette().color(QPalette.ColorRole.Text))
            painter.drawText(self.viewport().rect().adjusted(24, 8, -24, -8), _CENTRED, self.hint)

    def _draw_prompt(self, painter: QPainter) -> None:
        lines = self._prompt, self.crosshair.prompt
        if text := "\n".join(filter(None, lines)):
            room = self.viewport().rect().adjusted(14, 8, -14, -8)
            area = painter.boundingRect(room, _CENTRED, text)
            area.moveBottom(room.bottom())
            painter.fillRect(area.adjusted(-8, -3, 8, 3), QColor(30, 30, 30, 215))
            painter.setPen(QColor("white"))
            painter.drawText(area, _CENTRED, text)


def zoom_actions(parent: QObject, canvas: Callable[[], Canvas | None]) -> list[QAction]:
    """They act on whichever canvas `canvas` gives at the time."""

    def made(text: str, keys: str, do: Callable[[Canvas], object]) -> QAction:
        zoom = action(parent, text, lambda: (shown := canvas()) and do(shown))
        zoom.setShortcuts(QKeySequence.listFromString(keys))
        return zoom

    return [
        made("Zoom &in", "Ctrl++; Ctrl+=", lambda shown: shown.zoom_by(_ZOOM_STEP)),
        made("Zoom &out", "Ctrl+-", lambda shown: shown.zoom_by(1 / _ZOOM_STEP)),
        made("&Fit", "Ctrl+0", Canvas.fit),
    ]
