"""Only a few of a page's words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from writerid_gui.preprocess.ink import find_ink
from writerid_gui.preprocess.layout import find_layout
from writerid_gui.preprocess.settings import Box
from writerid_gui.scans.page import Page
from writerid_gui.scans.tones import to_grey
from writerid_gui.synthetic.alterations.sheet import (
    paper_grey,
)


def words(count: int, page: Page, random: Generator) -> Page:
    """Only `count` word boxes in a row are kept."""
    boxes = find_layout(find_ink(page)).words
    if len(boxes) <= count:
        return page
    first = random.integers(len(boxes) - count + 1)
    return _only(boxes[first : first + count], page)


def first_words(count: int, page: Page, random: Generator) -> Page:
    """Only the opening word boxes, which writers who copy one text have in common."""
    boxes = find_layout(find_ink(page)).words
    return _only(_as_read(boxes)[:count], page) if boxes else page


def _as_read(boxes: Sequence[Box]) -> list[Box]:
    """Lines begin flush and end ragged, which tells a script that runs from the right."""
    lines = [[boxes[0]]]
    for before, box in pairwise(boxes):
        if box[0] < before[0]:
            lines.append([])
        lines[-1].append(box)
    lefts, rights = np.transpose([(line[0][0], line[-1][2]) for line in lines])
    order = -1 if np.mean(rights.max() - rights) < np.mean(lefts - lefts.min()) else 1
    return [box for line in lines for box in line[::order]]


def _only(boxes: Sequence[Box], page: Page) -> Page:
    grey = to_grey(page.pixels)
    kept = np.full_like(grey, paper_grey(grey))
    for box in boxes:
        left, top, right, bottom = (max(0, round(side)) for side in box)
        kept[top:bottom, left:right] = grey[top:bottom, left:right]
    return replace(page, pixels=kept)
