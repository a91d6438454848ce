"""The questioned pages as a report shows them, pictured in one batch for the cores."""

from dataclasses import dataclass
from functools import partial

from writerid_gui.casework.case.case import Case
from writerid_gui.casework.case.pages import CasePages
from writerid_gui.casework.case.work import Origin, Work
from writerid_gui.casework.examination import words
from writerid_gui.casework.examination.pictures import Album, Marked
from writerid_gui.casework.examination.record import QuestionedPage
from writerid_gui.casework.reading.reading import Reading
from writerid_gui.casework.reading.writing import Writing
from writerid_gui.casework.running.events import Failure, Operation, Progress
from writerid_gui.casework.running.workers import fan_out
from writerid_gui.errors import WriterIdError
from writerid_gui.model.model import Model
from writerid_gui.scans.scan import ScanError


@dataclass(frozen=True, eq=False)
class _Task:
    origin: Origin
    writing: Writing
    marks: Marked

    def __str__(self) -> str:
        return str(self.writing)


def pictured_pages(
    case: Case, pages: CasePages, album: Album
) -> Operation[dict[str, list[QuestionedPage]]]:
    """Every item's, by its id. A page with marks gets a detail, as does a usable first page."""
    origins = [Origin(item.id, place) for item in case.items for place in range(len(item.parts))]
    tasks = (_Task(each, pages.writing(case, each), marks_on(case, each)) for each in origins)
    pictured: dict[str, list[QuestionedPage]] = {item.id: [] for item in case.items}
    for outcome in fan_out(partial(_pictured, pages.library.model()), tasks):
        if outcome:
            task, result = outcome
            if isinstance(result, Failure):
                raise WriterIdError(result.message)
            page, own = result
            pictured[task.origin.item].append(page)
            album.figures |= own.figures
        done = sum(map(len, pictured.values()))
        yield Progress("Picturing the questioned writing", done, len(origins))
    return pictured


def works(case: Case) -> list[tuple[Work, bool]]:
    """Each examiner's work, with whether it is the review."""
    return [(case.first, False), *([(case.review.work, True)] if case.review else [])]


def marks_on(case: Case, origin: Origin) -> Marked:
    return [(mark, reviewed) for work, reviewed in works(case) for mark in work.marks_on(origin)]


def _pictured(model: Model, task: _Task) -> tuple[QuestionedPage, Album]:
    album = Album(f"{task.origin.item}-{task.origin.part}")
    changes = words.changes(task.writing.setup)
    try:
        reading = Reading(task.writing, model)
    except ScanError as error:
        return QuestionedPage(str(error), changes), album
    ink = reading.ink
    has_detail = task.marks or (task.origin.part == 0 and not ink.problem)
    pictured = QuestionedPage(
        ink.problem,
        changes,
        album.whole(reading),
        album.detail(reading, task.marks) if has_detail else None,
        float(ink.dpi),
        ink.dpi_source,
        round(reading.amount),
        reading.notes | {"Hands": reading.hands_note},
        "" if ink.problem else reading.findings.summary,
    )
    return pictured, album
