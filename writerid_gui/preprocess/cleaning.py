"""The steps that part the handwriting from all other marks, at the page's own resolution."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from writerid_gui.preprocess import clutter, printed, problems, tone
from writerid_gui.preprocess.direction import find_direction
from writerid_gui.preprocess.marks import Marks, find_marks
from writerid_gui.preprocess.paper import Paper
from writerid_gui.preprocess.ruling import Rule, find_rules
from writerid_gui.preprocess.settings import Settings
from writerid_gui.preprocess.steps import SWITCHED_OFF, Step, counted, step
from writerid_gui.preprocess.unruling import without_rules
from writerid_gui.scans.page import Page

_PALEST = 225


@dataclass(frozen=True, eq=False)
class Binarized:
    """A grey page, and `dark`, its pixels up to the threshold."""

    grey: np.ndarray
    threshold: int
    dark: np.ndarray


@dataclass(frozen=True, eq=False)
class Cleaned:
    """The `marks` that are left of a binarized page, and the `roughness` of their ground."""

    binarized: Binarized
    marks: Marks
    roughness: float
    problem: str | None


def cleaning_steps(page: Page, paper: Paper, settings: Settings) -> Generator[Step, None, Cleaned]:
    binarized = _binarized(paper.grey, _threshold(paper.grey, settings))
    note = f"Grey levels up to {binarized.threshold} of 255 count as ink."
    yield step("binarize", binarized.dark, paper.to_page, note)

    problem = None
    if settings.check_content and problems.is_covered(binarized.dark):
        problem = problems.NOISE
    rules: list[Rule] = []
    mask, note = binarized.dark, SWITCHED_OFF
    if problem:
        mask, note = np.zeros_like(mask), problem
    elif settings.remove_ruling:
        mask, rules = _unruled(binarized, paper, settings)
        note = f"Removed {counted(len(rules), 'ruled line')}." if rules else "Found no ruling."
        if rules and (again := _binarized_again(binarized, mask, paper, settings)):
            binarized, mask = again, again.dark
            note += f" The threshold for the rest is {again.threshold}."
    yield step("ruling", mask, paper.to_page, note)

    marks, note = _uncluttered(mask, binarized, page, paper, settings)
    yield step("borders", marks.mask, paper.to_page, note)
    light = paper.light if settings.even_light else None
    rough = 0.0 if light is None else problems.roughness(marks, light)
    if problems.is_picture(marks, binarized.grey, rough):
        problem = problems.PICTURE
    elif settings.check_content and problems.is_pattern(marks):
        problem, marks = problems.NOISE, marks.only(np.zeros(marks.count, bool))

    note = SWITCHED_OFF
    if settings.remove_print:
        before = marks
        marks, note = _without_print(marks, rules)
        if marks is not before:
            if again := _binarized_again(binarized, marks.mask, paper, settings):
                binarized, marks = again, _uncluttered(again.dark, again, page, paper, settings)[0]
                note += f" The threshold for the rest is {again.threshold}."
            if problems.is_left_over(marks, before, paper.mm):
                problem = problem or problems.PRINTED
    yield step("print", marks.mask, paper.to_page, note)
    return Cleaned(binarized, marks, rough, problem)


def _threshold(grey: np.ndarray, settings: Settings) -> int:
    return min(tone.ink_threshold(grey) + settings.threshold_shift, 254)


def _binarized(grey: np.ndarray, threshold: int) -> Binarized:
    return Binarized(grey, threshold, grey <= threshold)


def _binarized_again(
    first: Binarized, kept: np.ndarray, paper: Paper, settings: Settings
) -> Binarized | None:
    """The rest of the page with a threshold of its own, if what was removed had misled Otsu.

    Black print hides a pencil, and grey ruling thickens a pen.
    """
    if paper.bilevel:
        return None
    grey, dark, rest = (tone.sample(image) for image in (first.grey, first.dark, kept))
    if dark.sum() < 1.5 * rest.sum():
        return None
    grey = tone.whitened(grey, dark & ~rest, rest)
    threshold = _threshold(grey, settings)
    if -12 <= threshold - first.threshold <= 32 or not grey.min() < threshold <= _PALEST:
        return None
    return _binarized(tone.whitened(first.grey, first.dark & ~kept, kept), threshold)


def _unruled(page: Binarized, paper: Paper, settings: Settings) -> tuple[np.ndarray, list[Rule]]:
    faint = page.dark if paper.bilevel else page.grey <= tone.faint_limit(page.grey, page.threshold)
    rules = find_rules(faint, settings.ruling_length * paper.mm, paper.mm)
    return (page.dark & without_rules(faint, page.grey, rules) if rules else page.dark), rules


def _uncluttered(
    mask: np.ndarray, binarized: Binarized, page: Page, paper: Paper, settings: Settings
) -> tuple[Marks, str]:
    mm, removed = paper.mm, []
    if settings.remove_borders and (blots := clutter.blots(mask, mm)) is not None:
        mask, removed = mask & ~blots, ["solid dark areas"]
    marks = find_marks(mask)
    size, widest = marks.size, settings.speck_size * mm
    kinds = (
        (
            settings.remove_borders,
            "border mark",
            lambda marks: clutter.stripes(marks, binarized.dark, size, mm),
        ),
        (
            settings.remove_show_through and not paper.bilevel,
            "pale mark",
            lambda marks: clutter.show_through(marks, binarized.grey, binarized.threshold, mm),
        ),
        (
            settings.remove_stamps,
            "stamp mark",
            lambda marks: clutter.stamps(marks, page.pixels, paper.to_page, mm),
        ),
        (settings.remove_specks, "speck", lambda marks: clutter.specks(marks, size, widest)),
    )
    for wanted, noun, find in kinds:
        if wanted and marks.count and (found := find(marks)).any():
            marks = marks.only(~found)
            removed.append(counted(int(found.sum()), noun))
    return marks, f"Removed {', '.join(removed)}." if removed else "Found nothing to remove."


def _without_print(marks: Marks, rules: list[Rule]) -> tuple[Marks, str]:
    letters = printed.recurring(marks)
    found = np.zeros(marks.count, bool)
    if letters.any():
        # The print has a direction of its own, whatever is done about the handwriting's.
        turns, skew = find_direction(marks.only(letters), None, None)
        found = printed.print_marks(marks, letters, skew - 90 * turns)
    if not found.any():
        return marks, "Found no printed text."
    note = f"Removed {counted(int(found.sum()), 'printed mark')}"
    entries = printed.field_marks(marks, found, rules)
    if entries.any():
        note += f" and {counted(int(entries.sum()), 'mark')} in the form's fields"
    return marks.only(~(found | entries)), note + "."
