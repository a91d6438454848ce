"""Which way the lines of writing run, from the sharpness of the projection profile."""

import cv2
import numpy as np

from writerid_gui.preprocess import geometry

_STEEPEST = 25
_SIDEWAYS_EVIDENCE = 2.0
_SHORTEST_LINE = 7  # writing sizes; one word's slope is its own, not the page's


def _sharpness(points: np.ndarray, angles: np.ndarray, size: float) -> np.ndarray:
    """For each angle, how strongly the profile along it is banded at the scale of a line."""
    radians = np.radians(angles)[:, None]
    across = (np.sin(radians) * points[:, 0] + np.cos(radians) * points[:, 1]) / (size / 8)
    bins = (across - across.min(axis=1, keepdims=True)).astype(int) + 32
    width = int(bins.max()) + 33
    bins += np.arange(len(angles))[:, None] * width
    profiles = np.bincount(bins.ravel(), minlength=len(angles) * width).astype(np.float32)
    profiles = profiles.reshape(-1, width)
    fine, coarse = (cv2.GaussianBlur(profiles, (6 * sigma + 1, 1), sigma) for sigma in (1, 10))
    return ((fine - coarse) ** 2).sum(axis=1)


def _best_angle(points: np.ndarray, around: float, size: float) -> tuple[float, float]:
    coarse = around + np.arange(-_STEEPEST, _STEEPEST + 1.0)
    scores = _sharpness(points[:3000], coarse, size)
    fine = coarse[scores.argmax()] + np.arange(-1, 1.01, 0.125)
    return float(fine[_sharpness(points, fine, size).argmax()]), float(scores.max())


def _line_length(points: np.ndarray, angle: float) -> float:
    along = geometry.moved(points, geometry.rotation(-angle))[:, 0]
    return float(np.ptp(np.percentile(along, [2, 98])))


def is_sideways(points: np.ndarray, size: float) -> bool:
    """Whether the lines clearly run down the page. `points` are (n, 2) in random order."""
    if len(points) < 100:
        return False
    (_, level), (angle, down) = (_best_angle(points[:3000], turn, size) for turn in (0, 90))
    return down > _SIDEWAYS_EVIDENCE * level and _line_length(points, angle) > _SHORTEST_LINE * size


def find_skew(points: np.ndarray, size: float, quarter_turns: int) -> float:
    """The degrees by which the lines rise to the right once the page is turned; 0 if unclear."""
    if len(points) < 100:
        return 0.0
    around = -90.0 * quarter_turns
    angle, _ = _best_angle(points, around, size)
    long_enough = _line_length(points, angle) > _SHORTEST_LINE * size
    return angle - around if long_enough and abs(angle - around) < _STEEPEST else 0.0
