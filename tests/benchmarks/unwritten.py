"""Ratios between two things that nobody wrote: python -m tests.benchmarks.unwritten FONTS

A pair is two texts in one handwriting font, or two sheets of doodles. FONTS holds the fonts that
`nature.py` lists.
"""

import sys
from itertools import islice, product
from pathlib import Path

import numpy as np

from tests.benchmarks.nature import HANDWRITING_FONTS
from writerid_gui.casework.reading.describing import Insufficient, describe_questioned
from writerid_gui.casework.reading.reading import Reading
from writerid_gui.casework.reading.taking import taken
from writerid_gui.casework.reading.writing import Writing
from writerid_gui.casework.search.relations import relate
from writerid_gui.evidence.document import Document
from writerid_gui.features.levels import PAGE
from writerid_gui.generators import complete
from writerid_gui.methods.table import DEFAULT
from writerid_gui.model.file import shipped_model
from writerid_gui.preprocess.boxes.normalise import paste
from writerid_gui.scans.page import Page
from writerid_gui.scans.scan import Scan
from writerid_gui.synthetic.alterations import ALTERATIONS
from writerid_gui.synthetic.lettering.doodles import doodled
from writerid_gui.synthetic.lettering.typeset import typeset
from writerid_gui.synthetic.texts import words_of

COPIES = ("scan", "fax", "photo", "thick-pen")
LINES, WORDS_A_LINE = (1, 2, 6), 9


def log_ratio(masks, copy, random):
    """0 where there is none."""
    documents = []
    for number, mask in enumerate(masks):
        page = Page(np.where(np.pad(mask, 100), 30, 250).astype(np.uint8), 300, "file")
        page = ALTERATIONS[copy](page, random) if copy in ALTERATIONS else page
        reading = Reading(Writing(Scan("unwritten", bytes([number]))), shipped_model(), page)
        reading = taken(reading, PAGE.possible)
        method = DEFAULT.at(reading.writing.level)
        question = describe_questioned(reading, method.descriptors, method.level)
        if isinstance(question, Insufficient):
            return 0
        documents.append(Document([question]))
    if documents[0].questions[0].level != method.level:
        return 0
    return complete(relate(documents, method, shipped_model()))[0, 1].strength.log10_lr or 0


def texts(font, lines, random):
    words = list(islice(words_of(int(random.integers(1000))), 2 * lines * WORDS_A_LINE))
    points = random.uniform(13, 20)
    both = np.reshape(words, (2, lines, WORDS_A_LINE))
    return [typeset(list(map(" ".join, text)), font, points, random) for text in both]


def doodles(count, random):
    sheet = np.zeros((1400, 2000), bool)
    for _ in range(count):
        paste(sheet, doodled(random), *random.integers(0, (1400, 900)).tolist())
    return sheet


def show(name, ratios):
    over_10, over_100 = (np.count_nonzero(np.greater(ratios, power)) for power in (1, 2))
    print(f"{name}: of {len(ratios)} pairs, {over_10} over 10, {over_100} over 100", flush=True)


if __name__ == "__main__":
    random = np.random.default_rng(2)
    files = {path.name: path for path in Path(sys.argv[1]).rglob("*.[ot]tf")}
    for (half, names), copy in product(enumerate(HANDWRITING_FONTS), COPIES):
        pairs = (texts(files[name], lines, random) for name, lines in product(names, LINES))
        show(f"fonts, half {half}, {copy}", [log_ratio(pair, copy, random) for pair in pairs])
    for count in (1, 6):
        pairs = ([doodles(count, random) for _ in range(2)] for _ in range(50))
        show(f"doodles, {count} a sheet", [log_ratio(pair, "scan", random) for pair in pairs])
