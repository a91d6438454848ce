"""Random changes to reference ink, from which fitting learns what does not tell writers apart."""

import cv2
import numpy as np
from numpy.random import Generator

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.shapes import thin
from writerid_gui.synthetic.litter import littered

_EXCERPT = (420, 1700)  # about four lines at 300 dpi
_SIZES = (0.45, 1.5)
_REDRAWN, _OWN_PEN = 0.25, 0.22  # shares of the excerpts; the rest get a soaking pen
_LITTERED, _COARSE = 0.25, 0.15  # shares of the excerpts, whatever their pen


def another_hand(random: Generator) -> np.ndarray:
    """A 2 x 2 matrix that changes size, width and slant enough to pass for another writer."""
    size = np.exp(random.uniform(*np.log(_SIZES)))
    return size * np.array([[np.exp(random.normal(0, 0.15)), random.normal(0, 0.22)], [0, 1]])


def varied(mask: np.ndarray, hand: np.ndarray, random: Generator) -> np.ndarray:
    """An excerpt of `mask` (bool, True is ink) through `hand`, as if written on another day."""
    size = np.exp(random.normal(0, 0.05))
    day = np.array([[size * np.exp(random.normal(0, 0.03)), random.normal(0, 0.03)], [0, size]])
    matrix = geometry.rotation(random.normal(0, 0.9))
    matrix[:2, :2] = matrix[:2, :2] @ day @ hand
    part = excerpt(mask, _EXCERPT, random)
    ink = rewritten(part, matrix, random)
    if random.random() < _LITTERED:
        ink = littered(ink, random)
    if random.random() < _COARSE:
        ink = coarsened(ink, random.uniform(100, 220), random)
    return ink if ink.any() else part


def rewritten(mask: np.ndarray, matrix: np.ndarray, random: Generator) -> np.ndarray:
    """The writing through a 3 x 3 matrix, mostly with another pen."""
    pen = random.random()
    if pen < _REDRAWN:
        return _redrawn(mask, matrix, random)
    ink = _warped(mask.view(np.uint8) * np.uint8(255), matrix)
    return ink > 127 if pen < _REDRAWN + _OWN_PEN else _soaked(ink, random)


def coarsened(mask: np.ndarray, dpi: float, random: Generator) -> np.ndarray:
    """The writing as a bilevel copy at this resolution, which may be lower still one way."""
    across, down = random.permutation([1, random.uniform(0.55, 1)]) * dpi / geometry.WORKING_DPI
    ink = np.pad(mask, 4).view(np.uint8) * np.uint8(255)
    small = cv2.resize(ink, None, fx=across, fy=down, interpolation=cv2.INTER_AREA)
    _, copy = cv2.threshold(small, random.uniform(50, 140), 255, cv2.THRESH_BINARY)
    return cv2.resize(copy, ink.shape[::-1]) > 127


def excerpt(mask: np.ndarray, shape: tuple[int, int], random: Generator) -> np.ndarray:
    """A part of at most this shape: the inkiest of a few tries, to avoid margins and gaps."""
    height, width = shape
    rows = random.choice(np.flatnonzero(mask.any(axis=1)), 3)
    inked = np.array([(row, random.choice(np.flatnonzero(mask[row]))) for row in rows])
    corners = (inked - np.array(shape) // 2).clip(0, np.subtract(mask.shape, shape).clip(0))
    tries = (mask[top : top + height, left : left + width] for top, left in corners)
    return np.ascontiguousarray(max(tries, key=np.count_nonzero))


def _warped(ink: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    box = geometry.box_through((-16, -16, ink.shape[1] + 16, len(ink) + 16), matrix)
    return geometry.warp(ink, matrix, box, 0)


def _darkest(ink: np.ndarray, paper: float) -> float:
    """About the level of the strokes' middles."""
    sample = ink[::3, ::3]
    return float(np.percentile(np.r_[sample[sample > paper], paper], 80))


def _redrawn(mask: np.ndarray, matrix: np.ndarray, random: Generator) -> np.ndarray:
    """The pen's path drawn again with an even, unbroken line, as a fineliner or a stylus gives."""
    path = cv2.GaussianBlur(thin(mask).view(np.uint8) * np.uint8(255), (0, 0), 1)
    line = cv2.GaussianBlur(
        _warped(path, matrix).astype(np.float32), (0, 0), random.uniform(0.5, 1.8)
    )
    return line > _darkest(line, 4) * random.uniform(0.15, 0.65)


def _soaked(ink: np.ndarray, random: Generator) -> np.ndarray:
    """Ink that has spread and been cut at another level, at times on grainy paper."""
    spread = random.uniform(0.8, 3.6)
    across, down = spread * random.uniform(0.8, 1.2, 2)
    soaked = cv2.GaussianBlur(ink, (0, 0), across, sigmaY=down)
    level = _darkest(soaked, 20) * random.uniform(0.12, 0.85)
    if random.random() < 0.6:
        return soaked > level
    grain = np.ceil(np.divide(ink.shape, random.uniform(1.5, 3.5))).astype(int)
    noise = cv2.resize(random.standard_normal(grain, dtype=np.float32), ink.shape[::-1])
    return soaked * (1 + random.uniform(0.1, 0.35) * noise) > level
