"""Gradient, structural and concavity features (after Favata and Srikantan): 512 bits.

The word is cut into 4 x 4 cells that share its ink equally. Each cell has 12 bits for gradient
directions, 12 for small stroke structures, and 8 for density, long strokes and concavities.
"""

import cv2
import numpy as np

_GRID = 4
_LEAST_SHARE = 0.05  # of the pixels in the cell that could have had the property
_GRADIENTS = tuple(f"gradient_{angle}deg" for angle in range(0, 360, 30))
_STRUCTURES = (
    *(f"edge_facing_{angle}deg" for angle in range(0, 360, 45)),
    *(f"corner_facing_{angle}deg" for angle in range(45, 360, 90)),
)
_CONCAVITIES = (
    "dense",
    "long_horizontal",
    "long_vertical",
    *(f"open_{side}" for side in ("left", "right", "up", "down")),
    "hole",
)

NAMES = tuple(
    f"gsc_{name}_row{row + 1}_column{column + 1}"
    for name in _GRADIENTS + _STRUCTURES + _CONCAVITIES
    for row in range(_GRID)
    for column in range(_GRID)
)


def gsc_features(word: np.ndarray) -> np.ndarray:
    """(512,) of 0 and 1 for a bool mask (True is ink) without margins."""
    word = np.pad(word, 1)
    rows, columns = _bands(word.sum(axis=1)), _bands(word.sum(axis=0))
    cell = rows[:, None] * _GRID + columns

    def common(where: np.ndarray, among: np.ndarray) -> np.ndarray:
        found, possible = (np.bincount(cell[m], minlength=_GRID**2) for m in (where, among))
        return found > _LEAST_SHARE * possible

    image = word.astype(np.float32)
    outward = -cv2.Sobel(image, -1, 1, 0) + 1j * cv2.Sobel(image, -1, 0, 1)
    edge, turns = outward != 0, np.angle(outward) / (2 * np.pi)
    twelfths, eighths = (np.where(edge, np.rint(turns * n) % n, -1) for n in (12, 8))
    bits = [common(twelfths == direction, edge) for direction in range(12)]
    bits += [common(structure, edge) for structure in _structures(eighths)]
    bits.append(common(word, np.ones_like(word)))
    bits += [common(stroke, word) for stroke in _long_strokes(word)]
    bits += [common(concavity, ~word) for concavity in _concavities(word)]
    return np.concatenate(bits).astype(float)


def _bands(ink: np.ndarray) -> np.ndarray:
    return np.minimum((ink.cumsum() - ink / 2) * _GRID // max(ink.sum(), 1), _GRID - 1).astype(int)


def _structures(eighths: np.ndarray) -> list[np.ndarray]:
    """Edges whose direction holds on both sides of a pixel, and corners where it turns by 90."""
    facing = [eighths == direction for direction in range(8)]
    along = [(1, 0), (1, 1), (0, 1), (1, -1)] * 2
    straight = [
        face & np.roll(face, (y, x), (0, 1)) & np.roll(face, (-y, -x), (0, 1))
        for face, (y, x) in zip(facing, along, strict=True)
    ]
    square = np.ones((5, 5), np.uint8)
    near = [cv2.dilate(face.view(np.uint8), square) > 0 for face in facing[::2]]
    corners = [(eighths >= 0) & near[side] & near[(side + 1) % 4] for side in range(4)]
    return straight + corners


def _long_strokes(word: np.ndarray) -> list[np.ndarray]:
    length = max(len(word) // _GRID, 3) | 1
    lines = np.ones((1, length), np.uint8), np.ones((length, 1), np.uint8)
    return [cv2.morphologyEx(word.view(np.uint8), cv2.MORPH_OPEN, line) > 0 for line in lines]


def _concavities(word: np.ndarray) -> list[np.ndarray]:
    """Paper with ink on every side but one, for each side, and paper with ink on all four."""
    seen = np.logical_or.accumulate
    walls = [seen(word, 1), seen(word[:, ::-1], 1)[:, ::-1], seen(word), seen(word[::-1])[::-1]]
    count = np.sum(walls, axis=0) * ~word
    return [*((count == 3) & ~wall for wall in walls), count == 4]
