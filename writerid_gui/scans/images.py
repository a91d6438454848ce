"""Decodes image files with Pillow."""

import io
import warnings
from contextlib import closing
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageFile

from writerid_gui.scans import limits
from writerid_gui.scans.formats import webp_size
from writerid_gui.scans.limits import Refusal
from writerid_gui.scans.metadata import density_of, orientation_of
from writerid_gui.scans.resolution import Density
from writerid_gui.scans.tiff import check_strips, tiff_page_frames
from writerid_gui.scans.tones import thinned, to_eight_bits, to_pixels, without_idle_colour

# Pillow's own limit is below A4 at 1200 dpi, and what it warns of is either refused or harmless.
Image.MAX_IMAGE_PIXELS = limits.MAX_PIXELS
warnings.filterwarnings("ignore", module=r"PIL\.")

_BUFFERED_FORMATS = ("AVIF", "HEIF")
_ANIMATED_FORMATS = ("AVIF", "GIF", "PNG", "WEBP")
_MISSING_JPEG_GREY = 128
_OVER_THE_LIMIT = f"over the limit of {limits.MAX_PIXELS // 10**6} megapixels"
# For each EXIF orientation: whether to swap the axes, and then OpenCV's code for the flip.
_UPRIGHT = {
    1: (False, None),
    2: (False, 1),
    3: (False, -1),
    4: (False, 0),
    5: (True, None),
    6: (True, 1),
    7: (True, -1),
    8: (True, 0),
}


def count_images(data: bytes, kind: str) -> int:
    with closing(_open(data, kind)) as image:
        return len(_page_frames(image, data))


def read_image(data: bytes, kind: str, number: int) -> tuple[np.ndarray, Density]:
    """The upright uint8 grey or RGB pixels of a page, counted from 1, and their resolution."""
    if kind == "PNG":
        _open(data, kind).verify()  # decoding alone skips the checksums
    with closing(_open(data, kind)) as image:
        frames = _page_frames(image, data)
        limits.check_page_number(number, len(frames))
        image.seek(frames[number - 1])
        _check_size(image)
        has_deep_colour = image.mode == "RGB" and any(";16" in str(t.args) for t in image.tile)
        orientation, density = orientation_of(image), density_of(image)
        if kind == "TIFF":
            check_strips(image, data)
        if kind == "JPEG2000":
            density = _halve_if_large(image, density)
        image.load()
        pixels = to_pixels(image)
    if kind == "JPEG":
        _check_jpeg_end(pixels)
    if has_deep_colour and kind in ("PNG", "TIFF") and np.ptp(thinned(pixels, 1000)) < 64:
        del pixels
        pixels = _read_deep_colour(data, frames[number - 1])
    pixels = without_idle_colour(pixels)
    if kind != "TIFF":  # the decoder has already turned a TIFF
        pixels = turn_upright(pixels, orientation)
    return pixels, density.swapped() if _UPRIGHT[orientation][0] else density


def turn_upright(pixels: np.ndarray, orientation: int) -> np.ndarray:
    """Undoes an EXIF orientation; may overwrite `pixels`."""
    swap, flip = _UPRIGHT[orientation]
    if swap:
        pixels = cv2.transpose(pixels)
    return pixels if flip is None else cv2.flip(pixels, flip, dst=pixels)


def check_jpeg(data: bytes) -> None:
    """Raises if a JPEG stream is too large or incomplete, at little cost."""
    with closing(_open(data, "JPEG")) as image:
        _check_size(image)
        image.draft("L", (1, 1))
        _check_jpeg_end(np.asarray(image))


def _open(data: bytes, kind: str) -> ImageFile.ImageFile:
    if kind == "HEIF":
        _register_heif()
    if kind == "WEBP":
        limits.check_pixels(*webp_size(data), limits.MAX_BUFFERED_PIXELS)
    try:
        return Image.open(io.BytesIO(data), formats=[kind])
    except Image.DecompressionBombError as error:
        raise Refusal(f"the image is {_OVER_THE_LIMIT}") from error


def _register_heif() -> None:
    try:
        import pillow_heif
    except ImportError as error:
        raise Refusal(
            "this build cannot read HEIC photos; open the photo in Preview, Photos or another "
            "viewer, export it at full size as PNG or JPEG, and open that copy"
        ) from error
    pillow_heif.register_heif_opener()


def _page_frames(image: Image.Image, data: bytes) -> list[int]:
    """The indices of the frames that are pages, and not previews of one."""
    if image.format == "TIFF":
        return tiff_page_frames(data)
    count = 1 if image.format == "MPO" else getattr(image, "n_frames", 1)
    limits.check_page_count(count)
    # Reaching a frame of an animation decodes all those before it.
    is_animation = count > 1 and image.format in _ANIMATED_FORMATS
    if is_animation and count * image.width * image.height > limits.MAX_PIXELS:
        raise Refusal(f"its {count} frames together are {_OVER_THE_LIMIT}")
    return list(range(count))


def _check_size(image: Image.Image) -> None:
    limits.check_pixels(*image.size, limits.pixel_limit(image.format in _BUFFERED_FORMATS))


def _check_jpeg_end(pixels: np.ndarray) -> None:
    """Where its data stop early, libjpeg paints the rest mid-grey and reports nothing."""
    last_is_grey, first_is_grey = (np.all(pixels[row] == _MISSING_JPEG_GREY) for row in (-1, 0))
    if last_is_grey and not first_is_grey:
        raise Refusal("the file is damaged: the image stops before the end of the page")


def _halve_if_large(image: Any, density: Density) -> Density:
    """JPEG 2000 decodes through 32-bit planes, but can stop at half size."""
    if image.width * image.height * len(image.getbands()) <= 3 * limits.MAX_BUFFERED_PIXELS:
        return density
    image.reduce = 1
    return Density(density.across / 2, density.down / 2, density.dpi is not None)


def _read_deep_colour(data: bytes, frame: int) -> np.ndarray:
    """Pillow keeps only the high byte of 48-bit colour, which a narrow range leaves empty."""
    buffer = np.frombuffer(data, np.uint8)
    _, (deep,) = cv2.imdecodemulti(buffer, cv2.IMREAD_UNCHANGED, range=(frame, frame + 1))
    return to_eight_bits(deep[..., 2::-1])
