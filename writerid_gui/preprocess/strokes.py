"""From the finder's opinion of each pixel to a decision that leaves no bites and no crumbs.

`mm` is pixels to the millimetre. Arrays have one value for each pixel of the marks.
"""

import cv2
import numpy as np

from writerid_gui.preprocess.finder import Opinion
from writerid_gui.preprocess.kinds import Kind
from writerid_gui.preprocess.marks import Marks, grown, labelled, mark_numbers

_SURE = 0.1  # the doubt that still counts as none
_NEIGHBOURHOOD = 10  # mm on each side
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
    ruling = marks.part(is_ruling)
    cell = round(_DASH_GAP * mm / 2)
    line = ruling.read(labelled(grown(ruling.grid(cell), 2)), cell)
    is_short = np.ones(line.max(initial=0) + 1, bool)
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
    clutter, is_sure = marks.part(is_clutter), chance[is_clutter] < _SURE
    piece = mark_numbers(clutter.x, clutter.y)
    support = _around(marks.part(chance < _SURE), clutter, _NEIGHBOURHOOD, mm)
    in_writing = marks.each(marks.total(~is_clutter) > _WHOLE * marks.area)[is_clutter]
    is_lone = _mean(piece, support) < _LEAST_CLUTTER
    return is_lone | in_writing & (_mean(piece, is_sure) < 0.25)


def _crumbs(marks: Marks, opinion: Opinion, is_clutter: np.ndarray, mm: float) -> np.ndarray:
    """Of the rest, flags the scraps that cling to clutter, and doubtful marks amid it."""
    share = marks.total(is_clutter) / marks.area
    rest, chance = marks.part(~is_clutter), opinion.chance[~is_clutter]
    piece = marks.each(np.arange(marks.count))[~is_clutter]
    clings = marks.each(share > 1 - _WHOLE)[~is_clutter]
    if clings.any():
        piece[clings] = marks.count + mark_numbers(rest.x[clings], rest.y[clings])
    belief, area = _mean(piece, chance), np.bincount(piece)[piece] / mm**2
    # Writing lies on ruling as a rule, but seldom in the midst of print or of a picture.
    foreign = _around(marks.part(is_clutter & (opinion.kind != Kind.RULING)), rest, 4, mm)
    own = _around(rest.part(chance > 1 - _SURE), rest, 4, mm)
    amid = _mean(piece, foreign) > 2 * _mean(piece, own)
    is_scrap = clings & ((area < _LARGEST_CRUMB) & (belief < 1 - _SURE) | (belief < 0.7))
    return is_scrap | amid & ((belief < 1 - _SURE) | (area < _LARGEST_CRUMB))


def _around(these: Marks, places: Marks, reach: int, mm: float) -> np.ndarray:
    """For each pixel of `places`, the square millimetres of `these` within `reach` mm of it."""
    cell = round(mm)
    areas = these.sums(cell) / np.float32(mm**2)
    window = (2 * reach + 1,) * 2
    near = cv2.boxFilter(areas, -1, window, normalize=False, borderType=cv2.BORDER_CONSTANT)
    return places.read(near, cell)


def _mean(piece: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each pixel, the mean of the values over its piece."""
    return (np.bincount(piece, values) / np.maximum(np.bincount(piece), 1))[piece]
