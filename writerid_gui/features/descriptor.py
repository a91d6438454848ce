"""A descriptor: one way to turn ink into stored numbers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from writerid_gui.features.habits.vectors import Handwriting
from writerid_gui.features.levels import Level
from writerid_gui.features.nature import Nature
from writerid_gui.model.model import Model
from writerid_gui.preprocess.ink import Ink
from writerid_gui.preprocess.layout import Layout
from writerid_gui.preprocess.setup import Setup

INK_VERSION = 6  # raise it whenever preprocessing gives another ink


class Source(Protocol):
    """What descriptors read from one writing."""

    @property
    def setup(self) -> Setup: ...
    @property
    def ink(self) -> Ink: ...
    @property
    def layout(self) -> Layout: ...
    @property
    def handwriting(self) -> Handwriting: ...
    @property
    def nature(self) -> Nature: ...
    @property
    def shares(self) -> np.ndarray: ...
    def units(self, level: Level) -> list[np.ndarray]: ...


@dataclass(frozen=True)
class Descriptor(ABC):
    """A description is an array with any number of rows, each of the descriptor's `dtype`."""

    name: str
    version: ClassVar[int] = 1  # raise it whenever this descriptor gives other numbers

    @abstractmethod
    def dtype(self, model: Model) -> np.dtype:
        """Of one row, little-endian."""

    @abstractmethod
    def describe(self, source: Source) -> np.ndarray:
        """The rows that a sample keeps."""

    def describe_questioned(self, source: Source, level: Level) -> np.ndarray:
        """At a level with units, there is a row for each unit."""
        return self.describe(source)

    def as_known(self, questioned: np.ndarray) -> np.ndarray:
        """What `describe` would give for a whole writing that has been described as questioned."""
        return questioned

    def merge(self, pages: Sequence[np.ndarray]) -> np.ndarray:
        """Questioned pages as one document."""
        return np.concatenate(pages)

    def stamp(self, model: Model) -> str:
        """Stored rows with another stamp are out of date. The model also turns and splits ink."""
        return f"{INK_VERSION}.{self.version}-{model.extractor_digest[:16]}"


Description = dict[Descriptor, np.ndarray]
