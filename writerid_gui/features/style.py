"""A writing's style: the unit vector that `combined` compares, with the traits that qualify it."""

from collections.abc import Sequence

import numpy as np

from writerid_gui.features.patches import unit
from writerid_gui.features.strokes import pool, trace
from writerid_gui.model.model import Model, Projection
from writerid_gui.preprocess.geometry import MM
from writerid_gui.preprocess.ink import Ink
from writerid_gui.preprocess.marks import stroke_width

SIZE_STEPS = (-4, -3, -2, -1, 0, 1, 2, 3, 4)  # quarter octaves: from half size to double
NATURAL = SIZE_STEPS.index(0)

# A row holds these traits and then the vector. AMOUNT is the pen's path in centimetres, PEN its
# width in millimetres, and COMMONNESS how close the nearest reference writings come.
AMOUNT, PEN, DPI, COMMONNESS = range(4)
TRAITS = 4

_NEIGHBOURS = 20
_ROWS_JUDGED = 600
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
    """float32, a row for each size step."""
    strokes = trace(ink.mask, model.codebook, steps)
    vectors = project(pool(strokes, steps), model.projection)
    traits = np.tile(
        [stroke_amount(ink.mask), stroke_width(ink.mask) / MM, ink.dpi], (len(steps), 1)
    )
    return np.c_[traits, commonness(vectors, model.projection), vectors].astype(np.float32)


def uprightness(mask: np.ndarray, model: Model) -> float:
    """About 1 for upright writing and -1 for upside down; nearer 0 where there is little of it."""
    top = max(0, (len(mask) - _ROWS_JUDGED) // 2)
    middle = mask[top : top + _ROWS_JUDGED]
    lean = pool(trace(middle, model.codebook))[0] @ model.norms.upright
    return float(lean) * min(1, stroke_amount(middle) / _ENOUGH_TO_JUDGE)
