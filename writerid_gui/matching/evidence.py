"""Likelihood ratios for `combined` scores, and "none of these"."""

import numpy as np

from writerid_gui.features.style import AMOUNT, COMMONNESS, DPI, PEN
from writerid_gui.model.model import Calibration

LEAST_AMOUNT = 6.0  # centimetres of stroke: about two words
_ODDS_FOR_NONE = 0.55
_HALF_RELIABLE_AMOUNT = 40
_NEAREST_PAIRS = 0.15


def conditions(questioned: np.ndarray, known: np.ndarray) -> np.ndarray:
    """What a score's meaning depends on, (n, 6), from the traits of each side.

    None of these tells whether the two sides agree, or a change of pen would count as evidence.
    """
    questioned = np.broadcast_to(questioned[..., : known.shape[1]], known.shape)
    enough = [
        side[:, AMOUNT] / (side[:, AMOUNT] + _HALF_RELIABLE_AMOUNT) for side in (questioned, known)
    ]
    return np.c_[
        enough[0],
        enough[1],
        enough[0] * enough[1],
        np.log(300 / np.minimum(questioned[:, DPI], known[:, DPI]).clip(1, 300)),
        np.maximum(questioned[:, PEN], known[:, PEN]),
        questioned[:, COMMONNESS] + known[:, COMMONNESS],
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


def none_fits(pairs: np.ndarray, fitted: Calibration) -> bool:
    """Whether a search's scores are clearly likelier if its writer is not among those searched.

    `pairs` has each writer's score and conditions. The odds are the mean of the unbounded ratios,
    so a larger library needs a stronger match. The writers after the first show how high
    strangers score in this population, and each score is taken from their median.
    """
    scores, weights = pairs[:, 0], fitted.weights
    if len(pairs) >= 3:
        scores, weights = scores - np.median(np.sort(scores)[:-1]), fitted.search_weights
    ratios = terms(scores, pairs[:, 1:].clip(*fitted.ranges)) @ weights.ravel()
    return bool(np.mean(10 ** ratios.clip(-30, 30)) < _ODDS_FOR_NONE)


def reference_scores(under: np.ndarray, fitted: Calibration) -> tuple[np.ndarray, np.ndarray]:
    """Same-writer and different-writer scores of the calibration pairs most like this one."""
    spans = np.maximum(fitted.ranges[1] - fitted.ranges[0], 1e-6)

    def nearest(pairs: np.ndarray) -> np.ndarray:
        distances = (((pairs[:, 1:] - under) / spans) ** 2).sum(axis=1)
        return pairs[distances <= np.quantile(distances, _NEAREST_PAIRS), 0]

    return nearest(fitted.same), nearest(fitted.different)
