"""Histograms as probability distributions."""

import numpy as np


def shares(counts: np.ndarray) -> np.ndarray:
    """The counts scaled to sum to 1; zeros if nothing was counted."""
    return counts / (counts.sum() or 1)


def entropy(p: np.ndarray) -> float:
    """The entropy of a distribution, in bits."""
    return float(abs((p[p > 0] * np.log2(p[p > 0])).sum()))


def numbered(prefix: str, count: int) -> tuple[str, ...]:
    """Names for the bins of a histogram, from 1."""
    return tuple(f"{prefix}_{number}" for number in range(1, count + 1))


def rooted(counts: np.ndarray) -> np.ndarray:
    """The square roots of the shares, flat: a vector of unit length, or zeros."""
    return np.sqrt(shares(counts.ravel()))
