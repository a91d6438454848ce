"""Random changes to reference ink, from which fitting learns what does not tell writers apart."""

import cv2
import numpy as np
from numpy.random import Generator

from writerid_gui.preprocess import geometry

_EXCERPT = (420, 1700)  # about four lines at 300 dpi


def another_hand(random: Generator) -> np.ndarray:
    """A 2 x 2 matrix that changes size, width and slant enough to pass for another writer."""
    size = np.exp(random.uniform(-0.45, 0.3))
    return np.array([[size * np.exp(random.normal(0, 0.15)), random.normal(0, 0.2)], [0, size]])


def varied(mask: np.ndarray, hand: np.ndarray, random: Generator) -> np.ndarray:
    """An excerpt of `mask` (bool, True is ink) through `hand`, as if written on another day."""
    size = np.exp(random.normal(0, 0.05))
    day = np.array([[size * np.exp(random.normal(0, 0.03)), random.normal(0, 0.03)], [0, size]])
    matrix = geometry.rotation(random.normal(0, 0.9))
    matrix[:2, :2] = matrix[:2, :2] @ day @ hand
    part = excerpt(mask, _EXCERPT, random).view(np.uint8) * np.uint8(255)
    box = geometry.box_through((-16, -16, part.shape[1] + 16, len(part) + 16), matrix)
    ink = geometry.warp(part, matrix, box, 0)
    return ink > 127 if random.random() < 0.3 else _another_pen(ink, random)


def excerpt(mask: np.ndarray, shape: tuple[int, int], random: Generator) -> np.ndarray:
    """A part of at most this shape: the inkiest of a few tries, to avoid margins and gaps."""
    height, width = shape
    corners = random.integers(np.maximum(np.subtract(mask.shape, shape), 1), size=(3, 2))
    tries = (mask[top : top + height, left : left + width] for top, left in corners)
    return np.ascontiguousarray(max(tries, key=np.count_nonzero))


def _another_pen(ink: np.ndarray, random: Generator) -> np.ndarray:
    """Ink that has spread and been cut at another level, at times on grainy paper."""
    spread = random.uniform(0.8, 3.6)
    across, down = spread * random.uniform(0.8, 1.2, 2)
    soaked = cv2.GaussianBlur(ink, (0, 0), across, sigmaY=down)
    sample = soaked[::3, ::3]
    level = np.percentile(np.r_[sample[sample > 20], 20], 80) * random.uniform(0.12, 0.85)
    if random.random() < 0.6:
        return soaked > level
    grain = np.ceil(np.divide(ink.shape, random.uniform(1.5, 3.5))).astype(int)
    noise = cv2.resize(random.standard_normal(grain, dtype=np.float32), ink.shape[::-1])
    return soaked * (1 + random.uniform(0.1, 0.35) * noise) > level
