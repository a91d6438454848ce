import cv2
import numpy as np
import pytest
import pywt
from scipy import stats
from skimage.feature import graycomatrix, graycoprops
from skimage.filters import gabor_kernel

from writerid_gui.features.paragraph import contourlet, gabor, glcm, transitions, wavelet
from writerid_gui.features.paragraph.ggd import fit_ggd
from writerid_gui.features.paragraph.table import FAMILIES, NAMES, page_parts, paragraph_features
from writerid_gui.features.paragraph.texture import texture
from writerid_gui.features.paragraph.views import VIEWS, paragraph_view


def scribble(seed, shape=(512, 512), smoothness=6):
    noise = np.random.default_rng(seed).normal(size=shape)
    field = cv2.GaussianBlur(noise, (0, 0), smoothness)
    return abs(field) < 0.2 * field.std()


def grating(period, angle, side=128):
    y, x = np.indices((side, side))
    along = x * np.cos(np.radians(angle)) - y * np.sin(np.radians(angle))
    return np.cos(2 * np.pi * along / period).astype(np.float32)


BLOCK = scribble(0)
IMAGE = texture(BLOCK)


def test_the_families_have_the_chapters_sizes():
    assert [part.stop - part.start for part in FAMILIES.values()] == [256, 22, 2025, 225, 256]
    assert len(set(NAMES)) == len(paragraph_features(BLOCK)) == 2784
    assert all(name.startswith(family) for family in FAMILIES for name in NAMES[FAMILIES[family]])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "block", [np.zeros((50, 50)), np.ones((1, 1)), np.ones((1, 900)), np.eye(300)]
)
def test_degenerate_blocks_give_finite_vectors(block):
    assert all(np.isfinite(paragraph_features(part)).all() for part in page_parts(block > 0))


def test_every_family_follows_the_texture_and_not_the_amount():
    whole, part = paragraph_features(scribble(1, (1024, 768))), paragraph_features(BLOCK)
    other = paragraph_features(scribble(1, (1024, 768), smoothness=9))
    for family in FAMILIES.values():
        assert 2 * np.median(abs(whole - part)[family]) < np.median(abs(whole - other)[family])


@pytest.mark.parametrize(("shape", "count"), [((900, 1200), 4), ((90, 1200), 2)])
def test_parts_share_the_ink_equally(shape, count):
    block = scribble(2, shape)
    ink = [part.sum() for part in page_parts(block)]
    assert sum(ink) == block.sum()
    assert ink == pytest.approx([block.sum() / count] * count, rel=0.02)


@pytest.mark.parametrize(("frequency", "angle"), gabor.FILTERS)
def test_each_gabor_filter_answers_its_own_grating_most(frequency, angle):
    image = grating(128 / frequency, angle, side=256)
    strengths = [np.median(gabor.gabor_response(image, *other)) for other in gabor.FILTERS]
    assert gabor.FILTERS[np.argmax(strengths)] == (frequency, angle)


def test_gabor_agrees_with_scikit_image():
    kernel = gabor_kernel(1 / 4, theta=np.radians(-45), bandwidth=1, n_stds=4)
    expected = np.hypot(cv2.filter2D(IMAGE, -1, kernel.real), cv2.filter2D(IMAGE, -1, kernel.imag))
    assert abs(gabor.gabor_response(IMAGE, 32, 45) - expected).max() < 0.03 * expected.max()


def test_glcm_agrees_with_scikit_image():
    levels = np.minimum(IMAGE * 8, 7).astype(np.uint8)
    reference = graycomatrix(levels, [1], [0], levels=8, normed=True)
    assert glcm.cooccurrence(IMAGE) == pytest.approx(reference[..., 0, 0])
    found = glcm.statistics(glcm.cooccurrence(IMAGE))
    found |= {"ASM": found["energy"], "entropy": found["entropy"] * np.log(2)}
    for name in "ASM contrast dissimilarity homogeneity correlation variance entropy".split():  # noqa: SIM905
        assert found[name] == pytest.approx(graycoprops(reference, name).item()), name


def test_glcm_statistics_of_known_matrices():
    equal, independent = glcm.statistics(np.eye(2) / 2), glcm.statistics(np.ones((2, 2)) / 4)
    expected = {
        "sum_average": (3, 3),
        "sum_variance": (1, 0.5),
        "sum_entropy": (1, 1.5),
        "difference_entropy": (0, 1),
        "difference_variance": (0, 0.25),
        "information_correlation_1": (-1, 0),
        "information_correlation_2": (np.sqrt(1 - np.exp(-2)), 0),
        "cluster_shade": (0, 0),
        "cluster_prominence": (1, 0.5),
        "maximal_correlation": (1, 0),
    }
    for name, values in expected.items():
        assert (equal[name], independent[name]) == pytest.approx(values), name


@pytest.mark.parametrize(("alpha", "beta"), [(0.3, 0.6), (1.0, 1.0), (0.5, 2.0), (2.0, 3.5)])
def test_ggd_recovers_known_parameters_and_agrees_with_scipy(alpha, beta):
    samples = stats.gennorm.rvs(beta, scale=alpha, size=30_000, random_state=1)
    fit = fit_ggd(np.concatenate([samples, np.zeros(5000)]))
    assert (fit.alpha, fit.beta) == pytest.approx((alpha, beta), rel=0.06)
    likeliest_beta, _, likeliest_alpha = stats.gennorm.fit(samples[abs(samples) > 1e-3], floc=0)
    assert (fit.alpha, fit.beta) == pytest.approx((likeliest_alpha, likeliest_beta), rel=0.01)
    x = np.linspace(-2, 2, 9)
    assert fit.density(x) == pytest.approx(stats.gennorm.pdf(x, fit.beta, scale=fit.alpha))


def test_wavelet_subbands_include_the_ordinary_transform():
    subbands = wavelet.wavelet_subbands(IMAGE)
    _, (_, vertical, _), *_ = pywt.wavedec2(IMAGE, "bior4.4", "periodization", level=3)
    assert subbands["aav"] == pytest.approx(vertical, abs=1e-5)


def test_the_contourlet_reconstructs_perfectly_and_its_wedges_are_critically_sampled():
    image = np.random.default_rng(0).random((64, 96), np.float32)
    transformed = contourlet.decompose(image)
    assert abs(contourlet.reconstruct(transformed) - image).max() < 1e-5
    assert sum(band.size for band in list(transformed.subbands.values())[:4]) == image.size


@pytest.mark.parametrize("angle", [22, 68, 112, 158])
@pytest.mark.parametrize(("level", "period"), [(1, 2.8), (2, 5.6)])
def test_each_wedge_holds_the_strokes_that_it_is_named_for(level, period, angle):
    subbands = contourlet.decompose(grating(period, angle + 90)).subbands
    energy = {name: band.var() for name, band in subbands.items() if f"level{level}_" in name}
    assert energy[f"level{level}_{angle}deg"] > 0.7 * sum(energy.values())


def test_transitions_of_two_upright_bars():
    tile = np.zeros((128, 128), np.float32)
    tile[:, 16:20] = tile[:, 64:68] = 1
    found = dict(zip(transitions.NAMES, transitions.transition_features(tile), strict=True))
    expected = {
        "rightward_location1": 1 - 16 / 128,
        "rightward_location2": 1 - 64 / 128,
        "rightward_location3": 0,
        "rightward_direction1": 0.2,
        "leftward_location1": 1 - 60 / 128,
        "downward_location1": 0,
    }
    assert {n: found[f"transition_{n}_strip4"] for n in expected} == pytest.approx(expected)
    level = transitions.transition_features(np.ascontiguousarray(tile.T))
    assert level[transitions.NAMES.index("transition_downward_direction1_strip4")] == pytest.approx(
        0.4
    )


def test_views_show_the_fits_that_became_features():
    assert list(VIEWS.values()).count("Gabor") == 16
    assert all(paragraph_view(BLOCK[:99, :99], name).image.ndim == 2 for name in VIEWS)
    found = dict(zip(NAMES, paragraph_features(BLOCK), strict=True))
    for view, name in [
        ("Wavelet level 2, AH", "wavelet_ah"),
        ("Contourlet level 1, 68°", "contourlet_level1_68deg"),
    ]:
        fit = paragraph_view(BLOCK, view).fit
        assert (fit.alpha, fit.beta) == pytest.approx(
            (found[f"{name}_alpha"], found[f"{name}_beta"])
        )
