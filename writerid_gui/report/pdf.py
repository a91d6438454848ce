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


def _pdf(examination: Examination) -> bytes:
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(file)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(18, 16, 18, 12), QPageLayout.Unit.Millimeter)
    writer.setCreator(f"WriterID {__version__}")
    writer.setTitle(_TITLE)
    width, height = writer.width(), writer.height() - _FOOTER

    document, font = QTextDocument(), QFont()
    font.setPixelSize(12)
    document.setDefaultFont(font)
    document.documentLayout().setPaintDevice(writer)
    document.setPageSize(QSizeF(width, height))
    report_text(examination).fill(document)
    case, pages = (
        isolated(examination.record["case"]["number"] or "not given"),
        document.pageCount(),
    )
    font.setPixelSize(9)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for page in range(pages):
            if page:
                writer.newPage()
            painter.save()
            painter.translate(0, -page * height)
            document.drawContents(painter, QRectF(0, page * height, width, height))
            painter.restore()
            painter.setFont(font)
            painter.drawText(
                QRectF(0, height, width, _FOOTER),
                Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom,
                f"Case {case} · page {page + 1} of {pages}",
            )
    return bytes(file.data().data())
