"""Draws PDF pages with PDFium, so that a scanned image keeps its own pixels."""

import math
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from writerid_gui.scans import limits
from writerid_gui.scans.images import check_jpeg, turn_upright
from writerid_gui.scans.limits import Locked, Refusal
from writerid_gui.scans.pdf_layout import (
    POINTS_PER_INCH,
    Box,
    Grid,
    Placement,
    choose_grid,
    grid_matrix,
)
from writerid_gui.scans.resolution import Density
from writerid_gui.scans.tones import without_idle_colour

# PDFium is not thread-safe, even across documents.
_PDFIUM = threading.Lock()
_ORIENTATIONS = {0: 1, 90: 6, 180: 3, 270: 8}
_FILL_DPI = 10  # a coarser image is a patch of colour, not a scan
_INSET_PIXELS = 0.1
_MAX_LAYERS = 3
_MAX_BYTES_PER_PIXEL = 9
_INFLATE_STEP = 16_384


def count_pdf_pages(data: bytes, password: str | None) -> int:
    with _document(data, password) as document:
        return len(document)


def read_pdf_page(data: bytes, number: int, password: str | None) -> tuple[np.ndarray, Density]:
    """The upright uint8 grey or RGB pixels of a page, counted from 1, and their resolution."""
    with _document(data, password) as document:
        limits.check_page_number(number, len(document))
        page = document[number - 1]
        rotation = page.get_rotation()
        page.set_rotation(0)  # turning the pixels afterwards takes less memory
        box = Box(*page.get_bbox())
        grid = choose_grid(box, *_survey(page, box))
        limits.check_pixels(grid.width, grid.height)
        pixels = _draw(page, box, grid)
    pixels = turn_upright(without_idle_colour(pixels), _ORIENTATIONS[rotation])
    return pixels, grid.density.swapped() if rotation % 180 else grid.density


@contextmanager
def _document(data: bytes, password: str | None) -> Iterator[pdfium.PdfDocument]:
    # PDFium would repair a cut-off file by dropping what is missing.
    end = data.rfind(b"%%EOF")
    if end < 0 or data.find(b" obj", end) >= 0:
        raise Refusal("the file is cut off")
    with _PDFIUM, closing(_open(data, password)) as document:
        limits.check_page_count(len(document))
        yield document


def _open(data: bytes, password: str | None) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data, password=password)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise Locked("the password is wrong" if password else "it needs a password") from error
        if error.err_code == raw.FPDF_ERR_SECURITY:
            raise Refusal("it is encrypted in a way that cannot be opened here") from error
        raise


def _survey(page: pdfium.PdfPage, box: Box) -> tuple[list[Placement], bool]:
    """Checks and readies the page's images; gives their places, and whether more shows."""
    images, placements = [], []
    has_drawing = raw.FPDFPage_GetAnnotCount(page) > 0
    for item in page.get_objects():
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            images.append(item)
            placement = _placement(item)
            if placement and (placement.box & box).area:
                placements.append(placement)
                _inset(item)
        elif item.type == raw.FPDF_PAGEOBJ_TEXT:
            mode = raw.FPDFTextObj_GetTextRenderMode(item)
            has_drawing |= mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE
        elif item.type != raw.FPDF_PAGEOBJ_FORM:
            has_drawing = True
    if sum(math.prod(image.get_px_size()) for image in images) > _MAX_LAYERS * limits.MAX_PIXELS:
        limit = _MAX_LAYERS * limits.MAX_PIXELS // 10**6
        raise Refusal(f"the page's images together are over the limit of {limit} megapixels")
    for image in images:
        _check_image(image)
    return placements, has_drawing


def _placement(image: pdfium.PdfImage) -> Placement | None:
    matrix, form = image.get_matrix(), image.container
    while form is not None:
        matrix, form = matrix.multiply(form.get_matrix()), form.container
    width, height = image.get_px_size()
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


def _inset(image: pdfium.PdfImage) -> None:
    """PDFium rounds an image's edges outwards, and one pixel too many resamples it all.

    An image that is a hair too small is instead copied pixel for pixel.
    """
    x, y = (_INSET_PIXELS / side for side in image.get_px_size())
    image.set_matrix(
        pdfium.PdfMatrix(1 - 2 * x, 0, 0, 1 - 2 * y, x, y).multiply(image.get_matrix())
    )


def _check_image(image: pdfium.PdfImage) -> None:
    """PDFium draws what it can of a damaged image and reports nothing."""
    filters = image.get_filters()
    width, height = image.get_px_size()
    is_buffered = "JPXDecode" in filters
    limits.check_pixels(width, height, limits.pixel_limit(is_buffered))
    if filters == ["DCTDecode"]:
        check_jpeg(bytes(image.get_data()))
    elif filters == ["FlateDecode"]:
        _check_deflated(memoryview(image.get_data()), _MAX_BYTES_PER_PIXEL * width * height)


def _check_deflated(data: memoryview, max_bytes: int) -> None:
    inflater, total = zlib.decompressobj(), 0
    for start in range(0, len(data), _INFLATE_STEP):
        total += len(inflater.decompress(data[start : start + _INFLATE_STEP]))
        if total > max_bytes or inflater.eof:
            return
    raise Refusal("the file is damaged: the image stops before the end of the page")


def _draw(page: pdfium.PdfPage, box: Box, grid: Grid) -> np.ndarray:
    pixels = np.full((grid.height, grid.width, 3), 255, np.uint8)
    bitmap = raw.FPDFBitmap_CreateEx(
        grid.width, grid.height, raw.FPDFBitmap_BGR, pixels.ctypes.data, pixels.strides[0]
    )
    if not bitmap:
        raise MemoryError
    try:
        raw.FPDF_RenderPageBitmapWithMatrix(
            bitmap,
            page,
            raw.FS_MATRIX(*grid_matrix(grid, box)),
            raw.FS_RECTF(0, 0, grid.width, grid.height),
            raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER,
        )
    finally:
        raw.FPDFBitmap_Destroy(bitmap)
    return pixels
