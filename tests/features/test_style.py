from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.helpers import ink
from writerid_gui.features.hinges import hinges
from writerid_gui.features.pen import slimmed
from writerid_gui.features.style import (
    SIZE_STEPS,
    STEADINESS,
    TRAITS,
    stroke_amount,
    styles,
    uprightness,
)
from writerid_gui.model.file import shipped_model
from writerid_gui.preprocess.marks import stroke_width


def test_hinges_on_a_circle_open_by_the_chord_angle():
    disc = cv2.circle(np.zeros((200, 200), np.uint8), (100, 100), 40, 1, -1)
    leg = 40 * np.pi / 4  # an eighth of the way round, so the legs open by 135 degrees
    first, second = np.divmod(hinges(disc, np.array([leg]))[1][0], 16)
    opening = np.minimum((first - second) % 16, (second - first) % 16) * 22.5
    assert opening.mean() == pytest.approx(135, abs=3)


def test_a_broad_pen_is_slimmed_and_a_usual_one_left_alone():
    broad, usual = (
        cv2.circle(np.zeros((200, 200), np.uint8), (100, 100), 60, 1, width) > 0
        for width in (14, 4)
    )
    assert stroke_width(slimmed(broad)) == pytest.approx(7, abs=1.2)
    assert slimmed(usual) is usual


def test_amount_is_the_length_of_the_pens_path():
    ring = cv2.circle(np.zeros((700, 700), np.uint8), (350, 350), 300, 1, 4) > 0
    assert stroke_amount(ring) == pytest.approx(2 * np.pi * 2.54, rel=0.05)


@pytest.mark.parametrize("step", [-2, 0, 2])
def test_a_resized_page_fits_best_at_the_step_that_undoes_it(step):
    known, factor = styles(ink(2, 1), shipped_model())[0, TRAITS:], 2 ** (-step / 4)
    resized = cv2.resize(ink(2, 2).mask.astype(np.float32), None, fx=factor, fy=factor) > 0.5
    rows = styles(replace(ink(2, 2), mask=resized), shipped_model(), SIZE_STEPS)
    assert SIZE_STEPS[np.argmax(rows[:, TRAITS:] @ known)] == step


def test_more_writing_is_steadier_wherever_it_lies():
    def steadiness(mask):
        return styles(replace(ink(2), mask=mask), shipped_model())[0, STEADINESS]

    few_words = ink(2).mask[:160, :900]
    assert steadiness(ink(2).mask) > 2 * steadiness(few_words) > 0.1
    # Too low a figure would make the ratio too generous.
    assert steadiness(np.pad(few_words, ((0, 0), (0, 2000)))) > steadiness(few_words) / 2


@pytest.mark.parametrize("mask", [np.zeros((9, 9), bool), np.ones((1, 1), bool), np.eye(40) > 0])
def test_degenerate_ink_gives_finite_numbers(mask):
    assert np.isfinite(styles(replace(ink(0), mask=mask), shipped_model(), SIZE_STEPS)).all()


def test_upright_writing_is_never_turned_and_inverted_writing_mostly_is():
    masks = [ink(writer).mask for writer in range(6)]
    assert not any(uprightness(mask, shipped_model()) < -0.2 for mask in masks)
    assert sum(uprightness(mask[::-1, ::-1].copy(), shipped_model()) < -0.2 for mask in masks) >= 4
