"""Prints an examination, and writes it as a PDF with its JSON beside it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from uuid import uuid4

import pypdfium2 as pdfium
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter

from writerid_gui import __version__
from writerid_gui.casework.examination import saved
from writerid_gui.casework.examination.destination import TITLE, check_report_path
from writerid_gui.casework.examination.exported import exported
from writerid_gui.casework.examination.record import Examination, Record
from writerid_gui.casework.known.library import Library
from writerid_gui.casework.running.events import Notice, Operation, Progress
from writerid_gui.casework.running.output import write_file
from writerid_gui.casework.running.workers import apart
from writerid_gui.casework.search import wording
from writerid_gui.errors import WriterIdError
from writerid_gui.library.file import ReadOnly
from writerid_gui.report import colours
from writerid_gui.report.blocks import HEIGHT, WIDTH, Block, new_document, paged, paginate, paint_at
from writerid_gui.report.document import format_one_text, templates
from writerid_gui.report.facts import Facts
from writerid_gui.report.flow import Flow
from writerid_gui.report.fonts import report_font, start_qt, without_controls
from writerid_gui.report.pictures import Panel
from writerid_gui.scans.pdf import PDFIUM_LOCK

_FOOTER = 28

ToPdf = Callable[[Examination], bytes]


def pdf_bytes(examination: Examination) -> bytes:
    start_qt()
    pages, file = paginate(_blocks(examination)), QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(file)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(18, 16, 18, 8), QPageLayout.Unit.Millimeter)
    writer.setCreator(f"WriterID {__version__}")
    writer.setTitle(TITLE)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            for top, block in page:
                paint_at(painter, block, 0, top)
            _paint_footer(painter, examination, f"page {number} of {len(pages)}")
    return bytes(file.data().data())


def pdf_apart(examination: Examination) -> Operation[bytes]:
    """For a window. A text document in one of its threads can deadlock it: Qt's locks are shared
    between unrelated objects, and PySide takes them and the GIL in either order."""
    return apart("The report", partial(pdf_bytes, replace(examination, scans=())))


def page_images(pdf: bytes, width: int) -> Iterator[QImage]:
    """PDFium is free for other threads between the pages."""
    with PDFIUM_LOCK, closing(pdfium.PdfDocument(pdf)) as document:
        count = len(document)
    for number in range(count):
        with PDFIUM_LOCK, closing(pdfium.PdfDocument(pdf)) as document:
            page = document[number]
            with closing(page.render(width / page.get_width(), rev_byteorder=True)) as bitmap:
                size = min(bitmap.width, width), bitmap.height, bitmap.stride
                image = QImage(bytes(bitmap.buffer), *size, QImage.Format.Format_RGB888).copy()
        yield image


def issue(
    library: Library, examination: Examination, path: Path, to_pdf: ToPdf = pdf_bytes
) -> Operation[Examination]:
    """Save a prepared examination and write its report: both, or neither.

    A read-only library gives the report alone.
    """
    yield Progress("Writing the report")
    numbered = saved.numbered(library, examination)
    try:
        with _written(numbered, path, to_pdf):
            issued = saved.save(library, numbered)
    except ReadOnly:
        issued = replace(numbered, number=None, scans=())
    if issued.number != numbered.number:
        write_report(issued, path, to_pdf)
    if issued.number is None:
        yield Notice("The library is read-only, so the examination was not saved in it.")
    return issued


def write_report(
    examination: Examination, path: Path, to_pdf: ToPdf = pdf_bytes
) -> tuple[Path, Path]:
    """Returns the PDF's path and the JSON's."""
    with _written(examination, path, to_pdf):
        return path, path.with_suffix(".json")


@contextmanager
def _written(examination: Examination, path: Path, to_pdf: ToPdf) -> Iterator[None]:
    """If writing fails, or what is done inside, an earlier report is put back."""
    check_report_path(path)
    files = {path: to_pdf(examination), path.with_suffix(".json"): exported(examination)}
    earlier: dict[Path, Path] = {}
    written = []
    try:
        for target, data in files.items():
            if target.exists():
                earlier[target] = _put_aside(target)
            write_file(target, data)
            written.append(target)
        yield
    except BaseException:
        for target in written:
            target.unlink()
        for target, aside in earlier.items():
            aside.replace(target)
        raise
    for aside in earlier.values():
        aside.unlink()


def _put_aside(path: Path) -> Path:
    try:
        return path.replace(path.with_name(f".{uuid4().hex}.earlier"))
    except OSError as error:
        raise WriterIdError(f"{path} could not be replaced: {error.strerror}.") from error


def _blocks(examination: Examination) -> list[Block]:
    record = examination.record
    if not isinstance(record, Record):
        document = new_document(WIDTH, 12)
        format_one_text(examination, record).fill(document)
        return paged(document)
    flow, environment = Flow(examination.figures), templates()
    environment.globals |= {
        "flow": flow,
        "record": record,
        "case": record.case,
        "facts": Facts(record),
        "number": examination.number,
        "ratio_text": wording.ratio_text,
        "Panel": Panel,
        "colours": colours,
    }
    environment.get_template("report/report.html").render()
    return flow.blocks


def _paint_footer(painter: QPainter, examination: Examination, page: str) -> None:
    number = wording.isolated(without_controls(examination.case_number) or "not given")
    saved_as = f"examination {examination.number}" if examination.number else "not saved"
    painter.setFont(report_font(9))
    painter.drawText(
        QRectF(0, HEIGHT, WIDTH, _FOOTER),
        Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom,
        f"Case {number} · {saved_as} · {page}",
    )
