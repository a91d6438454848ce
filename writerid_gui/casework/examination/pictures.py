"""An examination's pictures: pages, their analysed parts, and clippings."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from writerid_gui.casework.aids.clippings import clipping_image, upright_part
from writerid_gui.casework.aids.outlines import analysed_outlines
from writerid_gui.casework.case.work import Clipping, Mark
from writerid_gui.casework.examination.record import DrawnMark, Plate
from writerid_gui.casework.reading.reading import Reading
from writerid_gui.library.examinations import Figure
from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.geometry import MM
from writerid_gui.preprocess.settings import Box, Point

_WHOLE_PIXELS, _DETAIL_PIXELS = 900, 1800  # along the longer side
_JPEG_QUALITY = 90
_MM_PER_INCH = 25.4
_MARGIN_MM = 4
_LABEL_MM = 6  # beyond the margin, for a mark's number

Marked = Sequence[tuple[Mark, bool]]
"""Marks, each with whether it is the second examiner's."""


class Album:
    """Makes pictures and keeps their figures. Known writing is filed under its sample's id.

    The figures of albums with different names can be joined.
    """

    def __init__(self, name: str = "picture") -> None:
        self._name = name
        self.figures: dict[str, Figure] = {}

    def whole(self, reading: Reading) -> Plate:
        """The page exactly as it lies in the scan."""
        pixels, mm = reading.page.pixels, _MM_PER_INCH / reading.ink.dpi
        name = self._keep(_jpeg(pixels, _WHOLE_PIXELS))
        to_picture = geometry.scaling(mm) @ reading.ink.to_page
        outlines = tuple(_points(each, to_picture) for each in analysed_outlines(reading))
        height, width = pixels.shape[:2]
        return Plate(name, width * mm, height * mm, _is_estimated(reading), outlines)

    def detail(self, reading: Reading, marks: Marked, sample: int | None = None) -> Plate:
        """Upright, and cut to the analysed part and the marks."""
        to_ink, outlines = np.linalg.inv(reading.ink.to_page), analysed_outlines(reading)
        box = _around(reading, outlines, [_reach(mark, to_ink) for mark, _ in marks])
        image = upright_part(reading, box)
        to_picture = geometry.scaling(1 / MM) @ geometry.shift(-box[0], -box[1])
        drawn = []
        for mark, reviewed in marks:
            start, end = _points(np.array([mark.start, mark.end]), to_picture @ to_ink)
            drawn.append(DrawnMark(mark.kind, start, end, mark.text, reviewed))
        picture = self._upright(reading, image, _jpeg(image, _DETAIL_PIXELS), sample)
        outlined = tuple(_points(each, to_picture) for each in outlines)
        return replace(picture, outlines=outlined, marks=tuple(drawn))

    def clipping(self, reading: Reading, clipping: Clipping) -> Plate:
        image = clipping_image(reading, clipping.outline)
        data = cv2.imencode(".png", _for_encoding(image, _DETAIL_PIXELS))[1].tobytes()
        return self._upright(reading, image, data, clipping.origin.sample or None)

    def image(self, image: np.ndarray, is_estimated: bool, sample: int | None = None) -> Plate:
        """One that is upright and at 300 dpi already."""
        height, width = image.shape[:2]
        name = self._keep(_jpeg(image, _DETAIL_PIXELS), sample)
        return Plate(name, width / MM, height / MM, is_estimated)

    def _upright(
        self, reading: Reading, image: np.ndarray, data: bytes, sample: int | None
    ) -> Plate:
        height, width = image.shape[:2]
        return Plate(self._keep(data, sample), width / MM, height / MM, _is_estimated(reading))

    def _keep(self, data: bytes, sample: int | None = None) -> str:
        name = f"{self._name}-{len(self.figures)}"
        self.figures[name] = Figure(data, sample)
        return name


def _reach(mark: Mark, to_ink: np.ndarray) -> np.ndarray:
    """(2, 2) points in the ink's pixels, whose bounds hold the mark and its number."""
    start, end = geometry.moved(np.array([mark.start, mark.end], float), to_ink)
    if mark.kind == "circle":
        radius = np.linalg.norm(end - start)
        start, end = start - radius, start + radius
    room = _LABEL_MM * MM
    return np.array([np.minimum(start, end) - room, np.maximum(start, end) + room])


def _around(reading: Reading, outlines: Sequence[np.ndarray], marks: Sequence[np.ndarray]) -> Box:
    """In the ink's pixels. With no outlines, it holds the whole page."""
    height, width = reading.page.pixels.shape[:2]
    page = np.reshape(reading.to_ink((0, 0, width, height)), (2, 2))
    analysed = np.clip(np.concatenate(outlines), *page) if outlines else page
    # A mark may stand out over the page's edge, but not so far that the page shrinks to nothing.
    room = _LABEL_MM * MM + np.ptp(page, axis=0) / 10
    points = np.concatenate(
        [analysed, *(np.clip(each, page[0] - room, page[1] + room) for each in marks)]
    )
    margin = _MARGIN_MM * MM
    return geometry.bounds(np.array([points.min(axis=0) - margin, points.max(axis=0) + margin]))


def _points(points: np.ndarray, matrix: np.ndarray) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in geometry.moved(points, matrix).round(2).tolist())


def _is_estimated(reading: Reading) -> bool:
    return reading.ink.dpi_source == "estimated"


def _jpeg(image: np.ndarray, longest: int) -> bytes:
    quality = [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY]
    return cv2.imencode(".jpg", _for_encoding(image, longest), quality)[1].tobytes()


def _for_encoding(image: np.ndarray, longest: int) -> np.ndarray:
    if max(image.shape) > longest:
        image = geometry.resized(image, longest / max(image.shape))[0]
    return image[..., ::-1] if image.ndim == 3 else image
