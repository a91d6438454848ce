"""A small picture of the ink, by which a copy, rescan or crop of the same sheet is recognised."""

import cv2
import numpy as np

_SCALE = 1 / 8


def thumbnail(mask: np.ndarray) -> np.ndarray:
    """Ink coverage as uint8 at an eighth of the size; `mask` is bool, True for ink."""
    ink = np.pad(mask, 8).view(np.uint8) * np.uint8(255)
    return cv2.resize(ink, None, fx=_SCALE, fy=_SCALE, interpolation=cv2.INTER_AREA)
