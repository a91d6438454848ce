"""A small convolutional network that reads crops of writing. `fitting.nature` trains it."""

import threading
from functools import cache

import cv2
import numpy as np

from writerid_gui.resources import resource

FILE_NAME = "nature.onnx"
NOT_WRITING = "not writing"
OTHER_SCRIPT = ""
CONTENTS = (
    *("Latin", "Arabic", "Greek", "Cyrillic", "Tamil", "Bangla", "Devanagari"),
    *(OTHER_SCRIPT, NOT_WRITING),
)
STYLES = ("cursive", "hand-printed", "capitals")

_IN_USE = threading.Lock()  # a loaded network keeps its input


def read(crops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A row for each crop: the logits of `CONTENTS`, and those of `STYLES`."""
    with _IN_USE:
        network = _network()
        network.setInput(crops[:, None])
        logits = network.forward().reshape(len(crops), -1).copy()
    return logits[:, : len(CONTENTS)], logits[:, len(CONTENTS) :]


@cache
def _network() -> cv2.dnn.Net:
    # OpenCV cannot open every Unicode path on Windows, so it is handed the bytes.
    return cv2.dnn.readNetFromONNX(np.fromfile(resource(FILE_NAME), np.uint8))
