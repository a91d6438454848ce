"""From the finder's opinion of each pixel to a decision that leaves no bites and no crumbs.

`mm` is pixels to the millimetre. Arrays have one value for each pixel of the marks.
"""

import cv2
import numpy as np

from writerid_gui.preprocess.finder import Opinion
from writerid_gui.preprocess.kinds import Kind
from writerid_gui.preprocess.marks import Marks, grown, labelled

_SURE = 0.1  # the doubt that still counts as none
_LIKELY = 0.7
_CLOSE, _NEIGHBOURHOOD = 4, 10  # mm on each side
_LEAST_CLUTTER = 1.2  # square mm of sure clutter in a neighbourhood; less is a slip of the finder
_LARGEST_CRUMB = 0.25  # square mm
_WHOLE = 0.85  # a mark with this share of handwriting loses only what is surely clutter
_DASH_GAP = 4  # mm; dots and dashes twice as far apart may still be one line


def decided(marks: Marks, opinion: Opinion, mm: float) -> np.ndarray:
    """Each pixel's `Kind`."""
    chance = opinion.chance
    is_clutter = chance < 0.5
    if is_clutter.any():
        is_clutter[is_clutter] = ~_bites(marks, chance, is_clutter, mm)
    if is_clutter.any() and not is_clutter.all():
        is_clutter[~is_clutter] = _crumbs(marks, opinion, is_clutter, mm)
    return opinion.kind * is_clutter


def short_lines(marks: Marks, is_ruling: np.ndarray, shortest: float, mm: float) -> np.ndarray:
    """Flags the ruling that, with its gaps bridged, is less than `shortest` pixels long."""
    if not is_ruling.any():
        return is_ruling
    ruling = marks.part(is_ruling)
    cell = round(_DASH_GAP * mm / 2)
    line = ruling.read(labelled(grown(ruling.grid(cell), 2)), cell)
    is_short = np.ones(line.max() + 1, bool)
    for place, side in zip((ruling.y, ruling.x), marks.shape, strict=True):
        first, last = (
            np.full(len(is_short), side, place.dtype),
            np.zeros(len(is_short), place.dtype),
        )
        np.minimum.at(first, line, place)
        np.maximum.at(last, line, place)
        # A line that runs right across a small region may be of any length.
        is_short &= last - first < min(shortest, 0.9 * side)
    found = np.zeros_like(is_ruling)
    found[is_ruling] = is_short[line]
    return found


def _bites(marks: Marks, chance: np.ndarray, is_clutter: np.ndarray, mm: float) -> np.ndarray:
    """Of the clutter, flags the doubtful pieces of strokes, and what has no more clutter near."""
    clutter, is_sure = _Pieces(marks, is_clutter), chance[is_clutter] < _SURE
    support = clutter.area_near(clutter.pixels.part(is_sure), _NEIGHBOURHOOD, mm)
    is_doubtful = clutter.mean(is_sure) < 0.25
    return ((support < _LEAST_CLUTTER) | is_doubtful & (clutter.share < 1 - _WHOLE))[clutter.number]


def _crumbs(marks: Marks, opinion: Opinion, is_clutter: np.ndarray, mm: float) -> np.ndarray:
    """Of the rest, flags the scraps that cling to clutter, and doubtful marks amid it."""
    rest, chance = _Pieces(marks, ~is_clutter), opinion.chance[~is_clutter]
    belief, is_small = rest.mean(chance), rest.area < _LARGEST_CRUMB * mm**2
    is_scrap = (rest.share < _WHOLE) & (is_small & (belief < 1 - _SURE) | (belief < _LIKELY))
    # Writing lies on ruling as a rule, but seldom in the midst of print or of a picture.
    foreign = rest.area_near(marks.part(is_clutter & (opinion.kind != Kind.RULING)), _CLOSE, mm)
    own = rest.area_near(rest.pixels.part(chance > 1 - _SURE), _CLOSE, mm)
    is_amid = (foreign > 2 * own) & (is_small | (belief < 1 - _SURE))
    return (is_scrap | is_amid)[rest.number]


class _Pieces:
    """The flagged `pixels` of some marks, and the `number` of the connected piece of each.

    All else has one value for each number. `share` is how much of the piece's mark is flagged.
    """

    def __init__(self, marks: Marks, flags: np.ndarray) -> None:
        self.pixels, self.number = marks.part(flags), marks.piece_numbers(flags)
        self.area = np.bincount(self.number)
        flagged = marks.counts(flags)
        self.share = np.zeros(len(self.area))
        self.share[self.number] = np.repeat(flagged / marks.area, flagged)

    def mean(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.number, values) / np.maximum(self.area, 1)

    def area_near(self, others: Marks, reach: int, mm: float) -> np.ndarray:
        """The square millimetres of the others within `reach` mm of the piece's usual pixel."""
        cell, window = round(mm), (2 * reach + 1,) * 2
        near = cv2.boxFilter(
            others.sums(cell), -1, window, None, (-1, -1), False, cv2.BORDER_CONSTANT
        )
        return self.mean(self.pixels.read(near, cell)) / mm**2
