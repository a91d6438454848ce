"""Generalised Gaussian densities, fitted to subbands by maximum likelihood.

Blank paper gives coefficients of zero, on which the likelihood has no maximum; they are left out.
The rest are counted in narrow logarithmic bins, which makes thousands of fits one matrix product.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from writerid_gui.features.paragraph.texture import (
    by_rank,
    rank_names,
    tile_grid,
    tiles,
    written_tiles,
)

BLANK = 1e-3  # smaller coefficients are paper
_RANKS = 11
_BINS, _BIN_WIDTH = 128, 0.09
_MAGNITUDES = BLANK * np.exp((np.arange(_BINS) + 0.5) * _BIN_WIDTH)
_BETAS = np.geomspace(0.15, 6, 80)
_POWERS = _MAGNITUDES[:, None] ** _BETAS
_LOG_GAMMAS = np.array([math.lgamma(1 / beta) for beta in _BETAS])


@dataclass(frozen=True)
class Ggd:
    """Scale `alpha` and shape `beta`: 2 is a Gaussian, 1 a Laplacian."""

    alpha: float
    beta: float

    def density(self, x: np.ndarray) -> np.ndarray:
        """The probability density at `x`."""
        peak = self.beta / (2 * self.alpha * math.gamma(1 / self.beta))
        return peak * np.exp(-((np.abs(x) / self.alpha) ** self.beta))


def fit_ggd(coefficients: np.ndarray) -> Ggd:
    """The most likely density for the coefficients that are not blank."""
    alpha, beta, _ = _fit(_histograms(coefficients[None])[0])
    return Ggd(float(alpha), float(beta))


def ggd_names(family: str, subbands: Iterable[str]) -> tuple[str, ...]:
    """The names of `ggd_features`."""
    ranked = [f"{name}_{rank}" for name in ("alpha", "beta") for rank in rank_names(_RANKS)]
    return tuple(
        f"{family}_{subband}_{name}"
        for subband in subbands
        for name in ("alpha", "beta", "mean", *ranked)
    )


def ggd_features(image: np.ndarray, subbands: Iterable[np.ndarray]) -> np.ndarray:
    """25 numbers for each subband of a texture.

    Alpha, beta and the mean magnitude of the whole subband, then 11 percentiles each of the tiles'
    own alphas and betas.
    """
    grid, written = tile_grid(image), written_tiles(image)
    counts = np.array([_histograms(tiles(band, grid)) for band in subbands])
    alphas, betas, _ = _fit(counts[:, written])
    whole = _fit(counts.sum(axis=1))
    return np.column_stack([*whole, by_rank(alphas, _RANKS), by_rank(betas, _RANKS)]).ravel()


def _histograms(groups: np.ndarray) -> np.ndarray:
    """(groups, ...) coefficients -> (groups, bins) counts of their magnitudes."""
    magnitudes = np.maximum(np.abs(groups).reshape(len(groups), -1), BLANK / 2)
    bins = np.clip(np.log(magnitudes / BLANK) / _BIN_WIDTH + 1, 0, _BINS).astype(np.intp)
    bins += np.arange(len(groups))[:, None] * (_BINS + 1)
    counts = np.bincount(bins.ravel(), minlength=len(groups) * (_BINS + 1))
    return counts.reshape(len(groups), -1)[:, 1:]


def _fit(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(..., bins) -> alpha, beta and mean magnitude, each (...)."""
    weights = counts.astype(float)
    weights[..., 0] += weights.sum(axis=-1) == 0  # so that a blank band has a finite fit
    weights /= weights.sum(axis=-1, keepdims=True)
    # Given beta, the best alpha has a closed form; that leaves a likelihood in beta alone.
    log_alphas = np.log(_BETAS * (weights @ _POWERS)) / _BETAS
    likelihood = np.log(_BETAS) - log_alphas - _LOG_GAMMAS - 1 / _BETAS
    best = np.clip(likelihood.argmax(axis=-1), 1, len(_BETAS) - 2)
    around = np.take_along_axis(likelihood, best[..., None] + np.arange(-1, 2), axis=-1)
    before, peak, after = np.moveaxis(around, -1, 0)
    vertex = (after - before) / np.maximum(2 * (2 * peak - before - after), 1e-12)
    beta = _BETAS[best] * (_BETAS[1] / _BETAS[0]) ** np.clip(vertex, -1, 1)
    alpha = (beta * (weights * _MAGNITUDES ** beta[..., None]).sum(axis=-1)) ** (1 / beta)
    return alpha, beta, weights @ _MAGNITUDES
