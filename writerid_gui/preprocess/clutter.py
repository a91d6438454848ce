"""Marks that are not writing: blots, borders, stripes, show-through, stamps and specks.

Functions that take `Marks` return one flag for each mark. `mm` is pixels to the millimetre.
"""

import cv2
import numpy as np

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.marks import (
    Marks,
    find_marks,
    grouped,
    grown,
    labelled,
    stroke_width,
    weighted_median,
)


def blots(mask: np.ndarray, mm: float) -> np.ndarray | None:
    """Bool: dark borders and solid areas far wider than any pen; None if there are none."""
    cell = 4
    small = np.ascontiguousarray(mask[::cell, ::cell])
    radius = max(round(0.9 * mm / cell), 2)
    core = find_marks(~grown(~small, radius))
    if not core.count:
        return None
    at_edge = (core.boxes[:, :2] == 0) | (core.boxes[:, 2:] == small.shape[::-1])
    border = at_edge.any(axis=1) & (core.extent > 15 * mm / cell)
    found = border | (core.total(core.read(~grown(~small, 4 * radius))) > 0)
    if not found.any():
        return None
    solid = grown(core.only(found).mask, radius + 2).view(np.uint8)
    return cv2.resize(solid, mask.shape[::-1], interpolation=cv2.INTER_NEAREST).view(bool)


def stripes(marks: Marks, dark: np.ndarray, size: float, mm: float) -> np.ndarray:
    """Long marks that are straight or a single line, and all that lies along a dark edge."""
    across, along = marks.spread
    found = (marks.extent > max(25 * mm, 6 * size)) & (along > 25 * across)
    found &= across < max(0.17 * size, 0.7 * mm)
    long = marks.extent > max(45 * mm, 10 * size)
    if long.any():
        lengths = marks.area / (stroke_width(marks.mask) * marks.extent)
        single, frame = lengths < 1.7, (lengths < 6) & (across > 0.3 * min(marks.shape))
        found |= long & (frame | (single & ((along > 12 * across) | (across > size))))
    left, top, right, bottom = marks.boxes.T
    depths = bottom, right, marks.shape[0] - top, marks.shape[1] - left
    rim = round(3 * mm)
    if long.any():
        # A border that turns a corner is neither straight nor a whole frame.
        (height, width), x, y = marks.shape, marks.x, marks.y
        inset = np.minimum(np.minimum(x, width - x), np.minimum(y, height - y))
        found |= long & (marks.total(inset < rim) > 0.9 * marks.area)
    for turns, depth in zip((0, -1, 2, 1), depths, strict=True):
        edge, inside = np.rot90(dark, turns)[0], np.rot90(marks.mask, turns)[rim : 2 * rim]
        # Writing that was cropped close touches the edge too, but goes on further in.
        bare = ~grown(np.atleast_2d(inside.any(axis=0)), rim)[0]
        if inside.size and (edge & bare).sum() > max(10 * mm, 0.1 * len(edge)):
            found |= depth < rim
    return found


def show_through(marks: Marks, grey: np.ndarray, threshold: int, mm: float) -> np.ndarray:
    """Marks that barely pass the threshold anywhere, and are no fragment of a darker stroke."""
    depth = 255.0 - marks.span(marks.read(grey))[0]
    pale = depth < min(1.3 * (255 - threshold), 0.6 * weighted_median(depth, marks.area))
    if pale.any():
        pale[pale] = ~marks.only(pale).near(marks.only(~pale), 0.6 * mm)
    return pale


def specks(marks: Marks, size: float, widest: float) -> np.ndarray:
    """Dots away from the strokes, and crumbs and slivers away from the writing."""
    found = marks.extent <= widest
    if found.all():
        return found
    strokes, dots = marks.only(~found), marks.only(found)
    # A dot as wide as the pen may be a letter's, so it may stand further off.
    slight = dots.area < 0.5 * stroke_width(marks.mask) ** 2
    lone = ~dots.near(strokes, 0.35 * size) & (slight | ~dots.near(strokes, size))
    # Where the bare paper is peppered, so is the paper between the strokes.
    if lone.sum() > max(30, 0.5 * dots.count):
        lone |= dots.area <= np.percentile(dots.area[lone], 95)

    cell = max(round(size / 4), 1)
    block = strokes.read(labelled(grown(strokes.grid(cell), 2)), cell)
    across, along = grouped(strokes.x, strokes.y, block, marks.shape).spread
    sliver = (across < 0.1 * size) | ((across < 0.17 * size) & (along > 15 * across))
    owner = strokes.span(block)[0] - 1
    stray = sliver[owner]
    if stray.any():
        punctuation = strokes.only(stray).near(strokes.only(~stray), 2 * size)
        stray[stray] = ~(punctuation & (along[owner[stray]] < 0.5 * size))
    is_dot = found.copy()
    found[is_dot], found[~is_dot] = lone, stray
    return found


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
    grid = marks.only(other).grid(cell)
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
    every = np.s_[:: max(len(marks.x) // 40_000, 1)]
    points = geometry.moved(np.stack([marks.x[every], marks.y[every]], axis=1) + 0.5, to_page)
    x, y = np.clip(points.astype(int), 0, np.array(pixels.shape[1::-1]) - 1).T
    paper = np.percentile(pixels[::16, ::16].reshape(-1, 3), 70, axis=0)
    density = np.log((paper + 8) / (pixels[y, x] + 8.0))
    label = marks.each(np.arange(marks.count))[every]
    sums = np.stack([np.bincount(label, channel, marks.count) for channel in density.T], axis=1)
    mean = sums.mean(axis=1, keepdims=True)
    return (sums - mean) / np.maximum(mean, 1)
