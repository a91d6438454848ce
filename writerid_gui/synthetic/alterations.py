"""What happens to real evidence, applied to a questioned page to measure a method's tolerance.

No model is fitted on these; fitting uses `variations`.
"""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from writerid_gui.preprocess.ink import find_ink
from writerid_gui.preprocess.layout import find_layout
from writerid_gui.scans.page import Page
from writerid_gui.scans.tones import to_grey

_USUAL_DPI = 300


def _paper_grey(grey: np.ndarray) -> np.uint8:
    return np.uint8(np.median(grey[::8, ::8]))


def _dots_per_mm(page: Page) -> float:
    return (page.dpi or _USUAL_DPI) / 25.4


def _nib(diameter: float) -> np.ndarray:
    size = round(diameter) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))


def _stroke_width(page: Page) -> float:
    ink = find_ink(page)
    return ink.stroke_width * ink.dpi / _USUAL_DPI


def _thick_pen(page: Page, random: Generator) -> Page:
    return replace(page, pixels=cv2.erode(to_grey(page.pixels), _nib(_stroke_width(page))))


def _thin_pen(page: Page, random: Generator) -> Page:
    """About a third thinner, with a tenth of the stroke missing in short gaps."""
    grey = cv2.dilate(to_grey(page.pixels), _nib(_stroke_width(page) / 3 - 0.25))
    white = np.asarray(random.standard_normal(grey.shape, dtype=np.float32))
    noise = cv2.GaussianBlur(white, (0, 0), 0.15 * _dots_per_mm(page))
    return replace(page, pixels=np.where(noise > 1.28 * noise.std(), _paper_grey(grey), grey))


def _copy(factor: float, page: Page, random: Generator) -> Page:
    method = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    resized = cv2.resize(to_grey(page.pixels), None, fx=factor, fy=factor, interpolation=method)
    return replace(page, pixels=resized)


def _untagged(page: Page, random: Generator) -> Page:
    return Page(page.pixels)


def _paper(pitch_mm: float, squared: bool, page: Page, random: Generator) -> Page:
    grey, per_mm = to_grey(page.pixels), _dots_per_mm(page)
    lines = np.full_like(grey, 255)
    reach, tilt = max(grey.shape), np.radians(random.uniform(-1, 1))
    along, across = np.array([np.cos(tilt), np.sin(tilt)]), np.array([-np.sin(tilt), np.cos(tilt)])
    shade, width = int(random.integers(0, 130)), max(1, round(0.17 * per_mm))
    for direction, normal in ((along, across), (across, along))[: 1 + squared]:
        for offset in np.arange(-reach + random.uniform(0, 99), 2 * reach, pitch_mm * per_mm):
            ends = [(offset * normal + side * reach * direction) * 16 for side in (-1, 2)]
            start, end = (tuple(point.astype(int).tolist()) for point in ends)
            cv2.line(lines, start, end, shade, width, cv2.LINE_AA, shift=4)
    return replace(page, pixels=np.minimum(grey, lines))


def _skew(page: Page, random: Generator) -> Page:
    degrees = random.choice((-1, 1)) * random.uniform(3, 10)
    turned = Image.fromarray(to_grey(page.pixels)).rotate(
        degrees, Image.Resampling.BILINEAR, expand=True, fillcolor=255
    )
    return replace(page, pixels=np.asarray(turned))


def _turn(quarters: int, page: Page, random: Generator) -> Page:
    return replace(page, pixels=np.ascontiguousarray(np.rot90(page.pixels, quarters)))


def _photo(page: Page, random: Generator) -> Page:
    """The sheet on a desk, tilted, unevenly lit, with a shadow's edge, as an untagged JPEG."""
    sheet = np.pad(to_grey(page.pixels), round(8 * _dots_per_mm(page)), constant_values=255)
    height, width = sheet.shape
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    tilt = np.radians(random.uniform(-4, 4))
    turn = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    seen = (corners + random.uniform(-0.03, 0.03, (4, 2)) * min(width, height)) @ turn
    seen = seen * random.uniform(0.75, 1.1)
    seen = (seen - seen.min(axis=0) + 60).astype(np.float32)
    columns, rows = (seen.max(axis=0) + 60).astype(int).tolist()
    view = cv2.getPerspectiveTransform(corners, seen)
    scene = cv2.warpPerspective(sheet // 5 * 4 + 40, view, (columns, rows), borderValue=80)
    x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 64))
    slope, edge = random.uniform(-1, 1, (2, 2))
    shadow = 1 / (1 + np.exp(25 * (edge[0] * x + edge[1] * y) / np.hypot(*edge) + 5))
    light = (0.8 + 0.1 * (slope[0] * x + slope[1] * y)) * (1 - 0.45 * shadow)
    lit = cv2.GaussianBlur(scene, (0, 0), 0.9) * cv2.resize(light.astype("f4"), (columns, rows))
    lit += 3 * random.standard_normal(lit.shape, dtype=np.float32)
    tinted = cv2.merge([cv2.convertScaleAbs(lit, alpha=tint) for tint in (1, 0.96, 0.88)])
    file = io.BytesIO()
    Image.fromarray(tinted).save(file, "JPEG", quality=70)
    return Page(np.asarray(Image.open(file)))


def _fax(page: Page, random: Generator) -> Page:
    """Bilevel at 204 x 98 dpi with speckle, then made square as a fax file is when it is read."""
    dpi = page.dpi or _USUAL_DPI
    sent = cv2.resize(
        to_grey(page.pixels), None, fx=204 / dpi, fy=98 / dpi, interpolation=cv2.INTER_AREA
    )
    sent = np.where((sent < 150) | (random.random(sent.shape) < 2e-4), 0, 255).astype(np.uint8)
    return Page(cv2.resize(sent, None, fx=1, fy=204 / 98), 204, "file")


def _words(count: int, page: Page, random: Generator) -> Page:
    """Only `count` word boxes in a row are kept."""
    words = find_layout(find_ink(page)).words
    if len(words) <= count:
        return page
    first = random.integers(len(words) - count + 1)
    grey = to_grey(page.pixels)
    kept = np.full_like(grey, _paper_grey(grey))
    for box in words[first : first + count]:
        left, top, right, bottom = (max(0, round(side)) for side in box)
        kept[top:bottom, left:right] = grey[top:bottom, left:right]
    return replace(page, pixels=kept)


ALTERATIONS: dict[str, Callable[[Page, Generator], Page]] = {
    "thick-pen": _thick_pen,
    "thin-pen": _thin_pen,
    "copy-70": partial(_copy, 0.7),
    "copy-140": partial(_copy, 1.4),
    "no-tag": _untagged,
    "ruled": partial(_paper, 8, False),
    "squared": partial(_paper, 5, True),
    "skew": _skew,
    "sideways": partial(_turn, 1),
    "upside-down": partial(_turn, 2),
    "photo": _photo,
    "fax": _fax,
    "eight-words": partial(_words, 8),
}
