"""The state of the examiner's bench: library, questioned pages, result and chosen candidate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from writerid_gui.casework import wording
from writerid_gui.casework.archive import Archive
from writerid_gui.casework.choices import Options
from writerid_gui.casework.events import Operation, Progress
from writerid_gui.casework.identify import identify_readings
from writerid_gui.casework.results import Candidate, Identification, SampleResult
from writerid_gui.casework.writing import Reading, Writing, page_title
from writerid_gui.library import writers
from writerid_gui.library.file import Library
from writerid_gui.library.writers import Sample
from writerid_gui.preprocess.settings import Box
from writerid_gui.ui.engine import Callback, Engine
from writerid_gui.ui.inspector import Inspector
from writerid_gui.ui.page_work import PageWork
from writerid_gui.ui.pictures import Picture, picture

LISTED = 100


@dataclass(frozen=True, eq=False)
class Known:
    sample: Sample
    reading: Reading
    original: Picture
    ink: Picture


@dataclass(frozen=True)
class Request:
    """What was last asked: the other pages of the document, or else chosen boxes of this page."""

    others: tuple[Writing, ...] = ()
    boxes: tuple[Box, ...] = ()


class Bench(QObject):
    """A result is dropped the moment that anything it rests on changes, and then computed anew."""

    told = Signal(str)
    library_changed = Signal()
    options_changed = Signal()
    result_changed = Signal()
    candidate_changed = Signal()
    known_changed = Signal()
    chart_changed = Signal()

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.engine, self.undo = Engine(self), QUndoStack(self)
        self.archive = Archive(path)
        self.inspector = Inspector(self.engine, "questioned", self)
        self.writers: list[writers.Writer] = []
        self.scale = wording.DEFAULT_SCALE
        self.options = Options()
        self.request: Request | None = None
        self.result: Identification | None = None
        self.readings: list[Reading] = []
        self.listed: list[Candidate] = []
        self.candidate: Candidate | None = None
        self.sample: SampleResult | None = None
        self.known: Known | None = None
        self.selection: tuple[str, list[Box]] = "", []  # a level, and the boxes chosen at it
        self.is_blind = False
        self.works: dict[tuple[str, int] | None, PageWork] = {}
        self.inspector.started.connect(self._page_changed)
        self.inspector.finished.connect(lambda: self.request and self._rank())

    @property
    def work(self) -> PageWork:
        return self.works.setdefault(self.inspector.place, PageWork())

    @property
    def has_unsaved_work(self) -> bool:
        return any(
            (work.chart or work.blind_opinion) and not work.is_saved for work in self.works.values()
        )

    @property
    def is_ranking(self) -> bool:
        return bool(self.request) and any(
            map(self.engine.is_busy, ("writers", "questioned", "ranking"))
        )

    @property
    def writer_names(self) -> list[str]:
        return [each.name for each in self.writers if not each.removed]

    def tell(self, remark: str) -> None:
        self.told.emit(remark)

    def warn(self, message: str) -> None:
        self.engine.reported.emit([message])

    def use_library(self, archive: Archive) -> None:
        self.engine.cancel_all()
        self.archive, self.request, self.works = archive, None, {}
        self.chart_changed.emit()
        self.options = replace(self.options, suspects=())
        self.undo.clear()
        self.inspector.inspect(archive, self.inspector.writing)
        self.refresh_library()

    def with_library(
        self, lane: str, use: Callable[[Library], Any], done: Callback | None = None
    ) -> None:
        self.engine.run(lane, _in_library(self.archive, use), done)

    def change_library(
        self, change: Callable[[Library], Any], done: Callback | None = None
    ) -> None:
        """For a change that the list of writers or the result may depend on."""
        operation = _in_library(self.archive, change)
        self.engine.run(Engine.SAVING, operation, done, after=self.refresh_library)

    def refresh_library(self) -> None:
        self._drop_result()
        self.engine.run("writers", _contents(self.archive), self._show_library)

    def set_options(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        if "level" in changes and self.request:
            self.request = replace(self.request, boxes=())
        self.options_changed.emit()
        self._rank()

    def identify(self, others: Sequence[Writing] = (), boxes: Sequence[Box] = ()) -> None:
        self.request = Request(tuple(others), tuple(boxes))
        if not self.inspector.reading:  # it may have been cancelled
            self.inspector.inspect(self.archive, self.inspector.writing)
        self.refresh_library()  # another program may have changed it

    def choose(self, candidate: Candidate | None, sample: SampleResult | None = None) -> None:
        self.candidate = candidate
        self.sample = sample or (candidate.samples[0] if candidate else None)
        self.engine.cancel("known")
        if not (self.sample and self.known and self.known.sample == self.sample.sample):
            self.known = None
            if self.sample:
                self.engine.run(
                    "known", _read_known(self.archive, self.sample.sample), self._show_known
                )
        self.candidate_changed.emit()
        self.known_changed.emit()

    def set_blind(self, is_blind: bool) -> None:
        self.is_blind = is_blind
        self.options_changed.emit()
        self._show_result(self.result)
        self.chart_changed.emit()

    def name(self, writer: str) -> str:
        """A writer's name or, while blind, the letter that stands for it."""
        return self.work.aliases.get(writer, "Writer ?") if self.is_blind else writer

    def sample_name(self, sample: Sample) -> str:
        return "a known sample" if self.is_blind else page_title(sample.name, sample.page)

    def _page_changed(self, is_new: bool) -> None:
        if is_new:
            self.request = None
            self.chart_changed.emit()
        self._drop_result()

    def _show_library(self, contents: tuple[list[writers.Writer], wording.Scale]) -> None:
        self.writers, self.scale = contents
        present = set(self.writer_names)
        self.options = replace(
            self.options, suspects=tuple(s for s in self.options.suspects if s in present)
        )
        for work in self.works.values():
            work.chart[:] = (row for row in work.chart if row.writer in present)
        self.chart_changed.emit()
        self.library_changed.emit()
        self.options_changed.emit()
        self._rank()

    def _drop_result(self) -> None:
        self.engine.cancel("ranking")
        self.readings = []
        self._show_result(None)

    def _rank(self) -> None:
        if not self.request:
            self.engine.run("preparing", _prepare(self.archive, self.options))
        elif reading := self.inspector.reading:
            self.engine.cancel("preparing")
            self._drop_result()
            operation = _ranking(self.archive, reading, self.request, self.options)
            self.engine.run("ranking", operation, self._ranked)

    def _ranked(self, outcome: tuple[list[Reading], Identification]) -> None:
        self.readings = outcome[0]
        self._show_result(outcome[1])

    def _show_result(self, result: Identification | None) -> None:
        self.result, self.listed = result, list(result.candidates) if result else []
        if self.is_blind:
            self.listed = self.work.lettered(self.listed)
        elif self.listed:
            self.work.was_shown = True
        self.candidate = None
        self.result_changed.emit()
        self.choose(self.listed[0] if self.listed else None)

    def _show_known(self, known: Known) -> None:
        self.known = known
        self.known_changed.emit()


def _read_known(archive: Archive, sample: Sample) -> Operation[Known]:
    reading = Reading(archive.writing(sample), archive.model())
    yield None
    ink = picture(reading.ink.mask, reading.ink.to_page)
    return Known(sample, reading, picture(reading.page.pixels), ink)


def _in_library(archive: Archive, use: Callable[[Library], Any]) -> Operation[Any]:
    yield from ()
    with archive.open() as library:
        return use(library)


def _contents(archive: Archive) -> Operation[tuple[list[writers.Writer], wording.Scale]]:
    yield None
    with archive.open() as library:
        return writers.list_writers(library), archive.verbal_scale()


def _prepare(archive: Archive, options: Options) -> Operation[None]:
    """Compute features and train ahead of the next search."""
    if (yield from archive.gallery(options)).samples and not options.suspects:
        yield from archive.search(options)


def _ranking(
    archive: Archive, reading: Reading, request: Request, options: Options
) -> Operation[tuple[list[Reading], Identification]]:
    readings = [reading]
    for writing in request.others:
        yield Progress(f"Reading {writing}")
        readings.append(Reading(writing, reading.model))
    found = yield from identify_readings(archive, readings, options, LISTED, request.boxes)
    return readings, found
