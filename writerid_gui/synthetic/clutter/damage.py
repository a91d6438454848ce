"""What binding, filing, handling and copying leave on a sheet."""

import cv2
import numpy as np

from writerid_gui.synthetic.clutter.sheet import FULL, Sheet, box, curve, oval, turned


def _wandering(sheet: Sheet, x: float, unrest: float, step: float) -> np.ndarray:
    """A path down the whole sheet."""
    ys = sheet.steps(step)
    return np.stack([x + np.cumsum(sheet.random.normal(0, unrest, len(ys))), ys], axis=1)


def border(sheet: Sheet) -> None:
    """The dark ground beyond a sheet's edge, which may be torn."""
    for flip in (1, -1)[: sheet.random.integers(1, 3)]:
        edge = _wandering(sheet, sheet.between(0.5, 25), sheet.between(0.005, 0.4), 1)
        depth = 200 if sheet.chance(0.5) else sheet.between(0.5, 6)
        sheet.fill(np.concatenate([edge, edge[::-1] - np.array([depth, 0])])[:, ::flip])
    if sheet.chance(0.4):
        sheet.ink[sheet.clouds(sheet.between(0.2, 2)) + sheet.clouds(10) > 0.5] = 0


def creases(sheet: Sheet) -> None:
    """Folds, the edges of sheets beneath and a scanner's stripes: long, ragged and broken."""
    x = sheet.place()[0]
    for _ in sheet.times(1, 4):
        x += sheet.random.normal(0, 3)
        sheet.line(_wandering(sheet, x, sheet.between(0.01, 0.2), 1), sheet.between(0.1, 1.5))
    ragged = cv2.GaussianBlur(sheet.ink, (0, 0), sheet.between(0.05, 0.3) * sheet.mm)
    fading = 0.9 + 0.4 * sheet.clouds(sheet.between(0.2, 1)) + 0.4 * sheet.clouds(8)
    sheet.ink = cv2.multiply(ragged, fading, dtype=cv2.CV_8U)


def holes(sheet: Sheet) -> None:
    x, radius, solid = sheet.place()[0], sheet.between(1.5, 4), sheet.chance(0.5)
    for y in sheet.steps(radius * sheet.between(3, 20)):
        centre = np.array([x, y])
        sheet.fill(oval(centre, radius))
        if not solid:
            sheet.fill(oval(centre + sheet.random.normal(0, 0.2, 2), radius - 0.35), 0)


def thread(sheet: Sheet) -> None:
    path = _wandering(sheet, sheet.place()[0], sheet.between(0.2, 2), 10)
    width = sheet.between(0.5, 2.2)
    for _ in sheet.times(1, 3):
        sheet.line(curve(path + sheet.random.normal(0, 0.5, path.shape)), width)
    knot = path[len(path) // 2]
    for _ in sheet.times(0, 3):
        sheet.line(curve(knot + np.cumsum(sheet.random.normal(0, 4, (4, 2)), axis=0)), width)
    sheet.ink[sheet.clouds(0.4) > sheet.random.uniform(0.5, 3)] = 0


def blots(sheet: Sheet) -> None:
    for _ in sheet.times(1, 4):
        centre, radius = sheet.place(), sheet.between(2, 12)
        sheet.fill(curve(oval(centre, radius * sheet.random.uniform(0.6, 1.3, (12, 1)), 12)))


def redactions(sheet: Sheet) -> None:
    for _ in sheet.times(1, 4):
        left, top = sheet.place() - 10
        sheet.fill(box(left, top, sheet.between(12, 70), sheet.between(2.5, 12)))


def toner(sheet: Sheet) -> None:
    """Patches of grain, as from a dirty copier or a stain."""
    grain = sheet.clouds(sheet.between(0.12, 0.6)) + 0.8 * sheet.clouds(sheet.between(6, 40))
    sheet.ink[grain > sheet.random.uniform(1.6, 3)] = FULL


def paper_clip(sheet: Sheet) -> None:
    turns = [[2, 8], [2, 26], [7, 26], [7, 0], [0, 0], [0, 32], [9, 32], [9, 8]]
    wire = curve(np.repeat(np.array(turns, float), 2, axis=0)) * sheet.between(0.9, 1.4)
    sheet.line(turned(wire, sheet.random.normal(0, 0.4), 0) + sheet.place() - 10, 0.9)
