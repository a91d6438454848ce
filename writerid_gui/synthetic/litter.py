"""What cleaning leaves behind: stray lines, rows of small marks, crumbs, and gaps in strokes."""

import cv2
import numpy as np
from numpy.random import Generator


def littered(mask: np.ndarray, random: Generator) -> np.ndarray:
    """`mask` (bool at 300 dpi, True is ink) with one or two kinds of litter."""
    ink = mask.astype(np.uint8)
    kinds = _curves, _rows, _crumbs, _rules
    for kind in random.permutation(len(kinds))[: random.integers(1, 3)]:
        kinds[kind](ink, random)
    return ink.view(bool)


def _anywhere(ink: np.ndarray, random: Generator) -> np.ndarray:
    return random.random(2) * ink.shape[::-1]


def _curves(ink: np.ndarray, random: Generator) -> None:
    """Arcs and wavering lines, as drawn round a text or through it."""
    for _ in range(random.integers(1, 2 + ink.size // 200_000)):
        steps = np.arange(random.integers(30, 200))
        wavering = random.uniform(0, 0.5) * np.sin(steps * random.uniform(0.05, 0.6))
        start = random.choice([0, np.pi / 2, random.uniform(0, 2 * np.pi)])
        heading = start + random.normal(0, 0.015) * steps + wavering
        path = np.cumsum(5 * np.c_[np.cos(heading), np.sin(heading)], axis=0)
        path += _anywhere(ink, random) - path.mean(axis=0)
        cv2.polylines(ink, [path.astype(np.int32)], False, 1, int(random.integers(2, 8)))


def _rows(ink: np.ndarray, random: Generator) -> None:
    """What is left of a regular pattern: one small stroke, repeated along some rows."""
    reach = random.normal(0, random.choice([1, 8]), 2) * (1, random.choice([0, 1]))
    pitch, width = random.uniform(14, 60), int(random.integers(2, 7))
    for y in np.arange(random.uniform(0, 90), len(ink), random.uniform(55, 160)):
        left, right = np.sort(random.uniform(-0.3, 1.3, 2)) * ink.shape[1]
        for x in np.arange(left, right, pitch):
            cv2.line(ink, (int(x), int(y)), (int(x + reach[0]), int(y + reach[1])), 1, width)


def _crumbs(ink: np.ndarray, random: Generator) -> None:
    largest = random.uniform(2, 9)
    for _ in range(random.integers(1, 2 + ink.size // 6000)):
        centre = _anywhere(ink, random).astype(int).tolist()
        axes = random.uniform(1, largest, 2).astype(int).tolist()
        cv2.ellipse(ink, centre, axes, random.uniform(0, 180), 0, 360, 1, cv2.FILLED)


def _rules(ink: np.ndarray, random: Generator) -> None:
    """Pieces of ruling, or else the gaps that lifting it out has left."""
    shade, width = int(random.integers(2)), int(random.integers(1, 5))
    for y in np.arange(random.uniform(0, 90), len(ink), random.uniform(60, 130)).astype(int):
        for left, right in np.sort(random.integers(ink.shape[1], size=6)).reshape(-1, 2):
            ink[y : y + width, left:right] = shade
