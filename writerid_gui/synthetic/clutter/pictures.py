"""Logos, photographs, halftones, charts and line drawings."""

import cv2
import numpy as np

from writerid_gui.synthetic.clutter.fonts import SYMBOLS
from writerid_gui.synthetic.clutter.sheet import FULL, Sheet, box, oval, turned


def _scene(sheet: Sheet) -> np.ndarray:
    """Shades from 0 to 1 with detail of every size, and some sharp edges."""
    slope = sheet.random.uniform(0.2, 0.8)
    shades = sum(sheet.clouds(grain) * (grain / 16) ** slope for grain in (16, 5, 1.6, 0.5))
    return np.clip(0.4 + 0.2 * shades + 0.3 * np.sign(sheet.clouds(14)), 0, 1)


def _framed(sheet: Sheet, shades: np.ndarray) -> None:
    width, height = (round(sheet.between(25, 120) * sheet.mm) for _ in range(2))
    picture = (FULL * shades[:height, :width]).astype(np.uint8)
    sheet.write(picture, *(sheet.place() - np.array(picture.shape[::-1]) / sheet.mm / 2))


def photograph(sheet: Sheet) -> None:
    shades = _scene(sheet)
    if sheet.chance(0.7):
        # Evening the light leaves only what is darker than its surroundings.
        shades = np.clip(3 * cv2.morphologyEx(shades, cv2.MORPH_BLACKHAT, np.ones((31, 31))), 0, 1)
    _framed(sheet, shades)


def halftone(sheet: Sheet) -> None:
    shades = _scene(sheet) if sheet.chance(0.6) else sheet.random.uniform(0.1, 0.4)
    wave = np.sin(np.arange(len(sheet.ink)) * np.pi / (sheet.between(0.3, 1.2) * sheet.mm))
    screen = 0.5 + 0.5 * np.outer(wave, wave)
    _framed(sheet, shades > (screen if sheet.chance(0.7) else sheet.random.random(screen.shape)))


def logo(sheet: Sheet) -> None:
    centre, radius = sheet.place(), sheet.between(4, 25)
    if sheet.chance(0.5):
        face = sheet.fonts.pick(sheet.random, SYMBOLS)
        emblem = face.line(face.words(1, sheet.random)[0], 2 * radius * sheet.mm)
        sheet.write(emblem, *(centre - radius))
        return
    for _ in sheet.times(1, 3):
        outline = oval(centre, radius, sheet.random.choice([3, 4, 5, 6, 7, 8, 10, 12, 90]))
        if len(outline) in (8, 10, 12) and sheet.chance(0.5):
            outline[::2] = (outline[::2] + centre) / 2
        outline = turned(outline, sheet.random.uniform(0, np.pi), centre)
        if sheet.chance(0.3):
            sheet.fill(outline, FULL * sheet.chance(0.8))
        sheet.line(outline, sheet.between(0.2, 2), closed=True)
        centre = centre + sheet.random.normal(0, radius / 3, 2)
        radius *= sheet.random.uniform(0.5, 1)


def chart(sheet: Sheet) -> None:
    (left, top), size = sheet.place() - sheet.side / 3, sheet.between(35, 110)
    width = sheet.between(0.15, 0.6)
    sheet.line(box(left, top, size, size)[[0, 3, 2]], width)
    xs = np.linspace(left, left + size, sheet.random.integers(5, 30))
    heights = size * sheet.random.uniform(0.1, 0.9, len(xs))
    if sheet.chance(0.5):
        sheet.line(np.stack([xs, top + heights], axis=1), width)
        return
    solid = sheet.chance(0.5)
    for x, height in zip(xs, heights, strict=True):
        bar = box(x, top + height, 0.6 * (xs[1] - xs[0]), size - height)
        sheet.line(bar, width, closed=True)
        if solid:
            sheet.fill(bar)


def diagram(sheet: Sheet) -> None:
    width = sheet.between(0.15, 0.8)
    for _ in sheet.times(2, 9):
        radii = np.array([sheet.between(5, 35), sheet.between(5, 35)])
        outline = oval(sheet.place(), radii, sheet.random.choice([2, 3, 4, 5, 90]))
        sheet.line(turned(outline, sheet.between(0.01, 3), sheet.side / 2), width, closed=True)


def contours(sheet: Sheet) -> None:
    """The closed curves of a map, or of a traced drawing."""
    land = sheet.clouds(sheet.between(8, 30)) > sheet.random.uniform(-0.5, 0.8)
    outlines = cv2.findContours(land.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    paths = [outline[:, 0] / sheet.mm for outline in outlines if len(outline) > 60]
    sheet.lines(paths, sheet.between(0.15, 0.6), closed=True)
