"""Fits the codebook and the upside-down test, and makes the examples for the projection."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from writerid_gui.features.patches import unit
from writerid_gui.features.strokes import LEVELS, inside, level_patches, pool, trace
from writerid_gui.model.model import Codebook
from writerid_gui.synthetic.variations import another_hand, varied

_PATCH_AXES, _CENTRES = 48, 64
_EXCERPTS_A_HAND = 10


def sample_patches(mask: np.ndarray, random: Generator) -> np.ndarray:
    """A few hundred patches from a varied excerpt of `mask`."""
    found = level_patches(varied(mask, another_hand(random), random), LEVELS)
    return np.concatenate([random.permutation(patches)[:80] for _, patches in found])


def fit_codebook(patches: np.ndarray, seed: int) -> Codebook:
    from sklearn.cluster import KMeans
    from sklearn.decomposition import PCA

    pca = PCA(_PATCH_AXES, svd_solver="covariance_eigh").fit(patches)
    axes = (pca.components_.T / np.sqrt(pca.explained_variance_)).astype(np.float32)
    whitened = unit((patches - pca.mean_) @ axes)
    centres = KMeans(_CENTRES, max_iter=25, random_state=seed).fit(whitened).cluster_centers_
    return Codebook(pca.mean_.astype(np.float32), axes, centres.astype(np.float32))


def writer_examples(
    masks: Sequence[np.ndarray], codebook: Codebook, count: int, random: Generator
) -> np.ndarray:
    """Pooled strokes (float16) of excerpts by `count` hands, as (hands, examples, length).

    The hands are the writer's own, distorted ones, and a mirrored one that stands for other
    scripts. Each excerpt is pooled whole and then by half, which shows how few words vary.
    """

    def examples(hand: np.ndarray) -> list[np.ndarray]:
        pooled: list[np.ndarray] = []
        for turn in range(_EXCERPTS_A_HAND):
            excerpt = varied(masks[turn % len(masks)], hand, random)
            strokes, half = trace(excerpt, codebook), (0, 0, excerpt.shape[1] // 2, len(excerpt))
            pooled += [pool(strokes)[0], pool(strokes, region=inside(half))[0]]
        return pooled

    hands = [np.eye(2), *(another_hand(random) for _ in range(count - 1))]
    hands[-1] = hands[-1] @ np.diag(random.permutation([-1, 1]))
    return np.array([examples(hand) for hand in hands], np.float16)


def turned_examples(
    mask: np.ndarray, codebook: Codebook, count: int, random: Generator
) -> np.ndarray:
    """Pooled strokes (count, 2, length) of excerpts, each upright and then upside down."""
    excerpts = (varied(mask, another_hand(random), random) for _ in range(count))
    both = ((each, each[::-1, ::-1].copy()) for each in excerpts)
    return np.array([[pool(trace(way, codebook))[0] for way in ways] for ways in both])


def fit_upright(examples: np.ndarray) -> np.ndarray:
    """Weights that take `turned_examples` to about 1 when upright and -1 when upside down."""
    rows, targets = examples.reshape(-1, examples.shape[-1]), np.tile([1, -1], len(examples))
    gram = rows @ rows.T
    ridge = 0.1 * np.trace(gram) / len(gram) * np.eye(len(gram))
    return np.linalg.solve(gram + ridge, targets).astype(np.float32) @ rows
