"""How much handwriting the finder keeps, and how much clutter it leaves.

    python -m tests.benchmarks.finder CORPORA FONTS [--parts clean wills ...]

None of the writing here was trained on.
"""

import argparse
import json
import time
from pathlib import Path

import cv2
import numpy as np

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.ink import find_ink, ink_steps
from writerid_gui.preprocess.kinds import Kind
from writerid_gui.preprocess.marks import grown
from writerid_gui.scans.page import Page
from writerid_gui.scans.scan import load_scan, read_page
from writerid_gui.synthetic.alterations import ALTERATIONS
from writerid_gui.synthetic.clutter.catalogue import CATALOGUE
from writerid_gui.synthetic.clutter.fonts import Fonts
from writerid_gui.synthetic.clutter.sheet import Sheet

CLEAN = ("icdar2013", "icfhr2012-arabic", "khatt-lines", "persian-rendered")
SIGNATURES = ("cedar", "dutch", "nfi", "hindi", "chinese", "disguise")
_SIDE = 900


def pages(folder, count):
    files = sorted(folder.glob("*/*"))
    return [read_page(load_scan(file)) for file in files[:: max(len(files) // count, 1)][:count]]


def taken_out(page):
    return next(step for step in ink_steps(page) if step.sorted)


def kept_share(page):
    """Of the ink that is no speck."""
    kinds = taken_out(page).sorted.kinds
    return np.mean(kinds[kinds != Kind.SPECK] == Kind.HANDWRITING)


def spread(shares):
    return f"median {np.median(shares):.1%}, mean {np.mean(shares):.1%}, least {min(shares):.1%}"


def clean(corpora, fonts):
    for name in (*CLEAN, *(f"signatures/{each}" for each in SIGNATURES)):
        shares = list(map(kept_share, pages(corpora / "research" / name, 30)))
        print(f"{name}: kept {spread(shares)}")


def wills(corpora, fonts):
    """Outside the testator's lines there are clerks' notes too, which should stay."""
    lines = json.loads((corpora / "open/wills-lines.json").read_text(encoding="utf-8"))
    kept, before, after = [], [], []
    for will in sorted((corpora / "open/wills").iterdir()):
        files = sorted(will.iterdir())
        for file in files if len(files) > 1 else ():
            step = taken_out(read_page(load_scan(file)))
            drawn = np.zeros(step.image.shape, np.uint8)
            for line in lines[f"{will.name}/{file.name}"]:
                polygon = geometry.moved(np.array(line["polygon"]), np.linalg.inv(step.to_page))
                cv2.fillPoly(drawn, [polygon.astype(np.int32)], 1)
            inside, stays = step.sorted.marks.read(drawn) > 0, step.sorted.kinds == Kind.HANDWRITING
            if inside.any():
                kept.append(stays[inside].mean())
                before.append(inside.mean())
                after.append(inside[stays].mean())
    print(f"{len(kept)} pages of wills: of the ink in the testator's lines, kept {spread(kept)}")
    print(f"  its share of all ink, before: {spread(before)}; after: {spread(after)}")


def lost_and_left(writing, pixels):
    """Writing lost and clutter left, further than a pixel from the other, as shares of each."""
    step = taken_out(Page(pixels, 300, "file"))
    clutter = step.sorted.marks.mask & ~grown(writing, 1)
    left = (step.image & clutter).sum() / max(clutter.sum(), 1)
    return (writing & ~grown(step.image, 1)).sum() / writing.sum(), left


def letters(corpora, fonts):
    folder = corpora / "research/signed-letters"
    boxes = json.loads(folder.with_name("signed-letters-boxes.json").read_text(encoding="utf-8"))
    kept, left = [], []
    for name, box in list(boxes.items())[::3]:
        step = taken_out(read_page(load_scan(folder / name)))
        inside = step.sorted.marks.read(geometry.covered([box], step.to_page, step.image.shape))
        stays = step.sorted.kinds == Kind.HANDWRITING
        kept.append(stays[inside].mean())
        left.append(stays[~inside].mean())
    print(f"{len(kept)} typed letters: in the signature's box, kept {spread(kept)}")
    print(f"  outside it, kept {spread(left)}")


def altered(corpora, fonts):
    originals, random = pages(corpora / "research/icdar2013", 10), np.random.default_rng(0)
    for name in ("ruled", "squared"):
        changed = (
            (each.pixels < 128, ALTERATIONS[name](each, random).pixels) for each in originals
        )
        lost, left = np.mean([lost_and_left(*pair) for pair in changed], axis=0)
        print(f"{name}: writing lost {lost:.1%}, ruling left {left:.1%}")
    for name in ("fax", "photo", "thick-pen", "thin-pen"):
        shares = [kept_share(ALTERATIONS[name](each, random)) for each in originals]
        print(f"{name}: kept {spread(shares)}")


def clutter(corpora, fonts):
    """Each kind is drawn in black, right over the writing and then below it."""
    fonts, originals = Fonts(fonts), pages(corpora / "research/iam", 8)
    for name, each in CATALOGUE.items():
        over, below = [], []
        for seed, page in enumerate(originals):
            sheet = Sheet(_SIDE, geometry.MM, fonts, np.random.default_rng([seed, *name.encode()]))
            each.draw(sheet)
            writing = np.pad(page.pixels < 128, (0, _SIDE))[:_SIDE, 300 : 300 + 2 * _SIDE]
            drawn = np.pad(sheet.ink > 100, ((0, 0), (_SIDE // 2, _SIDE // 2)))
            apart = np.vstack([writing, np.zeros_like(drawn)]), np.vstack([writing, drawn])
            for results, (truth, dark) in ((over, (writing, writing | drawn)), (below, apart)):
                results.append(lost_and_left(truth, np.where(dark, 0, 255).astype(np.uint8)))
        (lost, left), (_, left_below) = np.mean([over, below], axis=1)
        seen = "" if each.weight else ", never trained on"
        print(f"{name}{seen}: below, {left_below:.1%} left; over, {left:.1%} left, {lost:.1%} lost")


def speed(corpora, fonts):
    for name in ("icdar2013", "iam", "iam-forms"):
        some = pages(corpora / "research" / name, 16)
        find_ink(some[0])
        start = time.process_time()
        for page in some:
            find_ink(page)
        print(f"{name}: {(time.process_time() - start) / len(some) * 1000:.0f} ms of CPU a page")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (clean, wills, letters, altered, clutter, speed)}
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", type=Path)
    parser.add_argument("fonts", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    for part in arguments.parts:
        parts[part](arguments.corpora, arguments.fonts)
