"""Recognises light writing on a dark ground."""

import cv2
import numpy as np

from writerid_gui.scans.tones import thinned, to_grey

_MIN_DARK_SHARE = 0.25
_WORKING_SIDE = 768
_WINDOW = 25  # at the working size: wider than any stroke, narrower than any sheet
_SQUARE = np.ones((_WINDOW, _WINDOW), np.uint8)
_GRAIN = 10  # grey levels
_MIN_SHEET_SHARE = 0.1
_MIN_LIGHT_TO_DARK = 3


def is_negative(pixels: np.ndarray) -> bool:
    """Whether the thin marks of a uint8 grey or RGB image are lighter than their ground.

    Being mostly dark is not enough: so is a sheet on a dark desk or inside black borders.
    """
    sample = to_grey(thinned(pixels, 200))
    if np.mean(sample <= _mid_tone(sample)) < _MIN_DARK_SHARE:
        return False
    height, width = pixels.shape[:2]
    scale = min(1, _WORKING_SIDE / (height * width) ** 0.5)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    small = to_grey(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))
    ground = cv2.medianBlur(small, _WINDOW)
    if _holds_a_sheet(cv2.morphologyEx(ground, cv2.MORPH_OPEN, _SQUARE)):
        return False
    marks = small.astype(np.float32) - ground
    # The median rounds off corners, which would count as marks: look only at even ground.
    unevenness = cv2.morphologyEx(ground, cv2.MORPH_GRADIENT, _SQUARE)
    marks = marks[np.abs(marks) > np.maximum(unevenness, _GRAIN)]
    light, dark = np.square(marks[marks > 0]).sum(), np.square(marks[marks < 0]).sum()
    return bool(light > _MIN_LIGHT_TO_DARK * dark)


def _holds_a_sheet(ground: np.ndarray) -> bool:
    """Whether a large light area lies within darker surroundings."""
    if np.ptp(ground) < 100:
        return False
    light = ground > _mid_tone(ground)
    rim = np.concatenate([light[0], light[-1], light[:, 0], light[:, -1]])
    return bool(light.mean() > max(_MIN_SHEET_SHARE, 2 * rim.mean()))


def _mid_tone(grey: np.ndarray) -> float:
    return (int(grey.min()) + int(grey.max())) / 2
