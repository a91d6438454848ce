import hashlib
import subprocess
import sys

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image

from tests.scan_forms import FORMS, STORED, encode, exif, in_blue
from writerid_gui.scans import limits
from writerid_gui.scans.formats import webp_size
from writerid_gui.scans.scan import Scan, ScanError, count_pages, load_scan, read_page


def read(image, kind, **options):
    return read_page(Scan("scan", encode(image, kind, **options)))


def test_a_scan_keeps_its_name_and_bytes(tmp_path):
    path = tmp_path / "نامه é கடிதம்.png"
    path.write_bytes(b"abc")
    scan = load_scan(path)
    assert (scan.name, scan.data) == (path.name, b"abc")
    assert scan.sha256 == hashlib.sha256(b"abc").hexdigest()


def test_an_ordinary_scan_loads_neither_pdfium_nor_heif(page, tmp_path):
    program = (
        "import sys; from writerid_gui.scans.scan import *; read_page(load_scan(sys.argv[1]));"
        "assert not {'pypdfium2', 'pillow_heif'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program, FORMS["png"](page, tmp_path)], check=True)


def test_tiff_pages_keep_their_own_size_mode_orientation_and_resolution(page, tmp_path):
    path = tmp_path / "pages.tif"
    with tifffile.TiffWriter(path) as tiff:
        turned = [(274, "H", 1, 6)]
        tiff.write(np.rot90(page.pixels), resolution=(300, 300), extratags=turned)
        tiff.write(page.pixels[::8, ::8], subfiletype=1)
        tiff.write(in_blue(page)[:200], resolution=(150, 150), tile=(64, 64), compression="zlib")
        tiff.write(~page.pixels, photometric="miniswhite")
    scan = load_scan(path)
    assert count_pages(scan) == 3
    pages = [read_page(scan, number) for number in (1, 2, 3)]
    assert [each.dpi for each in pages] == [300, 150, None]
    for each, clean in zip(pages, (page.pixels, in_blue(page)[:200], page.pixels), strict=True):
        assert np.array_equal(each.pixels, clean)


@pytest.mark.parametrize("form", ["bilevel-tiff-blank-back", "bilevel-pdf-blank-back"])
def test_a_blank_back_is_a_white_page_and_the_last(form, page, tmp_path):
    scan = load_scan(FORMS[form](page, tmp_path))
    assert read_page(scan, 2).pixels.min() == 255
    for number in (0, 3):
        with pytest.raises(ScanError, match=f"no page {number}"):
            read_page(scan, number)


@pytest.mark.parametrize("kind", ["GIF", "PNG"])
def test_each_frame_of_an_animation_is_a_page(kind, page):
    back = np.flipud(page.pixels)
    scan = Scan(
        "a", encode(page.pixels, kind, save_all=True, append_images=[Image.fromarray(back)])
    )
    assert count_pages(scan) == 2
    assert np.array_equal(read_page(scan, 2).pixels, back)


@pytest.mark.parametrize("orientation", [3, 6, 7])
@pytest.mark.parametrize(
    ("kind", "options"),
    [("PNG", {}), ("TIFF", {"compression": "tiff_lzw"}), ("WEBP", {"lossless": True, "method": 0})],
)
def test_orientation_in_other_formats(kind, options, orientation, page):
    stored = STORED[orientation](page.pixels)
    upright = read(stored, kind, exif=exif(Orientation=orientation), **options)
    assert np.array_equal(upright.pixels, page.pixels)


@pytest.mark.parametrize("orientation", [0, 9])
def test_a_compressed_tiff_with_an_invalid_orientation_is_upright(orientation, page, tmp_path):
    tag = (274, "H", 1, orientation)
    tifffile.imwrite(tmp_path / "a.tif", page.pixels, compression="zlib", extratags=[tag])
    assert np.array_equal(read_page(load_scan(tmp_path / "a.tif")).pixels, page.pixels)


def test_a_turned_48_bit_tiff_is_turned_once(page, tmp_path):
    stored = np.rot90(in_blue(page)).astype(np.uint16)
    tifffile.imwrite(tmp_path / "a.tif", stored, extratags=[(274, "H", 1, 6)])
    assert np.array_equal(read_page(load_scan(tmp_path / "a.tif")).pixels, in_blue(page))


@pytest.mark.parametrize("kind", ["TIFF", "JPEG", "PNG"])
def test_oblong_pixels_turn_with_the_page(kind, page):
    stored = np.rot90(page.pixels[:430:2])
    upright = read(stored, kind, dpi=(150, 300), exif=exif(Orientation=6))
    assert (upright.pixels.shape, upright.dpi) == ((430, 901), 300)


def test_oblong_pixels_without_a_unit_are_made_square(page):
    fax = read(page.pixels[:430:2], "TIFF", x_resolution=2, y_resolution=1, resolution_unit=1)
    assert (fax.pixels.shape, fax.dpi) == ((430, 901), None)


@pytest.mark.parametrize("dpi", [(0, 0), (300, 0), (300, 1), (20, 20), (10**6, 10**6)])
def test_an_absurd_resolution_is_unknown(dpi, page):
    result = read(page.pixels, "TIFF", dpi=dpi)
    assert (result.pixels.shape, result.dpi) == (page.pixels.shape, None)


def test_damaged_exif_does_not_hide_the_page(page):
    result = read(page.pixels, "JPEG", dpi=(300, 300), exif=b"Exif\0\0nonsense")
    assert (result.pixels.shape, result.dpi) == (page.pixels.shape, 300)


@pytest.mark.parametrize("options", [{}, {"lossless": True}, {"exif": exif(Orientation=1)}])
def test_the_size_of_each_kind_of_webp_is_found_in_its_header(options, page):
    assert webp_size(encode(page.pixels[:70, :301], "WEBP", **options)) == (301, 70)


def test_one_small_coloured_mark_keeps_the_page_in_colour(page):
    pixels = np.dstack([page.pixels] * 3)
    pixels[-3, -3] = (200, 0, 0)
    assert np.array_equal(read(pixels, "BMP").pixels, pixels)


def test_the_noise_of_a_blank_16_bit_page_is_not_stretched_into_ink():
    blank = np.random.default_rng(0).normal(3800, 20, (500, 500)).astype(np.uint16)
    assert read(blank, "TIFF").pixels.min() > 220


def test_a_hot_pixel_does_not_darken_a_12_bit_page(page):
    deep = page.pixels.astype(np.uint16) * 16
    deep[0, 0] = 65535
    assert cv2.absdiff(read(deep, "TIFF").pixels, page.pixels).mean() < 1.5


def test_a_very_large_jpeg_2000_is_read_at_half_size(page, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BUFFERED_PIXELS", 100_000)
    half = read(page.pixels, "JPEG2000").pixels
    assert half.shape == (216, 451)
    assert cv2.absdiff(half, page.pixels[::2, ::2].copy()).mean() < 3
