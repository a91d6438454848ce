"""Finds a TIFF's pages, and the damage that Pillow would pass over."""

import io
from itertools import islice
from typing import Any

import numpy as np
from PIL import Image, ImageSequence
from PIL.ExifTags import Base

from writerid_gui.scans import limits
from writerid_gui.scans.limits import Refusal

_THUMBNAIL_OR_MASK = 0b101  # bits of NewSubfileType
_MAX_FRAMES = 2 * limits.MAX_PAGES  # each page may have a thumbnail
_FAX_CODINGS = (2, 3, 4)
_LOST_SECTOR = bytes(512)  # fax coding never holds so many zeros in a row
_PART_MISSING = "the file is damaged: part of the page is missing"


class _WholeReads(io.BytesIO):
    """Pillow takes a directory that ends early for the last, and so would drop pages."""

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        if size and len(data) < size:
            raise Refusal("the file is cut off")
        return data


def tiff_page_frames(data: bytes) -> list[int]:
    """The indices of the frames that are pages, and not thumbnails or masks."""
    image: Any = Image.open(_WholeReads(data), formats=["TIFF"])
    is_camera_raw = Base.DNGVersion in image.tag_v2 or Base.SubIFDs in image.tag_v2
    frames: Any = islice(ImageSequence.Iterator(image), _MAX_FRAMES + 1)
    roles = [frame.tag_v2.get(Base.NewSubfileType, 0) for frame in frames]
    pages = [index for index, role in enumerate(roles) if not role & _THUMBNAIL_OR_MASK]
    if not pages and is_camera_raw:
        raise Refusal("it is a camera's raw file; export it as TIFF or JPEG")
    if not pages or len(roles) > _MAX_FRAMES:
        pages = list(range(len(roles)))
    limits.check_page_count(len(pages))
    return pages


def check_strips(image: Any, data: bytes) -> None:
    tags = image.tag_v2
    if Base.TileWidth in tags:
        limits.check_pixels(tags[Base.TileWidth], tags[Base.TileLength])
    starts = tags.get(Base.StripOffsets) or tags.get(Base.TileOffsets, ())
    sizes = tags.get(Base.StripByteCounts) or tags.get(Base.TileByteCounts, ())
    is_fax = tags.get(Base.Compression) in _FAX_CODINGS
    for start, size in zip(starts, sizes, strict=False):
        if start + size > len(data):
            raise Refusal("the file is cut off")
        if is_fax and _LOST_SECTOR in data[start : start + size].rstrip(b"\0"):
            raise Refusal(_PART_MISSING)
    # Pillow leaves black whatever an uncompressed page has no strip for.
    boxes = np.array([tile.extents for tile in image.tile])
    if np.prod(boxes[:, 2:] - boxes[:, :2], axis=1).sum() < image.width * image.height:
        raise Refusal(_PART_MISSING)
