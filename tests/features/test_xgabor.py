import numpy as np
import pytest
from scipy.signal import convolve2d

from tests.helpers import ink
from writerid_gui.features.xgabor import FILTERS, NAMES, reduce_ink, response, xgabor_features


def test_kernels_follow_the_papers_equations():
    y, x = np.mgrid[24:-25:-1, -24:25]
    wave = x * np.cos(np.radians(35)) + y * np.sin(np.radians(35))
    gabor = np.exp(-(x**2 + y**2) / 8**2) * np.exp(2j * np.pi * wave / 4)
    y, x = np.meshgrid(*[np.linspace(-4, 4, 33)] * 2, indexing="ij")
    xgabor = np.exp(-(x**2 + y**2) / 2.5**2) * np.sin(4 * (1 * x**2 + 3 * y**2) / 4)
    for name, expected in (("Gabor 35°", gabor), ("XGabor 128 px 1:3", xgabor)):
        kernel = FILTERS[NAMES.index(name)].kernel
        np.testing.assert_allclose(kernel, expected / np.abs(expected).sum(), atol=1e-12)
    assert len(set(NAMES)) == 56


def test_the_fast_path_agrees_with_direct_convolution():
    mask = ink(0).mask[:150, 40:260].copy()
    reduced, features = reduce_ink(mask), xgabor_features(mask)
    for each, feature in zip(FILTERS, features, strict=True):
        direct = np.abs(convolve2d(reduced, each.kernel, "same"))
        sampled = direct[:: each.stride, :: each.stride]
        np.testing.assert_allclose(response(mask, each), sampled, atol=2e-3 * direct.max())
        assert feature == pytest.approx(direct.sum() / reduced.sum(), rel=0.01)


@pytest.mark.parametrize("degrees", [0, 30, 90, 135])
def test_stripes_answer_in_their_own_direction(degrees):
    y, x = np.mgrid[400:0:-1, 0:400]
    stripes = (x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees))) % 16 < 5
    assert FILTERS[xgabor_features(stripes)[:36].argmax()].degrees == degrees


def test_margins_and_repetition_change_nothing():
    mask = ink(1).mask
    twice = np.tile(np.pad(mask, ((96, 96 + -len(mask) % 16), (64, 64))), (2, 1))
    np.testing.assert_allclose(xgabor_features(twice), xgabor_features(mask), rtol=0.01)
