"""Validation: ranks writing whose writer is known, and keeps count."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from writerid_gui.casework import describing
from writerid_gui.casework.choices import RULES, Options
from writerid_gui.casework.describing import Description, Insufficient
from writerid_gui.casework.events import Notice, Operation, Progress
from writerid_gui.casework.gallery import Gallery, gallery_of
from writerid_gui.casework.outcome import Outcome, Trial
from writerid_gui.casework.ranking import Ranking, rank, train
from writerid_gui.casework.sheets import Entry
from writerid_gui.casework.strength import weigh
from writerid_gui.casework.workers import gather
from writerid_gui.casework.writing import Reading, Setup
from writerid_gui.errors import WriterIdError
from writerid_gui.evaluation.metrics import average_precision
from writerid_gui.evaluation.protocols import questioned_sets
from writerid_gui.library.writers import Sample
from writerid_gui.matching import evidence
from writerid_gui.model.model import Model
from writerid_gui.synthetic.alterations import ALTERATIONS

UNALTERED = "none"


@dataclass(frozen=True, eq=False)
class Described:
    """An entry as a sample, and as questioned writing under each alteration."""

    setup: Setup
    is_cutout: bool
    known: Description | Insufficient
    questioned: dict[str, Description | Insufficient]


def table_one(options: Options) -> list[Options]:
    """The methods of the XGabor paper's Table I."""
    rules = [replace(options, method=m, rule=rule) for rule in RULES for m in ("lcs", "lcs-wed")]
    return [*rules, replace(options, method="wed")]


def evaluate(
    entries: Sequence[Entry],
    model: Model,
    methods: Sequence[Options],
    protocol: str,
    alterations: Sequence[str] = (UNALTERED,),
    *,
    folds: int = 5,
    seed: int = 0,
) -> Operation[list[Outcome]]:
    """An outcome for each alteration and method. The methods share one level."""
    writers, sheets = (_numbered([getattr(e, key) for e in entries]) for key in ("writer", "sheet"))
    rounds = list(questioned_sets(writers, sheets, protocol, folds=folds, seed=seed))
    described = yield from describe_entries(
        entries, np.any(rounds, axis=0), model, methods, alterations
    )
    outcomes = []
    for options in methods:
        splits = [(~asked, asked) for asked in rounds]
        outcomes += yield from score(entries, described, splits, model, options, protocol)
    return sorted(outcomes, key=lambda outcome: alterations.index(outcome.alteration))


def describe_entries(
    entries: Sequence[Entry],
    asked: np.ndarray,
    model: Model,
    methods: Sequence[Options],
    alterations: Sequence[str],
) -> Operation[list[Described | None]]:
    describe = partial(_describe, model, describing.kinds_for(*methods), methods[0].level)
    tasks = (_Task(e, alterations if ask else ()) for e, ask in zip(entries, asked, strict=True))
    described = yield from gather("Describing the pages", describe, tasks, len(entries))
    for entry, each in zip(entries, described, strict=True):
        if each and isinstance(each.known, Insufficient):
            yield Notice(f"{entry}: {each.known.reason}")
    return described


def score(
    entries: Sequence[Entry],
    described: Sequence[Described | None],
    splits: Sequence[tuple[np.ndarray, np.ndarray]],
    model: Model,
    options: Options,
    protocol: str,
) -> Operation[list[Outcome]]:
    """Rank, for each split (known, questioned: bool over the entries), under each alteration."""
    everything = _gallery(entries, described, model, options)
    present = [sample.id for sample in everything.samples]
    trials: dict[str, list[Trial]] = {}
    done, total = 0, sum(int(asked.sum()) for _, asked in splits)
    for known, asked in splits:
        gallery = everything.subset(known[present])
        if not gallery.samples:
            raise WriterIdError("None of the known pages holds enough writing to rank against.")
        trained = yield from train(gallery, options)
        for index in np.flatnonzero(asked).tolist():
            done += 1
            yield Progress(f"Ranking by {options}", done, total)
            if not (each := described[index]):
                continue
            for alteration, whole in each.questioned.items():
                for item in _items(whole, options.level):
                    trial = Trial(entries[index])
                    if item:
                        ranking = rank(item, gallery, options, trained)
                        trial = _trial(entries, index, ranking, gallery)
                        if options.is_calibrated:
                            trial = _weighed(trial, item, each.setup, ranking, gallery)
                    trials.setdefault(alteration, []).append(trial)
    if not trials:
        raise WriterIdError("None of the questioned pages could be read.")
    names = list(dict.fromkeys(entry.writer for entry in entries))
    cut = any(each.is_cutout for each in described if each)
    return [Outcome(options, protocol, name, names, own, cut) for name, own in trials.items()]


@dataclass(frozen=True)
class _Task:
    entry: Entry
    alterations: Sequence[str]

    def __str__(self) -> str:
        return str(self.entry)


def _describe(model: Model, kinds: Sequence[str], level: str, task: _Task) -> Described:
    writing = task.entry.load()
    reading, questioned = Reading(writing, model), {}
    for name in task.alterations:
        altered = reading
        if name != UNALTERED:
            random = np.random.default_rng(zlib.crc32(f"{name} {task.entry.name}".encode()))
            # Regions and masks would no longer lie where they were drawn.
            plain = replace(writing, setup=replace(writing.setup, edits=Setup().edits))
            altered = Reading(plain, model, ALTERATIONS[name](reading.page, random))
        questioned[name] = describing.describe_questioned(altered, kinds, level)
    clean = questioned.get(UNALTERED)
    if level == "page" and isinstance(clean, dict):
        return Described(writing.setup, False, describing.as_known(clean), questioned)
    known = describing.describe_known(reading, kinds)
    return Described(writing.setup, reading.is_cutout, known, questioned)


def _numbered(keys: Sequence[str]) -> np.ndarray:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def _gallery(
    entries: Sequence[Entry], described: Sequence[Described | None], model: Model, options: Options
) -> Gallery:
    """A sample's id is the index of its entry."""
    kinds, writers = describing.kinds_for(options), _numbered([e.writer for e in entries])
    samples, descriptions = [], []
    for index, (entry, each) in enumerate(zip(entries, described, strict=True)):
        if each and isinstance(each.known, dict) and all(len(each.known[k]) for k in kinds):
            place = "", entry.name, 1, options.level, each.setup.dumps(), "{}"
            samples.append(Sample(index, writers[index], entry.writer, *place))
            descriptions.append(each.known)
    return gallery_of(samples, descriptions, kinds, model)


def _items(whole: Description | Insufficient, level: str) -> Iterable[Description | None]:
    """A page is one question; each of its words or characters is one too."""
    if isinstance(whole, Insufficient):
        return [None]
    if level == "page":
        return [whole]
    units = range(len(whole["xgabor"]))
    kinds = whole.keys() - {"thumbnail"}
    return [{kind: whole[kind][[unit]] for kind in kinds} for unit in units]


def _trial(entries: Sequence[Entry], index: int, ranking: Ranking, gallery: Gallery) -> Trial:
    entry, best_first, closeness = entries[index], ranking.best_first, ranking.closeness
    nearest = entries[gallery.samples[max(gallery.own(best_first[0]), key=closeness.item)].id]
    if entry.writer not in gallery.names:
        return Trial(entry, nearest)
    truth = gallery.names.index(entry.writer)
    place = 1 + int(np.flatnonzero(best_first == truth)[0])
    if ranking.sample_scores is None:
        return Trial(entry, nearest, place, 1 / place)
    return Trial(entry, nearest, place, average_precision(closeness, gallery.writers == truth))


def _weighed(
    trial: Trial, item: Description, setup: Setup, ranking: Ranking, gallery: Gallery
) -> Trial:
    """With its ratios, and "none of these" both as it is and as if its writer were not enrolled."""
    fitted = gallery.model.calibration
    if not fitted or not trial.rank:
        return trial
    weighing = weigh(item, setup, gallery, ranking, fitted)
    ratios, truth = weighing.ratios, gallery.names.index(trial.entry.writer)
    weighed = np.isfinite(ratios)
    others = weighed & (np.arange(len(ratios)) != truth)
    if not weighed[truth] or not others.any():
        return trial
    return replace(
        trial,
        same=float(evidence.bounded(ratios[truth], fitted)),
        different=evidence.bounded(ratios[others], fitted).astype(np.float32),
        none_when_enrolled=evidence.none_fits(weighing.pairs[weighed], fitted),
        none_when_stranger=evidence.none_fits(weighing.pairs[others], fitted),
    )
