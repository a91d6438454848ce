"""The descriptors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writerid_gui.features.descriptor import Descriptor, Source
from writerid_gui.features.habits.rows import merged, row_type, stored, widened_rows
from writerid_gui.features.habits.vectors import NATURAL, SIZE_STEPS
from writerid_gui.features.levels import Level
from writerid_gui.features.sets import FEATURE_SETS, FeatureSet
from writerid_gui.features.signature import description as signature
from writerid_gui.features.thumbnail import thumbnail_bytes
from writerid_gui.model.model import Model


@dataclass(frozen=True)
class _Vectors(Descriptor):
    features: FeatureSet

    def dtype(self, model: Model) -> np.dtype:
        return np.dtype(("<f4", (len(self.features.names),)))


class _XGabor(_Vectors):
    def describe(self, source: Source) -> np.ndarray:
        return self.features.of_each([source.ink.mask])

    def describe_questioned(self, source: Source, level: Level) -> np.ndarray:
        if level.has_units:
            return self.features.of_each(source.units(level))
        return self.describe(source)


class _Paragraph(_Vectors):
    def describe(self, source: Source) -> np.ndarray:
        from writerid_gui.features.paragraph.table import page_parts

        return self.features.of_each(page_parts(source.layout.block))


@dataclass(frozen=True)
class UnitFeatures(_Vectors):
    """A feature set for each word or character."""

    level: Level

    def describe(self, source: Source) -> np.ndarray:
        return self.features.of_each(source.units(self.level))


@dataclass(frozen=True)
class UnitHabits(Descriptor):
    """The habits of each word or character."""

    level: Level

    def dtype(self, model: Model) -> np.dtype:
        from writerid_gui.features.word.habits import SIZE

        return np.dtype(("<f4", (SIZE,)))

    def describe(self, source: Source) -> np.ndarray:
        return self._rows(source, for_training=True)

    def describe_questioned(self, source: Source, level: Level) -> np.ndarray:
        return self._rows(source, for_training=False)

    def _rows(self, source: Source, for_training: bool) -> np.ndarray:
        from writerid_gui.features.word.habits import SIZE, word_habits

        units = source.units(self.level)
        vectors = [word_habits(unit, for_training=for_training) for unit in units]
        return np.array(vectors, np.float32).reshape(len(vectors), SIZE)


class _Habits(Descriptor):
    """One row for a sample; for questioned writing, one for each of `SIZE_STEPS`."""

    def dtype(self, model: Model) -> np.dtype:
        return row_type(len(model.projection.scales), "<f2")

    def describe(self, source: Source) -> np.ndarray:
        return stored(source.handwriting.rows(source.ink.dpi))

    def describe_questioned(self, source: Source, level: Level) -> np.ndarray:
        return widened_rows(stored(source.handwriting.rows(source.ink.dpi, SIZE_STEPS)))

    def as_known(self, questioned: np.ndarray) -> np.ndarray:
        return stored(questioned[[NATURAL]])

    def merge(self, pages: Sequence[np.ndarray]) -> np.ndarray:
        return merged(np.stack(pages))


class _Signature(Descriptor):
    version = 2

    def dtype(self, model: Model) -> np.dtype:
        return signature.ROW

    def describe(self, source: Source) -> np.ndarray:
        ink = source.ink
        return signature.describe(ink.mask, ink.dpi_source != "estimated", ink.dpi)[None]


class _Nature(Descriptor):
    def dtype(self, model: Model) -> np.dtype:
        return np.dtype(("u1", (3,)))

    def describe(self, source: Source) -> np.ndarray:
        return source.nature.to_row().astype(np.uint8)[None]


class _Shares(Descriptor):
    """Each hand's share of the page."""

    def dtype(self, model: Model) -> np.dtype:
        return np.dtype("<f4")

    def describe(self, source: Source) -> np.ndarray:
        return source.shares.astype(np.float32)


class _Thumbnail(Descriptor):
    def dtype(self, model: Model) -> np.dtype:
        return np.dtype("u1")

    def describe(self, source: Source) -> np.ndarray:
        return thumbnail_bytes(source.ink, source.setup.selection)


XGABOR = _XGabor("xgabor", FEATURE_SETS["xgabor"])
PARAGRAPH = _Paragraph("paragraph", FEATURE_SETS["paragraph"])
HABITS = _Habits("habits")
STROKES = _Signature("signature")
NATURE = _Nature("nature")
SHARES = _Shares("hands")
THUMBNAIL = _Thumbnail("thumbnail")
OF_EVERY_PAGE = (SHARES, THUMBNAIL)  # no method ranks by them
