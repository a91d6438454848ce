"""From the measures of a writing to its nature, leaving open whatever is in doubt."""

import numpy as np

from writerid_gui.features.nature import network
from writerid_gui.features.nature.nature import Nature
from writerid_gui.features.nature.signatures import is_signature
from writerid_gui.features.nature.twins import is_font
from writerid_gui.preprocess.cleaning.show_through import share_showing
from writerid_gui.preprocess.crops import crops, measured

_MOST_CROPS = 16
_SHOWS_THROUGH = 0.7  # of the crops
# Leads and handicaps are in logits. The network saw real ink in small Latin letters, but only
# generated Greek, Cyrillic and capitals, and so it leans towards the former on any real ink.
_SMALL_LETTERS_HANDICAP = 2.0
_LATIN_HANDICAP = 3.05
_SCRIPT_LEAD = 0.42
_LEAD_IN_CAPITALS = 1.0  # more, since the alphabets share half their capitals
_STYLE_LEAD = 1.6
_NOT_WRITING_LEAD = 1.3
_UPRIGHT_LEAD = 0.5
_DOUBT_OF_ONE_CROP = 10.0  # a script or style must lead by more, the fewer crops there are
_SCRIPTS_WITH_CAPITALS = ("Latin", "Greek", "Cyrillic")


def nature_of(mask: np.ndarray) -> Nature:
    """Judges a level bool mask at about 300 dpi. Only text is given a script and a style."""
    writing = measured(mask)
    if writing is None:
        return Nature("not writing")
    if is_signature(writing):
        return Nature("signature")
    stretches = crops(writing, _MOST_CROPS)
    contents, styles = network.read(stretches)
    doubt = _DOUBT_OF_ONE_CROP * (1 / len(contents) - 1 / _MOST_CROPS)
    contents, styles = contents.mean(axis=0), styles.mean(axis=0)
    likeliest = network.CONTENTS[contents.argmax()]
    if _leader(network.CONTENTS, contents, _NOT_WRITING_LEAD) == network.NOT_WRITING:
        return Nature("not writing")
    if is_font(writing):
        return Nature("font")
    if share_showing(stretches) > _SHOWS_THROUGH:
        return Nature("show-through")
    style = _style(styles, doubt) if likeliest in _SCRIPTS_WITH_CAPITALS else ""
    script = _script(contents, style, _SCRIPT_LEAD + doubt)
    return Nature("text", "" if script == network.NOT_WRITING else script, style)


def reads_upright(mask: np.ndarray) -> bool:
    """Whether it is clearly more like a known script as it stands than upside down."""
    writing = measured(mask)
    if writing is None:
        return False
    stretches = crops(writing, _MOST_CROPS)
    turned = stretches[:, ::-1, ::-1].copy()
    return _likeness_to_a_script(stretches) > _likeness_to_a_script(turned) + _UPRIGHT_LEAD


def _likeness_to_a_script(stretches: np.ndarray) -> float:
    contents = network.read(stretches)[0].mean(axis=0)
    is_unnamed = np.isin(network.CONTENTS, (network.OTHER_SCRIPT, network.NOT_WRITING))
    return float(contents[~is_unnamed].max() - contents[is_unnamed].max())


def _script(contents: np.ndarray, style: str, lead: float) -> str:
    if style == "capitals":
        return _leader(network.CONTENTS, contents, lead + _LEAD_IN_CAPITALS)
    fair = contents - _LATIN_HANDICAP * np.equal(network.CONTENTS, "Latin")
    script = _leader(network.CONTENTS, fair, lead)
    # The handicap was measured on Greek alone. Any other script must lead without it too.
    return script if script in ("Greek", _leader(network.CONTENTS, contents, lead)) else ""


def _style(styles: np.ndarray, doubt: float) -> str:
    """Many hands both join and print, so small letters are given the likelier of those names."""
    cursive, printed, capitals = styles
    small = "cursive" if cursive > printed else "hand-printed"
    fair = np.array([max(cursive, printed) - _SMALL_LETTERS_HANDICAP, capitals])
    return _leader((small, "capitals"), fair, _STYLE_LEAD + doubt)


def _leader(names: tuple[str, ...], logits: np.ndarray, lead: float) -> str:
    """The name that leads all others by so much, or else ""."""
    second, first = np.argsort(logits)[-2:]
    return names[first] if logits[first] - logits[second] > lead else ""
