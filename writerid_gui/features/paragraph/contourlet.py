"""The contourlet transform (Do and Vetterli) and its GGD features: 9 subbands x 25.

A 9-7 Laplacian pyramid splits the scales. A critically sampled directional filter bank splits each
of the two finest into four wedges; it is built of lifting steps, and so inverts exactly.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.features.paragraph.ggd import ggd_features, ggd_names

# The middle of the stroke directions, anticlockwise in degrees, that each coset ends up holding.
_WEDGES = {22: (1, 0), 68: (1, 1), 112: (0, 0), 158: (0, 1)}
_DIRECTED_LEVELS = 2
_ROOT_2 = 2**0.5

SUBBANDS = (
    *(f"level{level + 1}_{angle}deg" for level in range(_DIRECTED_LEVELS) for angle in _WEDGES),
    f"level{_DIRECTED_LEVELS + 1}",
)
NAMES = ggd_names("contourlet", SUBBANDS)


@dataclass(frozen=True, eq=False)
class Contourlets:
    """The subbands by name, and the low-pass image that remains."""

    subbands: dict[str, np.ndarray]
    remainder: np.ndarray


def decompose(image: np.ndarray) -> Contourlets:
    """Transform a float32 image whose sides are multiples of 8."""
    bands: list[np.ndarray] = []
    for level in range(_DIRECTED_LEVELS + 1):
        coarse = _reduce(image)
        detail = image - _expand(coarse)
        bands += _split_directions(detail) if level < _DIRECTED_LEVELS else [detail]
        image = coarse
    return Contourlets(dict(zip(SUBBANDS, bands, strict=True)), image)


def reconstruct(contourlets: Contourlets) -> np.ndarray:
    """The image that `decompose` was given."""
    *wedges, coarsest = contourlets.subbands.values()
    image = _expand(contourlets.remainder) + coarsest
    for level in reversed(range(_DIRECTED_LEVELS)):
        image = _expand(image) + _join_directions(wedges[4 * level : 4 * level + 4])
    return image


def contourlet_features(image: np.ndarray) -> np.ndarray:
    """(225,) for a texture."""
    return ggd_features(image, decompose(image).subbands.values())


def _nine_seven() -> tuple[np.ndarray, np.ndarray]:
    import pywt

    wavelet = pywt.Wavelet("bior4.4")
    return np.trim_zeros(np.array(wavelet.dec_lo)), np.trim_zeros(np.array(wavelet.rec_lo))


def _reduce(image: np.ndarray) -> np.ndarray:
    nine, _ = _nine_seven()
    return np.ascontiguousarray(cv2.sepFilter2D(image, -1, nine, nine)[::2, ::2])


def _expand(coarse: np.ndarray) -> np.ndarray:
    _, seven = _nine_seven()
    spread = np.zeros((2 * coarse.shape[0], 2 * coarse.shape[1]), coarse.dtype)
    spread[::2, ::2] = coarse
    return cv2.sepFilter2D(spread, -1, seven, seven)


def _stages(shape: tuple[int, ...]) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each two-channel stage, its predictor and the bool coset that it predicts.

    A product of two Hilbert transformers passes opposite quadrants with one sign and the other two
    with the other. Turned by 45 degrees, onto the quincunx lattice, the quadrants are fans.
    """
    hilbert = np.array([-3, -25, -150, 150, 25, 3]) / 256  # from a half-sample interpolator
    a, b = np.indices((6, 6))
    fan, quadrant = np.zeros((2, 11, 11), np.float32)
    fan[a + b, a - b + 5] = quadrant[2 * a, 2 * b] = np.outer(hilbert, hilbert)
    odd_row, odd_column = np.arange(shape[0])[:, None] % 2 == 1, np.arange(shape[1]) % 2 == 1
    return [(fan, odd_row ^ odd_column), (quadrant, odd_row)]


def _split_directions(band: np.ndarray) -> list[np.ndarray]:
    for predictor, odd in _stages(band.shape):
        band = band - odd * cv2.filter2D(band, -1, predictor)
        band = band + ~odd * cv2.filter2D(band, -1, predictor / 2)
        band = np.where(odd, band / _ROOT_2, band * _ROOT_2)
    return [band[row::2, column::2] for row, column in _WEDGES.values()]


def _join_directions(wedges: list[np.ndarray]) -> np.ndarray:
    band = np.empty((2 * wedges[0].shape[0], 2 * wedges[0].shape[1]), np.float32)
    for (row, column), wedge in zip(_WEDGES.values(), wedges, strict=True):
        band[row::2, column::2] = wedge
    for predictor, odd in reversed(_stages(band.shape)):
        band = np.where(odd, band * _ROOT_2, band / _ROOT_2)
        band = band - ~odd * cv2.filter2D(band, -1, predictor / 2)
        band = band + odd * cv2.filter2D(band, -1, predictor)
    return band
