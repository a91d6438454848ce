"""The brush and the colour picker."""

from dataclasses import replace

import numpy as np
import pytest

from writerid_gui.preprocess.ink import find_ink
from writerid_gui.preprocess.settings import Edits
from writerid_gui.scans.page import Page

BLUE, BLACK, RED = (30, 50, 170), (25, 25, 25), (190, 30, 40)


def sweep(action, y, width=60):
    return action, width, ((0, y), (3000, y))


@pytest.fixture(scope="module")
def three_inks(written):
    """A page with a band of writing in each ink, the bands' rows, and a place on each ink."""
    bands, rows, places, top = [], [], [], 0
    for writer, colour in enumerate((BLUE, BLACK, RED)):
        grey = written(writer, lines=2).pixels
        cover = ((grey.max() - grey) / np.ptp(grey))[..., None]
        bands.append(np.array([245, 238, 215]) * (1 - cover) + np.array(colour) * cover)
        y, x = np.unravel_index(grey.argmin(), grey.shape)
        rows.append(slice(top, top + len(grey)))
        places.append((float(x) + 3, float(top + y)))
        top += len(grey)
    return Page(np.vstack(bands).astype(np.uint8), 300, "file"), rows, places


@pytest.mark.parametrize(
    ("picks", "staying"),
    [
        ([("keep", 0)], [1, 0, 0]),
        ([("keep", 1)], [0, 1, 0]),
        ([("remove", 2)], [1, 1, 0]),
        ([("keep", 0), ("keep", 2)], [1, 0, 1]),
    ],
)
def test_an_ink_is_picked_by_its_colour(three_inks, on_page, picks, staying):
    page, rows, places = three_inks
    edits = Edits(picked=tuple((action, places[ink]) for action, ink in picks))
    whole, found = (on_page(find_ink(page, edits=e), page.pixels.shape) for e in (Edits(), edits))
    assert [found[band].sum() / whole[band].sum() for band in rows] == pytest.approx(
        staying, abs=0.04
    )


def test_a_pick_on_bare_paper_or_on_a_grey_page_changes_nothing(three_inks, written):
    for page, place in ((three_inks[0], (2, 2)), (written(), (400, 200))):
        picked = find_ink(page, edits=Edits(picked=(("keep", place),)))
        assert np.array_equal(picked.mask, find_ink(page).mask)


@pytest.mark.parametrize("zoom", [1, 4])
def test_the_brush_removes_only_the_ink_under_it_in_the_pages_own_pixels(written, on_page, zoom):
    pixels = written().pixels.repeat(zoom, axis=0).repeat(zoom, axis=1)
    page, stroke = (
        Page(pixels, 300 * zoom, "file"),
        ("remove", 200 * zoom, ((600 * zoom, 0), (600 * zoom, 9000))),
    )
    inks = find_ink(page), find_ink(page, edits=Edits(brushed=(stroke,)))
    whole, found = (on_page(ink, pixels.shape)[::zoom, ::zoom] for ink in inks)
    assert whole[:, 505:695].any() and not found[:, 505:695].any()
    assert found[:, 705:].sum() == pytest.approx(whole[:, 705:].sum(), rel=0.02)


def test_the_brush_restores_what_was_taken_out_and_the_last_stroke_wins(written, on_page):
    pixels = written().pixels.copy()
    pixels[40:43] = 0
    page, restore, remove = (
        replace(written(), pixels=pixels),
        sweep("restore", 41),
        sweep("remove", 41),
    )
    for strokes, stays in (((), 0), ((restore,), 1), ((restore, remove), 0)):
        found = on_page(find_ink(page, edits=Edits(brushed=strokes, skew=0)), pixels.shape)
        assert found[41, 50:-50].mean() == pytest.approx(stays, abs=0.02)


def test_restored_ink_is_ranked_though_the_page_was_refused(typed):
    page = Page(typed(2400, 6), 300, "file")
    assert find_ink(page).problem
    assert find_ink(page, edits=Edits(brushed=(sweep("restore", 80),))).problem is None
