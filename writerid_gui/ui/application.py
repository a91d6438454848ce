"""Starts the window."""

import os
import sys
from importlib import import_module
from pathlib import Path
from types import TracebackType

from platformdirs import user_data_path
from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from writerid_gui.casework.events import Operation
from writerid_gui.errors import WriterIdError
from writerid_gui.resources import resource
from writerid_gui.ui.window import Window, recent_libraries
from writerid_gui.ui.workspace import LATE_VIEWS

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def run_window(library: Path | None, demo: bool) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
        raise WriterIdError("The window needs a display. For the commands, see writerid --help.")
    application = QApplication(["writerid"])
    application.setOrganizationName("WriterID")
    application.setApplicationName("WriterID")
    application.setDesktopFileName("writerid")
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))
    application.setStyle("Fusion")
    own = user_data_path("WriterID", appauthor=False)
    last = Path(next(iter(recent_libraries()), own / "library.writerid"))
    window = Window(own / "demo.writerid" if demo else library or last, demo=demo)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        window.bench.tell(f"An unexpected fault stopped that action ({kind.__name__}: {error}).")

    sys.excepthook = report
    window.closed.connect(application.exit)
    window.show()
    QTimer.singleShot(300, lambda: window.bench.engine.run("imports", import_ahead()))
    return application.exec()


def import_ahead() -> Operation[None]:
    """Load the slow libraries on the engine, so that opening a view never waits for them."""
    for module, _ in LATE_VIEWS.values():
        import_module(module)
        yield None
