"""The sentences in which evidence is stated, shared by the window, command line and report."""

from writerid_gui.casework.known.preferences import Scale
from writerid_gui.casework.reading.writing import sample_title
from writerid_gui.casework.search.results import Identification
from writerid_gui.evidence.system import Alternative, Strength
from writerid_gui.evidence.table import words_of

LIMITS = (
    "A ranking always puts someone first, and neither a rank nor a ratio is a conclusion."
    " Disguise, imitated text, twins and illness are untested."
    " Most reference writers used one pen at one sitting, so errors in casework will be more"
    " frequent than measured."
)
_LEAST_UNEVEN = 2
_NOBODY = "No writer is put forward."
_NOT_ONE_HAND = (
    "The ink is not taken for one person’s writing, so do not rely on the order of the list."
    " Choose a region that is, or brush out the rest; or set its kind to text."
)
_NONE_OF_THESE = (
    "None of these writers fits well. This eliminates nobody: a writer can be missed through"
    " another pen, style or posture, through disguise, or through too little known writing."
)


def isolated(name: str) -> str:
    """Keeps a right-to-left name from reordering the words and numbers beside it."""
    return f"\u2068{name}\u2069"


def propositions(writer: str, population: str) -> tuple[str, str]:
    return (
        f"The questioned writing was written by {isolated(writer)}.",
        f"It was written by someone else, from a population like the reference: {population}.",
    )


def ratio_text(strength: Strength | Alternative) -> str:
    """To two figures, as "120" or "1/40"; a ratio held at its bound is marked ≥ or ≤."""
    if strength.log10_lr is None:
        return "–"
    size = _stated_size(strength.log10_lr)
    if size == 1:
        return "1"
    if strength.log10_lr > 0:
        return f"≥ {size:,g}" if strength.is_bounded else f"{size:,g}"
    return f"≤ 1/{size:,g}" if strength.is_bounded else f"1/{size:,g}"


def ratio_in_words(strength: Strength | Alternative, whom: str = "") -> str:
    """As "120 for" or "≥ 40 against"; within a factor of two of 1, as "about even"."""
    if strength.log10_lr is None:
        return "no ratio"
    size = _stated_size(strength.log10_lr)
    if size < _LEAST_UNEVEN:
        return "about even"
    bound = "≥ " if strength.is_bounded else ""
    return f"{bound}{size:,g} {'for' if strength.log10_lr > 0 else 'against'} {whom}".strip()


def degree(log10_lr: float, scale: Scale) -> str:
    """The scale's words for a ratio or its inverse."""
    size = _stated_size(log10_lr)
    return next((words for least, words in reversed(scale) if size >= least), scale[0][1])


def _stated_size(log10_lr: float) -> float:
    """The words go by the figure as it is printed, so that the two cannot disagree."""
    return float(f"{10 ** abs(log10_lr):.2g}")


def verbal(strength: Strength, scale: Scale) -> str:
    if strength.log10_lr is None:
        return strength.reason
    if strength.alternatives:
        return _verbal_of_signature(strength, scale)
    if strength.log10_lr >= 0:
        side = "this writer over someone else"
    else:
        side = "someone else over this writer"
    return f"The score gives {degree(strength.log10_lr, scale)} support for {side}."


def _verbal_of_signature(strength: Strength, scale: Scale) -> str:
    assert strength.log10_lr is not None
    side = "being" if strength.log10_lr >= 0 else "not being"
    ratios = ", and ".join(
        f"{ratio_text(each)} against {each.title}" for each in strength.alternatives
    )
    return (
        f"The score gives {degree(strength.log10_lr, scale)} support for this {side} the writer’s"
        f" usual signature. The ratio is {ratios}; the lower counts. {strength.basis}"
    )


def headline(found: Identification, scale: Scale) -> str:
    """The answer in one sentence."""
    if not found.candidates:
        return "This writing cannot be ranked."
    if found.copies:
        return words_of(found.method).copy_headline
    if not _is_one_hand(found):
        return _NOBODY
    if found.none_of_these:
        return "None of these writers fits well."
    first = found.candidates[0]
    name, ratio = isolated(first.writer), first.strength.log10_lr
    if ratio is None:
        place = "shares the first rank" if first.is_tied else "ranks first"
        return f"{name} {place}, with no ratio."
    if _stated_size(ratio) < _LEAST_UNEVEN:
        return f"{name} ranks first, but the evidence is about even."
    support = f"{degree(ratio, scale)} support"
    if ratio < 0:
        return f"{name} ranks first, but with {support} for {words_of(found.method).against}."
    return f"{support[0].upper()}{support[1:]} for {name}."


def message(found: Identification) -> str | None:
    """Why there is no ranking, or what must be known before reading it."""
    if found.copies:
        sheets = " and ".join(map(sample_title, found.copies))
        return words_of(found.method).copy_message.format(sheets)
    if not _is_one_hand(found):
        return f"{_NOBODY} {_NOT_ONE_HAND}"
    if found.none_of_these and found.unweighed:
        return f"{_NONE_OF_THESE} {found.unweighed:,} of them could be given no ratio."
    if found.none_of_these:
        return _NONE_OF_THESE
    return found.objection or None


def _is_one_hand(found: Identification) -> bool:
    """A font, a drawing, or two writings over each other may rank anyone first."""
    kinds = {each.nature.kind for each in found.findings}
    return not kinds or not kinds.isdisjoint(("text", "signature"))


def cautions(found: Identification) -> list[str]:
    """What is particular to this ranking."""
    if not found.candidates or not _is_one_hand(found):
        return []
    said, first = [], found.candidates[0]
    if (first.strength.log10_lr or 0) < 0 and words_of(found.method).if_against:
        said.append(words_of(found.method).if_against)
    leader = min(found.candidates, key=lambda each: (each.lcs_rank, each.wed))
    if first.lcs_rank > 1:
        said.append(
            f"The two rankings disagree: the {found.choice.name} method, which was used, puts"
            f" {isolated(first.writer)} first, while the LCS score alone puts"
            f" {isolated(leader.writer)} first."
        )
    supported = sum((each.strength.log10_lr or 0) >= 1 for each in found.candidates)
    if supported > 1:
        said.append(
            f"{supported} of these writers get a ratio of 10 or more, though at most one wrote it."
            " Each ratio is against the reference population, not against the other candidates."
        )
    return said


def caveats(found: Identification) -> list[str]:
    """What holds for every ranking of this kind."""
    if not found.candidates:
        return []
    said = []
    if found.method.learns:
        said.append("This method learns from the enrolled writers, so its scores change with them.")
    has_ratios = any(each.strength.log10_lr is not None for each in found.candidates)
    if found.searched > 1 and has_ratios:
        said.append(
            f"This comes from a search of {found.searched:,} writers. The best of many unrelated"
            " writers can reach a high ratio by chance, so treat a hit as a lead to examine."
        )
    return said


def notes(found: Identification) -> list[str]:
    return [*found.page_notes, *cautions(found), *caveats(found)]
