"""Which known samples show the very strokes of another writing."""

import numpy as np

from writerid_gui.casework.describing import Description
from writerid_gui.casework.gallery import Gallery
from writerid_gui.casework.writing import Writing
from writerid_gui.features.thumbnail import thumbnail_image
from writerid_gui.library.writers import Sample
from writerid_gui.matching.copies import is_copy

_SUSPECTS = 2
_SIZES = (1, 0.71, 1.41)


def copied_samples(
    writing: Writing, description: Description, gallery: Gallery, closeness: np.ndarray
) -> list[int]:
    """The samples of which one questioned page is a copy, as indices into the gallery.

    `closeness` scores each sample against that page alone. Only its order matters.
    """
    return _copies(
        (writing.scan.sha256, writing.page), description["thumbnail"], gallery, closeness
    )


def earlier_copies(gallery: Gallery, index: int, closeness: np.ndarray) -> list[Sample]:
    """The samples before this one that show its strokes. `closeness` scores at least those."""
    sample = gallery.samples[index]
    if (row := gallery.thumbnail(sample)) is None:
        return []
    found = _copies((sample.sha256, sample.page), row, gallery, closeness[:index])
    return [gallery.samples[each] for each in found]


def _copies(
    page: tuple[str, int], row: np.ndarray, gallery: Gallery, closeness: np.ndarray
) -> list[int]:
    def is_copied(sample: Sample) -> bool:
        if (known := gallery.thumbnail(sample)) is None:
            return (sample.sha256, sample.page) == page
        one, other = thumbnail_image(row), thumbnail_image(known)
        return any(is_copy(one, other, size) for size in _SIZES)

    closest = np.argsort(-closeness)[:_SUSPECTS].tolist()
    return [index for index in closest if is_copied(gallery.samples[index])]
