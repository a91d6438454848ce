"""Directional transitions: 4 traversals x (location, direction) x 4 transitions x 8 strips.

Each tile is crossed along every row and column, both ways. The first four steps from paper onto ink
record how early they come and which way the stroke runs; a missing one counts as 0.
"""

import cv2
import numpy as np

from writerid_gui.features.paragraph.texture import TILE, tile_grid, tiles, written_tiles

_TRAVERSALS = ("rightward", "downward", "leftward", "upward")
_TRANSITIONS, _STRIPS = 4, 8
_VERTICAL = 2  # then 3 for the right diagonal, 4 for the horizontal, 5 for the left diagonal
_LEAST_INK = 0.3  # a hairline is this faint in the texture

NAMES = tuple(
    f"transition_{traversal}_{kind}{transition + 1}_strip{strip + 1}"
    for traversal in _TRAVERSALS
    for kind in ("location", "direction")
    for transition in range(_TRANSITIONS)
    for strip in range(_STRIPS)
)


def transition_features(image: np.ndarray) -> np.ndarray:
    """(256,) for a texture: the mean over its tiles."""
    normal = cv2.phase(cv2.Sobel(image, -1, 1, 0), cv2.Sobel(image, -1, 0, 1))
    direction = (normal * (4 / np.pi) + 0.5).astype(np.uint8) % 4 + _VERTICAL
    labels = tiles(direction * (image > _LEAST_INK), tile_grid(image))[written_tiles(image)]
    turned = labels.swapaxes(1, 2)
    traversals = (labels, turned, labels[..., ::-1], turned[..., ::-1])
    return np.concatenate([_first_transitions(traversal) for traversal in traversals])


def _first_transitions(labels: np.ndarray) -> np.ndarray:
    """(tiles, TILE, TILE) direction labels, 0 on paper, crossed along the last axis."""
    lines = labels.reshape(-1, TILE)
    ink = lines > 0
    line, before = np.nonzero(ink[:, 1:] & ~ink[:, :-1])
    order = np.arange(len(line)) - np.searchsorted(line, line)
    cell = order * _STRIPS + line % TILE * _STRIPS // TILE
    size = _TRANSITIONS * _STRIPS
    values = (1 - (before + 1) / TILE, lines[line, before + 1] / 10)
    sums = [np.bincount(cell, value, minlength=size)[:size] for value in values]
    return np.concatenate(sums) * _STRIPS / len(lines)
