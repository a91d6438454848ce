"""Gabor features: 4 frequencies x 4 directions x (mean, deviation) x 8 percentiles over tiles."""

import cv2
import numpy as np

from writerid_gui.features.paragraph.texture import (
    by_rank,
    rank_names,
    tile_grid,
    tiles,
    written_tiles,
)

FREQUENCIES = (32, 16, 8, 4)  # cycles across a tile
ANGLES = (0, 45, 90, 135)  # the way the wave travels, anticlockwise: 0 answers upright strokes
FILTERS = tuple((frequency, angle) for frequency in FREQUENCIES for angle in ANGLES)
_RANKS = 8
_WAVELENGTH = 4  # pixels, on the level of the pyramid that each frequency reads
_SIGMA = 0.56 * _WAVELENGTH  # a bandwidth of one octave

NAMES = tuple(
    f"gabor_f{frequency}_{angle}deg_{statistic}_{rank}"
    for frequency, angle in FILTERS
    for statistic in ("mean", "deviation")
    for rank in rank_names(_RANKS)
)


def gabor_response(image: np.ndarray, frequency: int, angle: int) -> np.ndarray:
    """The float32 magnitude of one filter on a texture; each lower octave is half the size."""
    for _ in range(FREQUENCIES.index(frequency)):
        image = cv2.pyrDown(image)
    reach = np.arange(-6, 7)
    envelope = np.exp(-(reach**2) / (2 * _SIGMA**2))
    envelope /= envelope.sum()
    phase = 2j * np.pi * reach / _WAVELENGTH
    across = envelope * np.exp(phase * np.cos(np.radians(angle)))
    down = envelope * np.exp(-phase * np.sin(np.radians(angle)))

    def filtered(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return cv2.sepFilter2D(image, -1, x.astype(np.float32), y.astype(np.float32))

    return cv2.magnitude(
        filtered(across.real, down.real) - filtered(across.imag, down.imag),
        filtered(across.real, down.imag) + filtered(across.imag, down.real),
    )


def gabor_features(image: np.ndarray) -> np.ndarray:
    """(256,) for a texture."""
    grid, written = tile_grid(image), written_tiles(image)
    statistics = []
    for frequency, angle in FILTERS:
        response = tiles(gabor_response(image, frequency, angle), grid)[written]
        statistics += [response.mean(axis=(1, 2)), response.std(axis=(1, 2))]
    return by_rank(np.array(statistics), _RANKS).ravel()
