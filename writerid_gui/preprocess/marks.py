"""A mask as a list of its connected marks, and the sizes that other steps measure by."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from writerid_gui.preprocess.geometry import crop, ink_box


@dataclass(frozen=True, eq=False)
class Marks:
    """One entry for each ink pixel: its `x`, its `y`, and its mark's number, 0 to `count` - 1."""

    x: np.ndarray
    y: np.ndarray
    label: np.ndarray
    count: int
    shape: tuple[int, ...]

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        """For each mark, the sum of its pixels' values."""
        return np.bincount(self.label, values, self.count)

    def span(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each mark, the least and the greatest of its pixels' values."""
        return (
            np.minimum.reduceat(values, self._starts),
            np.maximum.reduceat(values, self._starts),
        )

    @cached_property
    def area(self) -> np.ndarray:
        return self.total()

    @cached_property
    def _starts(self) -> np.ndarray:
        return np.cumsum(self.area) - self.area

    @cached_property
    def boxes(self) -> np.ndarray:
        """(count, 4): left, top, right, bottom."""
        (left, right), (top, bottom) = self.span(self.x), self.span(self.y)
        return np.stack([left, top, right + 1, bottom + 1], axis=1)

    @cached_property
    def extent(self) -> np.ndarray:
        """The longer side of each mark's box."""
        return (self.boxes[:, 2:] - self.boxes[:, :2]).max(axis=1)

    @cached_property
    def spread(self) -> tuple[np.ndarray, np.ndarray]:
        """Each mark's standard deviation across and along its own axis."""
        x, y = self.x.astype(float), self.y.astype(float)
        mean_x, mean_y, xx, yy, xy = (
            np.add.reduceat(values, self._starts) / self.area
            for values in (x, y, x * x, y * y, x * y)
        )
        xx, yy, xy = xx - mean_x**2, yy - mean_y**2, xy - mean_x * mean_y
        middle, half = (xx + yy) / 2 + 1 / 12, np.hypot((xx - yy) / 2, xy)
        return np.sqrt(middle - half), np.sqrt(middle + half)

    def only(self, keep: np.ndarray) -> "Marks":
        """The marks whose flag is set, numbered afresh."""
        if keep.all():
            return self
        kept, count = keep[self.label], int(keep.sum())
        label = np.repeat(np.arange(count), self.area[keep])
        return Marks(self.x[kept], self.y[kept], label, count, self.shape)

    def mask(self) -> np.ndarray:
        mask = np.zeros(self.shape, bool)
        mask[self.y, self.x] = True
        return mask

    def near(self, chosen: np.ndarray, distance: float) -> np.ndarray:
        """Flags the marks that come within about `distance` pixels of a chosen one."""
        cell = max(int(distance / 3), 1)
        rows, columns = self.y // cell, self.x // cell
        grid = np.zeros((self.shape[0] // cell + 1, self.shape[1] // cell + 1), bool)
        flat = rows * grid.shape[1] + columns
        grid.ravel()[flat[chosen[self.label]]] = True
        return np.logical_or.reduceat(grown(grid, 3).ravel()[flat], self._starts)

    def sample(self, most: int) -> np.ndarray:
        """Up to `most` of the pixels as (n, 2) points, the same ones on every run."""
        picks = np.random.default_rng(0).integers(len(self.x), size=min(most, len(self.x)))
        return np.stack([self.x[picks], self.y[picks]], axis=1) + 0.5


def grouped(x: np.ndarray, y: np.ndarray, label: np.ndarray, shape: tuple[int, ...]) -> Marks:
    """Marks from pixels with any non-negative labels, whose order is kept."""
    order = np.argsort(label, kind="stable")
    area = np.bincount(label)
    area = area[area > 0]
    return Marks(x[order], y[order], np.repeat(np.arange(len(area)), area), len(area), shape)


def find_marks(mask: np.ndarray) -> Marks:
    """The 8-connected marks of a bool mask."""
    box = ink_box(mask)
    part = crop(mask, box)
    flat = np.flatnonzero(part).astype(np.int32)
    if not flat.size:
        return grouped(flat, flat, flat, mask.shape)
    labels = cv2.connectedComponents(part.view(np.uint8))[1]
    y, x = np.divmod(flat, part.shape[1])
    return grouped(x + box[0], y + box[1], labels.ravel()[flat], mask.shape)


def grown(mask: np.ndarray, radius: int) -> np.ndarray:
    """The bool mask dilated by a square."""
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * radius + 1,) * 2, np.uint8)).view(bool)


def weighted_median(values: np.ndarray, weights: np.ndarray) -> float:
    order = np.argsort(values)
    running = np.cumsum(weights[order])
    return float(values[order][np.searchsorted(running, running[-1] / 2)])


def stroke_width(mask: np.ndarray) -> float:
    """The pen's width in pixels: twice the ink's area over the length of its outline."""
    crossings = np.count_nonzero(mask[:, 1:] != mask[:, :-1])
    crossings += np.count_nonzero(mask[1:] != mask[:-1])
    # Cauchy's formula: a curve's length is pi / 4 times the rows and columns that it crosses.
    return float(2 * np.count_nonzero(mask) / max(crossings * np.pi / 4, 1))


def writing_size(marks: Marks) -> float:
    """About the height of a word in pixels, whichever way the page is turned.

    It is measured on a coarse grid, where the pieces of a broken stroke join up.
    """
    if not marks.count:
        return 1.0
    cell = int(np.clip(round(max(marks.shape) / 500), 1, 4))
    grid = np.zeros((marks.shape[0] // cell + 1, marks.shape[1] // cell + 1), bool)
    grid[marks.y // cell, marks.x // cell] = True
    coarse = find_marks(grid)
    # A frame or a stripe must not outvote the words.
    votes = np.minimum(coarse.area, np.sort(coarse.area)[-min(8, coarse.count)])
    return 4 * cell * weighted_median(coarse.spread[0], votes)
