"""The grey-level co-occurrence matrix and 22 statistics of it (Haralick; Soh; Clausi)."""

import numpy as np

from writerid_gui.features.word.distributions import entropy, shares

LEVELS = 8


def cooccurrence(image: np.ndarray) -> np.ndarray:
    """(8, 8), summing to 1: how often level i of a texture has level j on its right."""
    levels = np.minimum((image * LEVELS).astype(np.uint8), LEVELS - 1)
    pairs = levels[:, :-1] * LEVELS + levels[:, 1:]
    return shares(np.bincount(pairs.ravel(), minlength=LEVELS**2)).reshape(LEVELS, LEVELS)


def statistics(p: np.ndarray) -> dict[str, float]:
    """The statistics of a co-occurrence matrix, with levels counted from 1 and entropy in bits."""
    i, j = np.meshgrid(*[np.arange(1, len(p) + 1)] * 2, indexing="ij")
    gap, total = abs(i - j), i + j

    def mean(values: np.ndarray) -> float:
        return float((values * p).sum())

    def variance(values: np.ndarray) -> float:
        return mean((values - mean(values)) ** 2)

    left, right = p.sum(axis=1), p.sum(axis=0)
    information = max(entropy(left) + entropy(right) - entropy(p), 0)
    spread = np.sqrt(variance(i) * variance(j))
    standardised = p / np.sqrt(np.maximum(np.outer(left, right), 1e-300))
    return {
        "energy": mean(p),
        "entropy": entropy(p),
        "contrast": mean(gap**2),
        "variance": variance(i),
        "homogeneity": mean(1 / (1 + gap**2)),
        "correlation": mean((i - mean(i)) * (j - mean(j))) / spread if spread else 1.0,
        "autocorrelation": mean(i * j),
        "sum_average": mean(total),
        "sum_entropy": entropy(np.bincount(total.ravel(), p.ravel())),
        "sum_variance": variance(total),
        "difference_variance": variance(gap),
        "difference_entropy": entropy(np.bincount(gap.ravel(), p.ravel())),
        "information_correlation_1": -information / max(entropy(left), entropy(right), 1e-12),
        "information_correlation_2": np.sqrt(1 - np.exp(-2 * information)),
        "cluster_shade": mean((total - mean(total)) ** 3),
        "cluster_prominence": mean((total - mean(total)) ** 4),
        "dissimilarity": mean(gap),
        "maximum_probability": p.max(),
        "inverse_difference": mean(1 / (1 + gap)),
        "inverse_difference_normalised": mean(1 / (1 + gap / len(p))),
        "inverse_difference_moment_normalised": mean(1 / (1 + (gap / len(p)) ** 2)),
        "maximal_correlation": np.linalg.svd(standardised, compute_uv=False)[1],
    }


NAMES = tuple(f"glcm_{name}" for name in statistics(np.eye(2) / 2))


def glcm_features(image: np.ndarray) -> np.ndarray:
    """(22,) for a texture."""
    return np.array(list(statistics(cooccurrence(image)).values()))
