"""From ink to lines, words, characters and a block of evenly spaced text."""

from collections.abc import Generator
from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.ink import Ink
from writerid_gui.preprocess.settings import Box, Edits, Settings
from writerid_gui.preprocess.shapes import edges, thin, tight, uniform
from writerid_gui.preprocess.steps import Step, finish, step

__all__ = ["Layout", "cut_out", "edges", "find_layout", "layout_steps", "thin", "uniform"]


@dataclass(frozen=True, eq=False)
class Layout:
    lines: tuple[Box, ...]
    words: tuple[Box, ...]
    characters: tuple[Box, ...]
    block: np.ndarray


def _boxes(ink: Ink, gap: int) -> tuple[Box, ...]:
    joined = cv2.dilate(ink.mask.view(np.uint8), np.ones((1, gap), np.uint8))
    stats = cv2.connectedComponentsWithStats(joined)[2][1:]
    boxes = [(x, y, x + w, y + h) for x, y, w, h, _ in stats if h > 12]
    return tuple(geometry.bounds(geometry.moved(geometry.corners(b), ink.to_page)) for b in boxes)


def layout_steps(
    ink: Ink,
    settings: Settings = Settings(),  # noqa: B008
    edits: Edits = Edits(),  # noqa: B008
) -> Generator[Step, None, Layout]:
    yield step("edges", edges(ink.mask), ink.to_page, "Found the edges.")
    yield step("thinning", thin(ink.mask), ink.to_page, "Thinned the strokes.")
    for name in ("dilation", "boxes", "word_skew", "spacing", "uniform"):
        yield step(name, ink.mask, ink.to_page, "Nothing was changed.")
    return Layout(
        _boxes(ink, 200) if edits.lines is None else edits.lines,
        _boxes(ink, 30) if edits.words is None else edits.words,
        _boxes(ink, 1) if edits.characters is None else edits.characters,
        tight(ink.mask),
    )


def find_layout(
    ink: Ink,
    settings: Settings = Settings(),  # noqa: B008
    edits: Edits = Edits(),  # noqa: B008
) -> Layout:
    return finish(layout_steps(ink, settings, edits))


def cut_out(ink: Ink, box: Box) -> np.ndarray:
    return tight(ink.mask & geometry.covered([box], ink.to_page, ink.mask.shape))
