"""From a ranking to what the examiner reads: candidates, their ratios, and the cautions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from writerid_gui.casework import wording
from writerid_gui.casework.archive import Search
from writerid_gui.casework.choices import Options
from writerid_gui.casework.copies import copied_samples
from writerid_gui.casework.describing import Description
from writerid_gui.casework.gallery import Gallery
from writerid_gui.casework.ranking import Ranking, rank
from writerid_gui.casework.results import Candidate, Identification, SampleResult, Strength
from writerid_gui.casework.strength import strength_of, unlikeness, weigh
from writerid_gui.casework.writing import Setup, Writing, sample_title
from writerid_gui.features.strokes import STEP
from writerid_gui.features.style import SIZE_STEPS
from writerid_gui.matching.style import merged


@dataclass(frozen=True, eq=False)
class Question:
    """One page's description. Several make one document."""

    writing: Writing
    description: Description


def answer(
    questions: Sequence[Question], search: Search, options: Options, top: int
) -> Identification:
    """The `top` candidates, followed by any of the five best by LCS that are not among them."""
    gallery, trained = search
    described, setup = _as_one(questions), questions[0].writing.setup
    ranking = rank(described, gallery, options, trained)
    copies = set[int]()
    for each in questions:
        alone = (
            ranking if len(questions) == 1 else rank(each.description, gallery, options, trained)
        )
        copies.update(copied_samples(each.writing, each.description, gallery, alone.closeness))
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

    first, rest = np.split(ranking.best_first, [top])
    listed = [*first, *rest[np.isin(rest, ranking.best_by_lcs)]]
    candidates = [_candidate(each, ranking, gallery, setup, strength(each)) for each in listed]
    none_of_these = weighing.none_of_these if weighing else None
    message = wording.NONE_OF_THESE if none_of_these else None
    if weighing and weighing.is_overstated:
        message = " ".join(filter(None, [message, wording.OVERSTATED]))
    if copies:
        sheets = " and ".join(sample_title(gallery.samples[index]) for index in sorted(copies))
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
        for index in sorted(gallery.own(writer), key=lambda each: -ranking.closeness[each])
    ]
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
        leader = wording.isolated(
            min(candidates, key=lambda each: (each.lcs_rank, each.wed)).writer
        )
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
