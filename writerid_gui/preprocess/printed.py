"""Printed text, told from handwriting by letters that recur exactly and stand on one baseline."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.marks import Marks, grown, labelled
from writerid_gui.preprocess.regularity import pairs_between
from writerid_gui.preprocess.ruling import Rule

_MOST_LETTERS = 8000
_THUMBNAIL = 10
_ALIKE = 0.93
_FEWEST_LETTERS = 12


@dataclass(frozen=True, eq=False)
class _Level:
    """The marks' edges, with the page turned so that its lines are level."""

    left: np.ndarray
    right: np.ndarray
    top: np.ndarray
    bottom: np.ndarray

    @property
    def height(self) -> np.ndarray:
        return self.bottom - self.top + 1

    def company(
        self, these: np.ndarray, those: np.ndarray, reach: float, edges: int = 1, play: float = 0
    ) -> np.ndarray:
        """For each of these marks, how many of those within `reach` heights line up with it.

        One edge is enough by default, top or bottom, for the page may be upside down.
        """
        middle, height = (self.left + self.right) / 2, self.height
        those = those[np.argsort(self.top[those])]
        tops, window = self.top[these], 1.5 * height[those].max(initial=0)
        # Only marks at about the same height on the page are paired.
        row, column = pairs_between(self.top[those], tops - window, tops + window)
        one, other = these[row], those[column]
        apart = np.abs(middle[one] - middle[other])
        near = (apart > 0) & (apart < reach * height[other])
        row, one, other = row[near], one[near], other[near]
        slack = 1.2 + 0.01 * apart[near] + play * height[one]
        level = sum(np.abs(edge[one] - edge[other]) <= slack for edge in (self.top, self.bottom))
        return np.bincount(row[level >= edges], minlength=len(these))


def print_marks(marks: Marks, recurs: np.ndarray, angle: float) -> np.ndarray:
    """Flags the printed marks, from those that recur and the angle at which their lines rise."""
    turned = geometry.rotation(-angle)[:2, :2] @ np.stack([marks.x, marks.y]).astype(float)
    page = _Level(*marks.span(turned[0]), *marks.span(turned[1]))
    letters, height = np.flatnonzero(recurs), page.height
    sure = _surely_print(page, letters)
    if len(sure) < _FEWEST_LETTERS:
        return np.zeros(marks.count, bool)

    # With print on the page beyond doubt, a short label needs less proof.
    tallest = 2.2 * np.percentile(height[sure], 90)
    anchors = letters[page.company(letters, letters, 3) >= 2]
    rest = np.flatnonzero((height < tallest) & (height > 0.15 * tallest))[:_MOST_LETTERS]
    rest = np.setdiff1d(rest, anchors)
    joins = page.company(rest, rest, 4, edges=2) >= 3
    joins &= page.company(rest, anchors, np.inf) >= 4
    for _ in range(3):
        joins |= page.company(rest, anchors, 3) >= 2
        anchors, rest, joins = np.concatenate([anchors, rest[joins]]), rest[~joins], joins[~joins]
    return _beside(page, anchors, tallest / 3)


def _surely_print(page: _Level, letters: np.ndarray) -> np.ndarray:
    """A neat hand lines up some of a letter's neighbours; print lines up nearly all."""
    share = page.height / np.median(page.height[letters])
    sizeable = np.flatnonzero((share > 0.6) & (share < 4))[:_MOST_LETTERS]
    tried = letters[:: len(letters) // 1000 + 1]
    recurring = page.company(tried, letters, 6)
    tried, recurring = tried[recurring >= 4], recurring[recurring >= 4]
    level, beside = (page.company(tried, sizeable, 6, play=play) for play in (0, 0.4))
    return tried[(level >= 0.85 * beside) & (recurring >= 0.5 * level)]


def _beside(page: _Level, anchors: np.ndarray, letter: float) -> np.ndarray:
    """Flags the marks that lie within the anchors' lines: rare letters, dots and commas."""
    cell = 2
    boxes = np.stack([page.left, page.top, page.right, page.bottom], axis=1)
    boxes = ((boxes - np.tile(boxes[:, :2].min(axis=0), 2)) / cell).astype(int)
    zone = np.zeros((boxes[:, 3].max() + 1, boxes[:, 2].max() + 1), bool)
    margins = np.minimum(page.height[anchors, None], letter) / cell * [-3, -0.8, 3, 0.8]
    for left, top, right, bottom in np.rint(boxes[anchors] + margins).clip(0).astype(int).tolist():
        zone[top : bottom + 1, left : right + 1] = True
    centre = (boxes[:, 0] + boxes[:, 2]) // 2
    return zone[boxes[:, 1], centre] & zone[boxes[:, 3], centre]


def field_marks(marks: Marks, printed: np.ndarray, rules: list[Rule]) -> np.ndarray:
    """Flags small entries, such as a name, that sit by a form's print or rules.

    Only where most of the writing lies elsewhere: on a form that is all fields, the entries are
    the writing.
    """
    found = np.zeros(marks.count, bool)
    if printed.all():
        return found
    writing = marks.only(~printed)
    cell = max(round(0.6 * np.median(marks.extent[printed])), 1)
    lines = np.zeros(writing.grid(cell).shape, np.uint8)
    for rule in rules:
        # Drawn past its ends, a rule parts what is written above it from what is below.
        start, end = rule.points()[[0, -1]] / cell
        ends = np.array([1.3 * start - 0.3 * end, 1.3 * end - 0.3 * start], np.int32)
        cv2.polylines(lines, [ends], False, 1, 2)
    blocks = labelled(grown(writing.grid(cell), 5) & ~lines.view(bool))
    block = writing.span(writing.read(blocks, cell))[1]
    by_form = writing.read(grown(marks.only(printed).grid(cell) | lines.view(bool), 12), cell)
    ink = np.bincount(block, writing.area)
    entry = np.bincount(block, writing.total(by_form)) > 0.5 * ink
    if ink[entry].sum() < 0.2 * ink.sum():
        found[~printed] = entry[block]
    return found


def recurring(marks: Marks) -> np.ndarray:
    """Flags the letter-like marks with a near copy elsewhere, if there are enough for print."""
    sides = marks.boxes[:, 2:] - marks.boxes[:, :2]
    across, along = marks.spread
    # Dots and bars look alike in any hand.
    shapely = (sides.min(axis=1) >= 7) & (along < 4 * across) & (marks.area < 11 * across * along)
    index = np.flatnonzero(shapely)[:_MOST_LETTERS]
    measures = np.stack([across[index], along[index], np.sqrt(marks.area[index])], axis=1)
    measures = np.log(measures) / [0.04, 0.03, 0.05]
    mask = marks.mask.view(np.uint8)
    shapes = np.zeros((len(index), _THUMBNAIL**2), np.float32)
    for shape, box in zip(shapes, marks.boxes[index].tolist(), strict=True):
        piece = geometry.crop(mask, box).astype(np.float32)
        shape[:] = cv2.resize(piece, (_THUMBNAIL,) * 2, interpolation=cv2.INTER_AREA).ravel()
    shapes -= shapes.mean(axis=1, keepdims=True)
    shapes /= np.maximum(np.linalg.norm(shapes, axis=1, keepdims=True), 1e-3)
    twinned = np.zeros(marks.count, bool)
    for start in range(0, len(index), 500):
        one, other = np.nonzero(shapes[start : start + 500] @ shapes.T > _ALIKE)
        one += start
        alike = (np.abs(measures[one] - measures[other]) < 1).all(axis=1)
        twinned[index[one[alike & (one != other)]]] = True
    return twinned & (twinned.sum() >= _FEWEST_LETTERS)
