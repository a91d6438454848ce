"""Wavelet GGD features: the 81 detail subbands of three levels of 9-7 wavelet packets, x 25."""

from itertools import product

import numpy as np

from writerid_gui.features.paragraph.ggd import ggd_features, ggd_names

_LEVELS = 3

# A letter a level: approximation, or horizontal, vertical or diagonal detail.
SUBBANDS = tuple(
    "".join(path)
    for level in range(1, _LEVELS + 1)
    for path in product("ahvd", repeat=level)
    if set(path) != {"a"}
)
NAMES = ggd_names("wavelet", SUBBANDS)


def wavelet_subbands(image: np.ndarray) -> dict[str, np.ndarray]:
    """The float32 subbands of a texture, by name."""
    import pywt

    packets = pywt.WaveletPacket2D(image, "bior4.4", mode="periodization", maxlevel=_LEVELS)
    return {path: packets[path].data for path in SUBBANDS}


def wavelet_features(image: np.ndarray) -> np.ndarray:
    """(2025,) for a texture."""
    return ggd_features(image, wavelet_subbands(image).values())
