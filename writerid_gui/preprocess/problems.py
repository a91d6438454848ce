"""Why a page has no handwriting to rank. Each test errs towards ranking."""

import cv2
import numpy as np

from writerid_gui.preprocess.marks import Marks, stroke_width

BLANK = "The page is blank: no handwriting was found on it."
PRINTED = "The page holds printed text, and no handwriting was found on it."
PICTURE = "The page looks like a picture, not handwriting on paper."
NOISE = "The page is covered in noise, halftone or scribble, not handwriting."


def is_covered(mask: np.ndarray) -> bool:
    """Whether nearly every part of the page is a fine mixture of ink and paper."""
    tile = 16
    height, width = (side // tile * tile for side in mask.shape)
    if min(height, width) < 10 * tile:
        return False
    rows = mask[:height, :width].reshape(height // tile, tile, width)[:, ::4]
    changes = np.diff(rows.reshape(*rows.shape[:2], -1, tile), axis=3).sum(axis=(1, 3))
    return bool((changes >= 6).mean() > 0.6)


def is_picture(marks: Marks, light: np.ndarray) -> bool:
    """Whether the ground changes around the marks; paper stays the same on both sides of a pen."""
    if not marks.count:
        return False
    square = np.ones((15, 15), np.uint8)
    x, y = (marks.sample(3000) * light.shape[0] / marks.shape[0]).astype(int).T
    x = np.minimum(x, light.shape[1] - 1)
    darkest, lightest = cv2.erode(light, square)[y, x], cv2.dilate(light, square)[y, x]
    return bool(np.mean(darkest < 0.88 * lightest) > 0.6)


def is_dots(marks: Marks) -> bool:
    """Whether the ink is a crowd of dots with hardly a stroke among them."""
    across, along = marks.spread
    dot = (along < 1.6 * across) & (marks.area > 10.5 * across * along)
    return marks.count > 500 and marks.area[dot].sum() > 0.7 * marks.area.sum()


def is_blank(mask: np.ndarray, mm: float) -> bool:
    """Whether the strokes together are shorter than those of a very short word."""
    pen = stroke_width(mask)
    return not pen or np.count_nonzero(mask) / pen < max(5 * mm, 6 * pen)


def is_left_over(rest: Marks, everything: Marks) -> bool:
    """Whether what remains beside the print is a few odd marks of the print's own size."""
    if rest.area.sum() > 0.15 * everything.area.sum():
        return False
    larger = rest.spread[0] > 0.4 * everything.size
    return bool(rest.area[larger].sum() < 6 * np.median(everything.area))
