"""Fits the curve from scores to likelihood ratios, on pairs of separate sheets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from writerid_gui.errors import WriterIdError
from writerid_gui.features.style import AMOUNT, NATURAL, SIZE_STEPS, styles
from writerid_gui.matching import evidence
from writerid_gui.matching.style import known_styles, match_style
from writerid_gui.model.model import Calibration, Model
from writerid_gui.preprocess.ink import Ink
from writerid_gui.synthetic.variations import excerpt, varied

LEAST_WRITERS = 10
_STRANGERS_A_QUESTION = 12
_ORDINARY = 0.85
_PAIRS_KEPT = 3000


@dataclass(frozen=True, eq=False)
class Pairs:
    """Rows of a score and its conditions, and how many writers stand behind them.

    Each question gives one row of `same`, and an equal number of rows of `different`.
    """

    same: np.ndarray
    different: np.ndarray
    writers: int
    writers_twice: int


def versions(ink: Ink, model: Model, random: Generator) -> np.ndarray:
    """A sheet's styles (4, sizes, row): whole, two excerpts, and by another pen and scanner."""
    dpi = min(ink.dpi, float(random.choice([120, 150, 200, 300, 300])))
    coarse = varied(ink.mask, np.eye(2), random).view(np.uint8) * np.uint8(255)
    small = cv2.resize(coarse, None, fx=dpi / 300, fy=dpi / 300, interpolation=cv2.INTER_AREA)
    inks = (
        ink,
        replace(ink, mask=excerpt(ink.mask, (200, int(random.integers(500, 1500))), random)),
        replace(ink, mask=excerpt(ink.mask, (int(random.integers(200, 450)), 1500), random)),
        replace(ink, mask=cv2.resize(small, coarse.shape[::-1]) > 110, dpi=dpi),
    )
    return np.array([styles(each, model, SIZE_STEPS) for each in inks])


def pair_up(rows: np.ndarray, writers: np.ndarray, sheets: np.ndarray, random: Generator) -> Pairs:
    """Question each of the `versions` of one population's pages against other sheets."""
    same, different = [], []
    own = {writer: np.flatnonzero(writers == writer) for writer in np.unique(writers)}

    def known_from(pages: np.ndarray) -> np.ndarray:
        chosen = random.permutation(pages)[: random.choice([1, 1, 2, 4])]
        version = random.choice(4, p=[0.7, 0.1, 0.1, 0.1])
        return rows[chosen, version, NATURAL]

    for page, writer in enumerate(writers):
        spare = own[writer][sheets[own[writer]] != sheets[page]]
        others = [other for other in own if other != writer]
        # The whole page is asked twice, as most questioned writing is clean.
        for questioned in rows[page, [0, 0, 1, 2, 3]] if len(spare) and others else ():
            if questioned[NATURAL, AMOUNT] < evidence.LEAST_AMOUNT:
                continue
            strangers = random.permutation(others)[:_STRANGERS_A_QUESTION]
            groups = [known_from(spare), *(known_from(own[other]) for other in strangers)]
            known = known_styles(np.concatenate(groups), np.cumsum([0, *map(len, groups[:-1])]))
            match = match_style(questioned, known)
            pairs = np.c_[match.scores, evidence.conditions(questioned[match.sizes], known.traits)]
            same.append(pairs[0])
            different.extend(pairs[1:])
    twice = sum(len(set(sheets[pages])) > 1 for pages in own.values())
    return Pairs(np.reshape(same, (-1, 7)), np.reshape(different, (-1, 7)), len(own), twice)


def fit_calibration(populations: Sequence[Pairs], name: str, random: Generator) -> Calibration:
    populations = [each for each in populations if len(each.same)]
    writers = sum(each.writers for each in populations)
    twice = sum(each.writers_twice for each in populations)
    if twice < LEAST_WRITERS:
        raise WriterIdError(
            f"Calibration needs {LEAST_WRITERS} or more writers with two sheets each, not {twice}."
        )
    same = np.concatenate([each.same for each in populations])
    different = np.concatenate([each.different for each in populations])
    pairs = np.r_[same, different].astype(float)
    is_same = np.arange(len(pairs)) < len(same)
    ranges = np.quantile(pairs[:, 1:], [0.005, 0.995], axis=0)
    under = pairs[:, 1:].clip(*ranges)
    of_same, of_different = zip(*map(_medians, populations), strict=True)
    medians = np.concatenate([*of_same, *of_different])
    terms = evidence.terms(pairs[:, 0], under)
    weights = _weights(terms, is_same)
    # Pairs share writers, so it is the writers who are counted: N of them cannot show that
    # something happens less than about once in N. Nor may a ratio fall below how often a writer
    # really does look like an ordinary stranger.
    ratios = terms @ weights.ravel()
    like_strangers = np.mean(ratios[is_same] < np.quantile(ratios[~is_same], _ORDINARY)) / _ORDINARY
    return Calibration(
        weights,
        _weights(evidence.terms(pairs[:, 0] - medians, under), is_same),
        ranges,
        np.log10([min(max(1 / twice, like_strangers), 1), writers]),
        random.permutation(same)[:_PAIRS_KEPT].astype(np.float32),
        random.permutation(different)[:_PAIRS_KEPT].astype(np.float32),
        population=f"{writers} writers from {name}",
    )


def _weights(terms: np.ndarray, is_same: np.ndarray) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    regression = LogisticRegression(
        C=30, fit_intercept=False, class_weight="balanced", solver="newton-cholesky"
    )
    return regression.fit(terms, is_same).coef_.reshape(2, -1) / np.log(10)


def _medians(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """The median stranger's score for each pair's question: of `same`, then of `different`."""
    strangers = pairs.different[:, 0].reshape(len(pairs.same), -1)
    medians = np.median(strangers, axis=1)
    return medians, medians.repeat(strangers.shape[1])
