"""What a model holds."""

import hashlib
from dataclasses import dataclass, fields

import cv2
import numpy as np

from writerid_gui.caching import cached_property
from writerid_gui.model.signatures import SignatureCalibration


@dataclass(frozen=True, eq=False)
class Codebook:
    """Whitens a patch (`mean`, `axes`) and places it among typical patches (`centres`)."""

    mean: np.ndarray
    axes: np.ndarray
    centres: np.ndarray


@dataclass(frozen=True, eq=False)
class Projection:
    """From pooled strokes to habits. `axes` and the reference `background` are int8."""

    mean: np.ndarray
    axes: np.ndarray
    scales: np.ndarray
    background: np.ndarray

    def __getstate__(self) -> dict[str, np.ndarray]:
        """Workers are sent the int8 arrays, and not the far larger ones made from them."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def matrix(self) -> np.ndarray:
        """In column order, because it is multiplied transposed."""
        # OpenCV transposes bytes ten times as fast as numpy, and every process pays for this.
        rows = cv2.transpose(self.axes).astype(np.float32)
        rows *= self.scales[:, None]
        return rows.T

    @cached_property
    def reference_vectors(self) -> np.ndarray:
        vectors = self.background.astype(np.float32)
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)


@dataclass(frozen=True, eq=False)
class Norms:
    """The XGabor features' mean and spread, and the weights that tell upright writing."""

    mean: np.ndarray
    spread: np.ndarray
    upright: np.ndarray


@dataclass(frozen=True, eq=False)
class Calibration:
    """From a pair's score, likeness and conditions to a likelihood ratio.

    `weights` has a row for the offset and one for each slope, and `search_weights` decide "none
    of these". `ranges` holds the limits that each condition is clipped to, and `bounds` the lowest
    and highest log10 ratio that the calibration data support. `same` and `different` are pairs
    from those data.
    """

    weights: np.ndarray
    search_weights: np.ndarray
    ranges: np.ndarray
    bounds: np.ndarray
    same: np.ndarray
    different: np.ndarray
    population: str


@dataclass(frozen=True)
class ErrorTable:
    """Error rates that were measured with one model, method and level. Cells are as printed."""

    method: str
    level: str
    caption: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False)
class Model:
    """`lost_calibration` is set where its file holds one that was made for other scores.

    A model with no calibration for `signatures` uses the shipped model's.
    """

    population: str
    codebook: Codebook
    projection: Projection
    norms: Norms
    calibration: Calibration | None = None
    lost_calibration: bool = False
    error_rates: tuple[ErrorTable, ...] = ()
    signatures: SignatureCalibration | None = None

    @cached_property
    def extractor_digest(self) -> str:
        """Of the numbers that stored features depend on, so recalibrating recomputes nothing."""
        return _digest(self.codebook, self.projection, self.norms)

    @cached_property
    def digest(self) -> str:
        calibrations = "".join(
            _digest(each) for each in (self.calibration, self.signatures) if each
        )
        return hashlib.sha256((self.extractor_digest + calibrations).encode()).hexdigest()


def _digest(*parts: Codebook | Projection | Norms | Calibration | SignatureCalibration) -> str:
    digest = hashlib.sha256()
    for part in parts:
        for field in fields(part):
            digest.update(np.ascontiguousarray(getattr(part, field.name)).data)
    return digest.hexdigest()
