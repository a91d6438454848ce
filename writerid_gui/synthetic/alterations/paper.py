"""Ruled and dotted paper."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from writerid_gui.preprocess import geometry
from writerid_gui.scans.page import Page
from writerid_gui.scans.tones import to_grey
from writerid_gui.synthetic.alterations.sheet import (
    dots_per_mm,
    overprinted,
)

_DOT_GREY = 40
_MOST_TILT_DEGREES = 1


def ruled(pitch_mm: float, squared: bool, page: Page, random: Generator) -> Page:
    grey, per_mm = to_grey(page.pixels), dots_per_mm(page)
    lines = np.full_like(grey, 255)
    reach, tilt = max(grey.shape), np.radians(random.uniform(-1, 1))
    along, across = np.array([np.cos(tilt), np.sin(tilt)]), np.array([-np.sin(tilt), np.cos(tilt)])
    shade, width = int(random.integers(0, 130)), max(1, round(0.17 * per_mm))
    for direction, normal in ((along, across), (across, along))[: 1 + squared]:
        for offset in np.arange(-reach + random.uniform(0, 99), 2 * reach, pitch_mm * per_mm):
            ends = [(offset * normal + side * reach * direction) * 16 for side in (-1, 2)]
            start, end = (tuple(point.astype(int).tolist()) for point in ends)
            cv2.line(lines, start, end, shade, width, cv2.LINE_AA, shift=4)
    return replace(page, pixels=np.minimum(grey, lines))


def dotted(pitch_mm: tuple[float, float], dot_mm: float, page: Page, random: Generator) -> Page:
    """Round dots, `pitch_mm` apart along a row and from row to row."""
    height, width = page.pixels.shape[:2]
    per_mm, reach = dots_per_mm(page), max(height, width)
    steps = [np.arange(-0.1 * reach, 1.1 * reach, pitch * per_mm) for pitch in pitch_mm]
    grid = np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, 2)
    tilt = geometry.rotation(random.uniform(-_MOST_TILT_DEGREES, _MOST_TILT_DEGREES))
    centres = geometry.moved(grid - random.random(2) * pitch_mm * per_mm, tilt)
    dots = np.full((height, width), 255, np.uint8)
    for centre in np.rint(centres * 16).astype(int).tolist():
        cv2.circle(
            dots, centre, round(8 * dot_mm * per_mm), _DOT_GREY, cv2.FILLED, cv2.LINE_AA, shift=4
        )
    return overprinted(page, dots)
