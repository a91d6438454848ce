"""Which candidates get a likelihood ratio, and why the others get none."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.casework.describing import Description
from writerid_gui.casework.gallery import Gallery
from writerid_gui.casework.ranking import Ranking, scored_pairs
from writerid_gui.casework.results import Strength
from writerid_gui.casework.writing import Setup
from writerid_gui.features.style import AMOUNT
from writerid_gui.matching import evidence
from writerid_gui.matching.style import match_style
from writerid_gui.model.model import Calibration

_ENOUGH_TO_TELL = 8
_TOO_MANY = 1 / 3


@dataclass(frozen=True, eq=False)
class Weighing:
    """For each writer, its score and conditions, and its unbounded ratio; NaN where it has none."""

    pairs: np.ndarray
    ratios: np.ndarray
    fitted: Calibration

    @property
    def is_overstated(self) -> bool:
        """Whether too many writers resemble the questioned writing for the calibration to hold."""
        ratios = self.ratios[np.isfinite(self.ratios)]
        return len(ratios) >= _ENOUGH_TO_TELL and np.mean(ratios > 0) > _TOO_MANY

    @property
    def none_of_these(self) -> bool | None:
        """Unanswered where a writer who could not be weighed might be the one."""
        weighed = np.isfinite(self.ratios)
        if weighed.any() and not evidence.none_fits(self.pairs[weighed], self.fitted):
            return False
        return True if weighed.all() else None


def unlikeness(questioned: Setup, known: Setup) -> str:
    """Why no calibration covers these two writings; empty where they may be alike."""
    if "signature" in (questioned.style, known.style):
        return "No ratio is given for a signature."
    for one, other in ((questioned.script, known.script), (questioned.style, known.style)):
        if one and other and one.casefold() != other.casefold():
            return f"No ratio is given for unlike writings: {one} against {other}."
    return ""


def weigh(
    questioned: Description, setup: Setup, gallery: Gallery, ranking: Ranking, fitted: Calibration
) -> Weighing:
    """Each writer is weighed on those of its samples that are like the questioned writing."""
    setups, which = gallery.setups
    alike = np.array([not unlikeness(setup, Setup.loads(each)) for each in setups])
    pairs = np.full((len(gallery.names), fitted.same.shape[1]), np.nan)
    if alike.any():
        like = gallery.with_setups(alike)
        style = questioned["style"].astype(np.float32)
        match = ranking.style if like is gallery else match_style(style, like.styles)
        assert match
        found = scored_pairs(questioned, like, match)
        found[like.styles.traits[:, AMOUNT] < evidence.LEAST_AMOUNT] = np.nan
        pairs[np.unique(gallery.writers[alike[which]])] = found
    return Weighing(pairs, evidence.unbounded_ratios(pairs[:, 0], pairs[:, 1:], fitted), fitted)


def strength_of(writer: int, weighing: Weighing, setup: Setup, gallery: Gallery) -> Strength:
    ratio = weighing.ratios[writer]
    if np.isnan(ratio):
        known = Setup.loads(gallery.samples[gallery.starts[writer]].setup)
        too_little = "No ratio is given: there is too little known writing."
        return Strength(reason=unlikeness(setup, known) or too_little)
    shown = evidence.bounded(ratio, weighing.fitted)
    cut = float(np.trunc(100 * shown) / 100)  # towards 1, so that rounding adds no support
    return Strength(cut, weighing.pairs[writer], bool(shown != ratio))
