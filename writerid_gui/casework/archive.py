"""One library as casework sees it: its model, galleries and trained methods, kept while valid."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from writerid_gui.casework import describing, wording
from writerid_gui.casework.choices import LEVELS, Options
from writerid_gui.casework.events import Failure, Notice, Operation, Progress
from writerid_gui.casework.gallery import Gallery, Table
from writerid_gui.casework.ranking import train
from writerid_gui.casework.workers import fan_out
from writerid_gui.casework.writing import Setup, Writing
from writerid_gui.errors import WriterIdError
from writerid_gui.library import audit, cache, originals, preferences, writers
from writerid_gui.library.file import Library, open_library, transaction
from writerid_gui.library.writers import Sample
from writerid_gui.model.file import read_model, shipped_model
from writerid_gui.model.model import Model

if TYPE_CHECKING:
    from writerid_gui.matching.learned import Trained

Search = tuple[Gallery, "Trained | None"]


class Archive:
    """No connection stays open between operations, so other programs can use the file too."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._model: tuple[bytes | None, Model] | None = None
        self._revision = ""
        self._galleries: dict[tuple[str, str], tuple[Gallery, dict[Options, Search]]] = {}

    def open(self) -> AbstractContextManager[Library]:
        return open_library(self.path)

    def create(self) -> None:
        """Make the library if there is none; either way, see that it opens."""
        with open_library(self.path, create=True):
            pass

    def verbal_scale(self) -> wording.Scale:
        with self.open() as library:
            return wording.load_scale(preferences.get(library, preferences.VERBAL_SCALE))

    def model(self) -> Model:
        with self.open() as library:
            data = preferences.get(library, preferences.MODEL)
        if not self._model or self._model[0] != data:
            self._model = data, read_model(data, "The library's model") if data else shipped_model()
        return self._model[1]

    def writing(self, sample: Sample) -> Writing:
        with self.open() as library:
            return sample_writing(library, sample)

    def search(self, options: Options) -> Operation[Search]:
        """The gallery of these suspects, and what the method has learnt from it."""
        gallery, searches = yield from self._loaded(options)
        key = replace(options, rule="", sof="")
        if key not in searches:
            searched = gallery
            if options.suspects:
                named = np.isin(gallery.names, options.suspects)
                searched = gallery.subset(named[gallery.writers]) if gallery.samples else gallery
            if not searched.samples:
                raise WriterIdError(_nothing_to_search(options))
            searches[key] = searched, (yield from train(searched, options))
        return searches[key]

    def gallery(self, options: Options) -> Operation[Gallery]:
        """Every sample that has something at this level. Missing features are computed first."""
        return (yield from self._loaded(options))[0]

    def _loaded(self, options: Options) -> Operation[tuple[Gallery, dict[Options, Search]]]:
        model, key = self.model(), (describing.own_kind(options), options.level)
        with self.open() as library:
            with transaction(library, writing=False):
                revision = audit.revision(library)
                if revision != self._revision:
                    self._revision, self._galleries = revision, {}
                galleries = self._galleries  # another thread may replace them meanwhile
                if key in galleries:
                    return galleries[key]
                coarser = LEVELS[: LEVELS.index(options.level) + 1]
                samples = [each for each in writers.list_samples(library) if each.level in coarser]
                stored = {
                    kind: dict(cache.current(library, kind, describing.stamp(model)))
                    for kind in describing.kinds_for(options)
                }
            yield Progress("Opening the library")
            yield from _complete(library, samples, stored, model)
        for data in stored.values():
            samples = [each for each in samples if describing.has_rows(data.get(each.id, b""))]
        tables = {}
        for kind, data in stored.items():
            rows, counts = describing.unpacked(kind, [data[each.id] for each in samples])
            tables[kind] = Table(rows, np.repeat(np.arange(len(samples)), counts))
        galleries[key] = Gallery(samples, tables, model, partial(self._thumbnail, model)), {}
        return galleries[key]

    def _thumbnail(self, model: Model, sample: Sample) -> np.ndarray | None:
        with self.open() as library:
            data = cache.of_sample(library, sample.id, "thumbnail", describing.stamp(model))
        return describing.unpacked_thumbnail(data) if data else None


def sample_writing(library: Library, sample: Sample) -> Writing:
    scan, password = originals.fetch(library, sample.sha256, sample.name)
    return Writing(scan, sample.page, Setup.loads(sample.setup), sample.level, password)


def _complete(
    library: Library, samples: Sequence[Sample], stored: dict[str, dict[int, bytes]], model: Model
) -> Operation[None]:
    """Compute, store and add to `stored` whatever it lacks."""
    whole = set.intersection(*map(set, stored.values()))
    missing = [each for each in samples if each.id not in whole]
    kinds = [kind for kind, data in stored.items() if any(s.id not in data for s in missing)]
    kinds += ["thumbnail"] if "style" in kinds else []
    writings: Iterator[Writing] = (sample_writing(library, sample) for sample in missing)
    done = 0
    for outcome in fan_out(partial(describing.describe_writing, kinds, model), writings):
        if outcome:
            sample, described = missing[done], outcome[1]
            done += 1
            if isinstance(described, Failure):
                # To search on without this sample could put the wrong writer first.
                raise WriterIdError(f"A sample of {sample.writer} failed. {described.message}")
            if isinstance(described, describing.Insufficient):
                yield Notice(f"{sample.writer}: {outcome[0]} is left out. {described.reason}")
                continue
            for features in describing.packed(described, model):
                stored.get(features.kind, {})[sample.id] = features.data
                cache.refresh(library, sample.id, sample.setup, features)
        yield Progress("Computing the samples' features", done, len(missing))


def _nothing_to_search(options: Options) -> str:
    if options.suspects:
        return f"None of the chosen suspects has a sample at the {options.level} level."
    return (
        f"The library has no samples at the {options.level} level."
        " Enroll a writer first, or choose the level that the samples were enrolled at."
    )
