"""The 36 Gabor and 20 XGabor features of Helli and Moghaddam's XGabor and LCS paper.

Ink is reduced from 300 to 75 dpi and filtered in the frequency domain. Every kernel is built from
one row and one column, so its spectrum is an outer product and needs no transform of its own.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from writerid_gui.preprocess.geometry import halved

REDUCTION = 4
GABOR_COUNT = 36
_WAVELENGTH, _GABOR_SIGMA, _GABOR_RADIUS = 4, 8, 24  # pixels at 75 dpi
_XGABOR_SIGMA, _XGABOR_PHI, _XGABOR_REACH = 2.5, 4, 4  # a block runs from -reach to reach
_BLOCKS = (32, 64, 128, 256)  # pixels at 300 dpi
_RATIOS = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1))
_MARGIN = max(_BLOCKS) // REDUCTION // 2
GABOR_STRIDE = 4  # a Gabor response fills a quarter of the spectrum each way, so this loses nothing


@dataclass(frozen=True, eq=False)
class Filter:
    """A kernel: the outer product of two complex factors or, for XGabor, its imaginary part."""

    name: str
    label: str
    column: np.ndarray
    row: np.ndarray
    degrees: int | None = None  # the Gabor wave's direction, anticlockwise from the horizontal

    @cached_property
    def _unscaled(self) -> np.ndarray:
        product = np.outer(self.column, self.row)
        return product.imag if self.degrees is None else product

    @cached_property
    def gain(self) -> float:
        return float(1 / np.abs(self._unscaled).sum())

    @property
    def kernel(self) -> np.ndarray:
        """The kernel at 75 dpi, scaled to unit absolute sum."""
        return self._unscaled * self.gain

    @property
    def stride(self) -> int:
        return 1 if self.degrees is None else GABOR_STRIDE


def _gabor(degrees: int) -> Filter:
    x = np.arange(-_GABOR_RADIUS, _GABOR_RADIUS + 1)
    envelope, phase = -((x / _GABOR_SIGMA) ** 2), 2j * np.pi * x / _WAVELENGTH
    angle = np.radians(degrees)
    column, row = np.exp(envelope - phase * np.sin(angle)), np.exp(envelope + phase * np.cos(angle))
    return Filter(f"Gabor {degrees}°", f"{degrees}°", column, row, degrees)


def _xgabor(block: int, across: int, down: int) -> Filter:
    x = np.linspace(-_XGABOR_REACH, _XGABOR_REACH, block // REDUCTION + 1)
    envelope, phase = -((x / _XGABOR_SIGMA) ** 2), 1j * _XGABOR_PHI * x**2 / (across + down)
    column, row = np.exp(envelope + phase * down), np.exp(envelope + phase * across)
    return Filter(f"XGabor {block} px {across}:{down}", f"X{block} {across}:{down}", column, row)


FILTERS = (
    *(_gabor(5 * step) for step in range(GABOR_COUNT)),
    *(_xgabor(block, *ratio) for block in _BLOCKS for ratio in _RATIOS),
)
NAMES = tuple(each.name for each in FILTERS)


def reduce_ink(mask: np.ndarray) -> np.ndarray:
    """Ink coverage (float32, 0 to 1) at 75 dpi, with room on every side for the widest kernel."""
    margin = _MARGIN * REDUCTION
    cell = REDUCTION * GABOR_STRIDE
    below, right = (
        cv2.getOptimalDFTSize(-(-(side + 2 * margin) // cell)) * cell - side - margin
        for side in mask.shape
    )
    padded = np.pad(mask.view(np.uint8) * np.uint8(255), ((margin, below), (margin, right)))
    return halved(halved(padded)).astype(np.float32) / 255


def response_to_ink(each: Filter) -> np.ndarray:
    """The 3 x 3 matrix from a response's pixels to the ink's."""
    size = REDUCTION * each.stride
    offset = -_MARGIN * REDUCTION - (size - REDUCTION) / 2
    return np.array([[size, 0, offset], [0, size, offset], [0, 0, 1]])


def _transfer(factor: np.ndarray, length: int) -> np.ndarray:
    centred = np.zeros(length, np.complex64)
    centred[np.arange(len(factor)) - len(factor) // 2] = factor
    return np.fft.fft(centred)


def _passband(transfer: np.ndarray) -> np.ndarray:
    width = len(transfer) // GABOR_STRIDE
    return (np.abs(transfer).argmax() - width // 2 + np.arange(width)) % len(transfer)


def _filtered(spectrum: np.ndarray, each: Filter) -> np.ndarray:
    height, width = spectrum.shape
    column, row = _transfer(each.column, height) * each.gain, _transfer(each.row, width)
    if each.degrees is None:
        # Both factors are even, so the imaginary part of the kernel has a real spectrum.
        half = width // 2 + 1
        transfer = np.c_[column.real, column.imag] @ np.array([row.imag[:half], row.real[:half]])
        return np.abs(np.fft.irfft2(spectrum[:, :half] * transfer, spectrum.shape))
    rows, columns = _passband(column), _passband(row)
    band = spectrum[rows][:, columns] * np.outer(column[rows], row[columns])
    return np.abs(np.fft.ifft2(band)) / GABOR_STRIDE**2


def response(mask: np.ndarray, each: Filter) -> np.ndarray:
    """The magnitude of one filter's response to `mask` (bool, 300 dpi, True is ink)."""
    return _filtered(np.fft.fft2(reduce_ink(mask)), each)


def xgabor_features(mask: np.ndarray) -> np.ndarray:
    """Each filter's summed response magnitude per unit of ink: float32, (56,)."""
    reduced = reduce_ink(mask)
    spectrum = np.fft.fft2(reduced)
    sums = [_filtered(spectrum, each).sum() * each.stride**2 for each in FILTERS]
    return np.array(sums, np.float32) / max(reduced.sum(), np.float32(1))
