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
_STRANGERS_A_QUESTION = 64
_SEARCHES_A_QUESTION = 2
_ORDINARY = 0.85
_SLACK = 200  # the inverse of the penalty on the weights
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
        if not len(spare) or not others:
            continue
        strangers = [
            known_from(own[each]) for each in random.permutation(others)[:_STRANGERS_A_QUESTION]
        ]
        # The whole page is asked twice, as most questioned writing is clean.
        for questioned in rows[page, [0, 0, 1, 2, 3]]:
            if questioned[NATURAL, AMOUNT] < evidence.LEAST_AMOUNT:
                continue
            groups = [known_from(spare), *strangers]
            known = known_styles(np.concatenate(groups), np.cumsum([0, *map(len, groups[:-1])]))
            match = match_style(questioned, known)
            pairs = np.c_[match.scores, evidence.conditions(questioned[match.sizes], known.traits)]
            same.append(pairs[0])
            different.extend(pairs[1:])
    twice = sum(len(set(sheets[pages])) > 1 for pages in own.values())
    return Pairs(np.reshape(same, (-1, 7)), np.reshape(different, (-1, 7)), len(own), twice)


def fit_calibration(populations: Sequence[Pairs], name: str, random: Generator) -> Calibration:
    """Each population counts by its writers, however many pages they have."""
    populations = [each for each in populations if len(each.same) < len(each.different)]
    writers = sum(each.writers for each in populations)
    twice = sum(each.writers_twice for each in populations)
    if twice < LEAST_WRITERS:
        raise WriterIdError(
            f"Calibration needs {LEAST_WRITERS} or more writers with two sheets each, not {twice}."
        )
    same = np.concatenate([each.same for each in populations])
    different = np.concatenate([each.different for each in populations])
    ranges = np.quantile(np.r_[same, different][:, 1:], [0.005, 0.995], axis=0)
    # Ampler writing than the reference's must score higher still, or its ratio would be too high.
    ranges[1, evidence.AMPLENESS] = 1

    def terms(pairs: np.ndarray) -> np.ndarray:
        return evidence.terms(pairs[:, 0], pairs[:, 1:].clip(*ranges))

    counts = [each.writers_twice for each in populations]
    weights = _weights([(terms(each.same), terms(each.different)) for each in populations], counts)
    # Pairs share writers, so it is the writers who are counted: N of them cannot show that
    # something happens less than about once in N. Nor may a ratio fall below how often a writer
    # really does look like an ordinary stranger.
    ordinary = np.quantile(terms(different) @ weights, _ORDINARY)
    like_strangers = np.mean(terms(same) @ weights < ordinary) / _ORDINARY
    return Calibration(
        weights.reshape(2, -1),
        _weights([_searches(each, ranges, random) for each in populations], counts),
        ranges,
        np.log10([min(max(1 / twice, like_strangers), 1), writers]),
        random.permutation(same)[:_PAIRS_KEPT].astype(np.float32),
        random.permutation(different)[:_PAIRS_KEPT].astype(np.float32),
        population=f"{writers} writers from {name}",
    )


def _searches(pairs: Pairs, ranges: np.ndarray, random: Generator) -> tuple[np.ndarray, np.ndarray]:
    """The terms of searches, small and large, that hold the question's writer and that do not."""
    found, missed = [], []
    by_question = pairs.different.reshape(len(pairs.same), -1, pairs.same.shape[1])
    for own, strangers in zip(pairs.same, by_question, strict=True):
        sizes = random.uniform(np.log(2), np.log(len(strangers) + 1), _SEARCHES_A_QUESTION)
        for size in np.exp(sizes):
            searched = random.permutation(strangers)[: int(size)]
            found.append(evidence.search_terms(np.vstack([own, searched[1:]]), ranges))
            missed.append(evidence.search_terms(searched, ranges))
    return np.array(found), np.array(missed)


def _weights(sides: Sequence[tuple[np.ndarray, np.ndarray]], counts: Sequence[int]) -> np.ndarray:
    """From terms to the log10 odds for the first of each population's two sides."""
    from sklearn.linear_model import LogisticRegression

    rows = [side for both in sides for side in both]
    lengths = list(map(len, rows))
    is_first = np.repeat([True, False] * len(sides), lengths)
    shares = np.repeat(np.repeat(counts, 2) / lengths, lengths)
    regression = LogisticRegression(C=_SLACK, fit_intercept=False, solver="newton-cholesky")
    return regression.fit(np.concatenate(rows), is_first, shares).coef_[0] / np.log(10)
