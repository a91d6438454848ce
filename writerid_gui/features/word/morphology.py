"""Directional morphology, k-curvature and fractal features of a bool mask (True is ink)."""

import cv2
import numpy as np

from writerid_gui.features.word.distributions import numbered, shares
from writerid_gui.features.word.topology import outlines

_OPERATIONS = {"opening": cv2.MORPH_OPEN, "closing": cv2.MORPH_CLOSE, "erosion": cv2.MORPH_ERODE}
_LINES = {
    (angle, length): np.ascontiguousarray(line, np.uint8)
    for length in (5, 11, 21)
    for angle, line in {
        0: np.ones((1, length)),
        45: np.eye(length)[::-1],
        90: np.ones((length, 1)),
        135: np.eye(length),
    }.items()
}
_MARGIN = 21
_LEGS, _TURN_BINS = (3, 7, 15), 9
_BOX_SIDES = (2, 4, 8, 16)
_RADII = (1, 2, 4, 8, 16)

MORPHOLOGY_NAMES = tuple(
    f"{operation}_{angle}deg_{length}px" for operation in _OPERATIONS for angle, length in _LINES
)
CURVATURE_NAMES = tuple(name for k in _LEGS for name in numbered(f"curvature_k{k}", _TURN_BINS))
FRACTAL_NAMES = ("fractal_box_dimension", *(f"fractal_dilation_{r}px" for r in _RADII[1:]))


def morphology_features(word: np.ndarray) -> np.ndarray:
    """(36,): the ink after each operation with each straight line, as a share of the ink before."""
    image = np.pad(word, _MARGIN).astype(np.uint8)
    areas = [
        cv2.countNonZero(cv2.morphologyEx(image, operation, line))
        for operation in _OPERATIONS.values()
        for line in _LINES.values()
    ]
    return np.array(areas) / max(word.sum(), 1)


def legs(boundaries: list[np.ndarray], k: int) -> tuple[np.ndarray, np.ndarray]:
    """For every boundary point, the chords from k points back and to k points on, as x + iy."""
    paths = [outline @ np.array([1, 1j]) for outline in boundaries if len(outline) > 2 * k]
    chords = [np.concatenate([path[k:], path[:k]]) - path for path in paths]
    earlier = [np.concatenate([chord[-k:], chord[:-k]]) for chord in chords]
    return np.concatenate([[], *earlier]), np.concatenate([[], *chords])


def curvature_features(word: np.ndarray) -> np.ndarray:
    """(27,): for each k, the distribution of the outline's turn, 0 to 180 degrees."""
    boundaries = outlines(word)
    turns = (abs(np.angle(on * back.conj())) for back, on in (legs(boundaries, k) for k in _LEGS))
    return np.concatenate([shares(np.histogram(t, _TURN_BINS, (0, np.pi))[0]) for t in turns])


def fractal_features(word: np.ndarray) -> np.ndarray:
    """(5,): the box-counting dimension, then the Minkowski dimension over four octaves."""
    if not word.any():
        return np.zeros(len(FRACTAL_NAMES))
    rows, columns = np.nonzero(word)
    boxes = [len(np.unique(rows // s * word.shape[1] + columns // s)) for s in _BOX_SIDES]
    paper = np.pad(~word, _RADII[-1], constant_values=True).astype(np.uint8)
    distance = cv2.distanceTransform(paper, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    areas = [np.count_nonzero(distance <= radius) for radius in _RADII]
    growth = np.diff(np.log(areas)) / np.diff(np.log(np.add(_RADII, 0.5)))
    return np.array([-np.polyfit(np.log(_BOX_SIDES), np.log(boxes), 1)[0], *(2 - growth)])
