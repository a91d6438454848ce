"""The same writing from another pen."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.ink import find_ink
from writerid_gui.scans.page import Page
from writerid_gui.scans.tones import to_grey
from writerid_gui.synthetic.alterations.sheet import (
    USUAL_DPI,
    dots_per_mm,
    overprinted,
    paper_grey,
)

_MARKER_MM = 0.9
_MARKER_BLEED_MM = 0.1


def thick_pen(page: Page, random: Generator) -> Page:
    return replace(page, pixels=cv2.erode(to_grey(page.pixels), _nib(_stroke_width(page))))


def thin_pen(page: Page, random: Generator) -> Page:
    """About a third thinner, with a tenth of the stroke missing in short gaps."""
    grey = cv2.dilate(to_grey(page.pixels), _nib(_stroke_width(page) / 3 - 0.25))
    white = np.asarray(random.standard_normal(grey.shape, dtype=np.float32))
    noise = cv2.GaussianBlur(white, (0, 0), 0.15 * dots_per_mm(page))
    return replace(page, pixels=np.where(noise > 1.28 * noise.std(), paper_grey(grey), grey))


def marker(page: Page, random: Generator) -> Page:
    """One felt tip for every writer: broad, evenly black, and bleeding into corners and loops."""
    ink, (height, width) = find_ink(page), page.pixels.shape[:2]
    growth = max(_MARKER_MM * geometry.MM - ink.stroke_width, 0)
    strokes = cv2.dilate(ink.mask.astype(np.uint8) * 255, _nib(growth))
    soaked = cv2.GaussianBlur(strokes, (0, 0), _MARKER_BLEED_MM * geometry.MM)
    layer = cv2.threshold(soaked, 127, 255, cv2.THRESH_BINARY_INV)[1]
    return overprinted(page, geometry.warp(layer, ink.to_page, (0, 0, width, height), 255))


def _nib(diameter: float) -> np.ndarray:
    size = round(diameter) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))


def _stroke_width(page: Page) -> float:
    ink = find_ink(page)
    return ink.stroke_width * ink.dpi / USUAL_DPI
