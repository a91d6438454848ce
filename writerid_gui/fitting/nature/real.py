"""The ink of the open corpora, by script."""

import json
from pathlib import Path

import cv2
import numpy as np

from writerid_gui.preprocess.geometry import moved
from writerid_gui.preprocess.ink import Ink, find_ink
from writerid_gui.scans.scan import load_scan, read_page

SMALL_LETTERS = "cursive or hand-printed"
# Model-labelled as writing in capitals. They are too few to learn from, and are kept for testing.
IN_CAPITALS = ("w0004", "w0444", "w0713")
# Each corpus's script and style, and how many of its scans are read.
CORPORA = {
    "csafe": ("Latin", SMALL_LETTERS, 180),
    "wills": ("Latin", "cursive", 60),
    "ahawp-paragraphs": ("Arabic", "", 100),
}


def real_masks(folder: Path) -> dict[str, list[np.ndarray]]:
    return {corpus: _masks(folder / corpus, count) for corpus, (_, _, count) in CORPORA.items()}


def _masks(corpus: Path, count: int) -> list[np.ndarray]:
    paths = sorted(corpus.glob("*/*"))
    outlines = corpus.with_name(f"{corpus.name}-lines.json")
    lines = json.loads(outlines.read_text("utf-8")) if outlines.exists() else None
    masks = []
    for index in np.linspace(0, len(paths), count, endpoint=False).astype(int):
        if paths[index].parent.name in IN_CAPITALS:
            continue
        ink = find_ink(read_page(load_scan(paths[index])))
        name = paths[index].relative_to(corpus).as_posix()
        masks.append(ink.mask if lines is None else _within(ink, lines.get(name, [])))
    return [mask for mask in masks if mask.any()]


def _within(ink: Ink, lines: list[dict]) -> np.ndarray:
    """The ink inside the publishers' outlines of the lines, which leave out stamps."""
    inside = np.zeros(ink.mask.shape, np.uint8)
    for line in lines:
        outline = moved(np.array(line["polygon"], float), np.linalg.inv(ink.to_page))
        cv2.fillPoly(inside, [outline.astype(np.int32)], 1)
    return ink.mask & inside.view(bool)
