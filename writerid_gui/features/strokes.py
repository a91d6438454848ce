"""Patches and hinges along the ink, pooled into one long vector at any of several sizes.

Levels of detail and leg lengths lie a quarter octave apart, so all sizes share them: to enlarge
the writing by one step is to read the next finer level and the next shorter legs.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from writerid_gui.features.hinges import BINS, hinges
from writerid_gui.features.patches import patches, unit
from writerid_gui.features.pen import slimmed
from writerid_gui.model.model import Codebook
from writerid_gui.preprocess.geometry import halved
from writerid_gui.preprocess.marks import stroke_width
from writerid_gui.preprocess.settings import Box

STEP = 2**0.25
LEVELS = (0, -4, -8)  # level 0 is half size
_LEGS = (0, 3, 6, 9, 12)  # leg 0 is three pixels long
_MOST_PIXELS = 800_000
_NARROWEST_STRIP = 300
_SOFTNESS = 15
_HINGE_WEIGHT = 1.5

Region = Callable[[np.ndarray], np.ndarray]
"""Tells which of some points (n, 2: x, y) it holds."""


@dataclass(frozen=True, eq=False)
class Level:
    """Points (n, 2), their whitened patches (n, d), and each centre's share of them (k, n)."""

    points: np.ndarray
    patches: np.ndarray
    shares: np.ndarray


@dataclass(frozen=True, eq=False)
class Strokes:
    centres: np.ndarray
    levels: dict[int, Level]
    hinge_points: np.ndarray
    hinge_bins: dict[int, np.ndarray]


def level_patches(
    mask: np.ndarray, levels: Iterable[int], *, whole: bool = False
) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each level, points in the mask's pixels and their descriptors.

    Fine detail repeats often, so a large page is read only in its inkiest strip, unless `whole`.
    """
    pyramid = [np.pad(mask.view(np.uint8), ((0, 16), (0, 16))) * np.uint8(255)]
    width = stroke_width(mask)
    found = []
    for level in levels:
        scale = STEP**level / 2
        octave = max(0, (4 - level) // 4)
        while len(pyramid) <= octave:
            pyramid.append(halved(pyramid[-1]))
        share = 1 if whole else _MOST_PIXELS / (mask.size * scale**2)
        left, right = _inkiest_strip(pyramid[octave], share)
        strip = pyramid[octave][:, left:right]
        points, descriptors = patches(strip, scale * 2**octave, width / 2**octave)
        found.append(((points + np.array([left, 0])) * 2**octave, descriptors))
    return found


def _inkiest_strip(ink: np.ndarray, share: float) -> tuple[int, int]:
    """The first and last column of a strip that is `share` of the width."""
    width = max(int(share * ink.shape[1]), _NARROWEST_STRIP)
    if width >= ink.shape[1]:
        return 0, ink.shape[1]
    before = np.cumsum(ink[::8].sum(axis=0, dtype=np.int64))
    left = int(np.argmax(before[width:] - before[:-width]))
    return left, left + width


def trace(
    mask: np.ndarray, codebook: Codebook, steps: Sequence[int] = (0,), *, whole: bool = False
) -> Strokes:
    """All that `pool` needs for the given size steps; `mask` is bool at 300 dpi, True for ink."""
    mask = slimmed(mask)
    numbers = _levels_at(steps)
    levels = {
        number: _placed(*found, codebook)
        for number, found in zip(numbers, level_patches(mask, numbers, whole=whole), strict=True)
    }
    legs = _legs_at(steps)
    points, bins = hinges(np.ascontiguousarray(mask).view(np.uint8), 3 * STEP ** np.array(legs))
    by_leg = dict(zip(legs, bins, strict=True))
    return Strokes(codebook.centres, levels, points, by_leg)


def pool(strokes: Strokes, steps: Sequence[int] = (0,), region: Region | None = None) -> np.ndarray:
    """float32, a row for each step: the region's writing as if enlarged `STEP ** step` times."""

    def held(points: np.ndarray) -> np.ndarray | slice:
        return np.flatnonzero(region(points)) if region else slice(None)

    levels = {number: strokes.levels[number] for number in _levels_at(steps)}
    residuals = {
        number: _residuals(level, held(level.points), strokes.centres)
        for number, level in levels.items()
    }
    chosen = held(strokes.hinge_points)
    histograms = {leg: _histogram(strokes.hinge_bins[leg][chosen]) for leg in _legs_at(steps)}
    return np.array(
        [
            np.concatenate(
                [residuals[level + step] for level in LEVELS]
                + [histograms[leg - step] * _HINGE_WEIGHT for leg in _LEGS]
            )
            for step in steps
        ]
    )


def inside(box: Box) -> Region:
    return lambda points: np.asarray(((points >= box[:2]) & (points < box[2:])).all(axis=1))


def _levels_at(steps: Sequence[int]) -> list[int]:
    return sorted({level + step for level in LEVELS for step in steps})


def _legs_at(steps: Sequence[int]) -> list[int]:
    return sorted({leg - step for leg in _LEGS for step in steps})


def _placed(points: np.ndarray, descriptors: np.ndarray, codebook: Codebook) -> Level:
    whitened = unit(descriptors @ codebook.axes - codebook.mean @ codebook.axes)
    centres = codebook.centres
    shares = (_SOFTNESS * centres) @ whitened.T
    shares -= _SOFTNESS / 2 * (centres**2).sum(axis=1, keepdims=True)
    np.exp(shares, out=shares)
    shares /= shares.sum(axis=0)
    return Level(points, whitened, shares)


def _histogram(bins: np.ndarray) -> np.ndarray:
    return unit(np.sqrt(np.bincount(bins, minlength=BINS)[:BINS], dtype=np.float32))


def _residuals(level: Level, chosen: np.ndarray | slice, centres: np.ndarray) -> np.ndarray:
    """VLAD: how the patches near each centre differ from it; rare and frequent count alike."""
    shares = level.shares[:, chosen]
    sums = shares @ level.patches[chosen] - shares.sum(axis=1, keepdims=True) * centres
    return unit(unit(sums).ravel())
