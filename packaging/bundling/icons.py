"""Renders the icon for each system."""

from pathlib import Path

from PIL import ImageQt
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from writerid_gui.resources import resource

_SIDES = {".png": 256, ".ico": 256, ".icns": 1024}


def write_icon(path: Path) -> Path:
    """In the format of the path's suffix. Pillow adds the smaller sizes to .ico and .icns."""
    reader = QImageReader(str(resource("icon.svg")))
    reader.setScaledSize(QSize(_SIDES[path.suffix], _SIDES[path.suffix]))
    ImageQt.fromqimage(reader.read()).save(path)
    return path
