"""The grey image that every paragraph family reads, and its division into tiles.

Features are pooled over tiles by rank, not by place, so that they depend neither on where a word
happens to stand nor on how much was written.
"""

import cv2
import numpy as np

from writerid_gui.preprocess.shapes import tight

TILE = 128  # pixels of the texture, which is at half the block's resolution


def texture(block: np.ndarray) -> np.ndarray:
    """A bool block (True is ink) as float32 from 0 to 1 (ink), at half size, in whole tiles.

    The last tiles are filled by repeating the writing.
    """
    grey = cv2.pyrDown(tight(block).astype(np.float32))
    return np.pad(grey, [(0, -side % TILE) for side in grey.shape], mode="wrap")


def tile_grid(image: np.ndarray) -> tuple[int, int]:
    """The rows and columns of tiles in a texture."""
    return image.shape[0] // TILE, image.shape[1] // TILE


def tiles(band: np.ndarray, grid: tuple[int, int]) -> np.ndarray:
    """A texture, or a reduced band of it, as (tiles, side, side)."""
    rows, columns = grid
    side = band.shape[0] // rows
    return band.reshape(rows, side, columns, side).swapaxes(1, 2).reshape(-1, side, side)


def written_tiles(image: np.ndarray) -> np.ndarray:
    """Bool (tiles,): those with at least half the mean amount of ink. Never none."""
    ink = tiles(image, tile_grid(image)).sum(axis=(1, 2))
    return ink >= ink.mean() / 2


def rank_names(count: int) -> list[str]:
    """The names of `by_rank`'s percentiles."""
    return [f"p{100 * share:02.0f}" for share in _shares(count)]


def by_rank(values: np.ndarray, count: int) -> np.ndarray:
    """(..., tiles) -> (..., count): evenly spaced percentiles over the tiles."""
    return np.moveaxis(np.quantile(values, _shares(count), axis=-1, method="hazen"), 0, -1)


def _shares(count: int) -> np.ndarray:
    return (np.arange(count) + 0.5) / count
