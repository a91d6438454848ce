"""Draws PDF pages with PDFium, so that a scanned image keeps its own pixels."""

import io
import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from writerid_gui.scans import limits
from writerid_gui.scans.jpeg import check_whole, parse_jpeg
from writerid_gui.scans.limits import Locked, Refusal
from writerid_gui.scans.metadata import upright
from writerid_gui.scans.pdf_ending import with_ending
from writerid_gui.scans.pdf_layout import (
    POINTS_PER_INCH,
    Box,
    Placement,
    choose_grid,
    grid_matrix,
)
from writerid_gui.scans.pdf_structure import PageStructure, Size, is_portfolio, page_structure
from writerid_gui.scans.resolution import Density
from writerid_gui.scans.tones import without_idle_colour

# PDFium is not thread-safe, even across documents.
PDFIUM_LOCK = threading.Lock()
_ORIENTATIONS = {0: 1, 90: 6, 180: 3, 270: 8}
_FILL_DPI = 10  # a coarser image is a patch of colour, not a scan
_INSET_PIXELS = 0.1
_MAX_LAYERS = 3
_MIN_WRITING_SEGMENTS = 24  # a frame, or a box that blacks out a name, has five
_HOLDS_ATTACHMENTS = "the PDF holds attachments; save them from a PDF viewer, and open those"


def count_pdf_pages(file: BinaryIO, password: str | None) -> int:
    with _document(file, password) as (document, _):
        return len(document)


def read_pdf_page(file: BinaryIO, number: int, password: str | None) -> tuple[np.ndarray, Density]:
    """The upright uint8 grey or RGB pixels of a page, counted from 1, and their resolution."""
    with _document(file, password) as (document, ended):
        limits.check_page_number(number, len(document))
        structure = page_structure(ended, number, password)
        page = _with_annotations(document, number - 1, structure.hidden)
        if len(document) == 1 and document.count_attachments() and not any(page.get_objects()):
            raise Refusal(_HOLDS_ATTACHMENTS)
        rotation = page.get_rotation()
        page.set_rotation(0)  # turning the pixels afterwards takes less memory
        box = Box(*(structure.unit * edge for edge in page.get_bbox()))
        grid = choose_grid(box, *_survey(page, box, structure))
        limits.check_pixels(grid.width, grid.height)
        pixels = _draw(page, grid_matrix(grid, box, structure.unit), grid.width, grid.height)
    pixels = without_idle_colour(pixels)
    return upright(pixels, grid.density, _ORIENTATIONS[rotation])


@contextmanager
def _document(
    file: BinaryIO, password: str | None
) -> Iterator[tuple[pdfium.PdfDocument, BinaryIO]]:
    """The document, and the file that it was opened from."""
    ended = with_ending(file)
    with PDFIUM_LOCK:
        try:
            document = _open(ended, password)
        except pdfium.PdfiumError as error:
            if ended is file:
                raise
            raise Refusal(limits.CUT_OFF) from error
        with closing(document):
            limits.check_page_count(len(document))
            # The pages of these two kinds only ask for another viewer.
            if document.count_attachments() and is_portfolio(ended, password):
                raise Refusal(_HOLDS_ATTACHMENTS)
            if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
                raise Refusal(
                    "it is a dynamic XFA form; print it to an ordinary PDF, and open that"
                )
            yield document, ended


def _open(file: BinaryIO, password: str | None) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(file, password=password)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise Locked("the password is wrong" if password else "it needs a password") from error
        if error.err_code == raw.FPDF_ERR_SECURITY:
            raise Refusal("it is encrypted in a way that cannot be opened here") from error
        raise


def _with_annotations(document: pdfium.PdfDocument, index: int, hidden: set[int]) -> pdfium.PdfPage:
    """The page with its annotations and form fields merged into it, in memory only.

    PDFium otherwise leaves out form fields, and hides the images in annotations.
    """
    page = document[index]
    count = raw.FPDFPage_GetAnnotCount(page)
    if not count:
        return page
    for position in reversed(range(count)):
        annotation = raw.FPDFPage_GetAnnot(page, position)
        flags = raw.FPDFAnnot_GetFlags(annotation)
        # This flag concerns only unknown kinds of annotation, but merging would drop any kind.
        raw.FPDFAnnot_SetFlags(annotation, flags & ~raw.FPDF_ANNOT_FLAG_INVISIBLE)
        raw.FPDFPage_CloseAnnot(annotation)
        if flags & raw.FPDF_ANNOT_FLAG_NOVIEW or position in hidden:
            raw.FPDFPage_RemoveAnnot(page, position)
    # Drawing, here far from the page, gives an appearance to annotations that have none.
    _draw(page, (1, 0, 0, 1, 10**6, 10**6), 1, 1)
    box = page.get_bbox()  # merging forgets boxes that the page inherits
    page.set_mediabox(*box)
    page.set_cropbox(*box)
    if raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_FAIL:
        raise Refusal("the page's annotations cannot be drawn")
    page.close()
    return document[index]


def _survey(
    page: pdfium.PdfPage, box: Box, structure: PageStructure
) -> tuple[list[Placement], bool, bool]:
    """Checks and readies the page's images; gives what `choose_grid` needs."""
    images, has_drawing, segments = [], False, 0
    for item in page.get_objects():
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            images.append(item)
        elif item.type == raw.FPDF_PAGEOBJ_TEXT:
            mode = raw.FPDFTextObj_GetTextRenderMode(item)
            has_drawing |= mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE
        elif item.type != raw.FPDF_PAGEOBJ_FORM:
            has_drawing = True
            segments += max(0, raw.FPDFPath_CountSegments(item))
    if sum(math.prod(image.get_px_size()) for image in images) > _MAX_LAYERS * limits.MAX_PIXELS:
        limit = _MAX_LAYERS * limits.MAX_PIXELS // 10**6
        raise Refusal(f"the page's images together are over the limit of {limit} megapixels")
    placements = []
    for image in images:
        size = image.get_px_size()
        limits.check_pixels(*size)
        if image.get_filters()[-1:] == ["DCTDecode"]:
            _ready_jpeg(image)
        size = structure.detail.get(size, size)
        placement = _placement(image, size, structure.unit)
        if placement and (placement.box & box).area:
            placements.append(placement)
            _inset(image, size)
    return placements, has_drawing, segments >= _MIN_WRITING_SEGMENTS


def _ready_jpeg(image: pdfium.PdfImage) -> None:
    jpeg = parse_jpeg(bytes(image.get_data(decode_simple=True)), image.get_px_size())
    check_whole(jpeg)
    if jpeg.height != jpeg.stated_height:  # PDFium mends only some of these
        image.load_jpeg(io.BytesIO(jpeg.data()), inline=True)


def _placement(image: pdfium.PdfImage, size: Size, unit: float) -> Placement | None:
    matrix, form = image.get_matrix(), image.container
    while form is not None:
        matrix, form = matrix.multiply(form.get_matrix()), form.container
    matrix = matrix.scale(unit, unit)
    width, height = size
    row_length, column_length = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
    if not row_length * column_length:
        return None
    across, down = POINTS_PER_INCH * width / row_length, POINTS_PER_INCH * height / column_length
    density = Density(across, down, in_inches=True)
    if abs(matrix.b) > abs(matrix.a):
        density = density.swapped()
    if min(across, down) < _FILL_DPI or not density.is_plausible:
        return None
    return Placement(Box(*matrix.on_rect(0, 0, 1, 1)), density)


def _inset(image: pdfium.PdfImage, size: Size) -> None:
    """PDFium rounds an image's edges outwards, and one pixel too many resamples it all.

    An image that is a hair too small is instead copied pixel for pixel.
    """
    x, y = (_INSET_PIXELS / side for side in size)
    image.set_matrix(
        pdfium.PdfMatrix(1 - 2 * x, 0, 0, 1 - 2 * y, x, y).multiply(image.get_matrix())
    )


def _draw(page: pdfium.PdfPage, matrix: tuple[float, ...], width: int, height: int) -> np.ndarray:
    pixels = np.full((height, width, 3), 255, np.uint8)
    bitmap = raw.FPDFBitmap_CreateEx(
        width, height, raw.FPDFBitmap_BGR, pixels.ctypes.data, pixels.strides[0]
    )
    if not bitmap:
        raise MemoryError
    try:
        raw.FPDF_RenderPageBitmapWithMatrix(
            bitmap,
            page,
            raw.FS_MATRIX(*matrix),
            raw.FS_RECTF(0, 0, width, height),
            raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER,
        )
    finally:
        raw.FPDFBitmap_Destroy(bitmap)
    return pixels
