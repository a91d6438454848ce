"""How well likelihood ratios did. `same` and `different` hold log10 ratios of known pairs."""

import numpy as np


def cllr(same: np.ndarray, different: np.ndarray) -> float:
    """The log-likelihood-ratio cost: 0 is perfect, and 1 is no better than always saying 1."""
    costs = (np.logaddexp(0, sign * np.log(10) * x) for sign, x in ((-1, same), (1, different)))
    return float(sum(cost.mean() for cost in costs) / (2 * np.log(2)))


def error_tradeoff(same: np.ndarray, different: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The false-match and false-non-match rates at each threshold: the DET curve."""
    thresholds = np.unique(np.r_[same, np.nextafter(same, np.inf), -np.inf, np.inf])
    false_matches = 1 - np.searchsorted(np.sort(different), thresholds) / len(different)
    return false_matches, np.searchsorted(np.sort(same), thresholds) / len(same)


def equal_error_rate(same: np.ndarray, different: np.ndarray) -> float:
    return float(np.maximum(*error_tradeoff(same, different)).min())


def share_at_least(ratios: np.ndarray, grid: np.ndarray) -> np.ndarray:
    """One curve of a Tippett plot."""
    return 1 - np.searchsorted(np.sort(ratios), grid) / len(ratios)
