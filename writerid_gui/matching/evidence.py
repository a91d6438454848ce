"""Likelihood ratios for `combined` scores, and "none of these"."""

import numpy as np

from writerid_gui.features.style import AMOUNT, DPI, PEN, STEADINESS
from writerid_gui.model.model import Calibration

LEAST_AMOUNT = 6.0  # centimetres of stroke: about two words
AMPLENESS = slice(4)  # the conditions that run from 0 to 1: amounts and steadiness
_RIVALS = 3
_FINEST_PEN = 0.1  # millimetres
_HALF_RELIABLE_AMOUNT = 40
_NEAREST_PAIRS = 0.15


def conditions(questioned: np.ndarray, known: np.ndarray) -> np.ndarray:
    """What a score's meaning depends on, (n, 6), from the traits of each side.

    None of these tells whether the two sides agree, or a change of pen would count as evidence.
    """
    questioned = np.broadcast_to(questioned[..., : known.shape[1]], known.shape)
    amounts = np.c_[questioned[:, AMOUNT], known[:, AMOUNT]]
    steadiness = np.c_[questioned[:, STEADINESS], known[:, STEADINESS]]
    return np.c_[
        amounts / (amounts + _HALF_RELIABLE_AMOUNT),
        steadiness / (steadiness + 1),
        np.log(300 / np.minimum(questioned[:, DPI], known[:, DPI]).clip(1, 300)),
        np.log(np.maximum(questioned[:, PEN], known[:, PEN]).clip(_FINEST_PEN)),
    ]


def terms(scores: np.ndarray, under: np.ndarray) -> np.ndarray:
    """The log ratio is linear in these: an offset and a slope, each linear in the conditions."""
    base = np.c_[np.ones(len(under)), under]
    return np.c_[base, base * scores[:, None]]


def unbounded_ratios(scores: np.ndarray, under: np.ndarray, fitted: Calibration) -> np.ndarray:
    """log10 ratios that may go past what the calibration data support; never shown as such."""
    return terms(scores, under.clip(*fitted.ranges)) @ fitted.weights.ravel()


def bounded(ratios: np.ndarray, fitted: Calibration) -> np.ndarray:
    return ratios.clip(*fitted.bounds)


def search_terms(pairs: np.ndarray, ranges: np.ndarray) -> np.ndarray:
    """What tells whether a search found its writer: the best pair, and how high its rivals score.

    `pairs` has the score and conditions of two or more writers.
    """
    best_first = np.argsort(-pairs[:, 0])
    best, rivals = pairs[best_first[0]], pairs[best_first[1 : 1 + _RIVALS], 0].mean()
    return np.r_[1, best[0], rivals, rivals * np.log(len(pairs)), best[1:].clip(*ranges)]


def none_fits(pairs: np.ndarray, fitted: Calibration) -> bool:
    """Whether a search's scores are likelier if its writer is not among those searched.

    The rivals score higher in a larger library, and in a population of similar hands, so both
    need a stronger match. A single writer has no rivals, and is judged by the ratio.
    """
    if len(pairs) == 1:
        return bool(unbounded_ratios(pairs[:, 0], pairs[:, 1:], fitted)[0] < 0)
    return bool(search_terms(pairs, fitted.ranges) @ fitted.search_weights < 0)


def reference_scores(under: np.ndarray, fitted: Calibration) -> tuple[np.ndarray, np.ndarray]:
    """Same-writer and different-writer scores of the calibration pairs most like this one."""
    spans = np.maximum(fitted.ranges[1] - fitted.ranges[0], 1e-6)

    def nearest(pairs: np.ndarray) -> np.ndarray:
        distances = (((pairs[:, 1:] - under) / spans) ** 2).sum(axis=1)
        return pairs[distances <= np.quantile(distances, _NEAREST_PAIRS), 0]

    return nearest(fitted.same), nearest(fitted.different)
