"""Small makers of widgets. Every label here shows its text as it is, never as markup."""

import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QObject, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QActionGroup, QIcon, QImage, QKeySequence, QPalette, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from writerid_gui.report.terms import TERMS
from writerid_gui.resources import resource

Part = QWidget | QLayout | str | None

_COLUMN_GAP = 14
WARNING, REMARK = "240, 170, 0", "53, 134, 216"


class Banner(QLabel):
    """A tinted paragraph that is there only while it has something to say."""

    def __init__(self, tint: str = WARNING) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setStyleSheet(
            f"Banner {{ background: rgba({tint}, 22%); border-left: 4px solid rgb({tint});"
            " color: palette(window-text); padding: 5px; }"
        )
        self.hide()

    def say(self, text: str | None) -> None:
        self.setText(text or "")
        self.setVisible(bool(text))


def tip(text: str) -> str:
    """A tooltip that wraps, and in which nothing is taken for markup."""
    return f"<p>{html.escape(text)}</p>".replace("\n", "<br>") if text else ""


def label(text: str = "", *, wrap: bool = False, bold: bool = False, about: str = "") -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setToolTip(tip(about))
    font = made.font()
    font.setBold(bold)
    made.setFont(font)
    return made


def caption(text: str = "") -> QLabel:
    """One line that takes the room it gets, and never widens the window."""
    made = label(text)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


class EmptyHint(QLabel):
    """Says, in a list without rows, how to fill it."""

    def __init__(self, view: QAbstractItemView, text: str) -> None:
        super().__init__(text, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        view.viewport().setLayout(column(self, margin=12))
        self._model = model = view.model()
        for signal in (model.rowsInserted, model.rowsRemoved, model.modelReset):
            # Queued, because a list also signals while it is being destroyed.
            signal.connect(self._follow, Qt.ConnectionType.QueuedConnection)

    def _follow(self) -> None:
        self.setVisible(not self._model.rowCount())


def icon(name: str) -> QIcon:
    return QIcon(str(resource(f"icons/{name}.svg")))


def untinted_icon(image: QImage) -> QIcon:
    """Writing keeps its colours when its row is selected."""
    made = QIcon()
    for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
        made.addPixmap(QPixmap.fromImage(image), mode)
    return made


def combo(
    items: Iterable[str], about: str, changed: Callable[[], object] | None = None
) -> QComboBox:
    made = QComboBox()
    made.addItems(list(items))
    made.setToolTip(tip(about))
    made.setAccessibleName(about)
    if changed:
        made.currentIndexChanged.connect(lambda _: changed())
    return made


def quietly(widget: QObject) -> QSignalBlocker:
    """For showing a value, as opposed to the examiner changing it."""
    return QSignalBlocker(widget)


def button(text: str, clicked: Callable[[], object], about: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.setToolTip(tip(about))
    made.clicked.connect(lambda: clicked())
    return made


def action(
    parent: QObject,
    text: str,
    triggered: Callable[[], object],
    keys: str | QKeySequence.StandardKey = "",
    about: str = "",
    *,
    checkable: bool = False,
) -> QAction:
    made = QAction(text, parent)
    made.setCheckable(checkable)
    made.setShortcut(QKeySequence(keys))
    if about:
        shortcut = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(tip(f"{about} ({shortcut})" if shortcut else about))
    made.triggered.connect(lambda: triggered())
    return made


def tool_group(
    parent: QObject, tools: Mapping[str, tuple[str, str, str]], chosen: Callable[[], object]
) -> dict[str, QAction]:
    """One of which is in use, at first the first. Each has a text, a shortcut and a prompt."""
    group, made = QActionGroup(parent), {}
    for name, (text, keys, about) in tools.items():
        made[name] = group.addAction(action(parent, text, chosen, keys, about, checkable=True))
        made[name].setIcon(icon(name))
    group.actions()[0].setChecked(True)
    return made


def tool(shown: QAction) -> QToolButton:
    made = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    made.setDefaultAction(shown)
    made.setAutoRaise(not shown.icon().isNull())
    return made


def _filled(box: QBoxLayout, parts: Iterable[Part], margin: int) -> QBoxLayout:
    """A string becomes a label, and None a stretch."""
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(4)
    for part in parts:
        if part is None:
            box.addStretch()
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(label(part) if isinstance(part, str) else part)
    return box


def row(*parts: Part) -> QBoxLayout:
    """A string before a widget is that widget's label, and may mark a mnemonic with &."""
    labelled = list(parts)
    for place, (text, following) in enumerate(pairwise(parts)):
        if isinstance(text, str) and isinstance(following, QWidget):
            labelled[place] = made = label(text)
            made.setBuddy(following)
    return _filled(QHBoxLayout(), labelled, 0)


def column(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def in_tab_order(*widgets: QWidget) -> None:
    for one, following in pairwise(widgets):
        QWidget.setTabOrder(one, following)


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def table(*headers: str) -> QTableWidget:
    made = QTableWidget(0, len(headers))
    for place, header in enumerate(headers):
        item = QTableWidgetItem(header)
        item.setToolTip(tip(TERMS.get(header, "")))
        made.setHorizontalHeaderItem(place, item)
    made.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    made.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    made.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    made.setTabKeyNavigation(False)
    made.setWordWrap(False)
    made.verticalHeader().hide()
    made.verticalHeader().setDefaultSectionSize(made.fontMetrics().height() + 8)
    made.setShowGrid(False)
    made.setAlternatingRowColors(True)
    made.horizontalHeader().setHighlightSections(False)
    made.horizontalHeader().setDefaultAlignment(
        Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
    )
    made.horizontalHeader().setStretchLastSection(True)
    made.horizontalHeader().setResizeContentsPrecision(50)
    return made


def fill(target: QTableWidget, rows: Sequence[Sequence[str]]) -> None:
    target.setRowCount(len(rows))
    for number, cells in enumerate(rows):
        for place, text in enumerate(cells):
            target.setItem(number, place, QTableWidgetItem(text))
    target.resizeColumnsToContents()
    for place in range(target.columnCount() - 1):
        target.setColumnWidth(place, target.columnWidth(place) + _COLUMN_GAP)
