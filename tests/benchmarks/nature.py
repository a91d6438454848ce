"""How often the kind, script and style of a writing are found, and how often wrongly.

    python -m tests.benchmarks.nature CORPORA [--half 0|1] [--fonts FOLDER]

The thresholds were chosen on half 0. Half 1 has other writers, fonts and random draws. The pen,
the fax and the cuts to a few words are applied to the ink's mask.
"""

import argparse
import time
from collections import Counter, defaultdict
from itertools import combinations, islice
from pathlib import Path

import cv2
import numpy as np

from writerid_gui.features.nature import nature_of
from writerid_gui.fitting.nature.fonts import find_fonts
from writerid_gui.fitting.nature.real import IN_CAPITALS
from writerid_gui.preprocess.geometry import covered
from writerid_gui.preprocess.ink import find_ink
from writerid_gui.preprocess.layout import find_layout
from writerid_gui.scans.scan import load_scan, read_page
from writerid_gui.synthetic.lettering.doodles import doodled
from writerid_gui.synthetic.lettering.passages import ALPHABETS, lettered
from writerid_gui.synthetic.lettering.typeset import typeset
from writerid_gui.synthetic.lettering.wear import faxed, worn
from writerid_gui.synthetic.lettering.words import made_up_words
from writerid_gui.synthetic.texts import words_of
from writerid_gui.synthetic.writers import write_page

# Each corpus's script, and the most writers and scans of a writer that are read.
TEXTS = {
    "research/icdar2013": ("Latin", 50, 4),
    "research/iam": ("Latin", 40, 2),
    "research/icfhr2012-arabic": ("Arabic", 25, 2),
    "research/khatt-lines": ("Arabic", 25, 2),
    "research/persian-rendered": ("Arabic", 25, 2),
    "research/copiste": ("Latin", 10, 2),
    "research/letters": ("Latin", 7, 3),
    "open/wills": ("Latin", 15, 2),
    "open/bangla-photos": ("Bangla", 7, 1),
}
GREEK_TEXTS = ("_3", "_4")
HANDWRITING_FONTS = (
    ("DancingScript-Regular.otf", "ComicNeue-Regular.otf", "Humor-Sans.ttf", "Breip.ttf", "dkg.ttf",
     "Ecolier-court.ttf", "SteveHand.ttf", "Kristi.ttf", "Z003-MediumItalic.otf"),
    ("KaushanScript-Regular.otf", "Havana-Regular.otf", "femkeklaver.ttf", "Delphine.ttf",
     "Rufscript010.ttf", "TomsonTalks.ttf", "BecauseWeCreate-Regular.otf", "KleeOne-Regular.ttf",
     "DancingScript-Bold.otf"),
)  # fmt: skip
A4 = (3508, 2480)


def _ink(path):
    return find_ink(read_page(load_scan(path)))


def _writers(corpus, half, most):
    return sorted(corpus.iterdir())[half::2][:most]


def _versions(ink, rng):
    words = find_layout(ink).words
    first = rng.integers(max(len(words) - 7, 1))
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(ink.stroke_width) + 1,) * 2)
    return {
        "whole": ink.mask,
        "fax": faxed(ink.mask),
        "thick pen": cv2.dilate(ink.mask.view(np.uint8), nib).view(bool),
        "eight words": ink.mask & covered(words[first : first + 8], ink.to_page, ink.mask.shape),
        "four words": ink.mask & covered(words[:4], ink.to_page, ink.mask.shape),
    }


def _texts(corpora, half):
    """Each page's corpus, writer, script and ink."""
    for corpus, (script, writers, scans) in TEXTS.items():
        for writer in _writers(corpora / corpus, half, writers):
            for path in sorted(writer.iterdir())[:scans]:
                is_greek = "icdar2013" in corpus and path.stem.endswith(GREEK_TEXTS)
                yield Path(corpus).name, writer.name, "Greek" if is_greek else script, _ink(path)
    for writer in range(half, 24, 2):
        for text in (1, 2):
            yield "generated", writer, "Latin", find_ink(write_page(writer, text))


def _show(outcomes):
    for name, flags in sorted(outcomes.items()):
        print(f"{' / '.join(name)}: {sum(flags)} of {len(flags)}, {np.mean(flags):.1%}")


def measure_texts(corpora, half, rng):
    """A pair is one version of a page against the whole of another by the same writer."""
    outcomes, pages = defaultdict(list), defaultdict(list)
    for corpus, writer, script, ink in _texts(corpora, half):
        if not ink.problem:
            found = {name: nature_of(mask) for name, mask in _versions(ink, rng).items()}
            pages[corpus, writer].append((script, found))
    for (corpus, _), written in pages.items():
        for script, found in written:
            outcomes["script named", corpus, script].append(found["whole"].script == script)
            for version, nature in found.items():
                outcomes["wrong kind", version].append(nature.kind != "text")
                outcomes["wrong script", version].append(nature.script not in (script, ""))
        for (script, found), (other_script, other) in combinations(written, 2):
            for version, nature in found.items():
                differs = nature.differs_in_script(other["whole"])
                if script == other_script:
                    differs = differs or nature.differs_in_style(other["whole"])
                    outcomes["one script called unlike", version].append(differs)
                else:
                    outcomes["two scripts called unlike", version].append(differs)
    _show(outcomes)


def _sheet(specimens, rng):
    """Two columns, with each specimen a little out of line."""
    height, width = np.max([each.shape for each in specimens], axis=0) + np.array([70, 260])
    sheet = np.zeros((height * len(specimens) // 2, 2 * width), bool)
    for index, specimen in enumerate(specimens):
        top, left = rng.integers(50, size=2) + np.array([index // 2 * height, index % 2 * width])
        sheet[top:, left:][: specimen.shape[0], : specimen.shape[1]] = specimen
    return sheet


def measure_signatures(corpora, half, rng):
    kinds = defaultdict(Counter)
    for corpus in sorted((corpora / "research" / "signatures").iterdir()):
        for writer in _writers(corpus, half, 14):
            genuine = [_ink(path).mask for path in sorted(writer.glob("genuine*"))[:6]]
            others = [_ink(path).mask for path in sorted(writer.glob("[sd]*"))[:4]]
            for mask in genuine + others:
                kinds[corpus.name][nature_of(mask).kind] += 1
            kinds["sheets of six"][nature_of(_sheet(genuine, rng)).kind] += 1
    for name, counts in kinds.items():
        print(f"signatures / {name}: {dict(counts)}")


def _typeset_lines(script, count, rng):
    text = int(rng.integers(1000))
    words = islice(words_of(text), 60) if script == "Latin" else made_up_words(script, 60, rng)
    return [" ".join(line) for line in np.reshape(list(words), (6, 10))[:count]]


def measure_fonts(folder, half, rng):
    files = {path.name: path for path in folder.rglob("*.[ot]tf")}
    fonts = [("Latin", files[name]) for name in HANDWRITING_FONTS[half]]
    by_script = find_fonts(folder)
    fonts += [(script, by_script[script][half]) for script in ("Arabic", "Greek", "Devanagari")]
    outcomes = defaultdict(list)
    for script, font in fonts:
        for count in (1, 2, 6):
            for points in (13, 16, 20):
                mask = typeset(_typeset_lines(script, count, rng), font, points, rng)
                for version, seen in (("scan", mask), ("fax", faxed(mask))):
                    name = "font found", version, f"{count} lines"
                    outcomes[name].append(nature_of(seen).kind == "font")
    _show(outcomes)


def measure_generated(folder, rng):
    print("doodles:", dict(Counter(nature_of(doodled(rng)).kind for _ in range(100))))
    for script, fonts in find_fonts(folder).items():
        for style in ("hand-printed", "capitals") if script in ALPHABETS else ("",):
            found = [nature_of(worn(lettered(script, style, fonts, rng), rng)) for _ in range(30)]
            names = Counter(f"{each.kind} {each.script} {each.style}".strip() for each in found)
            print(f"generated {script} {style}: {dict(names)}")


def measure_capitals(corpora):
    for writer in IN_CAPITALS:
        for path in sorted((corpora / "open" / "csafe" / writer).iterdir()):
            print(f"capitals / {path.stem}: {nature_of(_ink(path).mask)}")


def measure_speed():
    mask = np.tile(find_ink(write_page(0)).mask, (6, 2))[: A4[0], : A4[1]].copy()
    seconds = []
    for _ in range(21):
        start = time.process_time()
        nature_of(mask)
        seconds.append(time.process_time() - start)
    print(f"a full A4 page: {1000 * np.median(seconds):.1f} ms")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--half", type=int, choices=(0, 1), default=1)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rng = np.random.default_rng([9, options.half])
    measure_texts(options.corpora, options.half, rng)
    measure_signatures(options.corpora, options.half, rng)
    measure_fonts(options.fonts, options.half, rng)
    measure_generated(options.fonts, rng)
    measure_capitals(options.corpora)
    measure_speed()


if __name__ == "__main__":
    main()
