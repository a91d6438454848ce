"""Starts the window."""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from writerid_gui.casework.events import Operation
from writerid_gui.errors import WriterIdError
from writerid_gui.resources import resource
from writerid_gui.ui.keyboard import ring_the_focus
from writerid_gui.ui.window import DEMO, OWN_FOLDER, Window, recent_libraries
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
    application.focusChanged.connect(ring_the_focus)
    last = Path(next(iter(recent_libraries()), OWN_FOLDER / "library.writerid"))
    window = Window(DEMO if demo else library or last, demo=demo)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        window.bench.warn(f"An unexpected fault stopped that action ({kind.__name__}: {error}).")

    sys.excepthook = report
    window.closed.connect(application.exit)
    import_when_ready(window)
    window.show() if QSettings().contains("geometry") else window.showMaximized()
    return application.exec()


def import_when_ready(window: Window) -> None:
    """Load the slow libraries on the engine, so that opening a view never waits for them."""

    def imports() -> Operation[None]:
        gc.disable()  # a full collection stalls the window while it walks these modules
        try:
            for module, _ in LATE_VIEWS.values():
                import_module(module)
                yield None
        finally:
            gc.freeze()
            gc.enable()

    once = Qt.ConnectionType.SingleShotConnection
    window.bench.library_changed.connect(
        lambda: window.bench.engine.run("imports", imports()), once
    )
