"""Examines a case afresh, and gathers all that its report shows."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
import PIL

from writerid_gui import __version__
from writerid_gui.casework.case.case import Case
from writerid_gui.casework.case.descriptions import Descriptions
from writerid_gui.casework.case.examine import Examined, examine
from writerid_gui.casework.case.pages import CasePages
from writerid_gui.casework.case.work import Assessment, ChartRow, Origin, Work
from writerid_gui.casework.examination import words
from writerid_gui.casework.examination.exhibits import Gatherer, listed_writers
from writerid_gui.casework.examination.fresh import FreshLibrary
from writerid_gui.casework.examination.pictures import Album
from writerid_gui.casework.examination.questioned import pictured_pages
from writerid_gui.casework.examination.record import (
    FORMAT,
    Examination,
    Exhibit,
    ModelRecord,
    Record,
    decoded,
    encoded,
)
from writerid_gui.casework.known.keeping import list_writers, samples_of_writer
from writerid_gui.casework.known.preferences import verbal_scale
from writerid_gui.casework.running.events import PAUSE, Operation
from writerid_gui.casework.search import wording
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.table import ratio_system
from writerid_gui.features.descriptor import INK_VERSION
from writerid_gui.features.levels import level_named
from writerid_gui.generators import watched
from writerid_gui.library import audit, writers
from writerid_gui.library.file import refuse_altered
from writerid_gui.methods.method import Method
from writerid_gui.methods.table import DEFAULT
from writerid_gui.model.model import Model
from writerid_gui.scans.scan import Scan

_ERASED = "An erased writer"
_CHANGED = "The known writing or the model changed while the report was made. Make it again."


def prepare(case: Case, pages: CasePages) -> Operation[Examination]:
    """The examination is not saved. It uses none of the case's present results."""
    _check_reportable(case)
    library = FreshLibrary(pages.library.path)
    known = library.known_digest(case.suspect_ids)
    album, descriptions = Album(), Descriptions(pages.store)
    case = yield from _examined(_for_the_record(case), library, descriptions)
    # Before this process reads any page itself, whose memory would stay beside the workers'.
    pictured = yield from pictured_pages(case, pages, album)
    while (yield from _any_was_stale(case, library)):
        case = yield from _examined(case, library, descriptions)
    gatherer, model = Gatherer(case, pages, album), library.model()
    exhibits = []
    for item in case.items:
        exhibits.append((yield from gatherer.exhibit(item, pictured[item.id])))
    present = {each.id: each.name for each in list_writers(library)}
    names = {
        each: present.get(each, _ERASED) for each in (*_named(case), *gatherer.marked_writers())
    }
    with library.open() as connection:
        refuse_altered(connection, writers.rows_of(connection, names))
    known_writers = yield from gatherer.writers(exhibits, names)
    charts = yield from gatherer.charts()
    record = Record(
        format=FORMAT,
        time=audit.now(),
        versions=_versions(),
        case=case,
        known=known,
        model=_model_record(case, exhibits, model),
        verbal_scale=tuple(verbal_scale(library)),
        limits=wording.LIMITS,
        exhibits=tuple(exhibits),
        writers=known_writers,
        names=names,
        charts=charts,
        relations_method=DEFAULT.name,
        samples_searched=_samples_searched(case, library),
    )
    if library.known_digest(case.suspect_ids) != known:
        raise WriterIdError(_CHANGED)
    # Through its stored form, so that what is previewed is what will be opened again.
    return Examination(None, decoded(encoded(record)), album.figures, _scans(case, pages))


def _check_reportable(case: Case) -> None:
    if not case.items:
        raise WriterIdError("There is nothing to report: the case has no questioned item.")
    if case.is_under_review:
        raise WriterIdError("The case is under review. Record the review before reporting it.")
    if case.is_blind:
        raise WriterIdError("The case is blind. Record the blind opinion before reporting it.")


def _for_the_record(case: Case) -> Case:
    """Without what the report leaves out, for a saved examination can never be cleared of it."""
    review = case.review
    if review:
        first = _of_present_items(case, review.first)
        review = replace(review, work=_reported(case, review.work), first=first)
    blind = tuple(
        replace(each, assessments=_of_present_items(case, each.assessments))
        for each in case.blind_opinions
    )
    case = replace(case, first=_reported(case, case.first), review=review, blind_opinions=blind)
    return replace(case, transcripts=(), results={})


def _reported(case: Case, work: Work) -> Work:
    def is_present(origin: Origin) -> bool:
        return not origin.item or case.item(origin.item) is not None

    def kept(row: ChartRow) -> ChartRow:
        return ChartRow(row.label, tuple(each for each in row.clippings if is_present(each.origin)))

    return replace(
        work,
        marks=tuple(mark for mark in work.marks if mark.in_report and is_present(mark.origin)),
        charts={item.id: tuple(map(kept, work.chart(item.id))) for item in case.items},
        assessments=_of_present_items(case, work.assessments),
    )


def _of_present_items(case: Case, assessments: Sequence[Assessment]) -> tuple[Assessment, ...]:
    return tuple(each for each in assessments if case.item(each.item))


def _examined(case: Case, library: FreshLibrary, descriptions: Descriptions) -> Operation[Case]:
    work = examine(case, library, descriptions)
    results = yield from watched(work, lambda each: PAUSE if isinstance(each, Examined) else each)
    return replace(case, results=results)


def _any_was_stale(case: Case, library: FreshLibrary) -> Operation[bool]:
    """Computes every writer whose figures are shown from the originals."""
    is_stale = False
    for method, shown in _shown_by_method(case).items():
        samples = [sample for each in shown for sample in samples_of_writer(library, each)]
        serving = [each for each in samples if each.level in method.level.sources]
        is_stale |= yield from library.recompute(method, serving)
    return is_stale


def _shown_by_method(case: Case) -> dict[Method, list[int]]:
    """The writers whose figures are shown, for all items at once, so that they are one batch."""
    shown: dict[Method, set[int]] = {}
    for item in case.items:
        found = case.results[item.id].found
        for writer in filter(found.candidate, listed_writers(case, item)):
            shown.setdefault(found.method, set()).add(writer)
    return {method: sorted(own) for method, own in shown.items()}


def _named(case: Case) -> list[int]:
    named = [each for item in case.items for each in listed_writers(case, item)]
    assessments = [*case.first.assessments]
    for opinion in case.blind_opinions:
        named += opinion.aliases
        assessments += opinion.assessments
    if case.review:
        assessments += case.review.first
    return [*named, *(each.writer for each in assessments)]


def _model_record(case: Case, exhibits: Sequence[Exhibit], model: Model) -> ModelRecord:
    used, references = set[Method](), []
    for item in case.items:
        result = case.results[item.id]
        if result.found.candidates:
            used.add(result.found.method)
        for relation in result.relations.values():
            method = DEFAULT.at(level_named(case.level_of(item)))
            used.add(method)
            references.append(ratio_system(method, model).reference(relation.strength))
    references += [pairing.reference for each in exhibits for pairing in each.pairings]
    named = [each.population for each in references if each]
    named += sorted(ratio_system(method, model).population for method in used)
    populations = dict.fromkeys(filter(None, named))
    measured = {(method.name, method.level.name) for method in used}
    return ModelRecord(
        model.digest,
        model.population,
        words.population_words(model.population),
        tuple(map(words.population_words, populations)),
        tuple(table for table in model.error_rates if (table.method, table.level) in measured),
    )


def _samples_searched(case: Case, library: FreshLibrary) -> tuple[tuple[str, str, int], ...]:
    ranked = [item for item in case.items if case.results[item.id].found.candidates]
    levels = {each for item in ranked for each in level_named(case.level_of(item)).sources}
    suspects = case.suspect_ids
    with library.open() as connection:
        samples = writers.list_samples(connection)
    return tuple(
        (each.writer, each.sha256, each.page)
        for each in samples
        if each.level in levels and (not suspects or each.writer_id in suspects)
    )


def _scans(case: Case, pages: CasePages) -> tuple[tuple[Scan, str | None], ...]:
    parts = {part.sha256: (item, part) for item in case.items for part in item.parts}
    writings = (pages.store.writing(item, part) for item, part in parts.values())
    return tuple((each.scan, each.password) for each in writings)


def _versions() -> dict[str, str]:
    libraries = {each.__name__: each.__version__ for each in (np, cv2, PIL)}
    return {"WriterID": __version__, "extractor": str(INK_VERSION), **libraries}
