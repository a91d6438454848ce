"""The trained network that tells handwriting from everything else, pixel by pixel.

It reads the page in grey at about 150 dpi. `fitting/finder` defines and trains it.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from writerid_gui.preprocess import geometry, tone
from writerid_gui.preprocess.kinds import CLUTTER
from writerid_gui.preprocess.marks import Marks
from writerid_gui.resources import resource

AT_THRESHOLD, BLACK = 80, 160  # `darkness` at Otsu's threshold, and of ink on a bilevel page
CELL = 4  # the network reads squares of this side, with their pixels as channels
SUBPIXELS = CELL**2
_BAND = 8  # rows or columns that are skipped together if they are empty
_BANDS_TO_A_SIDE = 4  # the network halves its cells three times, so sides are multiples of 32
_SMALLEST_SEEN = 6  # pixels; a lone mark of fewer is a speck, whatever the network might say


@dataclass(frozen=True, eq=False)
class Opinion:
    """For each pixel of some marks: its `chance` of being handwriting, and its `kind` if not."""

    chance: np.ndarray
    kind: np.ndarray


def darkness(grey: np.ndarray, threshold: int) -> np.ndarray:
    """Uint8, 0 for paper. It is measured by the threshold, so pencil looks much like ink."""
    paper = tone.paper_level(grey)[0]
    depth = (paper - np.arange(256)) / max(paper - threshold - 0.5, 1)
    return cv2.LUT(grey, np.clip(AT_THRESHOLD * depth, 0, 255).astype(np.uint8))


def opinion(grey: np.ndarray, threshold: int, marks: Marks, halvings: int) -> Opinion:
    """What the network makes of a page's marks, once the page is halved so many times."""
    chance, kind = np.ones(len(marks.x), np.float32), np.full(len(marks.x), CLUTTER[-1], np.uint8)
    notable = marks.only(marks.area >= _SMALLEST_SEEN)
    if not notable.count or min(grey.shape) >> halvings < 2:
        return Opinion(chance, kind)
    for _ in range(halvings):
        grey = geometry.halved(grey)
    rows, columns = _inked(notable.y >> halvings), _inked(notable.x >> halvings)
    dark = darkness(grey, threshold)
    dark = np.pad(dark, [(0, 2 * _BANDS_TO_A_SIDE * _BAND)] * 2)
    logits = _logits(dark[rows].take(columns, axis=1))

    y = _places(rows, len(dark)).take(marks.y >> halvings)
    x = _places(columns, dark.shape[1]).take(marks.x >> halvings)
    seen = np.flatnonzero((x >= 0) & (y >= 0))
    x, y = x[seen], y[seen]
    cells = y // CELL * logits.shape[2] + x // CELL
    own = logits.take((y % CELL * CELL + x % CELL) * logits[0].size + cells)
    chance[seen] = 0.5 + 0.5 * np.tanh(own / 2)
    kinds = logits[SUBPIXELS:].reshape(len(CLUTTER), -1).take(cells, axis=1)
    kind[seen] = CLUTTER[0] + kinds.argmax(axis=0)
    return Opinion(chance, kind)


def _inked(places: np.ndarray) -> np.ndarray:
    """The rows or columns to read: those near ink. Wide empty stretches are squeezed out."""
    bands = np.flatnonzero(np.bincount(places // _BAND))
    bands = np.union1d(np.maximum(bands - 1, 0), np.union1d(bands, bands + 1))
    filling = bands[-1] + 1 + np.arange(-len(bands) % _BANDS_TO_A_SIDE)
    return (np.r_[bands, filling][:, None] * _BAND + np.arange(_BAND)).ravel()


def _places(read: np.ndarray, length: int) -> np.ndarray:
    """For each row or column, its place among those that are read, or -1."""
    places = np.full(length, -1, np.int32)
    places[read] = np.arange(len(read))
    return places


def _logits(dark: np.ndarray) -> np.ndarray:
    # A network holds its working arrays, so each call builds its own: it takes 2 ms, threads
    # share nothing, and the memory is given back.
    network = cv2.dnn.readNetFromONNX(_weights())
    rows, columns = len(dark) // CELL, dark.shape[1] // CELL
    cells = dark.reshape(rows, CELL, columns, CELL).transpose(1, 3, 0, 2)
    network.setInput(cells.reshape(1, SUBPIXELS, rows, columns) * np.float32(1 / BLACK))
    return network.forward()[0]


@cache
def _weights() -> np.ndarray:
    """Read here, because OpenCV cannot open every path that Windows allows."""
    return np.fromfile(resource("finder.onnx"), np.uint8)
