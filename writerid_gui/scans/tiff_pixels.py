"""Turns one TIFF directory, in any pixel layout, into uint8 grey or RGB."""

import math
import operator

import cv2
import imagecodecs
import numpy as np
from PIL import Image
from PIL.ExifTags import Base
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, TIFF, TiffPage

from writerid_gui.scans import limits
from writerid_gui.scans.fax import FAX_CODINGS, GROUP_3, GROUP_4, decode_fax
from writerid_gui.scans.jpeg import check_whole, parse_jpeg
from writerid_gui.scans.limits import CUT_OFF, PART_MISSING, Refusal
from writerid_gui.scans.metadata import turn_upright
from writerid_gui.scans.tones import to_eight_bits, to_pixels, without_alpha

_COLOUR_SAMPLES: dict[int, int] = {
    PHOTOMETRIC.MINISWHITE: 1,
    PHOTOMETRIC.MINISBLACK: 1,
    PHOTOMETRIC.PALETTE: 1,
    PHOTOMETRIC.RGB: 3,
    PHOTOMETRIC.YCBCR: 3,
    PHOTOMETRIC.CIELAB: 3,
    PHOTOMETRIC.ICCLAB: 3,
    PHOTOMETRIC.SEPARATED: 4,
}
_AMOUNTS_OF_INK = (PHOTOMETRIC.MINISWHITE, PHOTOMETRIC.SEPARATED)
_NOTICE_A_CUT = (
    *(COMPRESSION.NONE, COMPRESSION.LZW, COMPRESSION.PACKBITS, COMPRESSION.ADOBE_DEFLATE),
    *(COMPRESSION.DEFLATE, COMPRESSION.JPEG, GROUP_4),
)
_MAX_DECODED_BYTES = 8 * limits.MAX_PIXELS
_ROWS_JUDGED = 200
_READ_AT_ONCE = 2**23  # bytes; tifffile would otherwise hold 256 MB of coded strips


def decode_page(page: TiffPage, orientation: int) -> np.ndarray:
    """The pixels as they are stored, not yet turned by `orientation`."""
    _check_layout(page)
    # Some scanners leave the size of a lone strip at zero, or overstate that of the last.
    if len(page.dataoffsets) == 1 and not any(page.databytecounts):
        page.databytecounts = (page.parent.filehandle.size - page.dataoffsets[0],)
    may_be_cut = _runs_past_the_end(page)
    needs_libtiff = _needs_libtiff(page)
    if may_be_cut and (needs_libtiff or page.compression not in _NOTICE_A_CUT):
        raise Refusal(CUT_OFF)
    try:
        return _drawn_by_libtiff(page, orientation) if needs_libtiff else _decoded(page)
    except (Refusal, ValueError, RuntimeError) as error:
        if may_be_cut:
            raise Refusal(CUT_OFF) from error
        raise


def _needs_libtiff(page: TiffPage) -> bool:
    """tifffile does not read old-style JPEG, JPEG in planes or subsampled colour in general."""
    if page.compression == COMPRESSION.JPEG:
        return page.shaped[0] > 1
    return page.compression == COMPRESSION.OJPEG or page.photometric == PHOTOMETRIC.YCBCR


def _decoded(page: TiffPage) -> np.ndarray:
    _check_parts(page)
    samples = _samples(page)
    count = min(_COLOUR_SAMPLES[page.photometric], samples.shape[2])
    pixels = _colours(page, samples[..., 0] if count < 3 else samples[..., :count])
    if samples.shape[2] == count or page.extrasamples[:1] == (EXTRASAMPLE.UNSPECIFIED,):
        return pixels
    is_premultiplied = page.extrasamples[:1] == (EXTRASAMPLE.ASSOCALPHA,)
    if is_premultiplied and page.photometric in _AMOUNTS_OF_INK:
        return pixels  # these already lie on white
    alpha = samples[..., count]
    if page.bitspersample in range(8):
        alpha = _widened(alpha, page.bitspersample)
    return without_alpha(pixels, alpha, is_premultiplied)


def _check_layout(page: TiffPage) -> None:
    limits.check_pixels(page.imagewidth, page.imagelength)
    if page.is_tiled:
        limits.check_pixels(page.tilewidth, page.tilelength * page.tiledepth)
    if page.compression not in TIFF.DECOMPRESSORS:
        raise _unsupported(f"compression, {getattr(page.compression, 'name', page.compression)}")
    if page.photometric not in _COLOUR_SAMPLES:
        raise _unsupported(f"colour model, {getattr(page.photometric, 'name', page.photometric)}")
    kind = page.dtype.kind if page.dtype else None
    is_odd_float = kind == "f" and page.bitspersample == 24  # programs disagree on its layout
    if kind in (None, "c") or is_odd_float or page.imagedepth != 1:
        raise _unsupported(f"pixel layout, {page.samplesperpixel} x {page.bitspersample} bits")
    if page.nbytes > _MAX_DECODED_BYTES:
        raise Refusal(f"its pixels are over the limit of {_MAX_DECODED_BYTES // 10**6:,} MB")


def _unsupported(what: str) -> Refusal:
    return Refusal(f"its {what}, is not supported; save it again as an ordinary TIFF or a PNG")


def _check_parts(page: TiffPage) -> None:
    """tifffile leaves black whatever has no strip or tile, and JPEG leaves grey."""
    starts, sizes = page.dataoffsets, page.databytecounts
    if min(len(starts), len(sizes)) < math.prod(page.chunked) or not all(starts + sizes):
        raise Refusal(PART_MISSING)
    if page.compression == COMPRESSION.JPEG:
        for part in _parts(page):
            if not part.endswith(b"\xff\xd9"):
                check_whole(parse_jpeg((page.jpegtables or b"") + part))


def _runs_past_the_end(page: TiffPage) -> bool:
    ends = map(operator.add, page.dataoffsets, page.databytecounts)
    return max(ends, default=0) > page.parent.filehandle.size


def _parts(page: TiffPage) -> list[bytes]:
    places = zip(page.dataoffsets, page.databytecounts, strict=False)
    return [_read(page, start, size) for start, size in places]


def _read(page: TiffPage, start: int, size: int) -> bytes:
    page.parent.filehandle.seek(start)
    return page.parent.filehandle.read(size)


def _samples(page: TiffPage) -> np.ndarray:
    """(height, width, samples), in the type that the file uses."""
    if page.compression in FAX_CODINGS:
        return decode_fax(_parts(page), _fax_tags(page))[..., None]
    planes = page.asarray(squeeze=False, maxworkers=1, buffersize=_READ_AT_ONCE)[:, 0]
    return planes[0] if len(planes) == 1 else np.moveaxis(planes[..., 0], 0, -1)


def _fax_tags(page: TiffPage) -> dict[int, int]:
    tags: dict[int, int] = {
        Base.ImageWidth: page.imagewidth,
        Base.ImageLength: page.imagelength,
        Base.Compression: page.compression,
        Base.FillOrder: 2 if page.fillorder == 2 else 1,
    }
    if page.compression == GROUP_3:
        tags[Base.T4Options] = page.tags.valueof(Base.T4Options, 0)
    if page.is_tiled:
        return tags | {Base.TileWidth: page.tilewidth, Base.TileLength: page.tilelength}
    return tags | {Base.RowsPerStrip: page.rowsperstrip or page.imagelength}


def _colours(page: TiffPage, samples: np.ndarray) -> np.ndarray:
    model = page.photometric
    if model == PHOTOMETRIC.PALETTE:
        palette = np.transpose(page.colormap)  # type: ignore[arg-type]
        shift = 8 if palette.max() > 255 else 0  # some writers use only 8 bits
        return (palette >> shift).astype(np.uint8)[samples.view(f"u{samples.itemsize}")]
    if model in (PHOTOMETRIC.CIELAB, PHOTOMETRIC.ICCLAB) and samples.ndim == 3:
        lab = (samples >> (8 * samples.itemsize - 8)).astype(np.uint8)
        if model == PHOTOMETRIC.CIELAB:
            lab[..., 1:] ^= 128  # signed, where OpenCV's are offset
        return cv2.cvtColor(lab, cv2.COLOR_Lab2RGB)
    if samples.dtype.kind == "i":
        samples = _unwrapped(samples)
    if page.bitspersample in range(8):
        pixels = _widened(samples, page.bitspersample)
    else:
        pixels = np.ascontiguousarray(
            samples if samples.dtype == np.uint8 else to_eight_bits(samples)
        )
    if pixels.shape[2:] == (4,):
        return to_pixels(Image.frombuffer("CMYK", pixels.shape[1::-1], pixels, "raw", "CMYK", 0, 1))
    return np.invert(pixels, out=pixels) if model in _AMOUNTS_OF_INK else pixels


def _unwrapped(signed: np.ndarray) -> np.ndarray:
    """ImageMagick calls unsigned samples signed. Read the wrong way, they jump at every edge."""

    def roughness(samples: np.ndarray) -> float:
        rows = samples[:: max(len(samples) // _ROWS_JUDGED, 1)]
        return np.abs(np.diff(rows.astype(float), axis=1)).sum()

    return min(signed, signed.view(f"u{signed.itemsize}"), key=roughness)


def _widened(samples: np.ndarray, bits: int) -> np.ndarray:
    """uint8 from 0 to 255, from samples of fewer than 8 bits, which it may overwrite."""
    pixels = np.ascontiguousarray(samples).view(np.uint8)
    pixels *= np.uint8(255 // (2**bits - 1))
    return pixels


def _drawn_by_libtiff(page: TiffPage, orientation: int) -> np.ndarray:
    data = _read(page, 0, page.parent.filehandle.size)
    drawn = imagecodecs.tiff_decode(data, index=page.index, asrgb=True)
    # libtiff applies an orientation's flips but never swaps the axes, so the flips are undone.
    return turn_upright(cv2.cvtColor(drawn, cv2.COLOR_RGBA2RGB), (orientation - 1) % 4 + 1)
