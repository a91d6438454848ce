"""A page's ink divided into hands, and the examiner's corrections to that division."""

from dataclasses import dataclass, replace

import numpy as np

from writerid_gui.caching import cached_property
from writerid_gui.features.habits.hands import hands_of_runs
from writerid_gui.features.habits.vectors import Handwriting
from writerid_gui.features.habits.windows import find_windows, stroke_by_pixel
from writerid_gui.features.nature import nature_of
from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.ink import Ink
from writerid_gui.preprocess.marks import Marks, grouped, stroke_width
from writerid_gui.preprocess.paper import tone
from writerid_gui.preprocess.selection import owned
from writerid_gui.preprocess.settings import Box, Edits


@dataclass(frozen=True, eq=False)
class Hands:
    """All the `ink` of a page as one of the `marks` for each hand; None where it is all one."""

    ink: Ink
    marks: Marks | None = None

    @cached_property
    def shares(self) -> np.ndarray:
        """Of the stroke's length, so that a bold pen does not outweigh a fine one."""
        if not self.marks:
            return np.ones(1)
        amounts = self.marks.total(stroke_by_pixel(self.marks, self.ink.mask))
        return amounts / amounts.sum()

    @property
    def count(self) -> int:
        return len(self.shares)

    def mask(self, hand: int) -> np.ndarray:
        return self.marks.only(np.arange(self.count) == hand).mask if self.marks else self.ink.mask

    def ink_of(self, hand: int) -> Ink:
        """In the frame of the whole ink, so that the two can be laid over each other."""
        if self.ink.problem or (self.count, hand) == (1, 0):
            return self.ink
        if hand >= self.count:
            return replace(self.ink, problem=f"There is no hand {hand + 1} on this page.")
        mask = self.mask(hand)
        grey = tone.whitened(self.ink.grey, self.ink.mask & ~mask, mask)
        return replace(self.ink, mask=mask, grey=grey, stroke_width=stroke_width(mask))

    @cached_property
    def boxes(self) -> list[list[Box]]:
        """For each hand, a box on the page around each of its lines, or shorter runs."""
        if self.ink.problem:
            return [[]]
        return [self._runs(self.mask(hand)) for hand in range(self.count)]

    def _runs(self, mask: np.ndarray) -> list[Box]:
        windows = find_windows(mask)
        marks = windows.marks
        runs = grouped(marks.x, marks.y, marks.each(windows.runs), marks.shape)
        return [geometry.box_through(box, self.ink.to_page) for box in runs.boxes.tolist()]


def found_hands(ink: Ink, handwriting: Handwriting) -> Hands:
    """Largest first, unless it is print that was missed. `handwriting` is all the ink."""
    windows = handwriting.windows
    labels = hands_of_runs(handwriting.at(), windows.runs, windows.amounts)
    if not labels.any():
        return Hands(ink)
    marks = windows.marks
    order = np.argsort(-np.bincount(labels, windows.amounts), kind="stable")
    if nature_of(marks.only(labels == order[0]).mask).kind == "font":
        order = np.roll(order, -1)
    return Hands(ink, grouped(marks.x, marks.y, marks.each(np.argsort(order)[labels]), marks.shape))


def drawn_hands(ink: Ink, edits: Edits) -> Hands:
    """As the examiner has divided the ink. A hand that is left without ink is passed over."""
    y, x = np.nonzero(ink.mask)
    marks = grouped(x, y, _labels(ink, edits)[y, x], ink.mask.shape)
    return Hands(ink, marks if marks.count > 1 else None)


def with_chosen(edits: Edits, hands: Hands, hand: int) -> Edits:
    """The division is kept too, so that the number means the same under another model."""
    return replace(_kept(edits, hands), hand=hand)


def with_assigned(edits: Edits, hands: Hands, box: Box, hand: int) -> Edits:
    """The ink in the box goes to that hand, or to a new one if it is `hands.count`."""
    edits = _kept(edits, hands)
    return _tidied(replace(edits, hands=(*(edits.hands or ()), (hand, box))), hands.ink)


def with_merged(edits: Edits, hands: Hands, one: int, other: int) -> Edits:
    edits, (kept, gone) = _kept(edits, hands), sorted((one, other))

    def renamed(hand: int) -> int:
        return kept if hand == gone else hand

    boxes = tuple((renamed(hand), box) for hand, box in edits.hands or ())
    return _tidied(replace(edits, hands=boxes, hand=renamed(edits.hand)), hands.ink)


def _kept(edits: Edits, hands: Hands) -> Edits:
    """The edits with the automatic division written into them."""
    if edits.hands is not None:
        return edits
    boxes = tuple((hand, box) for hand, own in enumerate(hands.boxes) if hand for box in own)
    return replace(edits, hands=boxes)


def _tidied(edits: Edits, ink: Ink) -> Edits:
    """Renumbered so that every number is that of a hand with ink."""
    used = np.unique(_labels(ink, edits)[ink.mask]).tolist()
    boxes = tuple((used.index(hand), box) for hand, box in edits.hands or () if hand in used)
    return replace(edits, hands=boxes, hand=used.index(edits.hand) if edits.hand in used else 0)


def _labels(ink: Ink, edits: Edits) -> np.ndarray:
    labels = np.zeros(ink.mask.shape, np.uint8)
    for hand, box in edits.hands or ():
        part, place = owned(ink.mask, ink.to_page, box)
        geometry.crop(labels, place)[part] = hand
    return labels
