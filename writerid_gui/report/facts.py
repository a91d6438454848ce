"""What the report's templates ask about a record."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

from writerid_gui.casework.case.items import Item
from writerid_gui.casework.case.work import ELEMENTS, Assessment, Observation
from writerid_gui.casework.examination.record import Exhibit, KnownSample, Record
from writerid_gui.casework.search import wording
from writerid_gui.casework.search.results import Identification
from writerid_gui.evidence.document import MORE_SIGNATURES
from writerid_gui.evidence.system import Strength
from writerid_gui.evidence.table import words_of
from writerid_gui.methods.sof import alignment
from writerid_gui.model.model import ErrorTable

_LEAST_COLUMN = 13  # characters


@dataclass(frozen=True)
class Opinions:
    """On one item and writer. `before` is the first examiner's as it stood at the review."""

    item: Item
    writer: int
    first: Assessment
    second: Assessment
    before: Assessment

    @property
    def disagree(self) -> bool:
        return _differ(self.first, self.second)

    @property
    def disagreed(self) -> bool:
        return _differ(self.before, self.second)

    @property
    def was_changed(self) -> bool:
        return self.before.conclusion != self.first.conclusion

    @property
    def was_reworked(self) -> bool:
        """Whether the reasons or observations were changed after the review."""
        return replace(self.before, conclusion="") != replace(self.first, conclusion="")

    @property
    def is_concluded(self) -> bool:
        return any(each.conclusion for each in (self.first, self.second, self.before))


class Facts:
    def __init__(self, record: Record) -> None:
        self._record, self._case = record, record.case
        self._samples = {
            each.sample.id: (number, each)
            for writer in record.writers
            for number, each in enumerate(writer.samples, 1)
        }
        self.writers = [each for each in record.writers if each.in_matrix]
        self.labels = [item.label for item in record.case.items]
        self.exhibits: list[tuple[Item, Exhibit, Identification]] = [
            (item, exhibit, record.case.results[item.id].found)
            for item, exhibit in zip(record.case.items, record.exhibits, strict=True)
        ]

    def title(self, writer: int) -> str:
        """The name, after the label if the writer has one."""
        name = wording.isolated(self._record.names[writer])
        return f"{self._case.label_of(writer)} {name}".strip()

    def examiner(self, reviewed: bool = False) -> str:
        review = self._case.review
        if reviewed and review:
            return wording.isolated(review.work.examiner or "The second examiner")
        unnamed = "The first examiner" if review else "The examiner"
        return wording.isolated(self._case.first.examiner or unnamed)

    def sample(self, id: int) -> tuple[int, KnownSample]:
        """With its number among its writer's."""
        return self._samples[id]

    def copied(self, found: Identification, sample: int) -> str:
        """The title of a sample that an item is a copy of."""
        copy = next(each for each in found.copies if each.id == sample)
        return f"{self.title(copy.writer_id)}’s {wording.isolated(copy.place)}"

    def against(self, found: Identification) -> str:
        """What a ratio under 1 supports."""
        return words_of(found.method).against

    def apart(self, item: Item) -> str:
        """What a ratio under 1 between this item and another supports."""
        return words_of(self._case.results[item.id].found.method).apart

    def provenance(self, known: KnownSample) -> dict[str, str]:
        return {name: text for name, text in json.loads(known.sample.provenance).items() if text}

    def degree(self, strength: Strength) -> str:
        assert strength.log10_lr is not None
        return wording.degree(strength.log10_lr, self._record.verbal_scale)

    def is_meaningless(self, strength: Strength) -> bool:
        """Whether the ratio lies on the scale's lowest step, where it points to neither side."""
        least, words = self._record.verbal_scale[0]
        return strength.log10_lr == 0 or (least <= 1 and self.degree(strength) == words)

    def verbal(self, strength: Strength) -> str:
        return wording.verbal(strength, self._record.verbal_scale)

    def linked(self, questioned: bytes, known: bytes) -> int:
        return len(alignment(questioned, known))

    def elements(self, assessments: Iterable[Assessment]) -> list[str]:
        """Those on which anything was observed, in the worksheet's order."""
        observed = [
            element
            for each in assessments
            for element, observation in each.observations.items()
            if observation != Observation()
        ]
        return [each for each in dict.fromkeys([*ELEMENTS, *observed]) if each in observed]

    def charted(self, item: str, reviewed: bool, labels: Iterable[str]) -> list[str]:
        """Of these rows, those that this examiner's chart of the item shows."""
        charts = self._record.charts
        own = (each for each in charts if (each.item, each.reviewed) == (item, reviewed))
        shown = {row.label for chart in own for row in chart.rows}
        return [label for label in labels if label in shown]

    def column_shares(self, table: ErrorTable) -> list[int]:
        """By each column's longest cell; a heading may wrap."""
        return [max(_LEAST_COLUMN, *map(len, cells)) for cells in zip(*table.rows, strict=True)]

    @property
    def opinions(self) -> list[Opinions]:
        case, found = self._case, []
        review = case.review
        for item in case.items:
            for writer in dict.fromkeys([*(each.id for each in self.writers), *self._past]):
                first = case.first.assessment(item.id, writer)
                second = _among(review.work.assessments if review else (), first)
                before = _among(review.first, first) if review else first
                if not (first.is_empty and second.is_empty and before.is_empty):
                    found.append(Opinions(item, writer, first, second, before))
        return found

    @property
    def notes(self) -> dict[str, list[str]]:
        """What the matrix must be read with: each sentence once, with the places it is about."""
        said: dict[str, list[str]] = {}
        for item, exhibit, found in self.exhibits:
            # Where the matrix shows everyone, nobody was picked, and caveats wait for the appendix.
            caveats = exhibit.caveats if found.searched > len(self.writers) else ()
            for sentence in filter(None, (exhibit.message, *exhibit.cautions, *caveats)):
                said.setdefault(sentence, []).append(item.label)
            for sentence in found.page_notes:
                if sentence.startswith("Left out") or MORE_SIGNATURES in sentence:
                    said.setdefault(sentence, []).append(item.label)
            self._add_particulars(said, item, exhibit, found)
        return said

    @property
    def caveats(self) -> dict[str, list[str]]:
        said: dict[str, list[str]] = {}
        for item, exhibit, _ in self.exhibits:
            for sentence in exhibit.caveats:
                said.setdefault(sentence, []).append(item.label)
        return said

    @property
    def relation_notes(self) -> dict[str, list[str]]:
        said: dict[str, list[str]] = {}
        items = self._case.items
        for place, one in enumerate(items):
            for other in items[place + 1 :]:
                relation = self._case.relation(one, other)
                if relation and relation.strength.log10_lr is None:
                    pair = f"{one.label} and {other.label}"
                    said.setdefault(relation.strength.reason, []).append(pair)
        return said

    @property
    def has_ratios(self) -> bool:
        results = self._case.results.values()
        weighed = [each.strength for result in results for each in result.found.candidates]
        weighed += [each.strength for result in results for each in result.relations.values()]
        return any(each.log10_lr is not None for each in weighed)

    @property
    def unmeasured(self) -> list[str]:
        """The methods and levels that ranked an item, and have no error rates."""
        measured = {(each.method, each.level) for each in self._record.model.error_rates}
        used = [(found.choice.name, found.level) for *_, found in self.exhibits if found.candidates]
        return [
            f"the {method} method at the {level} level"
            for method, level in dict.fromkeys(used)
            if (method, level) not in measured
        ]

    @property
    def _past(self) -> list[int]:
        return [each.writer for each in self._case.review.first] if self._case.review else []

    def _add_particulars(
        self, said: dict[str, list[str]], item: Item, exhibit: Exhibit, found: Identification
    ) -> None:
        """Why a cell has no ratio, and its flags. One that holds for all is put to the item."""
        candidates = [each for known in self.writers if (each := found.candidate(known.id))]
        about: dict[str, list[int]] = {}
        for each in candidates:
            for sentence in dict.fromkeys(filter(None, (each.strength.reason, *each.flags))):
                about.setdefault(sentence, []).append(each.writer_id)
        about.pop(exhibit.message or "", None)
        for sentence, writers in about.items():
            names = " or ".join(self._case.label_of(each) or self.title(each) for each in writers)
            is_general = len(writers) == len(candidates)
            place = item.label if is_general else f"{item.label} against {names}"
            said.setdefault(sentence, []).append(place)


def _among(assessments: Iterable[Assessment], like: Assessment) -> Assessment:
    found = (each for each in assessments if (each.item, each.writer) == (like.item, like.writer))
    return next(found, Assessment(like.item, like.writer))


def _differ(one: Assessment, other: Assessment) -> bool:
    return bool(one.conclusion and other.conclusion) and one.conclusion != other.conclusion
