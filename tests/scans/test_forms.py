"""Every form of a page reads back as the clean page."""

import cv2
import numpy as np
import pytest

from tests.scan_forms import FORMS, in_blue, ink_of, resampled
from writerid_gui.scans.scan import count_pages, load_scan, read_page

LOSSY = ("jpeg", "webp", "avif", "heic", "phone", "colour", "dpi-72", "dpi-in-exif")
WITHOUT_RESOLUTION = (
    *("gif", "webp", "jpeg-2000", "avif", "pgm", "heic", "48-bit", "phone"),
    *("dpi-absent", "dpi-1", "dpi-72", "dpi-96", "pdf-at-72-dpi"),
)
OTHER_RESOLUTIONS = {"dpi-wrong-200": 200, "dpi-wrong-600": 600}


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()


@pytest.mark.parametrize("form", FORMS)
def test_the_form_reads_as_the_clean_page(form, page, tmp_path):
    path = FORMS[form](page, tmp_path)
    scan = load_scan(path)
    read = read_page(scan)

    assert count_pages(scan) == (2 if form.endswith("blank-back") else 1)
    assert read.pixels.dtype == np.uint8
    assert read.pixels.flags.c_contiguous
    if form.startswith(WITHOUT_RESOLUTION):
        assert (read.dpi, read.dpi_source) == (None, "unknown")
    else:
        dpi = 204 if form.startswith("fax") else OTHER_RESOLUTIONS.get(form, 300)
        assert read.dpi == dpi
        assert read.dpi_source == ("pdf" if path.suffix == ".pdf" else "file")

    if form.startswith("fax"):
        clean = resampled(page, 204, 204)
        assert read.pixels.shape == pytest.approx(clean.shape, abs=1)
        assert overlap(cv2.resize(read.pixels, clean.shape[::-1]) < 150, clean < 150) > 0.75
    elif form.startswith("bilevel"):
        height, width = page.pixels.shape
        assert read.pixels.shape == pytest.approx((height, width), abs=2 if "masked" in form else 0)
        assert np.array_equal(ink_of(read)[:height, :width], ink_of(page))
    elif form == "16-bit-narrow":
        assert overlap(ink_of(read), ink_of(page)) > 0.85
    else:
        clean = in_blue(page) if "colour" in form or "phone" in form else page.pixels
        assert read.pixels.shape == clean.shape
        tolerance = 1.5 if any(word in form for word in LOSSY) else 0
        assert cv2.absdiff(read.pixels, clean).mean() <= tolerance
