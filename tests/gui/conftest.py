import pytest
from PySide6.QtCore import QSettings, QThread

from tests.gui.driver import Driver
from writerid_gui.ui.window import Window


@pytest.fixture
def open_window(qtbot, tmp_path, monkeypatch):
    """Opens the real window. Only the system's file dialogs are replaced."""
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    windows = []

    def open_window(path, **options):
        windows.append(Window(path, **options))
        qtbot.addWidget(windows[-1])
        windows[-1].show()
        windows[-1].activateWindow()
        return Driver(qtbot, windows[-1], monkeypatch).wait()

    yield open_window
    for window in windows:
        assert not any(thread.isRunning() for thread in window.findChildren(QThread))


@pytest.fixture
def examiner(open_window, library, questioned):
    """The window on four enrolled writers, with a questioned page open."""
    return open_window(library).open_scans(questioned)
