"""From a page to its ink."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.settings import Edits, Settings
from writerid_gui.preprocess.steps import INK_STEPS, Step, finish, step
from writerid_gui.scans.page import Page


@dataclass(frozen=True, eq=False)
class Ink:
    """`mask` is bool (height, width), True for ink; `grey` is uint8 and aligned with it."""

    mask: np.ndarray
    grey: np.ndarray
    to_page: np.ndarray
    dpi: float
    dpi_source: str
    stroke_width: float
    problem: str | None


def ink_steps(
    page: Page,
    settings: Settings = Settings(),  # noqa: B008
    edits: Edits = Edits(),  # noqa: B008
    *,
    upside_down: Callable[[np.ndarray], bool] | None = None,
) -> Generator[Step, None, Ink]:
    yield step("original", page.pixels, np.eye(3), "The page as read.")
    dpi = edits.dpi or page.dpi or 300
    source = "examiner" if edits.dpi else page.dpi_source if page.dpi else "estimated"
    grey = page.pixels if page.pixels.ndim == 2 else cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY)
    grey, to_page = geometry.resized(grey, 300 / dpi)
    for info in INK_STEPS[1:4]:
        yield step(info.name, grey, to_page, "Nothing was changed.")
    mask = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1].view(bool)
    mask &= ~geometry.covered(edits.masks + edits.deleted, to_page, mask.shape)
    if edits.region:
        mask &= geometry.covered([edits.region], to_page, mask.shape)
    for info in INK_STEPS[4:-1]:
        yield step(info.name, mask, to_page, "Nothing was changed.")
    box = geometry.padded(geometry.ink_box(mask), 24, mask)
    mask, grey = geometry.crop(mask, box).copy(), geometry.crop(grey, box).copy()
    to_page = to_page @ geometry.shift(*box[:2])
    yield step("ink", mask, to_page, "Cropped to the writing.")
    problem = None if 0 < mask.mean() < 0.5 else "The page is blank."
    return Ink(mask, grey, to_page, dpi, source, 4.0, problem)


def find_ink(
    page: Page,
    settings: Settings = Settings(),  # noqa: B008
    edits: Edits = Edits(),  # noqa: B008
    *,
    upside_down: Callable[[np.ndarray], bool] | None = None,
) -> Ink:
    return finish(ink_steps(page, settings, edits, upside_down=upside_down))


def ink_of_cutout(page: Page) -> Ink:
    return find_ink(Page(page.pixels, 300, "file"))
