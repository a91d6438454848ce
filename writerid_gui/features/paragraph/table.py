"""The paragraph feature vector: five families, side by side."""

from itertools import accumulate

import numpy as np

from writerid_gui.features.paragraph import contourlet, gabor, glcm, transitions, wavelet
from writerid_gui.features.paragraph.texture import TILE, texture
from writerid_gui.preprocess.shapes import tight

_TABLE = {
    "gabor": (gabor.NAMES, gabor.gabor_features),
    "glcm": (glcm.NAMES, glcm.glcm_features),
    "wavelet": (wavelet.NAMES, wavelet.wavelet_features),
    "contourlet": (contourlet.NAMES, contourlet.contourlet_features),
    "transition": (transitions.NAMES, transitions.transition_features),
}
_BOUNDS = [0, *accumulate(len(names) for names, _ in _TABLE.values())]
_SMALLEST_QUARTER = 2 * (2 * TILE) ** 2  # two tiles, in the block's pixels

NAMES = tuple(name for names, _ in _TABLE.values() for name in names)
FAMILIES = {family: slice(*_BOUNDS[index : index + 2]) for index, family in enumerate(_TABLE)}


def paragraph_features(block: np.ndarray) -> np.ndarray:
    """float64 (2784,), always finite, for a bool block of text (True is ink) at about 300 dpi."""
    image = texture(block)
    return np.concatenate([features(image) for _, features in _TABLE.values()], dtype=float)


def page_parts(block: np.ndarray) -> list[np.ndarray]:
    """A bool block as four masks that share its ink about equally; a small block as two.

    A block too small to cut comes back whole.
    """
    block = tight(block)
    halves = _halves(block)
    if block.size < 4 * _SMALLEST_QUARTER:
        return halves
    return [quarter for half in halves for quarter in _halves(half)]


def _halves(block: np.ndarray) -> list[np.ndarray]:
    if block.size == 1:
        return [block]
    axis = int(np.argmax(block.shape))
    ink = block.sum(axis=1 - axis).cumsum()
    middle = min(int(np.searchsorted(ink, ink[-1] / 2)) + 1, len(ink) - 1)
    return [tight(half) for half in np.split(block, [middle], axis=axis)]
