"""The ratio system for signatures: against a simulation, and against an unrelated signature."""

from dataclasses import dataclass
from functools import partial
from typing import cast

import numpy as np

from writerid_gui.evidence.document import Document
from writerid_gui.evidence.signature.weights import LOWEST, complexity_words, weighed
from writerid_gui.evidence.system import (
    Alternative,
    RatioSystem,
    Strength,
    Weighing,
    Words,
    towards_one,
    withheld,
)
from writerid_gui.features.descriptors import STROKES
from writerid_gui.methods.method import Search
from writerid_gui.methods.ranking import Ranking
from writerid_gui.methods.signature.search import Comparison, KnownSignatures
from writerid_gui.methods.signature.superimposition import superimposed
from writerid_gui.model.file import signature_calibration
from writerid_gui.model.model import Model
from writerid_gui.model.signatures import SignatureCalibration
from writerid_gui.preprocess.steps import counted

_ALTERNATIVES = (("simulation", "a simulation"), ("unrelated", "an unrelated signature"))
_AMPLE_KNOWN = 3
_SEVERAL = "No ratio is given for several signatures together. Question each by itself."
_UNLIKE = "The known signature in {} is unlike the rest. Check it."
_LOPSIDED = "One side is a coarse copy, so less is made of differences."
_FEW_KNOWN = "So few known signatures do not show the writer’s range. Obtain more."
_NEVER_REPEATS = (
    " Nobody signs twice so exactly: they are one and the same signature, or one was traced or"
    " pasted from the other, or both from a third."
)


@dataclass(frozen=True, eq=False)
class SignatureRatios(RatioSystem):
    calibration: SignatureCalibration

    words = Words(
        no_ratio_for_copy="No ratio is given: the two signatures superimpose.",
        copy_headline="This signature superimposes on a known one, as a traced or pasted one does.",
        copy_message="The questioned signature superimposes on a known one: {}." + _NEVER_REPEATS,
        twin="No ratio is given: this signature superimposes on {}." + _NEVER_REPEATS,
        against="a departure from the usual signature",
        apart="unlike signatures",  # as a disguise is too
        if_against=(
            "A signature outside the writer’s range may be a simulation or someone else’s. It may"
            " also be the writer’s own: disguise, illness and another form of the signature look"
            " the same."
        ),
    )

    @classmethod
    def of(cls, model: Model) -> RatioSystem:
        return cls(signature_calibration(model))

    @property
    def population(self) -> str:
        return self.calibration.population

    def _weigh(
        self, document: Document, search: Search, ranking: Ranking, listed: list[int]
    ) -> Weighing:
        rows = document.description[STROKES]
        if len(rows) > 1:
            return withheld(len(ranking.scores), listed, _SEVERAL, _SEVERAL)
        comparisons = cast(list[Comparison], ranking.own.match)
        ratios = np.array([weighed(each, self.calibration) for each in comparisons])
        strengths = {
            writer: self._strength(comparisons[writer], search, writer) for writer in listed
        }
        return Weighing(ratios.min(axis=1), strengths, partial(_none_among, ratios[:, 1]))

    def _copies(self, document: Document, search: Search, together: Ranking) -> list[int]:
        known, copies = search.gallery.tables[STROKES].rows, set[int]()
        for question in document.questions:
            alone = together if len(document.questions) == 1 else search.rank(question.description)
            copies.update(superimposed(question.description[STROKES][0], known, alone.closeness))
        return sorted(copies)

    def _strength(self, comparison: Comparison, search: Search, writer: int) -> Strength:
        ratios = weighed(comparison, self.calibration)
        are_bounded = (ratios == LOWEST) | (ratios < comparison.log_ratios(self.calibration))
        alternatives = tuple(
            Alternative(*names, towards_one(ratio), bool(is_bounded))
            for names, ratio, is_bounded in zip(_ALTERNATIVES, ratios, are_bounded, strict=True)
        )
        known: KnownSignatures = search.learnt[writer]
        # The known ones are not worth the time of comparing where all are far from this one.
        count, unlike = (known.count, known.unlike) if comparison.terms else (len(known.rows), [])
        samples = [search.gallery.samples[search.gallery.own(writer)[each]] for each in unlike]
        lowest = alternatives[ratios.argmin()]
        return Strength(
            lowest.log10_lr,
            lowest.is_bounded,
            alternatives=alternatives,
            basis=_basis(comparison, count),
            cautions=tuple(_UNLIKE.format(each.place) for each in samples),
        )


def _basis(comparison: Comparison, count: int) -> str:
    complexity = comparison.complexity
    sentences = [
        f"It rests on {counted(count, 'known signature')}.",
        f"The signature is {complexity_words(complexity)}:",
        f"its line makes {complexity:.0f} half turns.",
    ]
    if count < _AMPLE_KNOWN:
        sentences.append(_FEW_KNOWN)
    if comparison.is_lopsided:
        sentences.append(_LOPSIDED)
    return " ".join(sentences)


def _none_among(against_unrelated: np.ndarray, searched: np.ndarray) -> bool | None:
    """A simulation of a writer's signature does resemble that writer's."""
    return bool((against_unrelated[searched] < 0).all()) if searched.any() else None
