"""Ink that is not writing: scribbles, coils, hatching, outlines, emblems and patterns."""

import cv2
import numpy as np
from scipy.interpolate import CubicSpline

from writerid_gui.synthetic.lettering.passages import inked
from writerid_gui.synthetic.lettering.shapes import bent, complex_normal

_ALONG = np.linspace(0, 1, 3000)
_SHEET = 900 + 500j  # pixels


def doodled(rng: np.random.Generator) -> np.ndarray:
    """A bool mask of figures of one or two kinds, strewn about or set in rows."""
    kinds = rng.choice(len(_FIGURES), rng.integers(1, 3))
    size = np.exp(rng.uniform(np.log(25), np.log(260)))
    places = _places(size, rng)
    turning, shaking = rng.choice((0.05, 3)), rng.choice((0, 0.02, 0.05))
    step = max(1, int(150 / size))
    figures = [_FIGURES[rng.choice(kinds)](rng)[::step] for _ in range(rng.choice((1, 12)))]
    drawn = [
        bent(figures[index % len(figures)], shaking, 0.5, rng)
        * (size * np.exp(rng.normal(0, 4 * shaking) + 1j * rng.normal(0, turning)))
        + place
        for index, place in enumerate(places)
    ]
    mask = inked(np.concatenate(drawn), rng.uniform(2, 7 if rng.random() < 0.8 else size / 6 + 2))
    return _partly_filled(mask, rng) if rng.random() < 0.25 else mask


def _places(size: float, rng: np.random.Generator) -> np.ndarray:
    pitch = size * rng.uniform(1.6, 3)
    rows = np.add.outer(np.arange(0, _SHEET.real, pitch), 1j * np.arange(0, _SHEET.imag, pitch))
    if rng.random() < 0.3:
        return rows.ravel()
    return rng.random((rows.size + 1, 2)) @ (_SHEET.real, 1j * _SHEET.imag)


def _partly_filled(mask: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    count, areas = cv2.connectedComponents((~mask).view(np.uint8), connectivity=4)
    filled = rng.random(count) < 0.5
    filled[areas[0, 0]] = False
    return mask | filled.take(np.asarray(areas, int))


def _through(corners: np.ndarray) -> np.ndarray:
    return np.interp(_ALONG, np.linspace(0, 1, len(corners)), corners)


def _scribble(rng: np.random.Generator) -> np.ndarray:
    count = int(rng.integers(6, 30))
    steps = complex_normal(count, rng)
    stops = 0.6 * steps if rng.random() < 0.5 else 0.3 * np.cumsum(steps)
    return CubicSpline(np.linspace(0, 1, count), stops)(_ALONG)


def _tangle(rng: np.random.Generator) -> np.ndarray:
    return _through(0.6 * complex_normal(int(rng.integers(4, 14)), rng))


def _coil(rng: np.random.Generator) -> np.ndarray:
    loops = np.exp(2j * np.pi * rng.uniform(5, 16) * _ALONG) * rng.uniform(0.1, 0.5)
    return 3 * _ALONG + loops.real * rng.uniform(0, 1) + 1j * loops.imag


def _spiral(rng: np.random.Generator) -> np.ndarray:
    return np.exp(2j * np.pi * rng.uniform(2, 6) * _ALONG) * (1 - rng.uniform(0.2, 1) * _ALONG)


def _hatching(rng: np.random.Generator) -> np.ndarray:
    count = rng.integers(4, 12)
    along, across = np.modf(_ALONG[:-1] * count)
    if rng.random() < 0.5:
        along = np.where(across % 2, along, 1 - along)
        across = _ALONG[:-1] * count
    lines = 2 * across / count - 1 + 1j * (2 * along - 1)
    return np.r_[lines, 1j * lines] if rng.random() < 0.4 else lines


def _star(rng: np.random.Generator) -> np.ndarray:
    corners = np.arange(2 * rng.integers(2, 9) + 1)
    radius = np.where(corners % 2, rng.choice((0.1, 0.45, 1)), 1)
    return _through(radius * np.exp(2j * np.pi * corners / corners[-1]))


def _flower(rng: np.random.Generator) -> np.ndarray:
    depth, angle = rng.uniform(0, 0.7), 2 * np.pi * _ALONG
    return (1 - depth + depth * np.cos(rng.integers(3, 10) * angle)) * np.exp(1j * angle)


def _emblem(rng: np.random.Generator) -> np.ndarray:
    rings = [(_star, _flower)[rng.integers(2)](rng) * size for size in (1, 0.7, 0.35)]
    return np.concatenate(rings)


def _boxes(rng: np.random.Generator) -> np.ndarray:
    steps = rng.normal(0, 0.6, 14) * 1j ** np.arange(14)
    return _through(np.cumsum(steps))


def _dash(rng: np.random.Generator) -> np.ndarray:
    return _ALONG + 1j * rng.normal(0, 0.5) * _ALONG**2


_FIGURES = (_scribble, _tangle, _coil, _spiral, _hatching, _star, _flower, _emblem, _boxes, _dash)
