"""What happens to real evidence, applied to a page to measure a method's tolerance.

No model is fitted on these, and they share no code with what fitting uses. A stamp, form or paper
has one design for all pages, so two altered pages have it in common; only its placing is random.
"""

from collections.abc import Callable
from functools import partial

from numpy.random import Generator

from writerid_gui.scans.page import Page
from writerid_gui.synthetic.alterations import capture, excerpts, form, office, paper, pens

ALTERATIONS: dict[str, Callable[[Page, Generator], Page]] = {
    "thick-pen": pens.thick_pen,
    "thin-pen": pens.thin_pen,
    "copy-70": partial(capture.copy, 0.7),
    "copy-140": partial(capture.copy, 1.4),
    "no-tag": capture.untagged,
    "ruled": partial(paper.ruled, 8, False),
    "squared": partial(paper.ruled, 5, True),
    "skew": capture.skew,
    "sideways": partial(capture.turn, 1),
    "upside-down": partial(capture.turn, 2),
    "photo": capture.photo,
    "fax": capture.fax,
    "eight-words": partial(excerpts.words, 8),
    "marker": pens.marker,
    "dotted-lines": partial(paper.dotted, (1.2, 9), 0.35),
    "dot-grid": partial(paper.dotted, (5, 5), 0.5),
    "stamp": office.stamp,
    "ring": office.ring,
    "form": form.form,
    "first-words": partial(excerpts.first_words, 4),
}
