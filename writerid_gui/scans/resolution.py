"""Decides whether a stated resolution can be believed, and makes pixels square."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.scans.limits import check_pixels
from writerid_gui.scans.page import DpiSource, Page

_SCREEN_DEFAULTS = (72, 96)
_LOWEST_DPI, _HIGHEST_DPI = 50, 9600
_MAX_ASPECT = 4.5  # the most oblong fax pixels are 408 x 98 dpi
_SQUARE_ASPECT = 1.01


@dataclass(frozen=True)
class Density:
    """Pixels per inch along each axis; without `in_inches`, only their ratio has a meaning."""

    across: float = 1.0
    down: float = 1.0
    in_inches: bool = False

    def swapped(self) -> "Density":
        return Density(self.down, self.across, self.in_inches)

    @property
    def is_plausible(self) -> bool:
        return 0 < self.across < self.down * _MAX_ASPECT and self.down < self.across * _MAX_ASPECT

    @property
    def dpi(self) -> float | None:
        """The higher of the two figures, or None for a placeholder."""
        if not (self.in_inches and self.is_plausible):
            return None
        # Formats that count per metre or centimetre cannot state 300 dpi exactly.
        dpi = round(max(self.across, self.down))
        believed = _LOWEST_DPI <= dpi <= _HIGHEST_DPI and dpi not in _SCREEN_DEFAULTS
        return float(dpi) if believed else None


def square_page(pixels: np.ndarray, density: Density, source: DpiSource) -> Page:
    """The page of these pixels, stretched along the coarser axis if they are oblong."""
    coarse, fine = sorted((density.across, density.down))
    if density.is_plausible and fine > coarse * _SQUARE_ASPECT:
        width = round(pixels.shape[1] * fine / density.across)
        height = round(pixels.shape[0] * fine / density.down)
        check_pixels(width, height)
        pixels = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_LINEAR)
    return Page(pixels, density.dpi, source if density.dpi else "unknown")
