"""A small picture of the ink, by which a copy, rescan or crop of the same sheet is recognised."""

from collections.abc import Sequence

import cv2
import numpy as np

from writerid_gui.preprocess.geometry import halved
from writerid_gui.preprocess.ink import Ink
from writerid_gui.preprocess.selection import selected
from writerid_gui.preprocess.settings import Box


def thumbnail(mask: np.ndarray) -> np.ndarray:
    """Ink coverage as uint8 at an eighth of the size; `mask` is bool, True for ink."""
    ink = np.pad(mask, 8).view(np.uint8) * np.uint8(255)
    return halved(halved(halved(ink)))


def thumbnail_row(ink: Ink, boxes: Sequence[Box] = ()) -> np.ndarray:
    """The thumbnail of all the ink, or of the ink in `boxes`, as the one row that is stored."""
    mask = selected(ink.mask, ink.to_page, boxes) if boxes else ink.mask
    return cv2.imencode(".png", thumbnail(mask) & 0xF0)[1].reshape(1, -1)


def thumbnail_image(row: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.imdecode(row, cv2.IMREAD_GRAYSCALE))
