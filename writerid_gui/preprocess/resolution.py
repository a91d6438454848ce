"""The page's resolution: the file's figure while it is plausible, else the likeliest usual one.

Scaling every page by its own writing would throw away the writer's size, so the choice is among
few figures and leans hard on 300 dpi. The scores are rough log-likelihoods.
"""

import numpy as np

_PRIORS = {75: -5.0, 100: -4.5, 150: -3.0, 200: -1.2, 300: 0.0, 400: -2.5, 600: -1.5, 1200: -2.5}
_TRUST_IN_TAG = 3.5
_COPIER_RANGE = 1.8  # a copy enlarged or reduced by less than this keeps its tag
_WRITING_INCHES = 44 / 300
_STROKE_INCHES = 4.4 / 300


def choose_dpi(tag: float | None, *, size: float, stroke: float, width: float) -> float:
    """The tag or its replacement, from the writing's size, the pen's and the page's width in px."""

    def fit(dpi: float, size_spread: float) -> float:
        score = -0.5 * (np.log(size / dpi / _WRITING_INCHES) / size_spread) ** 2
        score -= min(0.5 * (np.log(stroke / dpi / _STROKE_INCHES) / 0.45) ** 2, 1.2)
        inches = width / dpi
        score -= np.clip(3 * np.log(7 / inches), 0, 2) + max(3 * np.log(inches / 9), 0)
        is_a4_or_letter = 8.15 < inches < 8.6
        return float(score + 3.5 * is_a4_or_letter)

    scores = {
        float(dpi): prior + fit(dpi, 0.3)
        for dpi, prior in _PRIORS.items()
        if tag is None or max(dpi / tag, tag / dpi) > _COPIER_RANGE
    }
    if tag is not None:
        scores[tag] = _TRUST_IN_TAG + fit(tag, 0.36)
    return max(scores, key=lambda dpi: scores[dpi])
