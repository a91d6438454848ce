"""Why a page has no handwriting to rank. Each test errs towards ranking."""

import cv2
import numpy as np

from writerid_gui.preprocess.geometry import crop, ink_box
from writerid_gui.preprocess.marks import Marks, find_marks, grown, stroke_width

BLANK = "The page is blank: no handwriting was found on it."
PRINTED = "The page holds printed text, and no handwriting was found on it."
PICTURE = "The page looks like a picture, not handwriting. If it has writing, choose that region."
DARK = "The page is dark all over: no handwriting was found on it."
NOISE = "The page is covered in noise, halftone or scribble, not handwriting."
MOSTLY_PRINT = (
    "The page looks like print, a form or a code, not handwriting."
    " If it has writing, choose that region."
)
DRAWING = (
    "The page looks like a drawing, picture or pattern: it has no lines of writing."
    " If it has some, choose that region."
)


def is_covered(mask: np.ndarray) -> bool:
    """Whether nearly every part of the page is a fine mixture of ink and paper."""
    tile = 16
    height, width = (side // tile * tile for side in mask.shape)
    if min(height, width) < 10 * tile:
        return False
    rows = mask[:height, :width].reshape(height // tile, tile, width)[:, ::4]
    changes = np.diff(rows.reshape(*rows.shape[:2], -1, tile), axis=3).sum(axis=(1, 3))
    return bool((changes >= 6).mean() > 0.6)


def roughness(marks: Marks, light: np.ndarray) -> float:
    """The share of the ink that lies by steps in the ground's brightness; paper has few."""
    if not marks.count or min(light.shape) < 30:
        return 0.0
    x, y = (marks.sample(3000) * len(light) / marks.shape[0]).astype(int).T
    relief = cv2.divide(light, cv2.blur(light, (15, 15)), scale=128)
    rough = cv2.morphologyEx(relief, cv2.MORPH_GRADIENT, np.ones((15, 15), np.uint8)) > 12
    return float(rough[y, np.minimum(x, light.shape[1] - 1)].mean())


def is_picture(marks: Marks, grey: np.ndarray, rough: float) -> bool:
    """Whether the marks lie on rough ground among shades of grey; paper, once evened, is plain."""
    if rough <= 0.6:
        return False
    around = grown(marks.mask, 12) & ~grown(marks.mask, 3)
    return bool(around.any() and np.mean(cv2.blur(grey, (3, 3))[around] < 235) > 0.1)


def is_pattern(marks: Marks) -> bool:
    """Whether the marks fill half of a whole page, or are thousands of dots, as in a halftone."""
    filled = marks.area.sum() > 0.42 * max(marks.shape[0] * marks.shape[1], 2e6)
    return bool(filled or dots(marks).sum() > max(1500, 0.6 * marks.count))


def dots(marks: Marks) -> np.ndarray:
    """Flags the round, solid marks."""
    across, along = marks.spread
    return (along < 1.8 * across) & (marks.area > 10 * across * along)


def is_blank(mask: np.ndarray, mm: float) -> bool:
    """Whether the strokes are a mere dash, or together shorter than a very short word's."""
    ink = crop(mask, ink_box(mask))
    pen = stroke_width(mask)
    return not pen or min(ink.shape) < 6 or int(np.count_nonzero(ink)) / pen < max(5 * mm, 6 * pen)


def is_left_over(rest: Marks, everything: Marks, mm: float) -> bool:
    """Whether what remains of a printed page is only odd marks of the print's size, amid it."""
    if rest.area.sum() > 0.4 * everything.area.sum():
        return False
    size = everything.size
    amid = rest.near(find_marks(everything.mask & ~rest.mask), 1.5 * size)
    larger = rest.spread[0] > 0.5 * size
    return is_blank(rest.only(larger | ~amid).mask, 5 * mm)
