"""From the measures of a writing to its nature, leaving open whatever is in doubt."""

import numpy as np

from writerid_gui.features.nature import network
from writerid_gui.features.nature.nature import Nature
from writerid_gui.features.nature.sample import crops, measured
from writerid_gui.features.nature.signatures import is_signature
from writerid_gui.features.nature.twins import is_font

_MOST_CROPS = 16
# Leads and the handicap are in logits. The network saw real Latin ink but only generated Greek
# and Cyrillic, and so takes any real ink for somewhat Latin.
_LATIN_HANDICAP = 2.7
_SCRIPT_LEAD = 0.45
_STYLE_LEAD = 1.5
_NOT_WRITING_LEAD = 1.0
_FEW_CROPS_LEAD = 3.0  # added to the others, divided by the number of crops
_SCRIPTS_WITH_CAPITALS = ("Latin", "Greek", "Cyrillic")


def nature_of(mask: np.ndarray) -> Nature:
    """Judges a level bool mask at about 300 dpi. Only text is given a script and a style."""
    writing = measured(mask)
    if writing is None:
        return Nature("not writing")
    if is_signature(writing):
        return Nature("signature")
    contents, styles = network.read(crops(writing, _MOST_CROPS))
    doubt = _FEW_CROPS_LEAD / len(contents)
    contents, styles = contents.mean(axis=0), styles.mean(axis=0)
    likeliest = network.CONTENTS[contents.argmax()]
    if _leader(network.CONTENTS, contents, _NOT_WRITING_LEAD + doubt) == network.NOT_WRITING:
        return Nature("not writing")
    if is_font(writing):
        return Nature("font")
    style = _style(styles, doubt) if likeliest in _SCRIPTS_WITH_CAPITALS else ""
    return Nature("text", _script(contents, doubt), style)


def _script(contents: np.ndarray, doubt: float) -> str:
    fair = contents - _LATIN_HANDICAP * np.equal(network.CONTENTS, "Latin")
    script = _leader(network.CONTENTS, fair, _SCRIPT_LEAD + doubt)
    return "" if script == network.NOT_WRITING else script


def _style(styles: np.ndarray, doubt: float) -> str:
    return _leader(network.STYLES, styles, _STYLE_LEAD + doubt)


def _leader(names: tuple[str, ...], logits: np.ndarray, lead: float) -> str:
    """The name that leads all others by so much, or else ""."""
    second, first = np.argsort(logits)[-2:]
    return names[first] if logits[first] - logits[second] > lead else ""
