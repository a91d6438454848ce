"""Rubber stamps, postmarks and engraved seals."""

import cv2
import numpy as np

from writerid_gui.synthetic.clutter.fonts import SYMBOLS
from writerid_gui.synthetic.clutter.sheet import FULL, Sheet, box, oval, paste


def _centred(sheet: Sheet, piece: np.ndarray, down: float = 0) -> None:
    left, top = sheet.side / 2 - np.array(piece.shape[::-1]) / sheet.mm / 2
    sheet.write(piece, left, top + down)


def _legend(sheet: Sheet, width: float, height: float) -> None:
    """Lines of text that fill a box in the middle of the sheet."""
    face, count = sheet.fonts.pick(sheet.random), int(np.clip(height / sheet.between(3, 8), 1, 6))
    size, capitals = height / count, sheet.chance(0.6)
    for row in range(count):
        text = face.words(max(round(width / size / 3), 1), sheet.random, capitals=capitals)
        line = face.line(text, 0.85 * size * sheet.mm)
        fitted = cv2.resize(line, (min(line.shape[1], round(width * sheet.mm)), len(line)))
        _centred(sheet, fitted, (row + 0.5) * size - height / 2)


def _rim(sheet: Sheet, radius: float) -> float:
    """Rings with text between them. Returns the radius that is left inside."""
    middle, width = np.full(2, sheet.side / 2), sheet.between(0.15, 0.9)
    sheet.line(oval(middle, radius), width, closed=True)
    if sheet.chance(0.5):
        radius -= width + sheet.between(0.3, 1.2)
        sheet.line(oval(middle, radius), width / 2, closed=True)
    if sheet.chance(0.25):
        return radius
    face, size = sheet.fonts.pick(sheet.random), radius * sheet.random.uniform(0.16, 0.3)
    band = np.zeros((round(radius * sheet.mm), round(5.2 * radius * sheet.mm)), np.uint8)
    text = face.line(face.words(9, sheet.random, capitals=True), size * sheet.mm)
    paste(band, text, 0, round(0.3 * size * sheet.mm))
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    polar = np.ascontiguousarray(band[::-1].T)
    sheet.write(cv2.warpPolar(polar, sheet.ink.shape, middle * sheet.mm, len(band), flags), 0, 0)
    radius -= 1.4 * size
    if sheet.chance(0.6):
        sheet.line(oval(middle, radius), width / 2, closed=True)
    return radius


def _emblem(sheet: Sheet, size: float) -> None:
    face = sheet.fonts.pick(sheet.random, SYMBOLS)
    _centred(sheet, face.line(face.words(1, sheet.random)[0], size * sheet.mm))


def _pressed(sheet: Sheet, squeeze: float = 1) -> None:
    """Turns and moves what was drawn in the middle, and inks it unevenly."""
    middle = len(sheet.ink) / 2
    degrees = sheet.random.uniform(-180, 180) if sheet.chance(0.4) else sheet.random.normal(0, 8)
    matrix = cv2.getRotationMatrix2D((0, 0), degrees, 1) * [1, squeeze, 1]
    matrix[:, 2] = (middle + sheet.place() * sheet.mm) / 2 - matrix[:, :2] @ [middle, middle]
    ink = cv2.warpAffine(sheet.ink, matrix, sheet.ink.shape)
    if sheet.chance(0.75):
        pressure = sheet.random.uniform(0.6, 1.2) + 0.25 * sheet.clouds(sheet.between(6, 25))
        pressure += sheet.random.uniform(0, 0.35) * sheet.clouds(sheet.between(0.15, 0.6))
        ink = cv2.multiply(ink, np.clip(pressure, 0, 1.3), dtype=cv2.CV_8U)
    sheet.ink = ink


def round_stamp(sheet: Sheet) -> None:
    inner = _rim(sheet, sheet.between(9, 26))
    if sheet.chance(0.7):
        _legend(sheet, 1.5 * inner, 1.15 * inner)
    else:
        _emblem(sheet, 1.3 * inner)
    _pressed(sheet, 1 if sheet.chance(0.6) else sheet.random.uniform(0.5, 0.8))


def boxed_stamp(sheet: Sheet) -> None:
    size = np.array([sheet.between(25, 70), sheet.between(9, 32)])
    _legend(sheet, *(0.85 * size))
    for margin in (0, sheet.between(1, 3))[: sheet.random.integers(1, 3)]:
        outline = box(*(sheet.side - size - margin) / 2, *(size + margin))
        sheet.line(outline, sheet.between(0.2, 1), closed=True)
    _pressed(sheet)


def text_stamp(sheet: Sheet) -> None:
    _legend(sheet, sheet.between(30, 70), sheet.between(6, 28))
    _pressed(sheet)


def triangular_stamp(sheet: Sheet) -> None:
    radius = sheet.between(16, 30)
    for inset in (0, 2.5):
        outline = oval(np.full(2, sheet.side / 2), radius - inset, 3)
        sheet.line(outline, sheet.between(0.25, 0.8), closed=True)
    _legend(sheet, 0.8 * radius, 0.6 * radius)
    _pressed(sheet)


def seal(sheet: Sheet) -> None:
    """An engraving: emblems among fine hatching."""
    inner = _rim(sheet, sheet.between(9, 20))
    disc = sheet.blank()
    disc.fill(oval(np.full(2, sheet.side / 2), inner))
    hatching = np.abs(sheet.clouds(sheet.between(0.4, 1.5))) < sheet.random.uniform(0.2, 0.7)
    sheet.ink[(disc.ink > 0) & hatching & (sheet.clouds(inner / 3) > -0.5)] = FULL
    _emblem(sheet, 1.2 * inner)
    _pressed(sheet)
