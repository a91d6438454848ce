"""Every kind of generated clutter, what it counts as, and how often the finder is shown it."""

from collections.abc import Callable
from dataclasses import dataclass

from writerid_gui.preprocess.kinds import Kind
from writerid_gui.synthetic.clutter import (
    damage,
    patterns,
    pen_lines,
    pictures,
    printing,
    rules,
    stamps,
)
from writerid_gui.synthetic.clutter.sheet import Sheet

_UNSEEN = 0


@dataclass(frozen=True)
class Clutter:
    """A `weight` of 0 keeps it out of training, to test how the finder meets something new."""

    draw: Callable[[Sheet], None]
    kind: Kind
    weight: float


_WEIGHTS: dict[Kind, dict[Callable[[Sheet], None], float]] = {
    Kind.RULING: {
        rules.ruled: 8,
        rules.lone_rule: 1.5,
        rules.dotted: 3,
        rules.dashed: 2.5,
        rules.wavy: 1.5,
        rules.squared: 5,
        rules.graph_paper: 0.7,
        rules.seyes: 1,
        rules.isometric: 1.5,
        rules.dot_grid: 3.5,
        rules.dashed_grid: 1.5,
        rules.table: 2,
        rules.frames: 2,
        rules.combs: 2,
        rules.staves: _UNSEEN,
        patterns.motifs: 7,
        patterns.guilloche: 1,
        patterns.honeycomb: _UNSEEN,
    },
    Kind.PRINT: {
        printing.paragraphs: 22,
        printing.labels: 12,
        printing.headings: 6,
        printing.typewritten: 4,
        printing.tick_boxes: 2,
        printing.barcode: 0.7,
        printing.matrix_code: 0.5,
    },
    Kind.STAMP: {
        stamps.round_stamp: 6,
        stamps.boxed_stamp: 3,
        stamps.text_stamp: 2,
        stamps.seal: 2,
        stamps.triangular_stamp: _UNSEEN,
    },
    Kind.OTHER: {
        patterns.ornamental_border: 1,
        pictures.photograph: 2,
        pictures.halftone: 1,
        pictures.logo: 3,
        pictures.chart: 0.7,
        pictures.diagram: 1,
        pictures.contours: 0.7,
        damage.border: 3,
        damage.creases: 3,
        damage.holes: 1.2,
        damage.thread: 1.5,
        damage.blots: 0.7,
        damage.redactions: 0.5,
        damage.toner: 1.5,
        damage.paper_clip: _UNSEEN,
        pen_lines.ring: 5,
        pen_lines.surround: 5,
        pen_lines.cancelling: 3,
        pen_lines.bracket: 0.7,
        pen_lines.tangle: 2,
        pen_lines.shading: 0.7,
        pen_lines.spiral: _UNSEEN,
    },
}
CATALOGUE = {
    draw.__name__: Clutter(draw, kind, weight)
    for kind, family in _WEIGHTS.items()
    for draw, weight in family.items()
}
