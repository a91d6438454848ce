"""A ratio system: from a method's scores to likelihood ratios, with every guard on the way."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from writerid_gui.evidence.copies.samples import copied_samples
from writerid_gui.evidence.document import Document
from writerid_gui.methods.method import Search
from writerid_gui.methods.ranking import Ranking
from writerid_gui.model.model import Model

_DIGITS = 100


@dataclass(frozen=True)
class Alternative:
    """The ratio against one other explanation. `title` follows the word "against"."""

    name: str
    title: str
    log10_lr: float
    is_bounded: bool


@dataclass(frozen=True)
class Strength:
    """A likelihood ratio with the figures behind it, or the reason for none.

    A reason `is_particular` where it lies in these two writings, and not in the whole search.
    Where there are several `alternatives`, the ratio is the lowest of theirs. `basis` says what it
    rests on, `cautions` what to check first, and `of_a_copy` that the two are the same strokes.
    """

    log10_lr: float | None = None
    is_bounded: bool = False
    reason: str = ""
    is_particular: bool = False
    figures: tuple[float, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    basis: str = ""
    cautions: tuple[str, ...] = ()
    of_a_copy: bool = False


@dataclass(frozen=True)
class Words:
    """What a ratio system's results are stated in. `{}` stands for the samples or items meant.

    Where `twin` is set, an item that is a copy of another item gets no ratio for any writer.
    """

    no_ratio_for_copy: str = "No ratio is given for a sheet compared with itself."
    copy_headline: str = "This is a copy of a known sample."
    copy_message: str = (
        "The questioned writing is a copy of a known sample: {}."
        " A sheet matches itself, so this ranking says nothing about who wrote it."
    )
    twin: str = ""
    against: str = "someone else"
    apart: str = "two writers"  # what a ratio under 1 between two items supports
    if_against: str = ""


@dataclass(frozen=True)
class Reference:
    """A score among those of the calibration pairs that are most like its own."""

    score: float
    same: tuple[float, ...]
    different: tuple[float, ...]
    population: str


@dataclass(frozen=True, eq=False)
class Weighing:
    """For each writer of a gallery: its log10 ratio, NaN where withheld.

    `strengths` are those of the writers that were asked for. `none_among` says whether none of
    some writers (bool) fits, or None where it cannot tell. `copies` are samples that show the very
    strokes that are questioned. An `objection` must be read before anything else.
    """

    ratios: np.ndarray
    strengths: dict[int, Strength]
    none_among: Callable[[np.ndarray], bool | None] = field(default=lambda searched: None)
    objection: str = ""
    copies: tuple[int, ...] = ()

    @property
    def none_of_these(self) -> bool | None:
        answer = self.none_among(np.ones(len(self.ratios), bool))
        return False if answer and self.copies else answer


def withheld(writers: int, listed: Iterable[int], reason: str, objection: str = "") -> Weighing:
    strengths = dict.fromkeys(listed, Strength(reason=reason))
    return Weighing(np.full(writers, np.nan), strengths, objection=objection)


def towards_one(log10_lr: float) -> float:
    """Rounded so that the rounding adds no support."""
    return float(np.trunc(_DIGITS * log10_lr) / _DIGITS)


class RatioSystem(ABC):
    """Searches, comparisons between items, and validation all get their ratios from `weigh`."""

    gives_ratios = True
    words: ClassVar[Words] = Words()

    @classmethod
    def of(cls, model: Model) -> "RatioSystem":
        """With the model's calibration."""
        raise NotImplementedError

    def weigh(
        self, document: Document, search: Search, ranking: Ranking, listed: Iterable[int]
    ) -> Weighing:
        """`ranking` is the search's for the document. `listed` writers get a `Strength`."""
        weighing = self._weigh(document, search, ranking, list(listed))
        copies = self._copies(document, search, ranking)
        if not copies:
            return weighing
        copied = search.gallery.writers[copies]
        ratios = weighing.ratios.copy()
        ratios[copied] = np.nan
        none = Strength(reason=self.words.no_ratio_for_copy, of_a_copy=True)
        strengths = weighing.strengths | dict.fromkeys(copied.tolist(), none)
        return replace(weighing, ratios=ratios, strengths=strengths, copies=tuple(copies))

    @property
    def population(self) -> str:
        """Whom it was calibrated on, where no `reference` says so."""
        return ""

    def reference(self, strength: Strength) -> Reference | None:
        return None

    @abstractmethod
    def _weigh(
        self, document: Document, search: Search, ranking: Ranking, listed: list[int]
    ) -> Weighing: ...

    def _copies(self, document: Document, search: Search, together: Ranking) -> list[int]:
        """The samples of which any page is a copy."""
        copies: set[int] = set()
        for question in document.questions:
            is_alone = len(document.questions) == 1
            alone = together if is_alone else search.rank(question.description)
            copies.update(copied_samples(question, search.gallery, alone.closeness))
        return sorted(copies)


@dataclass(frozen=True)
class NoRatios(RatioSystem):
    """For a method or a model that has none. It still finds copies."""

    reason: str
    needs_action: bool = False
    gives_ratios = False

    def _weigh(
        self, document: Document, search: Search, ranking: Ranking, listed: list[int]
    ) -> Weighing:
        objection = self.reason if self.needs_action else ""
        return withheld(len(ranking.scores), listed, self.reason, objection)
