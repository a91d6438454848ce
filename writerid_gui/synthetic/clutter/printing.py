"""Printed and typed text, a form's labels, and codes."""

import cv2
import numpy as np

from writerid_gui.synthetic.clutter.fonts import LATIN, TYPEWRITER
from writerid_gui.synthetic.clutter.sheet import FULL, Sheet, box, oval

_POINT = 25.4 / 72
_WORD_LENGTH = 2.2  # type sizes, or more


def _lines(sheet: Sheet, size: float, pitch: float, most_words: int | None = None) -> None:
    face, capitals = sheet.fonts.pick(sheet.random), sheet.chance(0.15)
    left, top = np.maximum(sheet.random.uniform(-0.6, 0.4, 2) * sheet.side, -size)
    for y in np.arange(top, sheet.side, pitch)[: sheet.random.integers(2, 40)]:
        count = int(sheet.side / size / _WORD_LENGTH) + 1
        if most_words:
            count = int(sheet.random.integers(most_words)) + 1
            left = sheet.place()[0] - sheet.side / 4
        text = face.words(count, sheet.random, capitals=capitals)
        sheet.write(face.line(text, size * sheet.mm), left, y)


def paragraphs(sheet: Sheet) -> None:
    size = sheet.between(7, 16) * _POINT
    _lines(sheet, size, size * sheet.between(1.1, 2.4))


def labels(sheet: Sheet) -> None:
    _lines(sheet, sheet.between(7, 16) * _POINT, sheet.between(7, 22), most_words=4)


def headings(sheet: Sheet) -> None:
    size = sheet.between(16, 60) * _POINT
    _lines(sheet, size, size * sheet.between(1.2, 3), most_words=3)


def typewritten(sheet: Sheet) -> None:
    """Letters at a fixed pitch, each struck a little differently."""
    face = sheet.fonts.pick(sheet.random, TYPEWRITER if sheet.chance(0.7) else LATIN)
    size = sheet.between(3.4, 4.6)
    # A bar beside each letter keeps its place on the line; the bar is then cut off.
    bar = face.line("|", size * sheet.mm).shape[1]
    keys = {
        key: face.line(f"|  {key}", size * sheet.mm)[:, bar + 2 :]
        for key in map(chr, range(ord(" "), ord("z") + 1))
    }
    columns = sheet.steps(0.6 * size) - size / 2
    for y in sheet.steps(size * sheet.between(1, 2)):
        if sheet.chance(0.8):
            text = face.words(len(columns) // 3 + 1, sheet.random, capitals=sheet.chance(0.1))
            for x, key in zip(columns, text, strict=False):
                struck = cv2.convertScaleAbs(keys[key], alpha=sheet.random.uniform(0.65, 1.1))
                sheet.write(struck, x, y + sheet.random.normal(0, 0.05))


def tick_boxes(sheet: Sheet) -> None:
    face, size, width = (
        sheet.fonts.pick(sheet.random),
        sheet.between(2.5, 6),
        sheet.between(0.1, 0.4),
    )
    columns, is_round = sheet.steps(sheet.between(15, 60)), sheet.chance(0.25)
    labelled = sheet.chance(0.7)
    for y in sheet.steps(size * sheet.between(1.6, 6)):
        for x in columns:
            ring = oval(np.array([x, y]) + size / 2, size / 2)
            sheet.line(ring if is_round else box(x, y, size, size), width, closed=True)
            if labelled:
                label = face.line(face.words(1, sheet.random), 3.5 * sheet.mm)
                sheet.write(label, x + size + 1.5, y)


def barcode(sheet: Sheet) -> None:
    module, (left, top) = sheet.between(0.25, 0.8), sheet.place()
    edges = left + module * (np.cumsum(sheet.random.integers(1, 5, 60)) - 60)
    height = sheet.between(5, 25)
    for start, end in edges.reshape(-1, 2):
        sheet.fill(box(start, top, end - start - 0.1, height))


def matrix_code(sheet: Sheet) -> None:
    count, pixels = sheet.random.integers(14, 45), round(sheet.between(12, 50) * sheet.mm)
    cells = sheet.random.choice(np.array([0, FULL], np.uint8), (count, count))
    code = cv2.resize(cells, (pixels, pixels), interpolation=cv2.INTER_NEAREST)
    sheet.write(code, *(sheet.place() - pixels / sheet.mm / 2))
