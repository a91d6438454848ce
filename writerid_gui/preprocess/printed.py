"""Printed text, told from handwriting by letters that recur exactly and stand on one baseline."""

import cv2
import numpy as np

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.marks import Marks, grown
from writerid_gui.preprocess.ruling import Rule

_MOST_LETTERS = 8000
_THUMBNAIL = 10
_ALIKE = 0.93
_FEWEST_LETTERS = 12


def print_marks(marks: Marks, angle: float) -> np.ndarray:
    """Flags the printed marks, on a page whose lines rise by about `angle` degrees."""
    nothing = np.zeros(marks.count, bool)
    letters = _recurring(marks)
    if len(letters) < _FEWEST_LETTERS:
        return nothing
    turn = geometry.rotation(-angle).astype(np.float32)
    left, right = marks.span(turn[0, 0] * marks.x + turn[0, 1] * marks.y)
    top, bottom = marks.span(turn[1, 0] * marks.x + turn[1, 1] * marks.y)
    middle, height = (left + right) / 2, bottom - top + 1

    def company(these: np.ndarray, those: np.ndarray, reach: float) -> np.ndarray:
        """For each of these marks, how many of those stand near it on the same line."""
        counts = []
        for part in np.array_split(these[:, None], len(these) // 500 + 1):
            apart = np.abs(middle[part] - middle[those])
            slack = 1.2 + 0.01 * apart
            # Upside down, the baseline is on top.
            level = np.abs(bottom[part] - bottom[those]) <= slack
            level |= np.abs(top[part] - top[those]) <= slack
            counts.append((level & (apart > 0) & (apart < reach * height[those])).sum(axis=1))
        return np.concatenate(counts)

    sure = letters[company(letters, letters, 6) >= 4]
    if len(sure) < _FEWEST_LETTERS:
        return nothing
    tallest = 2.2 * np.percentile(height[sure], 90)
    # With print on the page beyond doubt, a short label needs less proof.
    anchors = letters[company(letters, letters, 3) >= 2]
    rest = np.setdiff1d(np.flatnonzero((height < tallest) & (height > 0.15 * tallest)), anchors)
    rest = rest[:_MOST_LETTERS]
    for _ in range(3):
        joins = company(rest, anchors, 3) >= 2
        anchors, rest = np.concatenate([anchors, rest[joins]]), rest[~joins]

    cell = 2
    origin = np.array([left.min(), top.min()] * 2)
    boxes = ((np.stack([left, top, right, bottom], axis=1) - origin) / cell).astype(int)
    zone = np.zeros(boxes[:, :1:-1].max(axis=0) + 1, np.uint8)
    for index in anchors:
        margin = min(height[index], tallest / 3) / cell * np.array([-3, -0.8, 3, 0.8])
        x0, y0, x1, y1 = np.rint(boxes[index] + margin).astype(int)
        zone[max(y0, 0) : y1 + 1, max(x0, 0) : x1 + 1] = 1
    centre = (boxes[:, 0] + boxes[:, 2]) // 2
    return (zone[boxes[:, 1], centre] & zone[boxes[:, 3], centre]).view(bool)


def field_marks(marks: Marks, printed: np.ndarray, rules: list[Rule], size: float) -> np.ndarray:
    """Flags small entries, such as a name, that sit by a form's print or rules.

    Only where most of the writing is one block elsewhere: on a form that is all fields, the
    entries are the writing.
    """
    cell = max(round(size / 3), 1)
    shape = marks.shape[0] // cell + 1, marks.shape[1] // cell + 1
    writing, form = np.zeros(shape, bool), np.zeros(shape, bool)
    for grid, part in ((writing, marks.only(~printed)), (form, marks.only(printed))):
        grid[part.y // cell, part.x // cell] = True
    for rule in rules:
        x, y = np.clip(rule.points() // cell, 0, np.array(shape[::-1]) - 1).astype(int).T
        form[y, x] = True
    blocks = cv2.connectedComponents(grown(writing, 6).view(np.uint8))[1]
    block = marks.span(blocks[marks.y // cell, marks.x // cell])[1]
    by_form = marks.total(grown(form, 8)[marks.y // cell, marks.x // cell])
    ink = np.bincount(block, marks.area * ~printed)
    touching = np.bincount(block, by_form * ~printed) > 0.5 * ink
    if ink[~touching].sum() < 0.6 * ink.sum():
        return np.zeros(marks.count, bool)
    return touching[block] & ~printed


def _recurring(marks: Marks) -> np.ndarray:
    """The numbers of the letter-like marks that have a near copy elsewhere on the page."""
    sides = marks.boxes[:, 2:] - marks.boxes[:, :2]
    across, along = marks.spread
    # Dots and bars look alike in any hand.
    shapely = (sides.min(axis=1) >= 7) & (along < 4 * across) & (marks.area < 11 * across * along)
    index = np.flatnonzero(shapely)[:_MOST_LETTERS]
    measures = np.stack([across[index], along[index], np.sqrt(marks.area[index])], axis=1)
    measures = np.log(measures).astype(np.float32) / np.float32([0.04, 0.03, 0.05])
    mask = marks.mask().view(np.uint8) * np.uint8(255)
    shapes = np.zeros((len(index), _THUMBNAIL**2), np.float32)
    for shape, box in zip(shapes, marks.boxes[index].tolist(), strict=True):
        piece = geometry.crop(mask, box)
        shape[:] = cv2.resize(piece, (_THUMBNAIL,) * 2, interpolation=cv2.INTER_AREA).ravel()
    shapes -= shapes.mean(axis=1, keepdims=True)
    shapes /= np.maximum(np.linalg.norm(shapes, axis=1, keepdims=True), 1)
    twinned = np.zeros(len(index), bool)
    for start in range(0, len(index), 500):
        one, other = np.nonzero(shapes[start : start + 500] @ shapes.T > _ALIKE)
        one += start
        alike = (np.abs(measures[one] - measures[other]) < 1).all(axis=1)
        twinned[one[alike & (one != other)]] = True
    return index[twinned]
