"""Marks that are not writing: blots, borders, stripes, show-through, stamps and specks.

Functions that take `Marks` return one flag for each mark. `mm` is pixels to the millimetre.
"""

import cv2
import numpy as np

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.marks import Marks, find_marks, grown, weighted_median


def blots(mask: np.ndarray, mm: float) -> np.ndarray | None:
    """Bool: the solid areas far wider than a pen, with their rims; None if there are none."""
    cell = 4
    small = np.ascontiguousarray(mask[cell // 2 :: cell, cell // 2 :: cell])
    radius = max(round(1.5 * mm / cell), 2)
    core = ~grown(~small, radius) if small.size else small
    # A marker's strokes are this wide too, and then there is no finer writing beside them.
    if not core.any() or (~grown(~small, 3 * radius)).sum() < 0.1 * core.sum():
        return None
    solid = grown(core, radius + 2).view(np.uint8)
    return cv2.resize(solid, mask.shape[::-1], interpolation=cv2.INTER_NEAREST).view(bool)


def stripes(marks: Marks, size: float, pen: float, mm: float) -> np.ndarray:
    """Long marks that are straight, or a single line, or hug the page's edge; and their crumbs."""
    across, along = marks.spread
    long = marks.extent > max(25 * mm, 6 * size)
    straight = long & (along > 25 * across)
    single = (marks.extent > max(45 * mm, 10 * size)) & (marks.area < 1.7 * pen * marks.extent)
    single &= (along > 12 * across) | (across > size)
    left, top, right, bottom = marks.boxes.T
    height, width = marks.shape
    rim = min(2.5 * mm, 0.5 * size)
    hugging = ((left == 0) & (right < rim)) | ((right == width) & (left > width - rim))
    hugging &= bottom - top > 2 * size
    frame = (right - left > 0.9 * width) & (bottom - top > 0.9 * height) & long
    frame &= (across > 0.3 * min(marks.shape)) & (marks.count > 10)
    found = straight | single | hugging | frame
    if not found.any():
        return found
    crumb = (marks.extent < 0.5 * size) | (across < 0.05 * size)
    return found | (crumb & marks.near(found, 1.5 * mm))


def show_through(marks: Marks, grey: np.ndarray, threshold: int, mm: float) -> np.ndarray:
    """Marks that barely pass the threshold anywhere, and are no fragment of a darker stroke."""
    depth = 255.0 - marks.span(grey[marks.y, marks.x])[0]
    pale = depth < min(1.3 * (255 - threshold), 0.6 * weighted_median(depth, marks.area))
    return pale & ~marks.near(~pale, 0.6 * mm) if pale.any() else pale


def specks(marks: Marks, size: float, widest: float) -> np.ndarray:
    """Dots away from the strokes, and small marks away from the writing."""
    dot = marks.extent <= widest
    if dot.all():
        return dot
    lone = dot & ~marks.near(~dot, 0.35 * size)
    body = marks.extent >= min(0.4 * size, weighted_median(marks.extent, marks.area))
    stray = ~body & ~marks.near(body, 1.5 * size)
    # Where the bare paper is peppered, so is the paper between the strokes.
    if (lone & stray).sum() > 50:
        lone |= marks.extent <= np.percentile(marks.extent[lone & stray], 90)
    return lone | stray


def stamps(marks: Marks, pixels: np.ndarray, to_page: np.ndarray, mm: float) -> np.ndarray:
    """Marks of a compact, crowded patch whose hue is not that of the writing around it."""
    found = np.zeros(marks.count, bool)
    if pixels.ndim == 2:
        return found
    tint = _tints(marks, pixels, to_page)
    votes = np.minimum(marks.extent, 8 * mm)
    pen = [weighted_median(channel, votes) for channel in tint.T]
    distance = np.linalg.norm(tint - pen, axis=1)
    other = distance > max(0.25, 4 * weighted_median(distance, votes))
    if not other.any():
        return found
    cell = round(2 * mm)
    grid = np.zeros((marks.shape[0] // cell + 1, marks.shape[1] // cell + 1), bool)
    coloured = marks.only(other)
    grid[coloured.y // cell, coloured.x // cell] = True
    centres = (marks.boxes[:, :2] + marks.boxes[:, 2:]) / 2
    reach = np.ptp(centres[~other], axis=0).max()
    for box in find_marks(grown(grid, 1)).boxes * cell:
        sides = box[2:] - box[:2]
        if sides.min() < 14 * mm or sides.max() > min(90 * mm, 0.7 * reach):
            continue
        inside = ((centres > box[:2]) & (centres < box[2:])).all(axis=1)
        if (inside & other).sum() >= 12 or marks.area[inside & other].sum() > 0.1 * sides.prod():
            found |= inside & other
    return found


def _tints(marks: Marks, pixels: np.ndarray, to_page: np.ndarray) -> np.ndarray:
    """(count, 3): how each mark's optical density is shared among red, green and blue."""
    every = np.s_[:: max(len(marks.x) // 100_000, 1)]
    points = geometry.moved(np.stack([marks.x[every], marks.y[every]], axis=1) + 0.5, to_page)
    x, y = np.clip(points.astype(int), 0, np.array(pixels.shape[1::-1]) - 1).T
    paper = np.percentile(pixels[::16, ::16].reshape(-1, 3), 70, axis=0)
    density = np.log((paper + 8) / (pixels[y, x] + 8.0))
    sums = np.stack([np.bincount(marks.label[every], d, marks.count) for d in density.T], axis=1)
    mean = sums.mean(axis=1, keepdims=True)
    return (sums - mean) / np.maximum(mean, 1)
