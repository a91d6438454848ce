"""A case's questioned pages as last described, so that only what has changed is read again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from writerid_gui.casework.case.items import Item, Part
from writerid_gui.casework.case.store import CaseStore
from writerid_gui.casework.reading.describing import Insufficient, describe_question
from writerid_gui.casework.reading.writing import Writing
from writerid_gui.casework.running.events import Failure, Progress
from writerid_gui.casework.running.workers import fan_out
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.document import Question
from writerid_gui.methods.method import Method
from writerid_gui.model.model import Model

ReadPage = Question | Insufficient | Failure
_Key = tuple[object, ...]


@dataclass(frozen=True, eq=False)
class ReadItem:
    item: Item
    pages: list[ReadPage]


@dataclass(frozen=True, eq=False)
class _Wanted:
    """One page of an item, for whichever of the methods suits it."""

    item: Item
    part: Part
    methods: Sequence[Method]

    def key(self, model: Model) -> _Key:
        descriptors = ((each.descriptors, each.level) for each in self.methods)
        return self.part, self.item.level, *descriptors, model.extractor_digest


@dataclass(frozen=True, eq=False)
class _Task:
    writing: Writing
    methods: Sequence[Method]

    def __str__(self) -> str:
        return str(self.writing)


class Descriptions:
    def __init__(self, store: CaseStore) -> None:
        self._store = store
        self._kept: dict[_Key, ReadPage] = {}

    def of(
        self, items: Sequence[tuple[Item, Sequence[Method]]], model: Model
    ) -> Iterator[Progress | ReadItem]:
        """Each item in order, as soon as it is read. All their pages are one batch for the cores.

        An item of several pages is taken at its first method's level; one with none is not read.
        """
        by_item = [_pages_of(item, methods) for item, methods in items]
        found, missing = dict(self._kept), dict[_Key, _Wanted]()
        for wanted in (each for pages in by_item for each in pages):
            if wanted.key(model) not in found:
                missing.setdefault(wanted.key(model), wanted)
        queue, done = list(missing.values()), 0
        outcomes = fan_out(partial(_describe, model), map(self._task, queue))
        for (item, _), pages in zip(items, by_item, strict=True):
            keys = [wanted.key(model) for wanted in pages]
            while not all(key in found for key in keys):
                yield Progress(f"Reading {item.label}", done, len(queue))
                if outcome := next(outcomes):
                    found[queue[done].key(model)] = outcome[1]
                    self._keep(queue[done], outcome[1], model)
                    done += 1
            if done == len(queue):
                outcomes.close()  # or the idle workers would hold their memory beside later ones
            yield ReadItem(item, [found[key] for key in keys])

    def _keep(self, wanted: _Wanted, page: ReadPage, model: Model) -> None:
        if not isinstance(page, Failure):
            self._kept[wanted.key(model)] = page
        if isinstance(page, Question):
            used = [each for each in wanted.methods if each.level == page.level]
            self._kept[_Wanted(wanted.item, wanted.part, used).key(model)] = page

    def _task(self, wanted: _Wanted) -> _Task | Failure:
        try:
            return _Task(self._store.writing(wanted.item, wanted.part), wanted.methods)
        except WriterIdError as error:
            return Failure(str(error))


def _pages_of(item: Item, methods: Sequence[Method]) -> list[_Wanted]:
    suited = methods if len(item.parts) == 1 else methods[:1]
    return [_Wanted(item, part, suited) for part in item.parts] if methods else []


def _describe(model: Model, task: _Task) -> Question | Insufficient:
    return describe_question(task.methods, model, task.writing)
