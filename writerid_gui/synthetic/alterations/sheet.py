"""What all alterations need of a page: its scale and paper, more room, and printing over it."""

from dataclasses import replace

import cv2
import numpy as np

from writerid_gui.scans.page import Page

USUAL_DPI = 300


def paper_grey(grey: np.ndarray) -> np.uint8:
    return np.uint8(np.median(grey[::8, ::8]))


def dots_per_mm(page: Page) -> float:
    return (page.dpi or USUAL_DPI) / 25.4


def extended(page: Page, above: int, below: int, beside: int) -> Page:
    """With so many more pixels of its own paper."""
    paper = np.atleast_1d(np.median(page.pixels[::8, ::8], axis=(0, 1))).tolist()
    borders = above, below, beside, beside
    return replace(
        page, pixels=cv2.copyMakeBorder(page.pixels, *borders, cv2.BORDER_CONSTANT, value=paper)
    )


def overprinted(page: Page, layer: np.ndarray) -> Page:
    """`layer` is uint8 grey of the page's size, and white where it adds nothing."""
    if page.pixels.ndim == 3:
        layer = cv2.cvtColor(layer, cv2.COLOR_GRAY2RGB)
    return replace(page, pixels=cv2.multiply(page.pixels, layer, scale=1 / 255))
