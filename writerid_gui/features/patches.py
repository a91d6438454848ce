"""Small patches of stroke direction along the ink's outline, at one level of detail."""

import cv2
import numpy as np

_GRID = np.array([-4, -1, 2, 5])  # the centres of 4 x 4 cells around a point
_BORDER = 6
_MOST_POINTS = 3000
_EDGE_STRENGTH = 100  # of 255; less for strokes too fine to darken a whole pixel


def _directions(ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The gradient split between its two nearest of eight directions, and its strength."""
    parts = []
    for order in ((1, 0), (0, 1)):
        gradient = cv2.Sobel(ink, cv2.CV_16S, *order)
        size = cv2.convertScaleAbs(gradient, alpha=0.25)
        rising = cv2.addWeighted(gradient, 0.25, gradient, 0, 0, dtype=cv2.CV_8U)
        parts.append((size, rising, cv2.subtract(size, rising)))
    (across, right, left), (along, down, up) = parts
    straight = ((right, along), (down, across), (left, along), (up, across))
    channels = [cv2.subtract(*pair) for pair in straight]
    channels += [cv2.min(x, y) for x in (right, left) for y in (down, up)]
    cells = np.empty((len(channels), *ink.shape), np.uint8)
    for channel, cell in zip(channels, cells, strict=True):
        cv2.GaussianBlur(channel, (5, 5), 0, dst=cell)
    return cells, cv2.max(across, along)


def patches(ink: np.ndarray, scale: float, width: float) -> tuple[np.ndarray, np.ndarray]:
    """Outline points (n, 2: x, y) and their unit descriptors (n, 128) in `ink` reduced by `scale`.

    `ink` is uint8 coverage, and `width` its stroke width. The points are in its pixels.
    """
    ink = cv2.resize(ink, None, fx=scale, fy=scale)
    ink = cv2.copyMakeBorder(ink, _BORDER, _BORDER, _BORDER, _BORDER, cv2.BORDER_CONSTANT)
    cells, strength = _directions(ink)
    spots = np.flatnonzero(strength > int(_EDGE_STRENGTH * min(1, width * scale / 1.6)))
    spots = spots[evenly(len(spots), _MOST_POINTS)]
    columns = ink.shape[1]
    around = ((_GRID[:, None] * columns + _GRID).reshape(-1, 1) + spots).clip(0, ink.size - 1)
    found = np.concatenate([cell.take(around) for cell in cells]).T
    points = (np.c_[spots % columns, spots // columns] - _BORDER + 0.5) / scale
    return points, unit(np.sqrt(found, dtype=np.float32))


def evenly(count: int, most: int) -> np.ndarray:
    """At most `most` indices, spread evenly over `count`."""
    return np.linspace(0, count, min(count, most), endpoint=False).astype(int)


def unit(rows: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1; a row of zeros stays so."""
    return rows / np.sqrt(np.einsum("...i,...i->...", rows, rows) + 1e-12)[..., None]
