"""Zones, skew and widths, and the geometry of loops and junctions, from a word's measurements."""

import cv2
import numpy as np

from writerid_gui.features.word.measurements import Measurements

ZONE_NAMES = (
    "upper_zone_height",
    "middle_zone_height",
    "lower_zone_height",
    "skew_angle",
    "mean_stroke_width",
    "mean_piece_width",
)
LOOP_NAMES = tuple(f"loop_{name}" for name in ("length", "area", "radius", "x", "y", "angle"))
JUNCTION_NAMES = tuple(f"junction_{name}" for name in ("x", "y", "distance", "angle"))


def zone_features(word: np.ndarray, found: Measurements) -> np.ndarray:
    """(6,) for a bool mask (True is ink); a piece is a connected patch of ink."""
    _, _, pieces, _ = cv2.connectedComponentsWithStats(word.astype(np.uint8))
    widths = pieces[1:, cv2.CC_STAT_WIDTH]
    heights = [bottom - top for top, bottom in found.zones.values()]
    return np.array([*heights, found.skew, found.stroke_width, widths.sum() / max(len(widths), 1)])


def loop_features(found: Measurements) -> np.ndarray:
    """(6,): means over the loops, with places as shares of the box; zeros if there are none."""
    if not found.loops:
        return np.zeros(len(LOOP_NAMES))
    sizes = np.mean([(loop.length, loop.area, loop.radius) for loop in found.loops], axis=0)
    place = _place(np.array([loop.centre for loop in found.loops]), found)
    return np.array([*sizes, *place, _mean_axis(np.array([loop.angle for loop in found.loops]))])


def junction_features(found: Measurements) -> np.ndarray:
    """(4,): their mean place, and the mean distance and axis from each to the next on its right."""
    if not len(found.junctions):
        return np.zeros(len(JUNCTION_NAMES))
    x, y = np.diff(found.junctions[np.argsort(found.junctions[:, 0])], axis=0).T
    distance = np.hypot(x, y).sum() / max(len(x), 1)
    angle = _mean_axis(np.degrees(np.arctan2(-y, x)))
    return np.array([*_place(found.junctions, found), distance, angle])


def _place(points: np.ndarray, found: Measurements) -> np.ndarray:
    return (points.mean(axis=0) + 0.5 - found.box[:2]) / (found.length, found.height)


def _mean_axis(degrees: np.ndarray) -> float:
    """The mean, from -90 to 90, of angles for which a half turn makes no difference."""
    return float(np.angle(np.exp(2j * np.radians(degrees)).sum(), deg=True) / 2)
