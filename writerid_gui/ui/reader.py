"""Dialogs that show text to read: the manual, a report, a ratio's explanation."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QDialog, QListWidget, QPlainTextEdit, QTextBrowser, QWidget

from writerid_gui.resources import resource
from writerid_gui.ui.widgets import Part, dialog, row


def show_text(parent: QWidget, title: str, text: str) -> None:
    shown = dialog(parent, title, QPlainTextEdit(text, readOnly=True, tabChangesFocus=True))
    shown.resize(640, 320)
    shown.open()


def paper(parent: QWidget, title: str, *parts: Part) -> tuple[QDialog, QTextBrowser]:
    """Black on white in any theme, as it will be printed."""
    page = QTextBrowser()
    page.setOpenLinks(False)
    colours = page.palette()
    colours.setColor(QPalette.ColorRole.Base, QColor("white"))
    page.setPalette(colours)
    page.document().setDocumentMargin(16)
    shown = dialog(parent, title, page, *parts)
    shown.resize(780, 660)
    return shown, page


def show_manual(parent: QWidget) -> None:
    pages = sorted(
        resource("docs").glob("*.md"), key=lambda path: (path.stem != "guide", path.stem)
    )
    contents, text = QListWidget(), QTextBrowser()
    contents.setMaximumWidth(170)
    contents.addItems([path.stem.replace("-", " ").capitalize() for path in pages])
    text.setOpenLinks(False)
    text.document().setDocumentMargin(16)

    def follow(link: QUrl) -> None:
        names = [path.name for path in pages]
        if Path(link.path()).name in names:
            contents.setCurrentRow(names.index(Path(link.path()).name))

    text.anchorClicked.connect(follow)
    contents.currentRowChanged.connect(lambda row: text.setSource(QUrl.fromLocalFile(pages[row])))
    contents.setCurrentRow(0)
    shown = dialog(parent, "WriterID manual", row(contents, text))
    shown.resize(1000, 660)
    shown.show()
