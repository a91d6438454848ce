"""Writes the report as a PDF with its JSON beside it."""

import json
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
)

from writerid_gui import __version__
from writerid_gui.casework.examination import Examination
from writerid_gui.casework.output import check_writable, write_file
from writerid_gui.casework.wording import isolated
from writerid_gui.errors import WriterIdError
from writerid_gui.report.document import report_text

_TITLE = "WriterID handwriting comparison report"
_FOOTER = 24


def check_report_path(path: Path) -> None:
    """A report replaces only a report, so that a slip of the name can never cost an original."""
    beside = path.with_suffix(".json")
    if beside == path:
        raise WriterIdError(f"Name the report {path.stem}.pdf: its JSON is written beside it.")
    for target, sign in ((path, _TITLE), (beside, '"examination":')):
        check_writable(target)
        if target.is_file() and not _begins_with(target, sign):
            raise WriterIdError(f"{target} is not an earlier report, so it was left as it is.")


def write_report(examination: Examination, path: Path) -> tuple[Path, Path]:
    check_report_path(path)
    beside = path.with_suffix(".json")
    if not QGuiApplication.instance():
        QGuiApplication(["writerid", "-platform", "offscreen"])
    write_file(path, _pdf(examination))
    record = {"examination": examination.number} | examination.record
    write_file(beside, json.dumps(record, indent=1).encode())
    return path, beside


def _begins_with(path: Path, sign: str) -> bool:
    with path.open("rb") as file:
        return sign.encode() in file.read(2048).replace(b"\0", b"")


class _Writer(QPdfWriter):
    """Adds the footers while a document prints itself. Unlike painting it page by page, printing
    frees the GIL, so the window keeps running."""

    def __init__(self, file: QBuffer, case: str) -> None:
        super().__init__(file)
        self._case, self._page, self.pages = case, 1, 0
        self.setResolution(96)
        self.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        self.setPageMargins(QMarginsF(18, 16, 18, 18), QPageLayout.Unit.Millimeter)
        self.setCreator(f"WriterID {__version__}")
        self.setTitle(_TITLE)

    def newPage(self) -> bool:
        if self._page == 1:
            self._draw_footer()
        self._page += 1
        is_begun = super().newPage()
        self._draw_footer()
        # This is the first chance to ask for it; the first page has no pictures.
        self.paintEngine().painter().setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        return is_begun

    def _draw_footer(self) -> None:
        painter = self.paintEngine().painter()
        painter.save()
        painter.setFont(_font(9))
        painter.drawText(
            QRectF(0, self.height(), self.width(), _FOOTER),
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom,
            f"Case {self._case} · page {self._page} of {self.pages}",
        )
        painter.restore()


def _font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    return font


def _pdf(examination: Examination) -> bytes:
    file, document = QBuffer(), QTextDocument()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = _Writer(file, isolated(examination.record["case"]["number"] or "not given"))
    document.setDefaultFont(_font(12))
    document.documentLayout().setPaintDevice(writer)
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    report_text(examination).fill(document)
    writer.pages = document.pageCount()
    document.print_(writer)
    return bytes(file.data().data())
