"""The main window: it lays out the panels, and opens libraries and scans."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from platformdirs import user_data_path
from PySide6.QtCore import QMimeData, QSettings, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QMenu, QWidget

from writerid_gui.casework.archive import Archive
from writerid_gui.casework.demo import prepare_demo
from writerid_gui.casework.events import at_once
from writerid_gui.library import preferences
from writerid_gui.scans.scan import Scan
from writerid_gui.ui import files
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.candidates_panel import CandidatesPanel
from writerid_gui.ui.dialogs import confirm
from writerid_gui.ui.menus import Menus
from writerid_gui.ui.pages_list import OpenPage, PagesList, holds_scans
from writerid_gui.ui.status_bar import StatusBar
from writerid_gui.ui.welcome import welcome
from writerid_gui.ui.widgets import EmptyHint
from writerid_gui.ui.workspace import Workspace
from writerid_gui.ui.writers_panel import WritersPanel

OWN_FOLDER = user_data_path("WriterID", appauthor=False)
DEMO = OWN_FOLDER / "demo.writerid"
_RECENT = 8
_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, path: Path, *, demo: bool = False) -> None:
        super().__init__()
        self.bench = bench = Bench(path, self)
        self.pages = PagesList(bench, bench.inspector, "scans", bench.undo)
        EmptyHint(self.pages, "Drop questioned scans here.")
        self.writers, self.workspace = WritersPanel(bench), Workspace(bench)
        self.candidates, self.status = CandidatesPanel(bench), StatusBar(bench)
        self._shows_comparison = False
        # Tab visits the panels in the order in which they are added.
        self.docks = [self._dock("&Questioned", self.pages), self._dock("&Writers", self.writers)]
        self.setCentralWidget(self.workspace)
        self.docks.append(self._dock("Candi&dates", self.candidates))
        self.setStatusBar(self.status)
        self.commands = Menus(self).commands
        self.workspace.greet_with(welcome(self.commands))
        self.setAcceptDrops(True)

        self.pages.edited.connect(self._save_setup)
        self.workspace.steps.edited.connect(self.pages.change_setup)
        bench.result_changed.connect(self._result_changed)
        self.candidates.table.clicked.connect(self._show_comparison)
        self.candidates.table.activated.connect(self._show_comparison)
        self.candidates.alignment.chosen.connect(self.workspace.show_filter)
        self.resize(1366, 720)
        self.reset_layout()
        self.restoreGeometry(cast(bytes, QSettings().value("geometry", b"")))
        self.restoreState(cast(bytes, QSettings().value("layout", b"")))
        self.open_demo(path) if demo else self.open_library(path)

    def open_library(self, path: Path) -> None:
        """The present library stays open unless the new one opens."""
        archive = Archive(path)

        def opened(_: object) -> None:
            recent = [str(path.resolve()), *recent_libraries()]
            QSettings().setValue("recent", list(dict.fromkeys(recent))[:_RECENT])
            self._use(archive, path.name)

        engine = self.bench.engine
        self._if_nothing_is_lost(lambda: engine.run(engine.SAVING, at_once(archive.create), opened))

    def open_demo(self, path: Path = DEMO) -> None:
        archive = Archive(path)
        remark = (
            "This is a demo: every writer and page here is synthetic. Press Identify."
            " For a real case, choose File ▸ New library."
        )

        def ready(questioned: Scan) -> None:
            self._use(archive, "Demo with synthetic writers")
            self.pages.open([questioned], after=lambda: self.bench.tell(remark))

        self._if_nothing_is_lost(
            lambda: self.bench.engine.run("demo", prepare_demo(archive), ready)
        )

    def new_library(self) -> None:
        if path := files.ask_target(self, "New library", "library.writerid", files.LIBRARIES):
            if path.exists():
                self.bench.warn(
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

    def paste(self) -> None:
        self.pages.take(QGuiApplication.clipboard().mimeData() or QMimeData())

    def identify(self) -> None:
        self._shows_comparison = True
        self.docks[-1].show()
        self.bench.identify()

    def quit(self) -> None:
        self._if_nothing_is_lost(self.close)

    def reset_layout(self) -> None:
        for dock, side in zip(self.docks, (_LEFT, _LEFT, _RIGHT), strict=True):
            dock.setFloating(False)
            self.addDockWidget(side, dock)
            dock.show()
        self.resizeDocks(self.docks[1:], [200, 370], Qt.Orientation.Horizontal)
        self.resizeDocks(self.docks[:2], [220, 440], Qt.Orientation.Vertical)

    def focus_next_panel(self, by: int) -> None:
        stops = {
            self.pages: self.pages,
            self.writers: self.writers.list,
            self.workspace: self.workspace.tabs.tabBar(),
            self.candidates: self.candidates.table,
        }
        panels = [each for each in stops if each.isVisible()]
        focused = QApplication.focusWidget() or self
        here = next((n for n, each in enumerate(panels) if each.isAncestorOf(focused)), -1)
        self.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        stops[panels[(here + by) % len(panels)]].setFocus(Qt.FocusReason.TabFocusReason)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(holds_scans(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.pages.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self.bench.has_unsaved_work:
            event.ignore()
            self.quit()
            return
        QSettings().setValue("geometry", self.saveGeometry())
        QSettings().setValue("layout", self.saveState())
        self.hide()
        self.bench.engine.shut_down()
        self.closed.emit()

    def _dock(self, title: str, panel: QWidget) -> QDockWidget:
        dock = QDockWidget(title.replace("&", ""), self)
        dock.setObjectName(dock.windowTitle())
        dock.toggleViewAction().setText(title)
        dock.setFeatures(dock.features() & ~QDockWidget.DockWidgetFeature.DockWidgetFloatable)
        dock.setWidget(panel)
        return dock

    def _if_nothing_is_lost(self, then: Callable[[], object]) -> None:
        if self.bench.has_unsaved_work:
            warning = (
                "A comparison chart or a blind opinion is in no saved examination yet, and would"
                " be lost. To keep it, cancel and choose Examination ▸ Save examination."
            )
            confirm(self, "Unsaved work", warning, "Discard", then)
        else:
            then()

    def _use(self, archive: Archive, title: str) -> None:
        self.setWindowTitle(f"{title} – WriterID")
        self.bench.use_library(archive)

    def _save_setup(self, page: OpenPage) -> None:
        writing = page.writing
        stored = writing.scan.sha256, writing.page, writing.setup.dumps(), str(writing)
        self.bench.with_library(
            self.bench.engine.SAVING, lambda library: preferences.put_page_setup(library, *stored)
        )

    def _result_changed(self) -> None:
        if self.bench.result and self._shows_comparison:
            self._shows_comparison = False
            if self.bench.listed:
                self._show_comparison()

    def _show_comparison(self) -> None:
        if self.workspace.current in ("Steps", "Validation"):
            self.workspace.show_tab("Compare")


def recent_libraries() -> list[str]:
    return [name for name in QSettings().value("recent", [], list) if Path(name).is_file()]  # type: ignore[attr-defined]
