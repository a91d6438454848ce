"""Takes one writing through the preprocessing steps, on the engine, and keeps what they made."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from writerid_gui.casework.archive import Archive
from writerid_gui.casework.events import Operation, Progress
from writerid_gui.casework.writing import Reading, Writing
from writerid_gui.generators import watched
from writerid_gui.preprocess.steps import Step
from writerid_gui.scans.page import Page
from writerid_gui.ui.engine import Engine
from writerid_gui.ui.hands_panel import other_hands
from writerid_gui.ui.pictures import Picture, picture
from writerid_gui.ui.taken_out import Layers, layers


class Shown(NamedTuple):
    step: Step
    picture: Picture
    taken_out: Layers
    other_hands: list[Picture]


class Inspector(QObject):
    """While a changed page is read again, `stale` names the steps that still show the old one."""

    started = Signal(bool)  # whether it is another page
    stepped = Signal(str)
    finished = Signal()
    stopped = Signal()  # by Cancel or an error

    def __init__(self, engine: Engine, lane: str, parent: QObject) -> None:
        super().__init__(parent)
        self._engine, self._lane = engine, lane
        self.writing: Writing | None = None
        self.reading: Reading | None = None
        self.steps: dict[str, Shown] = {}
        self.stale: set[str] = set()
        self._page: Page | None = None

    @property
    def place(self) -> tuple[str, int] | None:
        """Which page of which scan, however it is set up."""
        return (self.writing.scan.sha256, self.writing.page) if self.writing else None

    @property
    def is_stopped(self) -> bool:
        return bool(self.writing) and not self.reading and not self._engine.is_busy(self._lane)

    def inspect(self, archive: Archive, writing: Writing | None, page: Page | None = None) -> None:
        """`page` is the writing's, if it has been read already."""
        before, self.writing, self.reading = self.place, writing, None
        is_new = self.place != before
        if is_new:
            self.steps, self._page = {}, page
        self.stale = set(self.steps) - {"original"}
        self._engine.cancel(self._lane)
        if writing:
            operation = _inspection(archive, writing, self._page, self.steps.get("original"))
            self._engine.run(
                self._lane, operation, self._finish, on_event=self._add, after=self._ended
            )
        self.started.emit(is_new)

    def _ended(self) -> None:
        if self.is_stopped:
            self.stopped.emit()

    def _add(self, event: Shown | Page) -> None:
        if isinstance(event, Page):
            self._page = event
        else:
            self.steps[event.step.name] = event
            self.stale.discard(event.step.name)
            self.stepped.emit(event.step.name)

    def _finish(self, reading: Reading) -> None:
        self.steps = {name: shown for name, shown in self.steps.items() if name not in self.stale}
        self.reading, self.stale = reading, set()
        self.finished.emit()


def _inspection(
    archive: Archive, writing: Writing, page: Page | None, original: Shown | None
) -> Operation[Reading]:
    def shown(step: Step) -> Shown:
        if original and step.name == "original":
            return original
        others = other_hands(reading) if step.name == "hands" else []
        taken_out = layers(step.sorted, step.to_page)
        return Shown(step, picture(step.image, step.to_page), taken_out, others)

    yield Progress(f"Reading {writing}")
    reading = Reading(writing, archive.model(), page)
    yield reading.page
    return (yield from watched(reading.steps(), shown))  # type: ignore[arg-type]
