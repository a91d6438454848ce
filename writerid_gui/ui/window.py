"""The main window: it lays out the panels, and opens libraries and scans."""

import time
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QBuffer, QMimeData, QSettings, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QProgressBar, QWidget

from writerid_gui.casework.archive import Archive
from writerid_gui.casework.demo import prepare_demo
from writerid_gui.casework.events import Progress, at_once
from writerid_gui.library import preferences
from writerid_gui.scans.scan import Scan
from writerid_gui.ui import files
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.candidates_panel import CandidatesPanel
from writerid_gui.ui.chart_view import add_to_chart
from writerid_gui.ui.examination_commands import ExaminationCommands
from writerid_gui.ui.library_commands import LibraryCommands
from writerid_gui.ui.menus import build_menus
from writerid_gui.ui.pages_list import OpenPage, PagesList
from writerid_gui.ui.sample_dialogs import EnrollDialog
from writerid_gui.ui.widgets import button, caption, label
from writerid_gui.ui.workspace import Workspace
from writerid_gui.ui.writers_panel import WritersPanel

_RECENT = 8
_PLACEHOLDER_DOTS = 3780  # 96 dpi


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, path: Path, *, demo: bool = False) -> None:
        super().__init__()
        self.bench = bench = Bench(path, self)
        self.workspace, self.writers = Workspace(bench), WritersPanel(bench)
        self.pages = PagesList(bench, "scans", bench.undo)
        self.library_commands = LibraryCommands(self, bench)
        self.examination_commands = ExaminationCommands(self, bench, self.pages)
        self.candidates = CandidatesPanel(bench, self.examination_commands.explain_strength)
        self._shows_comparison = False
        self.setCentralWidget(self.workspace)
        self._lay_out_docks()
        self._lay_out_status()
        self.commands = build_menus(self)
        self.pages.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        names = "Identify pages as one document", "Group pages by writer", "Close page"
        self.pages.addActions([self.commands[name] for name in names])
        steps = self.workspace.steps
        steps.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        names = "Identify from selection", "Add selection to chart", "Measurements"
        steps.canvas.addActions(
            [*map(self.commands.__getitem__, names), steps.editor.merge, steps.editor.delete]
        )
        self.setAcceptDrops(True)

        self.pages.current_changed.connect(self._show_page)
        self.pages.edited.connect(self._save_setup)
        steps.edited.connect(self.pages.change_setup)
        for signal in (bench.options_changed, bench.candidate_changed, bench.inspector.started):
            signal.connect(self._enable)
        bench.result_changed.connect(self._result_changed)
        self.candidates.table.clicked.connect(self._show_comparison)
        self.restoreGeometry(cast(bytes, QSettings().value("geometry", b"")))
        self.restoreState(cast(bytes, QSettings().value("layout", b"")))
        self._enable()
        self._open_demo() if demo else self.open_library(path)

    def open_library(self, path: Path) -> None:
        """The present library stays open unless the new one opens."""
        archive = Archive(path)

        def opened(_: object) -> None:
            recent = [str(path.resolve()), *recent_libraries()]
            QSettings().setValue("recent", list(dict.fromkeys(recent))[:_RECENT])
            self._use(archive, path.name)

        self.bench.engine.run(self.bench.engine.SAVING, at_once(archive.create), opened)

    def new_library(self) -> None:
        if path := files.ask_target(self, "New library", "library.writerid", files.LIBRARIES):
            if path.exists():
                self.bench.tell(
                    f"{path.name} exists already, and was left as it is. Choose another name."
                )
            else:
                self.open_library(path)

    def choose_library(self) -> None:
        if path := files.ask_file(self, "Open a library", files.LIBRARIES):
            self.open_library(path)

    def list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for name in recent_libraries():
            menu.addAction(name.replace("&", "&&"), partial(self.open_library, Path(name)))

    def open_scans(self) -> None:
        self.pages.open(files.ask_scans(self))

    def paste(self) -> None:
        self._take(QGuiApplication.clipboard().mimeData())

    def enroll(self) -> None:
        EnrollDialog(self, self.bench).open()

    def identify(self) -> None:
        self._shows_comparison = True
        self.bench.identify()

    def identify_selection(self) -> None:
        level, boxes = self.bench.selection
        if boxes and level != "line":
            self.bench.set_options(level=level)
            self.bench.identify(boxes=boxes)
        else:
            self.workspace.show_tab("Steps").steps["boxes"].trigger()
            self.bench.tell("Select one or more words or characters first: click their boxes.")

    def chart_selection(self) -> None:
        add_to_chart(self.bench, self.bench.selection[1], partial(self.workspace.show_tab, "Chart"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        QSettings().setValue("geometry", self.saveGeometry())
        QSettings().setValue("layout", self.saveState())
        self.hide()
        self.bench.engine.shut_down()
        self.closed.emit()

    def _lay_out_docks(self) -> None:
        left, right = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
        panels: list[tuple[str, QWidget, Qt.DockWidgetArea]] = [
            ("Questioned", self.pages, left),
            ("Writers", self.writers, left),
            ("Candidates", self.candidates, right),
        ]
        docks = []
        for title, panel, side in panels:
            docks.append(QDockWidget(title, self))
            docks[-1].setObjectName(title)
            docks[-1].setWidget(panel)
            self.addDockWidget(side, docks[-1])
        self.resize(1366, 720)
        self.resizeDocks(docks[1:], [200, 370], Qt.Orientation.Horizontal)
        self.resizeDocks(docks[:2], [220, 440], Qt.Orientation.Vertical)

    def _lay_out_status(self) -> None:
        self._status, self._contents = caption(), label()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setMaximumSize(180, 14)
        self.cancel = button("Cancel", self.bench.engine.cancel_all)
        self.statusBar().addWidget(self._status, 1)
        for widget in (self.progress, self.cancel, self._contents):
            self.statusBar().addPermanentWidget(widget)
        self.statusBar().setMinimumHeight(self.cancel.sizeHint().height() + 6)
        self.bench.engine.progressed.connect(self._show_progress)
        self.bench.library_changed.connect(self._show_contents)
        self._show_progress(None)

    def _show_progress(self, progress: Progress | None) -> None:
        self._status.setText(f"{progress.text}…" if progress else "")
        self.progress.setVisible(bool(progress))
        self.cancel.setVisible(bool(progress))
        if progress:
            self.progress.setMaximum(progress.total)
            self.progress.setValue(progress.done)

    def _show_contents(self) -> None:
        counts = [each.sample_count for each in self.bench.writers if not each.removed]
        self._contents.setText(f"Writers: {len(counts):,}   Samples: {sum(counts):,}")

    def _use(self, archive: Archive, title: str) -> None:
        self.setWindowTitle(f"{title} – WriterID")
        self.bench.use_library(archive)

    def _open_demo(self) -> None:
        def ready(questioned: Scan) -> None:
            self._use(self.bench.archive, "Demo with synthetic writers")
            self.pages.open([questioned])
            self.bench.tell(
                "This is a demo: every writer and page here is synthetic. Press Identify."
            )

        self.bench.engine.run("demo", prepare_demo(self.bench.archive), ready)

    def _take(self, offered: QMimeData) -> None:
        if paths := [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]:
            self.pages.open(paths)
        elif offered.hasImage():
            encode = at_once(partial(_pasted, QImage(offered.imageData())))
            self.bench.engine.run("paste", encode, lambda scan: self.pages.open([scan]), queue=True)
        else:
            self.bench.tell("There is no image or file there to open.")

    def _show_page(self, page: OpenPage | None) -> None:
        self.bench.inspector.inspect(self.bench.archive, page.writing if page else None)

    def _save_setup(self, page: OpenPage) -> None:
        writing, archive = page.writing, self.bench.archive

        def save() -> None:
            with archive.open() as library:
                place = writing.scan.sha256, writing.page
                preferences.put_page_setup(library, *place, writing.setup.dumps(), str(writing))

        self.bench.engine.run(self.bench.engine.SAVING, at_once(save))

    def _result_changed(self) -> None:
        if self.bench.listed and self._shows_comparison:
            self._shows_comparison = False
            self._show_comparison()

    def _show_comparison(self) -> None:
        if self.workspace.current in ("Steps", "Validation"):
            self.workspace.show_tab("Compare")

    def _enable(self) -> None:
        bench = self.bench
        has_page, is_shown = (
            bool(bench.inspector.writing),
            bool(bench.result) and not bench.is_blind,
        )
        for names, is_on in (
            (("Identify", "Identify from selection", "Identify pages as one document"), has_page),
            (("Group pages by writer", "Close page", "Close all pages"), has_page),
            (("Save examination", "Report", "Strength of evidence"), is_shown),
            (("Record blind opinion",), bench.is_blind and bool(bench.listed)),
            (("Add selection to chart",), bool(bench.listed)),
        ):
            for name in names:
                self.commands[name].setEnabled(is_on)
        self.commands["Blind mode"].setChecked(bench.is_blind)


def recent_libraries() -> list[str]:
    return [name for name in QSettings().value("recent", [], list) if Path(name).is_file()]  # type: ignore[attr-defined]


def _pasted(image: QImage) -> Scan:
    """The clipboard gives an image the screen's resolution, so it is stored as having none."""
    image.setDotsPerMeterX(_PLACEHOLDER_DOTS)
    image.setDotsPerMeterY(_PLACEHOLDER_DOTS)
    file = QBuffer()
    image.save(file, "PNG")  # type: ignore[call-overload]
    return Scan(time.strftime("pasted-%H%M%S.png"), bytes(file.data().data()))
