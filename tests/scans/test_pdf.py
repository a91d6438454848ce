from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.pdf_files import Sheet, Stream, flate_image, jpeg_image, pdf_bytes, scanned_sheet
from writerid_gui.scans.scan import PasswordNeeded, Scan, ScanError, count_pages, read_page


def pdf(*sheets, **options):
    return Scan("letter.pdf", pdf_bytes(*sheets, **options))


def sheet_of(pixels, dpi=300, **options):
    return scanned_sheet(pixels.shape, dpi, flate_image(pixels), **options)


def test_each_page_has_its_own_pixels_and_resolution(page):
    other = page.pixels[:200, :333]
    scan = pdf(sheet_of(page.pixels), sheet_of(other, 150))
    assert count_pages(scan) == 2
    second = read_page(scan, 2)
    assert np.array_equal(second.pixels, other)
    assert (second.dpi, second.dpi_source) == (150, "pdf")


def test_a_password_is_asked_for_and_then_opens_the_file(page):
    scan = pdf(sheet_of(page.pixels), password="sesame")
    with pytest.raises(PasswordNeeded, match=r"letter\.pdf: it needs a password"):
        count_pages(scan)
    with pytest.raises(PasswordNeeded, match="password is wrong"):
        read_page(scan, 1, "barley")
    assert count_pages(scan, "sesame") == 1
    assert np.array_equal(read_page(scan, 1, "sesame").pixels, page.pixels)


def test_a_page_of_drawn_strokes_is_read_at_300_dpi():
    read = read_page(pdf(Sheet(144, 72, "2.4 w 24 48 m 120 48 l S")))
    assert (read.pixels.shape, read.dpi) == ((300, 600), 300)
    rows, columns = np.nonzero(read.pixels < 128)
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (95, 104, 100, 499)


def test_what_is_drawn_over_a_scan_shows_as_in_a_viewer(page):
    read = read_page(pdf(sheet_of(page.pixels, after="0 g 0 0 24 24 re f")))
    assert read.pixels[-99:, :99].max() == 0
    assert np.array_equal(read.pixels[:, 101:], page.pixels[:, 101:])


def test_a_small_logo_does_not_set_the_resolution(page):
    logo = flate_image(np.zeros((200, 200), np.uint8))
    sheet = sheet_of(page.pixels, after="5 0 0 5 0 0 cm /I1 Do")
    sheet.images += (logo,)
    read = read_page(pdf(sheet))
    assert (read.pixels.shape, read.dpi) == (page.pixels.shape, 300)


def test_the_crop_box_is_obeyed(page):
    read = read_page(pdf(sheet_of(page.pixels, entries="/CropBox[24 12 120 72]")))
    assert np.array_equal(read.pixels, page.pixels[-300:-50, 100:500])


def test_a_scan_inside_a_scaled_form_keeps_its_pixels(page):
    height, width = np.array(page.pixels.shape) * 72 / 300
    image = flate_image(page.pixels)
    # The form takes the page's resources, and so finds the image there.
    form = Stream("/Subtype/Form/BBox[0 0 9 9]/Matrix[0.5 0 0 0.5 0 0]", b"2 0 0 2 0 0 cm /I0 Do")
    read = read_page(
        pdf(Sheet(width, height, f"{width} 0 0 {height} 0 0 cm /I1 Do", (image, form)))
    )
    assert np.array_equal(read.pixels, page.pixels)
    assert read.dpi == 300


def test_oblong_pixels_turn_with_the_page(page):
    read = read_page(pdf(sheet_of(np.rot90(page.pixels[:430:2]), (150, 300), entries="/Rotate 90")))
    assert (read.pixels.shape, read.dpi) == ((430, 901), 300)


@pytest.mark.parametrize("make_image", [flate_image, jpeg_image])
def test_half_an_image_is_refused_and_the_other_pages_are_read(make_image, page):
    image = make_image(page.pixels)
    image.data = image.data[: len(image.data) // 2]
    scan = pdf(sheet_of(page.pixels), scanned_sheet(page.pixels.shape, 300, image))
    with pytest.raises(ScanError, match=r"letter\.pdf, page 2: the file is (damaged|cut off)"):
        read_page(scan, 2)
    assert np.array_equal(read_page(scan, 1).pixels, page.pixels)


def test_threads_can_read_at_once(page):
    scan = pdf(sheet_of(page.pixels))
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(read_page, [scan] * 16))
    assert all(np.array_equal(each.pixels, page.pixels) for each in pages)
