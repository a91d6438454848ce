"""Why a page has no handwriting to rank. Each test errs towards ranking."""

import cv2
import numpy as np

from writerid_gui.preprocess.direction import banding
from writerid_gui.preprocess.geometry import MM, crop, ink_box
from writerid_gui.preprocess.marks import Marks, find_marks, grown, stroke_width
from writerid_gui.preprocess.printed import recurring
from writerid_gui.preprocess.regularity import levelness, straightness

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

_WORD_HEIGHTS = (3.7 * MM, 9 * MM)  # a usual hand, and a very large one
_NO_LINES, _WEAK_LINES, _CLEAR_LINES = 2.4, 6.0, 10.0
_CELL = 3
_LARGEST_BLOT = (9 * MM) ** 2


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
    return bool(filled or _dots(marks).sum() > max(1500, 0.6 * marks.count))


def _dots(marks: Marks) -> np.ndarray:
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


def unlike_writing(mask: np.ndarray, pen: float, zoom: float, rough: float) -> str | None:
    """The problem with ink that has come through cleaning, but that no hand wrote.

    `mask` is level and at a nominal 300 dpi, which `zoom` takes back to the file's own scale.
    `rough` is its ground's `roughness`.
    """
    if np.count_nonzero(mask) < 50 * MM * pen:  # too little to judge, and too little to rank
        return None
    if _is_print(mask, pen):
        return MOSTLY_PRINT
    return DRAWING if _is_drawing(mask, pen, zoom, rough) else None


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


def _is_drawing(mask: np.ndarray, pen: float, zoom: float, rough: float) -> bool:
    """Whether the ink lies in no lines, or in weak ones while something else speaks against it."""
    coarse, random = np.ascontiguousarray(mask[::_CELL, ::_CELL]), np.random.default_rng(0)
    inked = np.flatnonzero(coarse)
    if not len(inked):
        return False
    if pen > 0.5 * MM and _is_filled(coarse):
        return True
    y, x = np.divmod(random.choice(inked, 3000), coarse.shape[1])
    points = _CELL * (np.stack([x, y], axis=1) + random.random((3000, 2)))
    # A quick look at a few angles settles most pages of writing.
    if banding(points, _WORD_HEIGHTS[0], step=15) > _CLEAR_LINES:
        return False
    marks = find_marks(crop(mask, ink_box(mask)))
    if rough > 0.4 or _is_dense_or_dotted(marks):
        limit = _WEAK_LINES
    elif _could_be_signature(marks, pen, zoom):
        return False
    else:
        limit = _CLEAR_LINES if straightness(mask, pen) > 0.58 else _NO_LINES
    return all(banding(points, height, step=2) < limit for height in _WORD_HEIGHTS)


def _is_filled(coarse: np.ndarray) -> bool:
    """Whether most of the ink is in shapes broader than a marker's stroke, and no mere blot."""
    radius = round(MM / _CELL)
    filled = np.count_nonzero(grown(~grown(~coarse, radius), radius))
    return bool(filled > max(0.5 * np.count_nonzero(coarse), _LARGEST_BLOT / _CELL**2))


def _is_dense_or_dotted(marks: Marks) -> bool:
    area, dots = marks.area.sum(), marks.area[_dots(marks) & (marks.extent < 3 * MM)].sum()
    return bool(area > 0.3 * np.prod(marks.shape) or dots > 0.5 * area)


def _could_be_signature(marks: Marks, pen: float, zoom: float) -> bool:
    """A signature may be all flourish, but it is low, or else a few strokes of modest length."""
    height, path = zoom * min(marks.shape) / MM, zoom * marks.area.sum() / pen / MM
    return height < 35 or (height < 70 and path < 800 and marks.count < 50)
