"""Ruled lines, grids, tables and frames."""

import numpy as np

from writerid_gui.synthetic.clutter.sheet import Sheet, box, turned


def _width(sheet: Sheet) -> float:
    return sheet.between(0.07, 0.45)


def _family(sheet: Sheet, pitch: float, width: float, degrees: float = 0) -> None:
    """Parallel lines over the whole sheet."""
    offsets = np.arange(-sheet.side + sheet.random.uniform(0, pitch), 2 * sheet.side, pitch)
    ends = np.array([[[-sheet.side, y], [2 * sheet.side, y]] for y in offsets])
    sheet.lines(turned(ends, np.radians(degrees), sheet.side / 2), width)


def _rows(sheet: Sheet) -> list[tuple[float, float, float]]:
    """Left, right and height of lines to write on: all across, or a form's shorter ones."""
    heights = sheet.steps(sheet.between(6, 22))
    if sheet.chance(0.6):
        return [(0, sheet.side, y) for y in heights]
    starts = sheet.random.uniform(-0.2, 0.6, len(heights)) * sheet.side
    return [(x, x + sheet.between(30, 150), y) for x, y in zip(starts, heights, strict=True)]


def ruled(sheet: Sheet) -> None:
    width, twin, bow = _width(sheet), sheet.chance(0.12) * sheet.between(0.6, 3), sheet.chance(0.3)
    sag = bow * sheet.random.normal(0, 1e-3)
    for left, right, y in _rows(sheet):
        x = np.linspace(left, right, 24)
        path = np.stack([x, y + sag * (x - sheet.side / 2) ** 2], axis=1)
        sheet.lines([path, path + np.array([0, twin])], width)
    if sheet.chance(0.3):
        x = sheet.place()[0]
        sheet.line([[x, 0], [x, sheet.side]], width * sheet.between(1, 2))


def lone_rule(sheet: Sheet) -> None:
    x, y = sheet.place()
    half = sheet.between(20, 100)
    sheet.line([[x - half, y], [x + half, y]], sheet.between(0.1, 1.2))


def _broken(sheet: Sheet, dash: float, gap: float, width: float) -> None:
    for left, right, y in _rows(sheet):
        sheet.lines([[[x, y], [x + dash, y]] for x in np.arange(left, right, dash + gap)], width)


def dotted(sheet: Sheet) -> None:
    width = sheet.between(0.2, 0.7)
    _broken(sheet, width * sheet.between(0.1, 1), width + sheet.between(0.25, 2), width)


def dashed(sheet: Sheet) -> None:
    width = _width(sheet)
    _broken(sheet, sheet.between(0.5, 5), width + sheet.between(0.3, 2.5), width)


def wavy(sheet: Sheet) -> None:
    period, width = sheet.between(1.5, 14), _width(sheet)
    height, samples = period * sheet.between(0.06, 0.3), sheet.random.choice([4, 16])
    for left, right, y in _rows(sheet):
        x = np.arange(left, right, period / samples)
        wave = height * np.sin(2 * np.pi * (x - left) / period)
        sheet.line(np.stack([x, y + wave], axis=1), width)


def squared(sheet: Sheet) -> None:
    pitch, width = sheet.between(3, 10), sheet.between(0.07, 0.3)
    _family(sheet, pitch, width)
    _family(sheet, pitch * (1 if sheet.chance(0.7) else sheet.between(0.5, 2.5)), width, 90)


def graph_paper(sheet: Sheet) -> None:
    fine = sheet.between(1.2, 2.5)
    for degrees in (0, 90):
        _family(sheet, fine, 0.05, degrees)
        _family(sheet, 5 * fine, 0.22, degrees)


def seyes(sheet: Sheet) -> None:
    width = sheet.between(0.1, 0.25)
    for index, y in enumerate(sheet.steps(2)):
        sheet.line([[0, y], [sheet.side, y]], width / 2 if index % 4 else width)
    _family(sheet, 8, width, 90)


def isometric(sheet: Sheet) -> None:
    pitch, width = sheet.between(4, 10), sheet.between(0.07, 0.25)
    slant = 60 if sheet.chance(0.5) else sheet.random.uniform(30, 80)
    for degrees in (0, slant, -slant):
        if sheet.chance(0.85):
            _family(sheet, pitch, width, degrees)


def dot_grid(sheet: Sheet) -> None:
    pitch, width, staggered = sheet.between(2, 8), sheet.between(0.2, 0.8), sheet.chance(0.3)
    columns = sheet.steps(pitch)
    for row, y in enumerate(sheet.steps(pitch)):
        dots = columns + staggered * (row % 2) * pitch / 2
        sheet.lines([[[x, y], [x + width / 4, y]] for x in dots], width)


def dashed_grid(sheet: Sheet) -> None:
    pitch, period, width = sheet.between(4, 12), sheet.between(0.6, 3), sheet.between(0.1, 0.35)
    dash, along = period * sheet.random.uniform(0.02, 0.6), sheet.steps(period)
    dashes = np.array([[[x, y], [x + dash, y]] for y in sheet.steps(pitch) for x in along])
    sheet.lines(np.concatenate([dashes, dashes[..., ::-1]]), width)


def staves(sheet: Sheet) -> None:
    gap, width = sheet.between(1.5, 2.5), _width(sheet)
    for top in sheet.steps(gap * sheet.between(8, 12)):
        sheet.lines([[[0, y], [sheet.side, y]] for y in top + gap * np.arange(5)], width)


def table(sheet: Sheet) -> None:
    left, top = sheet.place() - sheet.side / 2
    xs = left + np.cumsum([0] + [sheet.between(10, 60) for _ in sheet.times(2, 6)])
    ys = top + sheet.between(6, 18) * np.arange(sheet.random.integers(3, 14))
    rules = [[[xs[0], y], [xs[-1], y]] for y in ys] + [[[x, ys[0]], [x, ys[-1]]] for x in xs]
    sheet.lines(rules, _width(sheet))


def frames(sheet: Sheet) -> None:
    for _ in sheet.times(1, 3):
        size = np.array([sheet.between(25, 120), sheet.between(8, 50)])
        outline = box(*(sheet.place() - size / 2), *size)
        sheet.line(outline, sheet.between(0.1, 0.9), closed=True)


def combs(sheet: Sheet) -> None:
    """A row of cells, or of ticks, for one letter each."""
    cell, width, style = sheet.between(4, 9), _width(sheet), sheet.random.integers(3)
    for left, right, y in _rows(sheet)[::2]:
        xs = np.arange(left, right, cell)
        if style == 0:
            sheet.lines([box(x, y, 0.85 * cell, 1.2 * cell) for x in xs], width, closed=True)
        elif style == 1:
            sheet.lines([box(x, y, cell, 1.3 * cell) for x in xs], width, closed=True)
        else:
            ticks = [[[x, y - cell / 3], [x, y]] for x in xs]
            sheet.lines([*ticks, [[left, y], [xs[-1], y]]], width)
