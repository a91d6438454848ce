"""One upright image and its resolution."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

DpiSource = Literal["file", "pdf", "examiner", "unknown"]


@dataclass(frozen=True, eq=False)
class Page:
    """`pixels` is uint8, (height, width) or RGB (height, width, 3): dark ink, square pixels."""

    pixels: np.ndarray
    dpi: float | None = None
    dpi_source: DpiSource = "unknown"
