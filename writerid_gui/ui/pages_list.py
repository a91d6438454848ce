"""A list of open pages with thumbnails. It serves the questioned panel and the enroll dialog."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QImage, QUndoStack
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from writerid_gui.casework.archive import Archive
from writerid_gui.casework.events import Failure, Operation, Progress, at_once
from writerid_gui.casework.setup import Setup
from writerid_gui.casework.writing import Intake, Writing
from writerid_gui.errors import WriterIdError
from writerid_gui.library import preferences
from writerid_gui.scans.folders import find_scans
from writerid_gui.scans.page import Page
from writerid_gui.scans.scan import PasswordNeeded, Scan, load_scan, read_page
from writerid_gui.ui import files
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.dialogs import ask_password
from writerid_gui.ui.inspector import Inspector
from writerid_gui.ui.pictures import thumbnail
from writerid_gui.ui.undo import Change
from writerid_gui.ui.widgets import tip, untinted_icon

_THUMBNAIL = 56
_PLACEHOLDER_DOTS = 3780  # 96 dpi


@dataclass(eq=False)
class OpenPage:
    """`read` is held only until the page is listed, to spare a second reading if it is shown."""

    writing: Writing
    image: QImage
    read: Page | None = None
    provenance: dict[str, str] = field(default_factory=dict)


class PagesList(QListWidget):
    """The current page is the one that `inspector` reads."""

    current_changed = Signal(object)  # the OpenPage, or None; also when its setup changes
    edited = Signal(object)

    def __init__(self, bench: Bench, inspector: Inspector, lane: str, undo: QUndoStack) -> None:
        super().__init__()
        self._bench, self._inspector, self._lane, self._undo = bench, inspector, lane, undo
        self.pages: list[OpenPage] = []
        self._shows_next = False
        self.setIconSize(QSize(_THUMBNAIL, _THUMBNAIL))
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Pages")
        self.currentRowChanged.connect(self.show_current)

    @property
    def current(self) -> OpenPage | None:
        return self.pages[self.currentRow()] if 0 <= self.currentRow() < len(self.pages) else None

    @property
    def chosen(self) -> list[OpenPage]:
        return [self.pages[row] for row in sorted(map(self.row, self.selectedItems()))]

    def open(
        self,
        sources: Sequence[Path | Scan | Writing],
        password: str | None = None,
        after: Callable[[], object] | None = None,
    ) -> None:
        """Files, folders of them, pasted scans, or pages that are already set up."""
        if not sources:
            return
        self._shows_next = True
        operation = _open(self._bench.archive, sources, password)
        self._bench.engine.run(
            self._lane, operation, on_event=self._opened, after=after, queue=True
        )

    def choose_scans(self) -> None:
        self.open(files.ask_scans(self))

    def take(self, offered: QMimeData) -> None:
        """What was dropped or pasted."""
        if paths := [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]:
            self.open(paths)
        elif offered.hasImage():
            encode = at_once(partial(_pasted, QImage(offered.imageData())))
            self._bench.engine.run(self._lane, encode, lambda scan: self.open([scan]), queue=True)
        else:
            self._bench.tell("There is no image or file there to open.")

    def change_setup(self, setup: Setup, text: str) -> None:
        if (page := self.current) and setup != page.writing.setup:
            self._undo.push(Change(text, partial(self._set_up, page), page.writing.setup, setup))

    def close_pages(self, pages: Iterable[OpenPage]) -> None:
        self.blockSignals(True)
        for page in list(pages):
            self.takeItem(self.pages.index(page))
            self.pages.remove(page)
        self.blockSignals(False)
        self._undo.clear()
        self.show_current()

    def show_current(self) -> None:
        page = self.current
        writing, read = (page.writing, page.read) if page else (None, None)
        self._inspector.inspect(self._bench.archive, writing, read)
        self.current_changed.emit(page)

    def _set_up(self, page: OpenPage, setup: Setup) -> None:
        page.writing = replace(page.writing, setup=setup)
        self.edited.emit(page)
        if page is self.current:
            self.show_current()
        else:
            self.setCurrentRow(self.pages.index(page))

    def _opened(self, event: OpenPage | tuple[Scan, str]) -> None:
        if isinstance(event, tuple):
            scan, reason = event
            ask_password(self, reason, lambda password: self.open([scan], password))
            return
        item = QListWidgetItem(untinted_icon(event.image), str(event.writing))
        item.setToolTip(tip(str(event.writing)))
        item.setSizeHint(QSize(0, _THUMBNAIL + 4))
        self.pages.append(event)
        self.addItem(item)
        if self._shows_next:
            self._shows_next = False
            self.clearSelection()
            self.setCurrentItem(item)
        event.read = None


def holds_scans(offered: QMimeData) -> bool:
    return offered.hasUrls() or offered.hasImage()


def _pasted(image: QImage) -> Scan:
    """The clipboard gives an image the screen's resolution, so it is stored as having none."""
    image.setDotsPerMeterX(_PLACEHOLDER_DOTS)
    image.setDotsPerMeterY(_PLACEHOLDER_DOTS)
    file = QBuffer()
    image.save(file, "PNG")  # type: ignore[call-overload]
    return Scan(time.strftime("pasted-%H%M%S.png"), bytes(file.data().data()))


def _open(
    archive: Archive, sources: Sequence[Path | Scan | Writing], password: str | None
) -> Operation[None]:
    """Yields each page, or else the scan that needs a password and why."""
    found = [
        each
        for s in sources
        for each in (find_scans(s) if isinstance(s, Path) and s.is_dir() else [s])
    ]
    if not found:
        yield Failure("No scans were found there.")
    for done, source in enumerate(found):
        yield Progress("Opening scans", done, len(found))
        try:
            source = load_scan(source) if isinstance(source, Path) else source
            for writing in (
                [source]
                if isinstance(source, Writing)
                else _as_last_edited(archive, source, password)
            ):
                page = read_page(writing.scan, writing.page, writing.password)
                yield OpenPage(writing, thumbnail(page.pixels, 2 * _THUMBNAIL), page)
        except PasswordNeeded as error:
            yield source, str(error)
        except WriterIdError as error:
            yield Failure(str(error))


def _as_last_edited(archive: Archive, scan: Scan, password: str | None) -> list[Writing]:
    with archive.open() as library:
        return [
            replace(
                each,
                setup=Setup.loads(preferences.page_setup(library, scan.sha256, each.page) or "{}"),
            )
            for each in Intake(password=password).pages(scan)
        ]
