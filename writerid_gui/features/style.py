"""A writing's style: the unit vector that `combined` compares, with the traits that qualify it."""

from collections.abc import Sequence

import numpy as np

from writerid_gui.features.patches import unit
from writerid_gui.features.strokes import Region, pool, trace
from writerid_gui.model.model import Model, Projection
from writerid_gui.preprocess.geometry import MM
from writerid_gui.preprocess.ink import Ink
from writerid_gui.preprocess.marks import stroke_width

SIZE_STEPS = (-4, -3, -2, -1, 0, 1, 2, 3, 4)  # quarter octaves: from half size to double
NATURAL = SIZE_STEPS.index(0)

# A row holds these traits and then the vector. AMOUNT is the pen's path in centimetres, and PEN
# its width in millimetres. STEADINESS is the ratio of what recurs throughout the writing to what
# does not. COMMONNESS is how close the nearest reference writings come.
AMOUNT, PEN, DPI, STEADINESS, COMMONNESS = range(5)
TRAITS = 5

_NEIGHBOURS = 20
_STRIP = 150  # pixels: a few letters
_ROWS_JUDGED = 600
_PLAINLY_UPRIGHT = 0.2
_ENOUGH_TO_JUDGE = 30  # centimetres of stroke


def stroke_amount(mask: np.ndarray) -> float:
    """The length of the pen's path in centimetres."""
    return np.count_nonzero(mask) / max(stroke_width(mask), 1) / MM / 10


def project(pooled: np.ndarray, projection: Projection) -> np.ndarray:
    return unit((pooled - projection.mean) @ projection.matrix)


def commonness(vectors: np.ndarray, projection: Projection) -> np.ndarray:
    closeness = np.sort(vectors @ projection.reference_styles.T, axis=1)
    return closeness[:, -_NEIGHBOURS:].mean(axis=1)


def styles(ink: Ink, model: Model, steps: Sequence[int] = (0,)) -> np.ndarray:
    """float32, a row for each size step. The natural size must be among them."""
    strokes = trace(ink.mask, model.codebook, steps)
    halves = [pool(strokes, region=_alternate_strips(ink.mask, first)) for first in (0, 1)]
    projected = project(np.concatenate([*halves, pool(strokes, steps)]), model.projection)
    vectors, agreement = projected[2:], np.clip(projected[0] @ projected[1], 0.01, 0.95)
    steadiness = 2 * agreement / (1 - agreement)  # of the whole, which is twice as long
    own = stroke_amount(ink.mask), stroke_width(ink.mask) / MM, ink.dpi, steadiness
    traits = np.c_[np.tile(own, (len(steps), 1)), commonness(vectors, model.projection)]
    return np.c_[traits, vectors].astype(np.float32)


def _alternate_strips(mask: np.ndarray, first: int) -> Region:
    """Every other one of some upright strips that hold equal shares of the ink."""
    before = np.cumsum(np.count_nonzero(mask[::4], axis=0))
    count = 2 * max(2, round(len(before) / _STRIP / 2))
    edges = np.searchsorted(before, before[-1] * np.arange(1, count) / count)
    return lambda points: np.searchsorted(edges, points[:, 0]) % 2 == first


def uprightness(mask: np.ndarray, model: Model) -> float:
    """About 1 for upright writing and -1 for upside down; nearer 0 where there is little of it."""
    top = max(0, (len(mask) - _ROWS_JUDGED) // 2)
    middle = mask[top : top + _ROWS_JUDGED]

    def lean_of(writing: np.ndarray) -> float:
        return float(pool(trace(writing, model.codebook))[0] @ model.norms.upright)

    lean = lean_of(middle)
    if lean < _PLAINLY_UPRIGHT:  # an unfamiliar hand can look wrong both ways up
        lean = (lean - lean_of(middle[::-1, ::-1].copy())) / 2
    return lean * min(1, stroke_amount(middle) / _ENOUGH_TO_JUDGE)
