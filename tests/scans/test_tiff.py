"""TIFF's pixel layouts, its thumbnails, and files in which one page is bad."""

import cv2
import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import Base

from tests.scan_forms import STORED, encode, exif, in_blue, outcomes
from tests.tiff_files import (
    directories,
    patched,
    tiff_bytes,
    with_directory,
    with_last_pointer,
    with_tag,
)
from writerid_gui.scans.scan import Scan, ScanError, read_page

RGB, CMYK = {"photometric": "rgb"}, {"photometric": "separated"}
GREY, WHITE_IS_ZERO = {"photometric": "minisblack"}, {"photometric": "miniswhite"}
ALPHA, PREMULTIPLIED = {"extrasamples": ["unassalpha"]}, {"extrasamples": ["assocalpha"]}
STORAGE = {
    "strips": {"rowsperstrip": 50},
    "lzw": {"compression": "lzw"},
    "tiles": {"compression": "zlib", "tile": (64, 128)},
}
DEPTHS = {
    "8": lambda samples: samples,
    "12 in 16": lambda samples: np.rint(samples * (4095 / 255)).astype(np.uint16),
    "16": lambda samples: samples.astype(np.uint16) * 257,
    "32": lambda samples: samples.astype(np.uint32) * 0x01010101,
    "float": lambda samples: samples / np.float32(255),
}


def layouts(grey, colour):
    """For each layout: its 8-bit channels, its options, and the page that it shows."""
    none, full = np.zeros_like(grey), np.full_like(grey, 255)
    return {
        "white is zero": ([~grey], WHITE_IS_ZERO, grey),
        "grey, opaque": ([grey, full], GREY | ALPHA, grey),
        "grey, ink as alpha": ([none, ~grey], GREY | ALPHA, grey),
        "grey, premultiplied": ([none, ~grey], GREY | PREMULTIPLIED, grey),
        "rgb": (cv2.split(colour), RGB, colour),
        "rgb, opaque": ([*cv2.split(colour), full], RGB | ALPHA, colour),
        "rgb, infrared": ([*cv2.split(colour), grey], RGB | {"extrasamples": [0]}, colour),
        "cmyk": ([none, none, none, ~grey], CMYK, grey),
        "cmyk, opaque": ([*cv2.split(~colour), none, full], CMYK | ALPHA, colour),
    }


@pytest.fixture(scope="module")
def word(page):
    return page.pixels[80:211, 100:301].copy(), in_blue(page)[80:211, 100:301].copy()


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("storage", STORAGE)
@pytest.mark.parametrize(("planes", "byteorder"), [("contig", ">"), ("separate", "<")])
def test_every_pixel_layout_shows_the_page(depth, storage, planes, byteorder, word):
    for name, (channels, options, shown) in layouts(*word).items():
        samples = DEPTHS[depth](np.stack(channels, axis=-1 if planes == "contig" else 0))
        options = options | STORAGE[storage] | {"planarconfig": planes if channels[1:] else None}
        (pixels,) = outcomes(tiff_bytes((samples.squeeze(), options), byteorder=byteorder))
        assert pixels.shape == shown.shape, name
        assert cv2.absdiff(pixels, shown).max() <= 1, name


@pytest.mark.parametrize(
    "compression", ["packbits", "zstd", "lzma", "webp", "jpeg", "jpeg2000", "jpegxl", "png"]
)
def test_other_compressions_in_a_big_tiff(compression, word):
    _, colour = word
    (pixels,) = outcomes(tiff_bytes((colour, {"compression": compression}), bigtiff=True))
    assert cv2.absdiff(pixels, colour).mean() < 3


@pytest.mark.parametrize("orientation", [1, 2, 3, 6, 8])
@pytest.mark.parametrize("mode", ["YCbCr", "LAB", "P"])
def test_other_colour_models_are_turned_once(mode, orientation, word):
    _, colour = word
    stored = Image.fromarray(np.ascontiguousarray(STORED[orientation](colour)))
    stored = stored.quantize() if mode == "P" else stored.convert(mode)
    (pixels,) = outcomes(encode(stored, "TIFF", exif=exif(Orientation=orientation)))
    assert cv2.absdiff(pixels, colour).mean() < 3


@pytest.mark.parametrize(
    "marks",
    [{"subfiletype": 1}, {"extratags": [(Base.SubfileType, "H", 1, 2)]}, {"resolution": (72, 72)}],
    ids=["marked", "marked in the old style", "unmarked"],
)
@pytest.mark.parametrize("is_first", [False, True])
def test_a_thumbnail_is_no_page(marks, is_first, page):
    back = np.flipud(page.pixels)
    images = []
    for pixels in (page.pixels, back):
        thumbnail = pixels[::8, ::8], marks
        images += [thumbnail, pixels] if is_first else [pixels, thumbnail]
    assert np.array_equal(outcomes(tiff_bytes(*images)), [page.pixels, back])


def test_a_small_cutting_at_the_pages_resolution_is_a_page(page):
    assert len(outcomes(tiff_bytes(page.pixels, page.pixels[:54, :113]))) == 2


@pytest.mark.parametrize("size", [{}, {Base.ImageWidth: 160, Base.ImageLength: 120}])
def test_an_exif_thumbnail_directory_is_no_page(size, page):
    thumbnail = encode(cv2.resize(page.pixels, (160, 120)), "JPEG")
    data = tiff_bytes(page.pixels)
    tags = {Base.Compression: 6, Base.JpegIFOffset: len(data), Base.JpegIFByteCount: len(thumbnail)}
    assert np.array_equal(outcomes(with_directory(data + thumbnail, tags | size)), [page.pixels])


def test_metadata_that_points_nowhere_is_passed_over(page):
    pointers = [(tag, "B", 64, bytes(64)) for tag in (Base.InterColorProfile, Base.XMLPacket)]
    data = tiff_bytes((page.pixels, {"extratags": pointers}))
    for tag in directories(data)[0].tags:
        if tag.count == 64 or tag.code == Base.Software:
            data = patched(data, tag.offset + 8, "<I", 10**9)
    assert np.array_equal(outcomes(data), [page.pixels])


def test_directories_that_lead_in_a_circle_end(page):
    data = tiff_bytes(page.pixels, page.pixels)
    assert len(outcomes(with_last_pointer(data, directories(data)[0].offset))) == 2


def test_a_stray_pointer_after_the_stated_last_page_is_ignored(page):
    data = tiff_bytes((page.pixels, {"extratags": [(Base.PageNumber, "H", 2, (0, 1))]}))
    assert np.array_equal(outcomes(with_last_pointer(data, 10**9)), [page.pixels])


def _zeroed_strip(data, index):
    start = directories(data)[index].dataoffsets[0]
    return data[:start] + bytes(200) + data[start + 200 :]


SPOILT = {
    "damaged": _zeroed_strip,
    "compression, 9999, is not supported": lambda *at: with_tag(*at, "Compression", 9999),
    "colour model, LOGLUV": lambda *at: with_tag(*at, "PhotometricInterpretation", 32845),
    "over the limit": lambda *at: with_tag(*at, "ImageWidth", 10**6),
    "part of the page is missing": lambda *at: with_tag(*at, "ImageLength", 9000),
}


@pytest.mark.parametrize("cause", SPOILT)
@pytest.mark.parametrize("bad", [0, 1, 2])
def test_one_bad_page_is_reported_and_the_others_are_read(cause, bad, page):
    data = tiff_bytes(*[(page.pixels, {"compression": "zlib"})] * 3)
    read = outcomes(SPOILT[cause](data, bad))
    assert cause in str(read.pop(bad))
    assert np.array_equal(read, [page.pixels] * 2)


def test_the_page_after_an_unreadable_directory_is_found(page):
    data = tiff_bytes(*[page.pixels] * 3)
    depth = directories(data)[1].tags["BitsPerSample"]
    first, second, third = outcomes(patched(data, depth.offset + 2, "<HI", 2, 0))
    assert "page 2: " in str(second)
    assert np.array_equal([first, third], [page.pixels] * 2)


@pytest.mark.parametrize("compression", [None, "tiff_lzw", "jpeg", "group4"])
def test_a_cut_keeps_the_pages_before_it_and_is_reported(compression, word):
    image = Image.fromarray(word[0] > 150 if compression == "group4" else word[0])
    data = encode(image, "TIFF", compression=compression, save_all=True, append_images=[image] * 2)
    whole, middle = outcomes(data), directories(data)[1]
    first, *lost = outcomes(data[: middle.dataoffsets[0] + middle.databytecounts[0] // 2])
    assert np.array_equal(first, whole[0])
    assert lost
    assert all("cut off" in str(error) for error in lost)


@pytest.mark.parametrize("stated", [0, 10**6])
@pytest.mark.parametrize(
    "compression", [None, "tiff_lzw", "packbits", "tiff_adobe_deflate", "jpeg", "group4"]
)
def test_the_pixels_decide_and_not_the_stated_size_of_their_strip(compression, stated, word):
    pixels = word[0] > 150 if compression == "group4" else word[0]
    clean = encode(pixels, "TIFF", compression=compression)
    (only,) = directories(clean)
    strip = clean[only.dataoffsets[0] :][: only.databytecounts[0]]
    data = with_tag(clean, 0, "StripByteCounts", stated)
    data = with_tag(data, 0, "StripOffsets", len(data))
    assert np.array_equal(outcomes(data + strip), outcomes(clean))
    for length in range(0, len(strip) - 8, len(strip) // 20):
        assert isinstance(*outcomes(data + strip[:length]), ScanError), length


@pytest.mark.parametrize("orientation", [1, 3, 6, 8])
def test_old_style_jpeg(orientation, word):
    stored = STORED[orientation](word[1])
    jpeg, (height, width, _) = encode(stored, "JPEG", quality=92), stored.shape
    front = tiff_bytes(word[0])
    tags = {
        Base.ImageWidth: width,
        Base.ImageLength: height,
        Base.BitsPerSample: 8,
        Base.Compression: 6,
        Base.PhotometricInterpretation: 6,
        Base.Orientation: orientation,
        Base.SamplesPerPixel: 3,
        Base.RowsPerStrip: height,
        **dict.fromkeys([Base.StripOffsets, Base.JpegIFOffset], len(front)),
        **dict.fromkeys([Base.StripByteCounts, Base.JpegIFByteCount], len(jpeg)),
    }
    _, pixels = outcomes(with_directory(front + jpeg, tags))
    assert cv2.absdiff(pixels, word[1]).mean() < 3


def test_a_raw_photo_is_named_as_one(page):
    data = tiff_bytes(page.pixels)
    canon = data[:4] + len(data).to_bytes(4, "little") + b"CR\2\0" + data[12:]
    sensor = tiff_bytes((page.pixels, {"photometric": "cfa"}))
    assert all("raw file" in str(error) for (error,) in map(outcomes, (canon, sensor)))


@pytest.mark.parametrize("shift", [0, 2**15], ids=["only called signed", "truly signed"])
def test_signed_samples_give_the_page(word, shift):
    grey = cv2.normalize(word[0], None, 0, 255, cv2.NORM_MINMAX)
    samples = (grey.astype(np.uint16) * 257 - np.uint16(shift)).view(np.int16)
    read = read_page(Scan("signed.tif", tiff_bytes(samples))).pixels
    assert cv2.absdiff(read, grey).mean() < 2
