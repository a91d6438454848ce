"""Whether ink that has come through cleaning was written by a hand. Each test errs towards yes.

`mask` is bool, True for ink, level and at a nominal 300 dpi, which `zoom` takes back to the file's
own scale. `pen` is its stroke width, and `rough` the `roughness` of its ground.
"""

import numpy as np

from writerid_gui.preprocess import problems
from writerid_gui.preprocess.direction import banding
from writerid_gui.preprocess.geometry import MM, crop, ink_box
from writerid_gui.preprocess.marks import Marks, find_marks, grown
from writerid_gui.preprocess.printed import recurring
from writerid_gui.preprocess.regularity import levelness, straightness

_WORD_HEIGHTS = (3.7 * MM, 9 * MM)  # a usual hand, and a very large one
_NO_LINES, _WEAK_LINES, _CLEAR_LINES = 2.4, 6.0, 10.0  # degrees of `banding`
_CELL = 3
_LARGEST_BLOT = (9 * MM) ** 2
_SAMPLE = 3000


def content_problem(mask: np.ndarray, pen: float, zoom: float, rough: float) -> str | None:
    if np.count_nonzero(mask) < 50 * MM * pen:  # too little to judge, and too little to rank
        return None
    if _is_print(mask, pen):
        return problems.MOSTLY_PRINT
    if _is_filled(mask, pen, zoom) or _lacks_lines(mask, pen, zoom, rough):
        return problems.DRAWING
    return None


def _is_print(mask: np.ndarray, pen: float) -> bool:
    """Whether both tops and feet are level, or less so while many letters have exact copies.

    Level feet alone prove nothing: some people write along a ruler.
    """
    sides = levelness(mask, pen)
    if sum(sides) > 1.14 and min(sides) > 0.45:
        return True
    if sum(sides) < 0.6:
        return False
    marks = find_marks(mask)
    copies = marks.area[recurring(marks)].sum() / marks.area.sum()
    return bool(copies > 0.12 and copies + sum(sides) > 1.12)


def _is_filled(mask: np.ndarray, pen: float, zoom: float) -> bool:
    """Whether the ink is mostly shapes broader than a marker's stroke, with little beside them."""
    area, enlarged = np.count_nonzero(mask), 1 / min(zoom, 1)
    if pen < 0.5 * MM or area / pen > 1000 * MM:
        return False
    radius = round(enlarged * MM / _CELL)
    filled = np.count_nonzero(grown(~grown(~mask[::_CELL, ::_CELL], radius), radius)) * _CELL**2
    return bool(filled > max(0.5 * area, _LARGEST_BLOT))


def _lacks_lines(mask: np.ndarray, pen: float, zoom: float, rough: float) -> bool:
    coarse, random = mask[::_CELL, ::_CELL], np.random.default_rng(0)
    inked = np.flatnonzero(coarse)
    if not len(inked):
        return False
    y, x = np.divmod(random.choice(inked, _SAMPLE), coarse.shape[1])
    points = _CELL * (np.stack([x, y], axis=1) + random.random((_SAMPLE, 2)))
    # A quick look at a few angles settles most pages of writing.
    if banding(points, _WORD_HEIGHTS[0], step=15) > _CLEAR_LINES:
        return False
    needed = _lines_needed(find_marks(crop(mask, ink_box(mask))), pen, zoom, rough)
    return needed > 0 and all(banding(points, size, step=2) < needed for size in _WORD_HEIGHTS)


def _lines_needed(marks: Marks, pen: float, zoom: float, rough: float) -> float:
    """The less the marks look like a pen's strokes on paper, the clearer their lines must be."""
    area, (across, along) = marks.area.sum(), marks.spread
    dotted = marks.area[problems.dots(marks) & (marks.extent < 3 * MM)].sum() > 0.5 * area
    unbent = marks.area[marks.area > 7.5 * across * along].sum() > 0.6 * area
    needed = [0.0]
    if rough > 0.4 or dotted or area > 0.3 * np.prod(marks.shape):
        needed.append(_WEAK_LINES)
    if not _could_be_signature(marks, pen, zoom):
        straight = straightness(marks.mask, pen)
        # A faint pen breaks into unbent pieces too, but a broad one does not.
        if straight > 0.58 or (unbent and pen > 0.8 * MM):
            needed.append(np.inf if straight > 0.8 else _CLEAR_LINES)
        needed.append(_NO_LINES)
    return max(needed)


def _could_be_signature(marks: Marks, pen: float, zoom: float) -> bool:
    """A signature may be all flourish, but it is low, or else a few strokes of modest length."""
    height, path = zoom * min(marks.shape) / MM, zoom * marks.area.sum() / pen / MM
    return height < 35 or (height < 70 and path < 800 and marks.count < 50)
