"""From questioned writing to candidates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from writerid_gui.casework import wording
from writerid_gui.casework.archive import Archive, Search
from writerid_gui.casework.choices import Options
from writerid_gui.casework.describing import (
    Description,
    Insufficient,
    describe_questioned,
    describe_writing,
    kinds_for,
    thumbnail_image,
)
from writerid_gui.casework.events import Failure, Notice, Operation, Progress
from writerid_gui.casework.gallery import Gallery, gallery_of
from writerid_gui.casework.ranking import SHORTLIST, Ranking, rank
from writerid_gui.casework.results import Candidate, Identification, SampleResult, Strength
from writerid_gui.casework.review import title
from writerid_gui.casework.strength import strength_of, unlikeness, weigh
from writerid_gui.casework.workers import fan_out
from writerid_gui.casework.writing import Intake, Reading, Setup, Writing
from writerid_gui.errors import WriterIdError
from writerid_gui.features.strokes import STEP
from writerid_gui.features.style import SIZE_STEPS
from writerid_gui.library.writers import Sample
from writerid_gui.matching.copies import is_copy
from writerid_gui.matching.style import merged
from writerid_gui.model.model import Model

_COPY_SUSPECTS = 2


@dataclass(frozen=True, eq=False)
class Question:
    """One page's description. Several make one document."""

    writing: Writing
    description: Description


@dataclass(frozen=True)
class PageResult:
    file: str
    page: int
    identification: Identification


def describe_question(
    options: Options, model: Model, writing: Writing
) -> Description | Insufficient:
    return describe_questioned(Reading(writing, model), kinds_for(options), options.level)


def identify_files(
    search: Search,
    paths: Sequence[str],
    intake: Intake,
    options: Options,
    top: int,
    together: bool = False,
) -> Operation[None]:
    """Yield a `PageResult` for each page in order, or one for all of them `together`."""
    describe = partial(describe_question, options, search[0].model)
    document, done = [], 0
    for outcome in fan_out(describe, intake.writings(paths)):
        match outcome:
            case writing, Failure() as failure:
                yield failure
                found = Identification(options, "error", failure.message)
                yield PageResult(writing.path, writing.page, found)
            case writing, Insufficient(reason):
                found = insufficient(options, f"{writing}: {reason}")
                yield PageResult(writing.path, writing.page, found)
            case Writing() as writing, dict() as described if together:
                document.append(Question(writing, described))
            case Writing() as writing, dict() as described:
                found = identify([Question(writing, described)], search, options, top)
                yield PageResult(writing.path, writing.page, found)
        done += bool(outcome and outcome[0].page == 1)
        yield Progress("Identifying", done, len(paths))
    if document:
        first = document[0].writing
        yield PageResult(first.path, first.page, identify(document, search, options, top))


def known_files(paths: Sequence[str], name: str, model: Model, intake: Intake) -> Operation[Search]:
    """Scans that are in no library, as one writer's samples."""
    kinds, samples, descriptions = kinds_for(Options()), list[Sample](), []
    describe = partial(describe_writing, (*kinds, "thumbnail"), model)
    for outcome in fan_out(describe, intake.writings(paths)):
        match outcome:
            case _, Failure() as failure:
                yield failure
            case writing, Insufficient(reason):
                yield Notice(f"{writing} is left out. {reason}")
            case Writing() as writing, dict() as described:
                samples.append(_loose_sample(len(samples), name, writing))
                descriptions.append(described)
        yield Progress("Reading the known writing")
    if not samples:
        raise WriterIdError(
            f"No known writing was found in {', '.join(Path(p).name for p in paths)}."
        )
    return gallery_of(samples, descriptions, kinds, model), None


def _loose_sample(number: int, name: str, writing: Writing) -> Sample:
    place = writing.scan.sha256, writing.scan.name, writing.page, writing.level
    return Sample(number, 0, name, *place, writing.setup.dumps(), "{}")


def identify_readings(
    archive: Archive,
    readings: Sequence[Reading],
    options: Options,
    top: int,
    boxes: Iterable[tuple[int, int, int, int]] = (),
) -> Operation[Identification]:
    """Rank for pages that are one document, or for chosen `boxes` of one page."""
    questions, reason = [], ""
    for done, reading in enumerate(readings):
        yield Progress("Describing the questioned writing", done, len(readings))
        described = describe_questioned(reading, kinds_for(options), options.level, boxes)
        if isinstance(described, Insufficient):
            reason = f"{reading.writing}: {described.reason}"
        else:
            questions.append(Question(reading.writing, described))
    if not questions:
        return insufficient(options, reason)
    if reason:
        yield Notice(f"Left out: {reason}")
    return identify(questions, (yield from archive.search(options)), options, top)


def insufficient(options: Options, reason: str) -> Identification:
    return Identification(options, "insufficient", reason)


def identify(
    questions: Sequence[Question], search: Search, options: Options, top: int
) -> Identification:
    """The `top` candidates, followed by any of the five best by LCS that are not among them."""
    gallery, trained = search
    described, setup = _as_one(questions), questions[0].writing.setup
    ranking = rank(described, gallery, options, trained)
    copies = {index for each in questions for index in _copies(each, gallery, ranking)}
    copied = {int(gallery.writers[index]) for index in copies}
    fitted = gallery.model.calibration if options.is_calibrated else None
    weighing = weigh(described, setup, gallery, ranking, fitted) if fitted else None

    def strength(writer: int) -> Strength:
        if not options.is_calibrated:
            return Strength(reason="Only the combined method at the page level has ratios.")
        if not weighing:
            return Strength(reason="This model has no calibration, so no ratio is given.")
        if writer in copied:
            return Strength(reason="No ratio is given for a sheet compared with itself.")
        return strength_of(writer, weighing, setup, gallery)

    best_first = ranking.best_first
    by_lcs = np.lexsort((ranking.wed, -ranking.lcs))[:SHORTLIST]
    listed = [*best_first[:top], *best_first[top:][np.isin(best_first[top:], by_lcs)]]
    candidates = [_candidate(each, ranking, gallery, setup, strength(each)) for each in listed]
    none_of_these = weighing.none_of_these if weighing else None
    message = wording.NONE_OF_THESE if none_of_these else None
    if weighing and weighing.is_overstated:
        message = " ".join(filter(None, [message, wording.OVERSTATED]))
    if copies:
        sheets = " and ".join(title(gallery.samples[index]) for index in sorted(copies))
        message = (
            f"The questioned writing is a copy of a known sample: {sheets}."
            " A sheet matches itself, so this ranking says nothing about who wrote it."
        )
    return Identification(
        options,
        "ok",
        message,
        False if copies and none_of_these else none_of_these,
        tuple(candidates),
        tuple(_notes(candidates, options, setup, len(gallery.names))),
        len(gallery.names),
        float(np.median(ranking.lcs)),
        ranking.order,
        described["xgabor"].mean(axis=0),
        gallery.samples,
    )


def _as_one(questions: Sequence[Question]) -> Description:
    pages = [each.description for each in questions]
    if len(pages) == 1:
        return pages[0]
    kinds = pages[0].keys() - {"style", "thumbnail"}
    document = {kind: np.concatenate([page[kind] for page in pages]) for kind in kinds}
    if "style" in pages[0]:
        document["style"] = merged(np.array([page["style"] for page in pages], np.float32))
    return document


def _copies(question: Question, gallery: Gallery, ranking: Ranking) -> Iterable[int]:
    """The samples, among the closest, that show the very strokes of the questioned page."""
    closeness = ranking.sample_lcs if ranking.sample_scores is None else ranking.sample_scores
    own = question.description.get("thumbnail")
    for index in np.argsort(-closeness)[:_COPY_SUSPECTS].tolist():
        sample, writing = gallery.samples[index], question.writing
        size = STEP ** SIZE_STEPS[ranking.style.sample_sizes[index]] if ranking.style else 1
        if own is not None and (known := gallery.thumbnail(sample)) is not None:
            if is_copy(thumbnail_image(own), thumbnail_image(known), size):
                yield index
        elif (sample.sha256, sample.page) == (writing.scan.sha256, writing.page):
            yield index


def _candidate(
    writer: int, ranking: Ranking, gallery: Gallery, setup: Setup, strength: Strength
) -> Candidate:
    samples = [
        SampleResult(
            gallery.samples[index],
            None if ranking.sample_scores is None else float(ranking.sample_scores[index]),
            int(ranking.sample_lcs[index]),
            ranking.known_orders[index],
            gallery.tables["xgabor"].rows[index],
        )
        for index in gallery.own(writer)
    ]
    samples.sort(key=lambda each: -(each.lcs if each.score is None else each.score))
    setups = [Setup.loads(each.sample.setup) for each in samples]
    flags = [unlikeness(setup, known) for known in setups] if strength.log10_lr is None else []
    if any(known.settings != setup.settings for known in setups):
        flags.append("The two sides were processed with different settings.")
    score, lcs = float(ranking.scores[writer]), float(ranking.lcs[writer])
    return Candidate(
        gallery.names[writer],
        1 + int(np.count_nonzero(ranking.scores > score)),
        int(np.count_nonzero(ranking.scores == score)) > 1,
        score,
        lcs,
        1 + int(np.count_nonzero(ranking.lcs > lcs)),
        float(ranking.wed[writer]),
        STEP ** SIZE_STEPS[ranking.style.sizes[writer]] if ranking.style else 1,
        strength,
        tuple(samples),
        tuple(dict.fromkeys(filter(None, flags))),
    )


def _notes(
    candidates: Sequence[Candidate], options: Options, setup: Setup, searched: int
) -> Iterable[str]:
    first = candidates[0]
    if first.lcs_rank > 1 and options.method != "lcs":
        leader = wording.isolated(min(candidates, key=lambda each: each.lcs_rank).writer)
        yield (
            f"The two rankings disagree: {options.method} puts {wording.isolated(first.writer)}"
            f" first, while LCS puts {leader} first."
        )
    supported = sum((each.strength.log10_lr or 0) >= 1 for each in candidates)
    if supported > 1:
        yield (
            f"{supported} of these writers get a ratio of 10 or more, though at most one wrote it."
            " Each ratio is against the reference population, not against the other candidates."
        )
    if options.learns:
        yield "This method learns from the enrolled writers, so its scores change with them."
    if any(each.strength.log10_lr is not None for each in candidates):
        sides = [setup, *(Setup.loads(each.sample.setup) for each in first.samples)]
        if not all(side.script and side.style for side in sides):
            yield wording.ASSUMES_LIKE
        if searched > 1:
            yield wording.search_caution(searched)
