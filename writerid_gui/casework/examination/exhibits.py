"""Chooses whom and what a report shows, and gathers the pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from writerid_gui.casework.case.case import Case
from writerid_gui.casework.case.items import Item
from writerid_gui.casework.case.pages import CasePages
from writerid_gui.casework.case.work import Origin
from writerid_gui.casework.examination import words
from writerid_gui.casework.examination.charts import cut_rows
from writerid_gui.casework.examination.pictures import Album
from writerid_gui.casework.examination.questioned import marks_on, works
from writerid_gui.casework.examination.record import (
    Chart,
    Exhibit,
    KnownSample,
    KnownWriter,
    Pairing,
    QuestionedPage,
)
from writerid_gui.casework.examination.signatures import SignaturePictures
from writerid_gui.casework.known.keeping import samples_of_writer
from writerid_gui.casework.reading.reading import Reading
from writerid_gui.casework.running.events import Operation, Progress
from writerid_gui.casework.search import wording
from writerid_gui.evidence.table import ratio_system
from writerid_gui.features.levels import level_named
from writerid_gui.library.writers import list_samples
from writerid_gui.preprocess.setup import Setup

_LISTED = 5  # of a search's candidates, in the appendix
_PICTURED = 3  # beside each item, with anyone whom an examiner compared with it


def matrix_writers(case: Case) -> list[int]:
    by_eye = [each for item in case.items for each in _compared_by_eye(case, item)]
    return list(dict.fromkeys([*case.writers(), *by_eye]))


def listed_writers(case: Case, item: Item) -> list[int]:
    """Everyone of whom the report says something for this item, the best first."""
    found = case.results[item.id].found
    leader = sorted(found.candidates, key=lambda each: (each.lcs_rank, each.wed))[:1]
    listed = {each.writer_id for each in (*found.candidates[:_LISTED], *leader)}
    listed.update(matrix_writers(case), (each.writer_id for each in found.copies))
    ranked = [each.writer_id for each in found.candidates if each.writer_id in listed]
    return [*ranked, *sorted(listed.difference(ranked))]


class Gatherer:
    """For a case with its results. The pictures' figures collect in `album`."""

    def __init__(self, case: Case, pages: CasePages, album: Album) -> None:
        self.album = album
        self._case, self._pages, self._model = case, pages, pages.library.model()

    def exhibit(self, item: Item, pages: list[QuestionedPage]) -> Operation[Exhibit]:
        found = self._case.results[item.id].found
        has_method = found.status != "error"
        exhibit = Exhibit(
            item=item.id,
            method=words.method_used(found.method) if has_method else None,
            message=wording.message(found),
            cautions=tuple(wording.cautions(found)),
            caveats=tuple(wording.caveats(found)),
            listed=tuple(listed_writers(self._case, item)),
            pages=tuple(pages),
            pairings=tuple(self._pairing(item, each) for each in self._pictured(item)),
        )
        if (shown := pages[exhibit.shown]).whole and not shown.detail:
            detail = self.album.detail(self._reading(Origin(item.id, exhibit.shown)), [])
            pages[exhibit.shown] = replace(shown, detail=detail)
            exhibit = replace(exhibit, pages=tuple(pages))
        if found.candidates and found.method.level.is_lone:
            return (yield from self._with_signatures(item, exhibit))
        return exhibit

    def writers(
        self, exhibits: Sequence[Exhibit], names: Mapping[int, str]
    ) -> Operation[tuple[KnownWriter, ...]]:
        paired = {pairing.sample for each in exhibits for pairing in each.pairings}
        in_matrix, known = matrix_writers(self._case), []
        shown = list(dict.fromkeys([*in_matrix, *self.marked_writers()]))
        for done, writer in enumerate(shown):
            samples = []
            for sample in samples_of_writer(self._pages.library, writer):
                origin, detail = Origin(sample=sample.id), None
                marks = marks_on(self._case, origin)
                if marks or sample.id in paired:
                    yield Progress("Picturing the known writing", done, len(shown))
                    detail = self.album.detail(self._reading(origin), marks, sample.id)
                changes = words.changes(Setup.loads(sample.setup))
                samples.append(KnownSample(sample, changes, detail))
            label = self._case.label_of(writer)
            known.append(
                KnownWriter(writer, label, names[writer], tuple(samples), writer in in_matrix)
            )
        return tuple(known)

    def marked_writers(self) -> list[int]:
        """Those on whose samples an examiner has drawn."""
        marked = {mark.origin.sample for work, _ in works(self._case) for mark in work.marks}
        if not marked - {0}:
            return []
        with self._pages.library.open() as connection:
            return [each.writer_id for each in list_samples(connection) if each.id in marked]

    def charts(self) -> Operation[tuple[Chart, ...]]:
        case, charts = self._case, []
        for item in case.items:
            for work, reviewed in works(case):
                yield Progress("Cutting out the charts")
                rows = work.chart(item.id)
                clipped = {each.writer for row in rows for each in row.clippings}
                writers = tuple(each for each in matrix_writers(case) if each in clipped)
                cut = yield from cut_rows(case, item, rows, writers, self._pages, self.album)
                if cut:
                    charts.append(Chart(item.id, reviewed, writers, cut))
        return tuple(charts)

    def _with_signatures(self, item: Item, exhibit: Exhibit) -> Operation[Exhibit]:
        """A study for each pictured suspect; in a search, for the first candidate alone."""
        case, origin = self._case, Origin(item.id, exhibit.shown)
        pictures = SignaturePictures(case, self._pages.library, self.album, self._reading)
        paired = {each.writer for each in exhibit.pairings}
        ranked = [each.writer_id for each in case.results[item.id].found.candidates]
        studies = []
        for writer in ranked if case.suspects else ranked[:1]:
            if writer in paired and (study := (yield from pictures.study(origin, writer))):
                studies.append(study)
        laid = pictures.superimpositions(item, origin)
        return replace(exhibit, studies=tuple(studies), superimpositions=laid)

    def _reading(self, origin: Origin) -> Reading:
        """Not through the kept readings, which a long document would only fill up."""
        return Reading(self._pages.writing(self._case, origin), self._model)

    def _pictured(self, item: Item) -> list[int]:
        case = self._case
        best = [each.writer_id for each in case.results[item.id].found.candidates]
        best = best or [each.writer for each in case.suspects]
        chosen = {*best[:_PICTURED], *_compared_by_eye(case, item)}
        order = matrix_writers(case) if case.suspects else listed_writers(case, item)
        return [each for each in order if each in chosen]

    def _pairing(self, item: Item, writer: int) -> Pairing:
        found = self._case.results[item.id].found
        if candidate := found.candidate(writer):
            reference = ratio_system(found.method, self._model).reference(candidate.strength)
            return Pairing(writer, candidate.samples[0].sample.id, reference)
        samples = samples_of_writer(self._pages.library, writer)
        alike = [each for each in samples if each.level in level_named(found.level).sources]
        if not level_named(found.level).is_lone:  # beside a signature, other writing shows nothing
            alike += samples
        return Pairing(writer, next((each.id for each in alike), None), None)


def _compared_by_eye(case: Case, item: Item) -> list[int]:
    return sorted({writer for work, _ in works(case) for writer in work.writers(item.id)})
