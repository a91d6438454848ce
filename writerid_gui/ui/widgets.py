"""Small makers of widgets. Every label here shows its text as it is, never as markup."""

import html
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QObject, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

Part = QWidget | QLayout | str | None

ALERT_STYLE = "QLabel { background: #fff0c8; color: #3d2c00; padding: 6px; border-radius: 3px; }"
TERMS = {
    "SOF": "Sorted order of features: the 56 filters, from the weakest response to the strongest.",
    "LCS": "Longest common subsequence: how many of the 56 filters two writings put in the same"
    " order. Unrelated writings share many, so read it beside the other writers’.",
    "WED": "Weighted Euclidean distance between the 56 filter responses. Lower is closer.",
    "Ratio": "Likelihood ratio: how many times more probable this score is if this writer wrote"
    " the questioned writing than if someone else did. It is not a probability of authorship.",
    "Score": "The chosen method’s score. Higher is closer. It is not a percentage.",
}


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


def tool(shown: QAction) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(shown)
    made.setAutoRaise(True)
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
    return _filled(QHBoxLayout(), parts, 0)


def column(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def table(*headers: str) -> QTableWidget:
    made = QTableWidget()
    set_headers(made, headers)
    made.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    made.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    made.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    made.setTabKeyNavigation(False)
    made.setWordWrap(False)
    made.verticalHeader().hide()
    made.verticalHeader().setDefaultSectionSize(made.fontMetrics().height() + 8)
    made.horizontalHeader().setHighlightSections(False)
    made.horizontalHeader().setResizeContentsPrecision(50)
    return made


def set_headers(target: QTableWidget, headers: Sequence[str]) -> None:
    target.setColumnCount(len(headers))
    for place, header in enumerate(headers):
        item = QTableWidgetItem(header)
        item.setToolTip(tip(TERMS.get(header, "")))
        target.setHorizontalHeaderItem(place, item)


def fill(target: QTableWidget, rows: Sequence[Sequence[str]]) -> None:
    target.setRowCount(len(rows))
    for number, cells in enumerate(rows):
        for place, text in enumerate(cells):
            target.setItem(number, place, QTableWidgetItem(text))
    target.resizeColumnsToContents()


def dialog(parent: QWidget, title: str, *parts: Part, accept: str = "") -> QDialog:
    """With an `accept` button and Cancel, or else with Close. It is deleted when it closes."""
    made = QDialog(parent)
    made.setWindowTitle(title)
    made.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    made.setLayout(column(*parts, buttons(made, accept), margin=10))
    return made


def buttons(owner: QDialog, accept: str) -> QDialogButtonBox:
    kinds = QDialogButtonBox.StandardButton
    made = QDialogButtonBox(kinds.Ok | kinds.Cancel if accept else kinds.Close)
    if accept:
        made.button(kinds.Ok).setText(accept)
    made.accepted.connect(owner.accept)
    made.rejected.connect(owner.reject)
    return made


def confirm(
    parent: QWidget, title: str, text: str, accept: str, then: Callable[[], object]
) -> None:
    """Cancel is the default, so that a stray Enter does no harm."""
    box = QMessageBox(
        QMessageBox.Icon.Warning, title, "", QMessageBox.StandardButton.Cancel, parent
    )
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.addButton(accept, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: then())
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.open()
