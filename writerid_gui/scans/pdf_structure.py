"""Reads with qpdf what PDFium does not tell: a page's unit, masks and layers, and what is missing.

PDFium draws what it can of a damaged page and reports nothing.
"""

import logging
import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, BinaryIO

import pikepdf
from pikepdf import Array, Dictionary, Stream
from PIL.ExifTags import Base

from writerid_gui.scans import limits
from writerid_gui.scans.limits import CUT_OFF, PART_MISSING, STOPS_EARLY, Refusal
from writerid_gui.scans.pdf_ending import LOST

logging.getLogger("pikepdf").addHandler(logging.NullHandler())

Size = tuple[int, int]
_COMPONENTS = {"/DeviceRGB": 3, "/CalRGB": 3, "/Lab": 3, "/DeviceCMYK": 4}
_FIRST_PNG_PREDICTOR = 10
_INFLATE_STEP = 16_384
_END_OF_GROUP_4 = f"{0x001001:024b}"


@dataclass(frozen=True)
class PageStructure:
    """`unit` is the page's unit in points. `detail` gives, for the width and height of each masked
    image, those of the finer of it and its mask. `hidden` are the places of the annotations whose
    layer is switched off.
    """

    unit: float
    detail: dict[Size, Size]
    hidden: set[int]


def is_portfolio(file: BinaryIO, password: str | None) -> bool:
    with _open(file, password) as document:
        return "/Collection" in document.Root


def page_structure(file: BinaryIO, number: int, password: str | None) -> PageStructure:
    """Raises if the page lacks something that it draws, or an image lacks rows."""
    with _open(file, password) as document:
        pages = _leaves(_get(document.Root, "/Pages"), None)
        page, resources = next(islice(pages, number - 1, None))
        if not isinstance(_present(page), Dictionary):
            raise Refusal(PART_MISSING)
        resources = _get(page, "/Resources", _present(resources))
        detail: dict[Size, Size] = {}
        for image in _images([*_listed(page, "/Contents"), *_appearances(page)], resources):
            _check_rows(image)
            size = _size(image)
            for mask in (_get(image, "/Mask"), _get(image, "/SMask")):
                if isinstance(mask, Stream):
                    _check_rows(mask)
                    detail[size] = max(detail.get(size, size), _size(mask), key=math.prod)
        unit = float(_get(page, "/UserUnit", 1))
        layers = (_get(annotation, "/OC") for annotation in _listed(page, "/Annots"))
        hidden = {place for place, layer in enumerate(layers) if _is_off(layer, document.Root)}
        return PageStructure(unit if unit > 0 else 1.0, detail, hidden)


def _open(file: BinaryIO, password: str | None) -> pikepdf.Pdf:
    file.seek(0)
    return pikepdf.open(file, password=password or "", inherit_page_attributes=False)


def _present(value: Any) -> Any:
    if isinstance(value, Dictionary) and LOST in value:
        raise Refusal(CUT_OFF)
    return value


def _get(owner: Any, key: str, default: Any = None) -> Any:
    has_keys = isinstance(owner, Dictionary | Stream)
    return _present(owner.get(key, default)) if has_keys else default


def _listed(owner: Any, key: str) -> list[Any]:
    value = _get(owner, key)
    if isinstance(value, Array):
        return [_present(each) for each in value]
    return [] if value is None else [value]


def _leaves(node: Any, resources: Any) -> Iterator[tuple[Any, Any]]:
    """Each page and the resources it inherits. qpdf's own list would drop a missing page."""
    if isinstance(node, Dictionary) and "/Kids" in node:
        for kid in _get(node, "/Kids"):
            yield from _leaves(kid, node.get("/Resources", resources))
    else:
        yield node, resources


def _is_off(layer: Any, root: Any) -> bool:
    """In the default view. What depends on several layers is drawn, lest it be lost."""
    if _get(layer, "/Type") != "/OCG":
        return False
    shown = _get(_get(root, "/OCProperties"), "/D")
    on, off = ({each.objgen for each in _listed(shown, key) if each} for key in ("/ON", "/OFF"))
    return layer.objgen in off or (_get(shown, "/BaseState") == "/OFF" and layer.objgen not in on)


def _appearances(page: Any) -> list[Stream]:
    shown = (_get(_get(annotation, "/AP"), "/N") for annotation in _listed(page, "/Annots"))
    return [appearance for appearance in shown if isinstance(appearance, Stream)]


def _images(contents: list[Any], resources: Any) -> Iterator[Stream]:
    """The images that these streams really draw; the resources may list every page's."""
    waiting, seen = [(content, resources) for content in contents], set()
    while waiting:
        stream, inherited = waiting.pop()
        if not isinstance(stream, Stream):
            raise Refusal(PART_MISSING)
        if stream.objgen in seen:
            continue
        seen.add(stream.objgen)
        if _get(stream, "/Subtype") == "/Image":
            yield stream
            continue
        own = _get(stream, "/Resources", inherited)
        named = _get(own, "/XObject", _get(resources, "/XObject"))
        for instruction in pikepdf.parse_content_stream(stream, "Do"):
            waiting += [(_get(named, str(name)), own) for name in list(instruction.operands)[-1:]]


def _size(image: Stream) -> Size:
    return int(_get(image, "/Width")), int(_get(image, "/Height"))


def _check_rows(image: Stream) -> None:
    width, height = _size(image)
    filters = [str(name) for name in _listed(image, "/Filter")]
    limits.check_pixels(width, height, limits.pixel_limit("/JPXDecode" in filters))
    options = next(iter(_listed(image, "/DecodeParms")), None)
    row_bytes = math.ceil(width * _bits_per_pixel(image) / 8)
    if filters == ["/FlateDecode"]:
        row_bytes += _get(options, "/Predictor", 1) >= _FIRST_PNG_PREDICTOR
        is_whole = _inflates_to(image.read_raw_bytes(), row_bytes * height)
    elif filters == ["/CCITTFaxDecode"]:
        is_whole = _is_whole_fax(image.read_raw_bytes(), options, height)
    else:
        is_whole = len(image.read_raw_bytes()) >= (1 if filters else row_bytes * height)
    if not is_whole:
        raise Refusal(STOPS_EARLY)


def _bits_per_pixel(image: Stream) -> int:
    family, *details = _listed(image, "/ColorSpace") or [None]
    if _get(image, "/ImageMask"):
        return 1
    is_profile = family == "/ICCBased"
    components = _get(details[0], "/N", 1) if is_profile else _COMPONENTS.get(str(family), 1)
    return int(components * _get(image, "/BitsPerComponent", 1))


def _inflates_to(data: bytes, size: int) -> bool:
    """Raises if the checksum is there and wrong."""
    inflater, total = zlib.decompressobj(), 0
    for start in range(0, len(data), _INFLATE_STEP):
        total += len(inflater.decompress(data[start : start + _INFLATE_STEP]))
        if inflater.eof or total > 2 * size:
            break
    return total >= size


def _is_whole_fax(data: bytes, options: Any, height: int) -> bool:
    """Only Group 4 is judged. It is whole if it has its end mark, or else decodes to the end."""
    if _get(options, "/K", 0) >= 0 or _get(options, "/EncodedByteAlign"):
        return bool(data)
    if _END_OF_GROUP_4 in f"{int.from_bytes(data[-8:]):064b}":
        return True
    from writerid_gui.scans.fax import GROUP_4, decode_fax

    width = int(_get(options, "/Columns", 1728))
    limits.check_pixels(width, height)
    decode_fax(
        [data], {Base.ImageWidth: width, Base.ImageLength: height, Base.Compression: GROUP_4}
    )
    return True
