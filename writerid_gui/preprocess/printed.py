"""Printed text, told from handwriting by letters that recur exactly and stand on one baseline."""

import cv2
import numpy as np

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.marks import Marks, grown, labelled
from writerid_gui.preprocess.ruling import Rule

_MOST_LETTERS = 8000
_THUMBNAIL = 10
_ALIKE = 0.93
_FEWEST_LETTERS = 12


def print_marks(marks: Marks, recurs: np.ndarray, angle: float) -> np.ndarray:
    """Flags the printed marks, from those that recur and the angle at which their lines rise."""
    letters = np.flatnonzero(recurs)
    level = geometry.rotation(-angle)[:2, :2] @ np.stack([marks.x, marks.y]).astype(float)
    (left, right), (top, bottom) = (marks.span(axis.astype(np.float32)) for axis in level)
    middle, height = (left + right) / 2, bottom - top + 1

    def company(these: np.ndarray, those: np.ndarray, reach: float, edges: int = 1) -> np.ndarray:
        """For each of these marks, how many of those stand near it on the same line."""
        counts = []
        for part in np.array_split(these[:, None], len(these) // 500 + 1):
            apart = np.abs(middle[part] - middle[those])
            slack = 1.2 + 0.01 * apart
            # Upside down, the baseline is on top.
            level = np.abs(bottom[part] - bottom[those]) <= slack
            level = level.view(np.uint8) + (np.abs(top[part] - top[those]) <= slack) >= edges
            counts.append((level & (apart > 0) & (apart < reach * height[those])).sum(axis=1))
        return np.concatenate(counts)

    sure = letters[company(letters, letters, 6) >= 4]
    if len(sure) < _FEWEST_LETTERS:
        return np.zeros(marks.count, bool)
    tallest = 2.2 * np.percentile(height[sure], 90)
    # With print on the page beyond doubt, a short label needs less proof.
    anchors = letters[company(letters, letters, 3) >= 2]
    rest = np.setdiff1d(np.flatnonzero((height < tallest) & (height > 0.15 * tallest)), anchors)
    rest = rest[:_MOST_LETTERS]
    joins = (company(rest, rest, 4, edges=2) >= 3) & (company(rest, anchors, np.inf) >= 4)
    for _ in range(3):
        joins |= company(rest, anchors, 3) >= 2
        anchors, rest, joins = np.concatenate([anchors, rest[joins]]), rest[~joins], joins[~joins]

    cell = 2
    origin = np.array([left.min(), top.min()] * 2)
    boxes = ((np.stack([left, top, right, bottom], axis=1) - origin) / cell).astype(int)
    zone = np.zeros(boxes[:, :1:-1].max(axis=0) + 1, np.uint8)
    margins = np.minimum(height[anchors, None], tallest / 3) / cell * [-3, -0.8, 3, 0.8]
    for x0, y0, x1, y1 in np.rint(boxes[anchors] + margins).clip(0).astype(int).tolist():
        zone[y0 : y1 + 1, x0 : x1 + 1] = 1
    centre = (boxes[:, 0] + boxes[:, 2]) // 2
    return (zone[boxes[:, 1], centre] & zone[boxes[:, 3], centre]).view(bool)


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
        ends = np.int32([1.3 * start - 0.3 * end, 1.3 * end - 0.3 * start])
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
