"""Handwriting never repeats exactly, and a font does."""

import cv2
import numpy as np

from writerid_gui.features.habits.patches import unit
from writerid_gui.preprocess.crops import CELL, SizedInk, view
from writerid_gui.preprocess.geometry import densest_rows

_SIZE = 18  # pixels; the writing is reduced to this size, and other lengths are in these pixels
_AREA = 200_000
_WIDEST = 900
_SPOT_BLUR = 2.0
_INK_BLUR, _GROUND_BLUR = (0.8, 1.4), 3  # the first across and down: a fax has coarser rows
_REACH, _STEP = (7.2, 12.6), 1.8  # about one letter, since its neighbours differ
_LEAST_APART = 9
_LEAST_SPOTS, _MOST_SPOTS = 50, 500
_RIVAL = 2  # the place of a patch's rival, after its twin
_COPY_NOISE = 0.03  # of the unlikeness of two patches
_TWINNED_SHARE = 0.15
_EXACT, _NEARLY_EXACT = 1.6, 1.25
_SAME_LINE, _ALONG_THE_LINE = 6, (20, 250)
_FEWEST_PAIRS, _SPOTS_TO_A_PAIR = 8, 15
_SLOPES = np.linspace(-0.015, 0.015, 13)  # the skew that straightening leaves
_MOST_WAVER = 0.3


def is_font(writing: SizedInk) -> bool:
    """A fax leaves twins no more exact than a very steady hand's, but still dead level."""
    ink = _densest_part(writing)
    x, y = _spots(ink)
    if len(x) < _LEAST_SPOTS:
        return False
    patches, across, down = _patches(ink, x, y), x - x[:, None], y - y[:, None]
    unlike = 1 - np.square((patches @ patches.T).clip(0))
    unlike[across**2 + down**2 < _LEAST_APART**2] = 1
    exactness = _exactness(unlike)
    if exactness < _NEARLY_EXACT:
        return False
    return exactness >= _EXACT or _waver(unlike, across, down) < _MOST_WAVER


def _exactness(unlike: np.ndarray) -> float:
    """The logarithm of how much closer the best twinned patches are to their twin than to a rival.

    Going by the rival cancels the pen, the copier and plain shapes, which make all patches alike.
    """
    in_order = np.sort(unlike, axis=1) + _COPY_NOISE
    closer = np.sort(np.log(in_order[:, _RIVAL] / in_order[:, 0]))
    return float(closer[-int(_TWINNED_SHARE * len(closer)) :].mean())


def _waver(unlike: np.ndarray, across: np.ndarray, down: np.ndarray) -> float:
    """How far the likest two patches of a line usually are from standing level."""
    nearest, furthest = _ALONG_THE_LINE
    in_line = (np.abs(down) < _SAME_LINE) & (across > nearest) & (across < furthest)
    if np.count_nonzero(in_line) < _FEWEST_PAIRS:
        return np.inf
    likest = np.argsort(unlike[in_line])[: max(_FEWEST_PAIRS, len(unlike) // _SPOTS_TO_A_PAIR)]
    off_level = down[in_line][likest] - _SLOPES[:, None] * across[in_line][likest]
    return float(np.median(np.abs(off_level), axis=1).min())


def _patches(ink: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """An oval of ink around each point, with a mean of 0 and a length of 1."""
    offsets = (np.arange(-reach, reach + _STEP / 2, _STEP, dtype=np.float32) for reach in _REACH)
    across, down = np.meshgrid(*offsets)
    oval = np.hypot(across / _REACH[0], down / _REACH[1]) < 1.02
    strokes = cv2.GaussianBlur(ink, (0, 0), _INK_BLUR[0], sigmaY=_INK_BLUR[1])
    strokes = cv2.subtract(strokes, cv2.GaussianBlur(ink, (0, 0), _GROUND_BLUR))
    columns, rows = x[:, None] + across[oval], y[:, None] + down[oval]
    patches = cv2.remap(strokes, columns, rows, cv2.INTER_LINEAR)
    return unit(patches - patches.mean(axis=1, keepdims=True))


def _densest_part(writing: SizedInk) -> np.ndarray:
    zoom = min(_SIZE / writing.size, 1)
    width = min(round(writing.mask.shape[1] * zoom) + 1, _WIDEST)
    height = min(round(writing.mask.shape[0] * zoom) + 1, _AREA // width)
    rows = densest_rows(writing.coarse, height / zoom / CELL)
    columns = densest_rows(writing.coarse[rows].T, width / zoom / CELL)
    centre = np.array([columns.start + columns.stop, rows.start + rows.stop]) * CELL / 2
    return view(writing, centre, (width, height), zoom)


def _spots(ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where blurred ink is most like a round hill or hollow, to a fraction of a pixel."""
    smooth = cv2.GaussianBlur(ink, (0, 0), _SPOT_BLUR)
    xx, yy, xy = (cv2.Sobel(smooth, -1, *order) for order in ((2, 0), (0, 2), (1, 1)))
    roundness = xx * yy - xy * xy
    peaks = (roundness >= cv2.dilate(roundness, np.ones((5, 5), np.uint8))) & (roundness > 1e-4)
    y, x = np.add(np.nonzero(peaks[1:-1, 1:-1]), 1)
    strongest = np.argsort(-roundness[y, x])[:_MOST_SPOTS]
    y, x = y[strongest], x[strongest]
    middle = roundness[y, x]
    across = _summit(roundness[y, x - 1], middle, roundness[y, x + 1])
    down = _summit(roundness[y - 1, x], middle, roundness[y + 1, x])
    return (x + across).astype(np.float32), (y + down).astype(np.float32)


def _summit(before: np.ndarray, middle: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Where a parabola through three neighbours peaks, counted from the middle one."""
    return (after - before) / (2 * (2 * middle - before - after) + 1e-12)
