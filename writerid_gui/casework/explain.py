"""Where on the questioned page the `combined` score for one writer comes from."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from writerid_gui.casework.archive import Archive
from writerid_gui.casework.choices import Options
from writerid_gui.casework.events import Operation, Progress
from writerid_gui.casework.results import Candidate
from writerid_gui.casework.writing import Reading
from writerid_gui.features.strokes import STEP, inside, pool, trace
from writerid_gui.features.style import TRAITS, commonness, project
from writerid_gui.matching.style import writer_rows
from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.settings import Box

_CELL = (120, 60)  # a window is three cells each way: about a word
_LEAST_INK = 1200


@dataclass(frozen=True, eq=False)
class HeatMap:
    """For each cell, how much closer its writing is to the writer than to the nearest reference
    writings; NaN where there is no writing. `to_page` leads from cells to the page."""

    cells: np.ndarray
    to_page: np.ndarray

    def window_at(self, x: float, y: float) -> Box:
        """The writing that the page's point stands for, as a box on the page."""
        column, row = geometry.moved(np.array([[x, y]]), np.linalg.inv(self.to_page))[0]
        corners = np.array([[column, row]]) + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        return geometry.bounds(geometry.moved(corners, self.to_page))


def heat_map(archive: Archive, reading: Reading, candidate: Candidate) -> Operation[HeatMap]:
    gallery = yield from archive.gallery(Options())
    own = gallery.subset(gallery.writers == gallery.names.index(candidate.writer))
    writer, model, mask = writer_rows(own.styles)[0, TRAITS:], gallery.model, reading.ink.mask
    steps = (round(np.log(candidate.size) / np.log(STEP)),)
    strokes = trace(mask, model.codebook, steps, whole=True)
    width, height = _CELL
    cells = np.full((-(-mask.shape[0] // height), -(-mask.shape[1] // width)), np.nan, np.float32)
    places, pooled = [], []
    for row, column in product(*map(range, cells.shape)):
        cell = column * width, row * height, (column + 1) * width, (row + 1) * height
        window = cell[0] - width, cell[1] - height, cell[2] + width, cell[3] + height
        ink = np.count_nonzero(geometry.crop(mask, geometry.padded(window, 0, mask)))
        if ink > _LEAST_INK and geometry.crop(mask, cell).any():
            places.append((row, column))
            pooled.append(pool(strokes, steps, inside(window))[0])
        if not column:
            yield Progress("Drawing the heat map", row, len(cells))
    if places:
        styles = project(np.array(pooled), model.projection)
        cells[tuple(np.transpose(places))] = styles @ writer - commonness(styles, model.projection)
    return HeatMap(cells, reading.ink.to_page @ geometry.scaling(width, height))


def over_ink(heat: HeatMap, mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The cells' values spread smoothly over the ink's pixels, and where they apply."""
    known = np.isfinite(heat.cells).astype(np.float32)
    values, weights = (
        cv2.resize(each, None, fx=_CELL[0], fy=_CELL[1])[: mask.shape[0], : mask.shape[1]]
        for each in (np.nan_to_num(heat.cells), known)
    )
    near_ink = cv2.dilate(mask.view(np.uint8), np.ones((13, 13), np.uint8)).view(bool)
    return values / np.maximum(weights, 1e-3), near_ink & (weights > 0.1)
