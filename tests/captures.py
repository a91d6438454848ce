"""Ways to copy a page that `evaluate` does not offer."""

from dataclasses import replace

import cv2
import numpy as np

from writerid_gui.scans.page import Page
from writerid_gui.scans.tones import to_grey


def in_perspective(page, random):
    """A photo from one side, with no edge of the sheet in view to rectify it by."""
    grey = to_grey(page.pixels)
    height, width = grey.shape
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    inwards = np.sign(corners.mean(axis=0) - corners) * min(height, width)
    seen = corners + inwards * random.uniform(0, 0.12, (4, 2))
    view = cv2.getPerspectiveTransform(corners, np.float32(seen))
    photo = cv2.warpPerspective(grey, view, (width, height), borderValue=int(np.median(grey)))
    return Page(cv2.GaussianBlur(photo, (0, 0), 0.8))


def cropped(page, random):
    """A quarter of the page, cut through the writing."""
    height, width = np.array(page.pixels.shape[:2]) // 2
    top, left = random.integers(height // 2), random.integers(width)
    return replace(page, pixels=page.pixels[top : top + height, left : left + width].copy())
