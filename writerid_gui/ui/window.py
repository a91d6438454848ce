"""The main window: the first screen or the open case, with the menus and messages."""

from functools import partial
from typing import cast

from PySide6.QtCore import QSettings, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from writerid_gui.casework.case.items import Part
from writerid_gui.casework.reading.writing import Writing
from writerid_gui.casework.running.events import at_once
from writerid_gui.ui.commands.cases import CaseCommands
from writerid_gui.ui.menus import Menus
from writerid_gui.ui.panels.desk import Desk
from writerid_gui.ui.panels.status_bar import StatusBar
from writerid_gui.ui.panels.welcome import Welcome
from writerid_gui.ui.session.scans import ScanOpener, holds_scans, local_files
from writerid_gui.ui.session.session import Session
from writerid_gui.ui.widgets.toast import Toast


class Window(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(self)
        self.welcome, self.desk, self.status = (
            Welcome(session.actions),
            Desk(session),
            StatusBar(session),
        )
        self._screens = QStackedWidget()
        self._screens.addWidget(self.welcome)
        self._screens.addWidget(self.desk)
        self.setCentralWidget(self._screens)
        self.setStatusBar(self.status)
        self.toast = Toast(self)
        self.cases = CaseCommands(self, session, lambda: self.desk.current)
        self._scans = ScanOpener(self, session, "scans", self._add_item)
        self._menus = Menus(self, session, self.desk, self.cases, self._scans)
        self.setAcceptDrops(True)
        self.setWindowTitle("WriterID")
        self.resize(1366, 720)
        self.restoreGeometry(cast(bytes, QSettings().value("geometry", b"")))

        self.welcome.chosen.connect(self.cases.open_recent)
        self.desk.view_changed.connect(self.cases.remember_soon)
        self.desk.view_changed.connect(session.actions.enable)
        self.desk.report.reopening_wanted.connect(self.cases.reopen)
        session.opened.connect(self._show_desk)
        session.changed.connect(self._show_title)
        session.told.connect(self.toast.tell)
        session.actions.given.connect(self.toast.tell)
        session.engine.reported.connect(self.toast.warn)
        session.engine.retracted.connect(self.toast.retract)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        mime = event.mimeData()
        event.setAccepted(holds_scans(mime) if self.session.is_open else mime.hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        if self.session.is_open:
            self._scans.open_offered(event.mimeData())
        else:
            self.cases.new(partial(self._scans.open, local_files(event.mimeData())))

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():  # later, because a window cannot be closed while it is closing
            event.ignore()
            QTimer.singleShot(0, self.session.actions["quit"].trigger)
            return
        QSettings().setValue("geometry", self.saveGeometry())
        self.hide()
        self.session.leave()
        self.session.engine.shut_down()
        self.cases.remember_place()
        self.closed.emit()

    def _show_desk(self) -> None:
        self.toast.dismiss()
        self._screens.setCurrentWidget(self.desk)
        self.toast.raise_()

    def _show_title(self) -> None:
        if self.session.is_open:
            self.setWindowTitle(
                f"{self.session.case.number or self.session.library.path.name} – WriterID"
            )

    def _add_item(self, pages: list[Writing]) -> None:
        session, store = self.session, self.session.open.store

        def add(parts: list[Part]) -> None:
            session.add_items(lambda case: case.with_new_item(parts))
            if self.desk.current in ("case", "report") and len(session.case.items) == 1:
                self.desk.show_view("steps")

        session.engine.run("items", at_once(lambda: list(map(store.take, pages))), add, queue=True)
