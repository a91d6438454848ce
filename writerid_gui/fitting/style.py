"""Fits the codebook, and the projection that keeps what differs between writers."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from writerid_gui.features.patches import unit
from writerid_gui.features.strokes import LEVELS, level_patches, pool, trace
from writerid_gui.matching.steps import Steps
from writerid_gui.model.model import Codebook, Projection
from writerid_gui.synthetic.variations import another_hand, varied

_PATCH_AXES, _CENTRES = 48, 64
_STYLE_AXES = 1536
_ITERATIONS = 2
_BACKGROUND = 1500
_HANDS = 4  # the writer's own, two distorted ones, and a mirrored one that stands for other scripts
_TOTAL_SHARE, _SHRINKAGE = 0.1, 0.05


def sample_patches(mask: np.ndarray, random: Generator) -> np.ndarray:
    """A few hundred patches from a varied excerpt of `mask`."""
    found = level_patches(varied(mask, another_hand(random), random), LEVELS)
    return np.concatenate([random.permutation(patches)[:60] for _, patches in found])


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
    """Pooled strokes (float16) of `count` excerpts by each hand that is made from one writer.

    Each excerpt is pooled whole and then by half, which shows how few words vary. Returns
    (hands, 2 * count, length).
    """

    def examples(hand: np.ndarray) -> list[np.ndarray]:
        pooled: list[np.ndarray] = []
        for turn in range(count):
            excerpt = varied(masks[turn % len(masks)], hand, random)
            strokes, half = trace(excerpt, codebook), (0, 0, excerpt.shape[1] // 2, len(excerpt))
            pooled += [pool(strokes)[0], pool(strokes, box=half)[0]]
        return pooled

    hands = [np.eye(2), *(another_hand(random) for _ in range(_HANDS - 1))]
    hands[-1] = hands[-1] @ np.diag(random.permutation([-1, 1]))
    return np.array([examples(hand) for hand in hands], np.float16)


def turned_examples(
    mask: np.ndarray, codebook: Codebook, count: int, random: Generator
) -> np.ndarray:
    """Pooled strokes (count, 2, length) of excerpts, each upright and then upside down."""
    excerpts = (varied(mask, another_hand(random), random) for _ in range(count))
    both = ((each, each[::-1, ::-1].copy()) for each in excerpts)
    return np.array([[pool(trace(way, codebook))[0] for way in ways] for ways in both])


def fit_projection(examples: np.ndarray, random: Generator) -> Steps[Projection]:
    """Whiten the principal axes of `examples` (hands, count, length) against the scatter."""
    rows = examples.reshape(-1, examples.shape[-1]).astype(np.float32)
    mean = rows.mean(axis=0)
    rows -= mean
    basis = yield from _principal_space(rows, min(_STYLE_AXES, len(rows) // 3), random)
    reduced = rows @ basis
    by_hand = reduced.reshape(*examples.shape[:2], -1)
    scatter = (by_hand - by_hand.mean(axis=1, keepdims=True)).reshape(reduced.shape)
    variances, axes = np.linalg.eigh(scatter.T @ scatter + _TOTAL_SHARE * reduced.T @ reduced)
    whitening = axes / np.sqrt(variances / variances.mean() + _SHRINKAGE)
    matrix = basis @ whitening
    scales = np.abs(matrix).max(axis=0) / 127
    background = random.permutation(reduced)[:_BACKGROUND] @ whitening
    return Projection(
        mean,
        np.rint(matrix / scales).astype(np.int8),
        scales,
        np.rint(127 * background / np.abs(background).max(axis=1, keepdims=True)).astype(np.int8),
    )


def _principal_space(rows: np.ndarray, size: int, random: Generator) -> Steps[np.ndarray]:
    """An orthonormal basis, by subspace iteration; whitening makes its rotation irrelevant."""
    basis = rows[random.permutation(len(rows))[:size]].T
    for turn in range(_ITERATIONS):
        yield turn / (_ITERATIONS + 1)
        basis = np.linalg.qr(rows.T @ (rows @ basis))[0]
    yield _ITERATIONS / (_ITERATIONS + 1)
    return basis


def fit_upright(examples: np.ndarray) -> np.ndarray:
    """Weights that take `turned_examples` to about 1 when upright and -1 when upside down."""
    rows, targets = examples.reshape(-1, examples.shape[-1]), np.tile([1, -1], len(examples))
    gram = rows @ rows.T
    ridge = 0.5 * np.trace(gram) / len(gram) * np.eye(len(gram))
    return np.linalg.solve(gram + ridge, targets).astype(np.float32) @ rows
