"""Runs before PyInstaller's own hook imports Qt, which would be too late for the window's setup."""

import writerid_gui.ui  # noqa: F401
