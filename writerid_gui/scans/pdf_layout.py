"""Chooses the part of a PDF page to draw, and a pixel grid that fits its scanned image."""

import math
from dataclasses import dataclass

from writerid_gui.scans.resolution import Density

POINTS_PER_INCH = 72
_DRAWING_DPI = 300
_MAX_DRAWING_DPI = 600
_COARSE_LAYER_DPI = 200
_LONGEST_PAPER = 17.5 * POINTS_PER_INCH  # A3 and Tabloid
_MIN_LAYER_SHARE = 0.1


@dataclass(frozen=True)
class Box:
    """In points, with y up."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return max(0, self.right - self.left)

    @property
    def height(self) -> float:
        return max(0, self.top - self.bottom)

    @property
    def area(self) -> float:
        return self.width * self.height

    def __and__(self, other: "Box") -> "Box":
        return Box(
            max(self.left, other.left),
            max(self.bottom, other.bottom),
            min(self.right, other.right),
            min(self.top, other.top),
        )


@dataclass(frozen=True)
class Placement:
    """Where an image lies on the page, and its resolution along the page's axes."""

    box: Box
    density: Density


@dataclass(frozen=True)
class Grid:
    """`width` by `height` pixels, whose top left corner is at (`left`, `top`) points."""

    left: float
    top: float
    width: int
    height: int
    density: Density


def choose_grid(page: Box, images: list[Placement], has_drawing: bool) -> Grid:
    """`has_drawing` says that the page shows text, paths or annotations besides its images."""
    if not images:
        return _grid(page, page, Density(_DRAWING_DPI, _DRAWING_DPI, in_inches=True))
    largest = max(images, key=lambda image: image.box.area)
    finest = max(
        (image for image in images if image.box.area >= _MIN_LAYER_SHARE * largest.box.area),
        key=lambda image: image.density.across * image.density.down,
    )
    covered = page & Box(
        min(image.box.left for image in images),
        min(image.box.bottom for image in images),
        max(image.box.right for image in images),
        max(image.box.top for image in images),
    )
    is_illustration = has_drawing and sum(image.box.area for image in images) < page.area / 2
    is_layered = any(
        (image.box & largest.box).area > image.box.area / 2
        for image in images
        if image is not largest
    )
    dpi, scale = max(finest.density.across, finest.density.down), 1.0
    is_paper_sized = max(page.width, page.height) <= _LONGEST_PAPER
    if is_illustration and dpi > _MAX_DRAWING_DPI:
        scale = _MAX_DRAWING_DPI / dpi
    elif (is_illustration or is_layered) and is_paper_sized and dpi < _COARSE_LAYER_DPI:
        # The writing may be a drawing, or in a fine mask whose size PDFium does not report.
        scale = math.ceil(_DRAWING_DPI / round(dpi))
    density = Density(finest.density.across * scale, finest.density.down * scale, in_inches=True)
    return _grid(page if has_drawing else covered, finest.box, density)


def _grid(region: Box, anchor: Box, density: Density) -> Grid:
    """The grid over `region` that has a pixel corner at the top left of `anchor`."""
    across, down = density.across / POINTS_PER_INCH, density.down / POINTS_PER_INCH
    left = anchor.left - round((anchor.left - region.left) * across) / across
    top = anchor.top + round((region.top - anchor.top) * down) / down
    width, height = round((region.right - left) * across), round((top - region.bottom) * down)
    return Grid(left, top, width, height, density)


def grid_matrix(grid: Grid, page: Box) -> tuple[float, ...]:
    """The matrix from points, measured from the page's top left, to the grid's pixels."""
    across, down = grid.density.across / POINTS_PER_INCH, grid.density.down / POINTS_PER_INCH
    return across, 0, 0, down, (page.left - grid.left) * across, (grid.top - page.top) * down
