"""A square of paper to draw on, measured in millimetres."""

import cv2
import numpy as np
from numpy.random import Generator

from writerid_gui.synthetic.clutter.fonts import Fonts

FULL = 255
_SUBPIXEL_BITS = 4


class Sheet:
    """`ink` is uint8, 0 for paper and `FULL` for ink. `mm` is its pixels to a millimetre."""

    def __init__(self, pixels: int, mm: float, fonts: Fonts, random: Generator) -> None:
        self.ink: np.ndarray = np.zeros((pixels, pixels), np.uint8)
        self.mm, self.side = mm, pixels / mm
        self.fonts, self.random = fonts, random

    def blank(self) -> "Sheet":
        return Sheet(len(self.ink), self.mm, self.fonts, self.random)

    def chance(self, probability: float) -> bool:
        return bool(self.random.random() < probability)

    def between(self, least: float, most: float) -> float:
        """A size: each doubling is as likely as any other."""
        return float(np.exp(self.random.uniform(np.log(least), np.log(most))))

    def times(self, least: int, most: int) -> range:
        return range(self.random.integers(least, most + 1))

    def place(self) -> np.ndarray:
        """A point away from the edges."""
        return self.random.uniform(0.2, 0.8, 2) * self.side

    def steps(self, pitch: float) -> np.ndarray:
        """Evenly spaced positions right across the sheet."""
        return np.arange(-self.random.uniform(0, pitch), self.side + pitch, pitch)

    def line(self, points: np.ndarray | list, width: float, *, closed: bool = False) -> None:
        self.lines([points], width, closed=closed)

    def lines(self, paths: np.ndarray | list, width: float, *, closed: bool = False) -> None:
        pixels = width * self.mm
        # OpenCV's smooth lines come out about a pixel wider than is asked.
        shade, thickness = FULL * min(0.4 + 0.5 * pixels, 1), max(round(pixels - 0.7), 1)
        fixed = [self._fixed(path) for path in paths]
        cv2.polylines(self.ink, fixed, closed, shade, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)

    def fill(self, points: np.ndarray, shade: int = FULL) -> None:
        cv2.fillPoly(self.ink, [self._fixed(points)], shade, cv2.LINE_AA, _SUBPIXEL_BITS)

    def write(self, text: np.ndarray, left: float, top: float) -> None:
        """Adds an image in the sheet's own pixels, as `Face.line` gives it."""
        paste(self.ink, text, round(left * self.mm), round(top * self.mm))

    def clouds(self, grain: float) -> np.ndarray:
        """Smooth noise over the sheet, with features of about this size."""
        return clouds(self.ink.shape, grain * self.mm, self.random)

    def _fixed(self, points: np.ndarray | list) -> np.ndarray:
        return np.rint(np.asarray(points) * self.mm * 2**_SUBPIXEL_BITS).astype(np.int32)


def paste(ink: np.ndarray, piece: np.ndarray, left: int, top: int) -> None:
    """Adds the part of the piece that falls on the image."""
    piece = piece[max(-top, 0) :, max(-left, 0) :]
    place = ink[max(top, 0) :, max(left, 0) :][: piece.shape[0], : piece.shape[1]]
    np.maximum(place, piece[: place.shape[0], : place.shape[1]], out=place)


def clouds(shape: tuple[int, ...], grain: float, random: Generator) -> np.ndarray:
    """Float32 noise of deviation about 1, with features of about `grain` pixels."""
    cells = [int(side / max(grain, 1)) + 2 for side in shape]
    coarse = random.standard_normal(cells, dtype=np.float32)
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)


def oval(centre: np.ndarray, radii: np.ndarray | float, corners: int = 90) -> np.ndarray:
    """(corners, 2) points round an ellipse; with few corners, a polygon."""
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return centre + radii * np.stack([np.cos(angles), np.sin(angles)], axis=1)


def box(left: float, top: float, width: float, height: float) -> np.ndarray:
    return np.array([left, top]) + np.array([[0, 0], [width, 0], [width, height], [0, height]])


def curve(points: np.ndarray) -> np.ndarray:
    """A smooth path that follows the points, by Chaikin's corner cutting."""
    for _ in range(4):
        cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
        points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points


def turned(points: np.ndarray, radians: float, centre: np.ndarray | float) -> np.ndarray:
    cos, sin = np.cos(radians), np.sin(radians)
    return (points - centre) @ np.array([[cos, sin], [-sin, cos]]) + centre
