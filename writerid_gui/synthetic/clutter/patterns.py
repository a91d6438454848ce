"""Exact repeats of a small motif, as on security paper. No hand repeats itself so."""

import numpy as np

from writerid_gui.synthetic.clutter.sheet import Sheet, curve, oval, paste, turned


def _motif(sheet: Sheet, size: float) -> np.ndarray:
    tile = Sheet(round(size * sheet.mm) + 8, sheet.mm, sheet.fonts, sheet.random)
    middle, width = np.full(2, tile.side / 2), sheet.between(0.1, 0.45)
    style = sheet.random.integers(6)
    if style == 0:
        face = sheet.fonts.pick(sheet.random)
        return face.line(face.words(1, sheet.random)[: sheet.random.integers(1, 4)], len(tile.ink))
    if style == 1:
        outline = oval(middle, size / 2, sheet.random.choice([3, 4, 6, 30]))
        tile.line(outline, width, closed=True)
    elif style == 2:
        tile.line(curve(middle + size * sheet.random.uniform(-0.5, 0.5, (5, 2))), width)
    elif style == 3:
        tile.line(middle + size * sheet.random.uniform(-0.5, 0.5, (3, 2)), width)
    else:
        stroke = turned(oval(middle, size / 2, 2), sheet.random.uniform(0, np.pi), middle)
        tile.lines([stroke, turned(stroke, np.pi / 2, middle)][: style - 3], width)
    return tile.ink


def motifs(sheet: Sheet) -> None:
    size = sheet.between(0.8, 7)
    motif, shift = _motif(sheet, size), sheet.random.choice([0, 0.5])
    across, down = (max(size * sheet.between(1, 4), 2) for _ in range(2))
    columns, alternate = sheet.steps(across), sheet.chance(0.2)
    for row, y in enumerate(sheet.steps(down)):
        piece = motif[:, ::-1] if alternate and row % 2 else motif
        for x in columns + shift * across * (row % 2):
            sheet.write(piece, x, y)


def ornamental_border(sheet: Sheet) -> None:
    motif = _motif(sheet, sheet.between(2, 8))
    left, top = (sheet.place() * sheet.mm).astype(int)
    for offset in range(0, len(sheet.ink), max(motif.shape[1] - 6, 4)):
        paste(sheet.ink, motif, left + offset, top)
        paste(sheet.ink, motif.T, left, top + offset)


def guilloche(sheet: Sheet) -> None:
    x, period = np.arange(0, sheet.side + 1, 0.4), sheet.between(8, 50)
    height, lag = period * sheet.between(0.05, 0.3), sheet.random.uniform(0, np.pi)
    width = sheet.between(0.06, 0.2)
    for row, y in enumerate(sheet.steps(sheet.between(1.5, 6))):
        wave = height * np.sin(2 * np.pi * x / period + row * lag)
        sheet.line(np.stack([x, y + wave], axis=1), width)


def honeycomb(sheet: Sheet) -> None:
    radius, width = sheet.between(2.5, 6), sheet.between(0.1, 0.25)
    rows = sheet.steps(np.sqrt(3) * radius)
    for column, x in enumerate(sheet.steps(1.5 * radius)):
        centres = rows + (column % 2) * np.sqrt(0.75) * radius
        sheet.lines([oval(np.array([x, y]), radius, 6) for y in centres], width, closed=True)
