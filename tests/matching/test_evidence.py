import numpy as np
import pytest

from tests.helpers import ink
from writerid_gui.errors import WriterIdError
from writerid_gui.features.style import SIZE_STEPS, styles
from writerid_gui.fitting.calibration import Pairs, fit_calibration
from writerid_gui.matching import evidence
from writerid_gui.matching.spotting import occurrences
from writerid_gui.matching.style import known_styles, match_style
from writerid_gui.model.file import shipped_model


def normal_pairs(writers):
    """Scores from two unit normals 2 apart, whose log ratio is exactly twice the score."""
    random = np.random.default_rng(0)
    same, different = (
        np.c_[random.normal(mean, 1, count), random.uniform(size=(count, 6))]
        for mean, count in ((1, 10000), (-1, 30000))
    )
    return Pairs(same, different, writers, writers)


def test_calibration_recovers_a_known_ratio_and_is_bounded_by_its_writers():
    fitted = fit_calibration([normal_pairs(100)], "normals", np.random.default_rng(0))
    scores = np.array([-9, -1, 0, 1.5, 9])
    ratios = evidence.unbounded_ratios(scores, np.full((5, 6), 0.5), fitted)
    assert ratios[1:4] == pytest.approx(2 * scores[1:4] / np.log(10), abs=0.08)
    # A sixth of the same-writer scores lie among the lower 85% of the strangers' scores.
    assert evidence.bounded(ratios, fitted)[[0, -1]] == pytest.approx([-0.7, 2], abs=0.05)


def test_too_few_writers_cannot_calibrate():
    with pytest.raises(WriterIdError, match="two sheets each"):
        fit_calibration([normal_pairs(4)], "few", np.random.default_rng(0))


def none_fits(best, strangers, offset=0):
    """Strangers score as they do in the shipped calibration's paragraphs."""
    scores = np.r_[best, np.random.default_rng(0).normal(0, 0.07, strangers)] + offset
    under = [0.75, 0.75, 0.55, 0.6, 0, np.log(0.4)]
    return evidence.none_fits(np.c_[scores, [under] * len(scores)], shipped_model().calibration)


@pytest.mark.parametrize("strangers", [0, 1, 2, 150, 5000])
def test_none_of_these_works_at_every_size(strangers):
    assert none_fits(0.05, strangers)
    assert not none_fits(0.55, strangers)


def test_a_larger_library_or_one_of_similar_hands_needs_a_stronger_match():
    assert not none_fits(0.3, 2)
    assert none_fits(0.3, 5000)
    assert none_fits(0.1, 100, offset=0.2)


def test_one_writer_under_two_names_is_still_found():
    under = [0.75, 0.75, 0.55, 0.6, 0, np.log(0.4)]
    pairs = np.c_[[0.55, 0.55, 0.0], [under] * 3]
    assert not evidence.none_fits(pairs, shipped_model().calibration)


def test_repeating_a_sample_earns_nothing():
    rows = styles(ink(0, 1), shipped_model()).repeat(6, axis=0)
    questioned = styles(ink(1), shipped_model(), SIZE_STEPS)
    once, five_times = match_style(questioned, known_styles(rows, np.array([0, 1]))).scores
    assert once == pytest.approx(five_times, abs=1e-5)


def test_a_clipping_is_found_where_it_came_from():
    mask = ink(3).mask
    likeness, box = occurrences(mask[120:220, 400:620], mask, 3)[0]
    assert likeness > 0.8
    assert box == pytest.approx((400, 120, 620, 220), abs=10)
