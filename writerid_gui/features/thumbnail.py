"""A small picture of the ink, by which a copy, rescan or crop of the same sheet is recognised."""

import numpy as np

from writerid_gui.preprocess.geometry import halved


def thumbnail(mask: np.ndarray) -> np.ndarray:
    """Ink coverage as uint8 at an eighth of the size; `mask` is bool, True for ink."""
    ink = np.pad(mask, 8).view(np.uint8) * np.uint8(255)
    return halved(halved(halved(ink)))
