"""What is read from one writing."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from writerid_gui.caching import cached_property
from writerid_gui.casework.reading.boxes import union
from writerid_gui.casework.reading.hands import Hands, drawn_hands, found_hands
from writerid_gui.casework.reading.writing import Writing
from writerid_gui.evidence.findings import Findings
from writerid_gui.features.habits.vectors import Handwriting, stroke_amount
from writerid_gui.features.levels import PAGE, Level
from writerid_gui.features.nature import Nature, nature_of, reads_upright
from writerid_gui.features.signature.finding import all_ink, fills, is_cut_out, signatures_in
from writerid_gui.features.signature.ink import signature_steps
from writerid_gui.features.signature.specimens import specimens_in
from writerid_gui.generators import complete, watched
from writerid_gui.model.model import Model
from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.geometry import WORKING_DPI
from writerid_gui.preprocess.ink import Ink, ink_of_cutout, ink_steps
from writerid_gui.preprocess.layout import Layout, cut_out, find_layout, layout_steps
from writerid_gui.preprocess.settings import Box
from writerid_gui.preprocess.setup import Setup
from writerid_gui.preprocess.steps import Step, step
from writerid_gui.scans.page import Page
from writerid_gui.scans.scan import read_page

_LARGEST_CUTOUT_INCHES = (1.7, 3.5)
_RIVAL = 0.5  # of the likeness of the signature that was found
_NOWHERE = (0, 0, 1, 1)
_NONE_FOUND = "No signature was found on the page. If it has one, choose that region."


class Reading:
    """The arrays of one writing, each computed once, so that what is shown is what is analysed."""

    def __init__(self, writing: Writing, model: Model | None, page: Page | None = None) -> None:
        self.writing, self.model = writing, model
        self.page = page or read_page(writing.scan, writing.page, writing.password)
        self.notes: dict[str, str] = {}  # what each step towards the ink did, by its title
        self.rivals = 0  # other marks that might have been taken for the signature
        self._units: dict[Level, list[np.ndarray]] = {}
        self._last_read: Handwriting | None = None

    @cached_property
    def setup(self) -> Setup:
        """The writing's own; at a lone level, with the region that was found if it has none."""
        setup = self.writing.setup
        if not self.writing.level.is_lone:
            return setup
        return replace(setup, edits=replace(setup.edits, region=self._region(), hands=None, hand=0))

    @cached_property
    def ink(self) -> Ink:
        """Of the hand that is analysed."""
        return self.hands.ink_of(self.setup.edits.hand)

    @cached_property
    def hands(self) -> Hands:
        ink, edits = self._all_ink, self.setup.edits
        if ink.problem or self.is_cutout or self.writing.level.is_lone:
            return Hands(ink)
        if edits.hands is not None:
            return drawn_hands(ink, edits)
        return found_hands(ink, self._handwriting_of(ink.mask)) if self.model else Hands(ink)

    @property
    def shares(self) -> np.ndarray:
        return self.hands.shares

    @cached_property
    def handwriting(self) -> Handwriting:
        return self._handwriting_of(self.ink.mask)

    @cached_property
    def nature(self) -> Nature:
        if self.writing.level.is_lone:
            return Nature("signature")
        return Nature() if self.ink.problem or self.is_cutout else nature_of(self.ink.mask)

    @property
    def findings(self) -> Findings:
        return Findings(self.nature, self.setup, tuple(self.shares.tolist()))

    @cached_property
    def layout(self) -> Layout:
        return find_layout(self.ink, self.setup.settings, self.setup.edits)

    @property
    def amount(self) -> float:
        return stroke_amount(self.ink.mask)

    @property
    def hands_note(self) -> str:
        if self.ink.problem:
            return self.ink.problem
        return self.findings.left_out or "All the ink is taken as one hand."

    @property
    def is_cutout(self) -> bool:
        """Whether it was given as a word or character, and is small enough to be one."""
        inches = np.sort(self.page.pixels.shape[:2]) / max(self.page.dpi or 0, WORKING_DPI)
        return self.writing.level.has_units and bool((inches <= _LARGEST_CUTOUT_INCHES).all())

    def steps(self) -> Generator[Step, None, "Reading"]:
        self._all_ink = yield from watched(self._ink_steps(), self._note)
        yield self._note(step("hands", self.ink.mask, self.ink.to_page, self.hands_note))
        self.layout = yield from layout_steps(self.ink, self.setup.settings, self.setup.edits)
        return self

    def boxes(self, level: Level) -> tuple[Box, ...]:
        """Of the selected words or characters, or else of all."""
        if self.setup.selection:
            return self.setup.selection
        if self._is_one_unit(level):
            height, width = self.page.pixels.shape[:2]
            return ((0, 0, width, height),)
        return getattr(self.layout, level.boxes)

    def units(self, level: Level) -> list[np.ndarray]:
        """The ink of each of the `boxes`."""
        if self._is_one_unit(level):
            return [self.ink.mask]
        if level not in self._units:
            masks = (cut_out(self.ink, box) for box in self.boxes(level))
            self._units[level] = [mask for mask in masks if mask.any()]
        return self._units[level]

    def to_ink(self, box: Box) -> Box:
        return geometry.box_through(box, np.linalg.inv(self.ink.to_page))

    def at(self, level: Level, setup: Setup | None = None) -> "Reading":
        """The same page, read at another level or with another setup."""
        writing = replace(self.writing, level=level, setup=setup or self.writing.setup)
        return Reading(writing, self.model, self.page)

    def _region(self) -> Box | None:
        """Of the hand that the examiner chose, or else of the likeliest signature."""
        setup = self.writing.setup
        if setup.edits.hand or setup.edits.hands:
            boxes = self.at(PAGE).hands.boxes[setup.edits.hand :]
            return union(boxes[0]) if boxes and boxes[0] else _NOWHERE
        if setup.edits.areas or is_cut_out(self.page, setup.edits):
            return setup.edits.region
        ink = all_ink(self.page, setup.settings, setup.edits)
        if fills(ink, self.page) and not specimens_in(ink, self.page):
            return None
        found = signatures_in(ink, self.page)
        self.rivals = sum(each.likeness > _RIVAL * found[0].likeness for each in found[1:])
        return found[0].box if found else _NOWHERE

    def _is_one_unit(self, level: Level) -> bool:
        return self.is_cutout and level == self.writing.level and not self.setup.selection

    @cached_property
    def _all_ink(self) -> Ink:
        return complete(self._ink_steps(), self._note)

    def _handwriting_of(self, mask: np.ndarray) -> Handwriting:
        """On an upright page in one hand, turning it, its hands and its habits need only one."""
        assert self.model
        if self._last_read is None or self._last_read.mask is not mask:
            self._last_read = Handwriting(mask, self.model)
        return self._last_read

    def _uprightness(self, mask: np.ndarray) -> float:
        """An odd hand can seem upside down to the model, so turning it needs a second opinion."""
        lean = self._handwriting_of(mask).uprightness()
        return 0.0 if lean < 0 and reads_upright(mask) else lean

    def _note(self, finished: Step) -> Step:
        self.notes[finished.title] = finished.note
        return finished

    def _ink_steps(self) -> Generator[Step, None, Ink]:
        if self.is_cutout:
            ink = ink_of_cutout(self.page)
            yield step("original", self.page.pixels, ink.to_page, "A ready-cut image.")
            yield step("ink", ink.mask, ink.to_page, "Binarized where it lies.")
            return ink
        setup = self.setup
        if self.writing.level.is_lone:
            ink = yield from signature_steps(self.page, setup.settings, setup.edits)
            return replace(ink, problem=_NONE_FOUND) if setup.edits.region == _NOWHERE else ink
        judge = self._uprightness if self.model else None
        return (yield from ink_steps(self.page, setup.settings, setup.edits, uprightness=judge))
