"""Run lengths and autocorrelation along the rows of a bool mask (True is ink).

For columns, pass the transpose.
"""

import numpy as np

from writerid_gui.features.word.distributions import shares

LAGS = 32


def run_lengths(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The lengths of the runs of ink, and of the runs of paper that have ink at both ends."""
    framed = np.pad(mask, ((0, 0), (1, 1)))
    flat = framed.ravel()
    starts, stops = np.flatnonzero(flat[1:] != flat[:-1]).reshape(-1, 2).T
    same_row = starts[1:] // framed.shape[1] == stops[:-1] // framed.shape[1]
    return stops - starts, (starts[1:] - stops[:-1])[same_row]


def run_distribution(lengths: np.ndarray, longest: int) -> np.ndarray:
    """(longest,): the share of runs of each length from 1; longer ones join the last bin."""
    return shares(np.bincount(np.minimum(lengths, longest) - 1, minlength=longest))


def autocorrelation(mask: np.ndarray) -> np.ndarray:
    """(32,): the share of ink that falls on ink when the rows are shifted by 1 to 32 pixels."""
    flat = np.pad(mask, ((0, 0), (0, LAGS))).ravel()
    overlaps = [np.count_nonzero(flat[lag:] & flat[:-lag]) for lag in range(1, LAGS + 1)]
    return np.array(overlaps) / (np.count_nonzero(mask) or 1)
