"""The steps that part the handwriting from all other marks, at the page's own resolution."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from writerid_gui.preprocess.cleaning import problems, specks
from writerid_gui.preprocess.cleaning.corrections import corrected
from writerid_gui.preprocess.cleaning.sorting import Found, sorted_ink, without_show_through
from writerid_gui.preprocess.kinds import NAMES, Kind, Sorted, only_where
from writerid_gui.preprocess.marks import Marks
from writerid_gui.preprocess.paper import tone
from writerid_gui.preprocess.paper.stage import Paper
from writerid_gui.preprocess.settings import Edits, Settings
from writerid_gui.preprocess.steps import SWITCHED_OFF, Step, counted, step
from writerid_gui.scans.page import Page

_PALEST = 225  # a threshold
_MOSTLY_WRITING = 2 / 3
_CLEANED = [Kind.STAMP, Kind.OTHER, Kind.SPECK]
_HARMLESS_SHIFTS = range(-12, 33)  # grey levels by which a better threshold is not worth having


@dataclass(frozen=True, eq=False)
class Cleaned:
    """The `marks` that are left of `dark`, the page's pixels up to the `threshold`.

    They `may_be_print` if the finder doubted them, or if they are the lesser part of a text.
    """

    threshold: int
    dark: np.ndarray
    marks: Marks
    problem: str | None
    may_be_print: bool


def cleaning_steps(
    page: Page, paper: Paper, settings: Settings, edits: Edits
) -> Generator[Step, None, Cleaned]:
    threshold = _threshold(paper.grey, settings)
    dark = paper.grey <= threshold
    note = f"Grey levels up to {threshold} of 255 count as ink."
    yield step("binarize", dark, paper.to_page, note)

    problem, again = None, ""
    if settings.check_content and problems.is_covered(dark):
        problem, dark = problems.NOISE, np.zeros_like(dark)
    found = sorted_ink(paper, threshold, dark, settings)
    if better := _better_threshold(found, paper, settings):
        found = sorted_ink(paper, better, paper.grey <= better, settings)
        again = f" What is not handwriting had misled the threshold, which is now {better}."
    if settings.remove_show_through and not paper.bilevel:
        found = without_show_through(found, paper, settings)
    marks, kinds = found.marks, found.kinds
    lack = problems.lack_of_writing(marks, kinds, found.odds, paper, found.mm)
    may_be_print = settings.remove_print and problems.may_be_print(kinds, found.odds)
    if settings.check_content:
        problem = problem or lack
    elif lack:
        # The examiner says that there is writing here, and the finder cannot say where.
        kinds = only_where(kinds == Kind.RULING, kinds)

    ruled = kinds == Kind.RULING
    mask = _without(found.dark, marks, ruled)
    note = _note(kinds, [Kind.RULING]) if settings.remove_ruling else SWITCHED_OFF
    yield step("ruling", mask, paper.to_page, note + again)

    writing, rest = marks.pieces(kinds == Kind.HANDWRITING), kinds != Kind.HANDWRITING
    is_speck = _specks(writing, paper, found.threshold, settings)
    # From here on, the handwriting's pixels come first.
    marks = writing.joined(marks.part(rest))
    kinds = np.r_[writing.each(only_where(is_speck, Kind.SPECK)), kinds[rest]]
    writing = writing.only(~is_speck)
    mask = _without(mask, marks, np.isin(kinds, _CLEANED, kind="sort"))
    yield step("borders", mask, paper.to_page, _note(kinds, _CLEANED))

    note = _note(kinds, [Kind.PRINT]) if settings.remove_print else SWITCHED_OFF
    yield step("print", writing.mask, paper.to_page, note)

    note = ""
    if edits.brushed or edits.picked:
        kinds = corrected(kinds, marks, edits, page.pixels, paper.to_page, paper.mm)
        writing = marks.pieces(kinds == Kind.HANDWRITING)
        note = f" The examiner made {counted(len(edits.brushed + edits.picked), 'correction')}."
        if any(action == "restore" for action, _, _ in edits.brushed):
            problem, may_be_print = None, False
    shown = step("taken_out", writing.mask, paper.to_page, _note(kinds, list(Kind)[1:]) + note)
    yield replace(shown, sorted=Sorted(marks, kinds))
    return Cleaned(found.threshold, found.dark, writing, problem, may_be_print)


def _threshold(grey: np.ndarray, settings: Settings) -> int:
    return min(tone.ink_threshold(grey) + settings.threshold_shift, 254)


def _better_threshold(found: Found, paper: Paper, settings: Settings) -> int | None:
    """The threshold for the handwriting alone, if the other marks had misled Otsu.

    Black print hides a pencil, and grey ruling thickens a pen.
    """
    is_writing = found.kinds == Kind.HANDWRITING
    if paper.bilevel or is_writing.sum() >= _MOSTLY_WRITING * len(is_writing):
        return None
    shades = found.marks.read(paper.grey)
    # A threshold moves by less than the ink's shade does.
    if is_writing.any() and round(shades[is_writing].mean() - shades.mean()) in _HARMLESS_SHIFTS:
        return None
    grey, kept = tone.sample(paper.grey), tone.sample(found.marks.part(is_writing).mask)
    dark = grey <= found.threshold
    grey = tone.whitened(grey, dark & ~kept, kept)
    threshold = _threshold(grey, settings)
    is_better = threshold - found.threshold not in _HARMLESS_SHIFTS
    return threshold if is_better and grey.min() < threshold <= _PALEST else None


def _specks(writing: Marks, paper: Paper, threshold: int, settings: Settings) -> np.ndarray:
    found = np.zeros(writing.count, bool)
    if settings.remove_show_through and not paper.bilevel and writing.count:
        found = specks.show_through(writing, paper.grey, threshold, paper.mm)
    if settings.remove_specks and not found.all():
        found[~found] = specks.specks(writing.only(~found), settings.speck_size * paper.mm)
    return found


def _without(mask: np.ndarray, marks: Marks, gone: np.ndarray) -> np.ndarray:
    if not gone.any():
        return mask
    mask = mask.copy()
    mask[marks.y[gone], marks.x[gone]] = False
    return mask


def _note(kinds: np.ndarray, wanted: list[Kind]) -> str:
    shares = {kind: np.count_nonzero(kinds == kind.value) / max(len(kinds), 1) for kind in wanted}
    parts = [f"{NAMES[kind]} ({_percent(share)})" for kind, share in shares.items() if share]
    return (
        f"Of all the ink, took out {', '.join(parts)}." if parts else "Found nothing to take out."
    )


def _percent(share: float) -> str:
    return f"{share:.1%}" if share >= 0.001 else "under 0.1%"
