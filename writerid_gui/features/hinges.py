"""Hinges: the directions of the two legs that leave each outline point, for many leg lengths."""

import cv2
import numpy as np

from writerid_gui.features.patches import evenly

_DIRECTIONS = 16
BINS = _DIRECTIONS**2
_MOST_POINTS = 12000
_SHORTEST_OUTLINE = 14
_SMOOTHING = ((-2, 0.1), (-1, 0.25), (0, 0.3), (1, 0.25), (2, 0.1))
_STEP = 0.5  # pixels between the stations that legs end on


def _smooth_outlines(ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All outlines end to end as x + iy, each closed by its first point, and where each ends."""
    found = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    outlines = [outline for outline in found if len(outline) >= _SHORTEST_OUTLINE]
    if not outlines:
        return np.zeros(0, np.complex64), np.zeros(0, int)
    points = np.concatenate(outlines).astype(np.float32).view(np.complex64).ravel()
    counts = np.array([len(outline) for outline in outlines])
    ends = np.cumsum(counts + 1)
    first, count = np.repeat(np.cumsum(counts) - counts, counts + 1), np.repeat(counts, counts + 1)
    place = np.arange(ends[-1]) - np.repeat(ends - counts - 1, counts + 1)
    smooth = sum(weight * points[first + (place + shift) % count] for shift, weight in _SMOOTHING)
    return np.asarray(smooth), ends - 1


def hinges(ink: np.ndarray, legs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Outline points (n, 2: x, y) and, for each leg length, their bins (legs, n).

    `ink` is uint8, zero for paper. Where an outline is too short for a leg, the bin is `BINS`.
    """
    outline, ends = _smooth_outlines(ink)
    if not len(ends):
        return np.zeros((0, 2)), np.zeros((len(legs), 0), int)
    steps = np.abs(np.diff(outline, prepend=outline[0])) / _STEP
    steps[ends[:-1] + 1] = 0
    distance = np.cumsum(steps, dtype=float)
    stations = np.interp(np.arange(int(distance[-1])), distance, outline).astype(np.complex64)
    bounds = np.minimum(np.ceil(np.r_[0, distance[ends]]), len(stations)).astype(np.int32)
    chosen = evenly(len(stations), _MOST_POINTS).astype(np.int32)
    which = np.searchsorted(bounds, chosen, "right") - 1
    first, length = bounds[which], np.diff(bounds)[which]
    reach = np.rint(legs / _STEP).astype(np.int32)[:, None]

    def direction(offset: np.ndarray) -> np.ndarray:
        leg = stations[first + (chosen - first + offset) % length] - stations[chosen]
        turns = cv2.phase(leg.real.copy(), leg.imag.copy()) * np.float32(_DIRECTIONS / 2 / np.pi)
        return np.rint(turns).astype(np.int16) & (_DIRECTIONS - 1)

    bins = np.where(length > 2 * reach, direction(reach) * _DIRECTIONS + direction(-reach), BINS)
    return np.c_[stations[chosen].real, stations[chosen].imag], bins
