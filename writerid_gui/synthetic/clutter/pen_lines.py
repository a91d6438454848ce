"""What a pen leaves that is not writing: rings, brackets, cancelling lines and doodles."""

import cv2
import numpy as np

from writerid_gui.synthetic.clutter.sheet import Sheet, curve, turned


def _stroke(sheet: Sheet, points: np.ndarray, unrest: float = 0) -> None:
    """A smooth line near the points, by a pen whose pressure changes."""
    path = curve(points + sheet.random.normal(0, unrest, points.shape))
    width = sheet.between(0.15, 0.6)
    sheet.line(path, width)
    if sheet.chance(0.4):
        sheet.line(path + sheet.random.normal(0, width / 2, 2), width)


def _with_pressure(sheet: Sheet) -> None:
    pressure = 1 + sheet.random.uniform(0, 0.25) * sheet.clouds(sheet.between(2, 12))
    sheet.ink = cv2.multiply(sheet.ink, pressure, dtype=cv2.CV_8U)


def ring(sheet: Sheet) -> None:
    radii = np.array([sheet.between(12, 45), sheet.between(8, 25)])
    if sheet.chance(0.3):
        radii[1] = radii[0] = sheet.between(10, 25)
    angles = sheet.random.uniform(0, 7) + np.arange(0, 2 * np.pi * sheet.between(1, 1.4), 0.4)
    points = radii * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    _stroke(
        sheet,
        turned(points, sheet.random.normal(0, 0.2), 0) + sheet.place(),
        sheet.between(0.02, 0.8),
    )
    _with_pressure(sheet)


def surround(sheet: Sheet) -> None:
    """A line round a text, which dips into the ends of its lines so that nothing can be added."""
    x, y, points = sheet.place()[0], -10.0, []
    while y < sheet.side + 10:
        points.append([x + sheet.random.normal(0, 2), y])
        if sheet.chance(0.35):
            depth, height = sheet.between(6, 70), sheet.between(1.5, 8)
            points += [[x - depth, y + 1], [x - depth, y + height + 1], [x, y + height + 2]]
            y += height
        y += sheet.between(4, 14)
    _stroke(sheet, np.array(points), 0.5)
    _with_pressure(sheet)


def cancelling(sheet: Sheet) -> None:
    """Long strokes through a passage, or across blank paper."""
    slope = sheet.random.uniform(0, np.pi) if sheet.chance(0.6) else 0
    for _ in sheet.times(1, 4):
        along = np.linspace(-0.5, 0.5, 6) * sheet.between(35, 140)
        points = turned(np.stack([along, 0 * along], axis=1), sheet.random.normal(slope, 0.05), 0)
        _stroke(sheet, points + sheet.place(), sheet.between(0.1, 1))
        slope *= sheet.random.choice([1, -1])
    _with_pressure(sheet)


def bracket(sheet: Sheet) -> None:
    brace = np.array([[1, -1], [0, -1], [0, -0.1], [-1, 0], [-1, 0], [0, 0.1], [0, 1], [1, 1]])
    points = brace if sheet.chance(0.5) else brace[[0, 1, 1, 6, 6, 7]]
    _stroke(sheet, points * [sheet.between(2, 7), sheet.between(15, 50)] + sheet.place(), 0.3)
    _with_pressure(sheet)


def tangle(sheet: Sheet) -> None:
    """A pen going round and round."""
    for _ in sheet.times(1, 2):
        size, count = sheet.between(4, 18), sheet.random.integers(25, 80)
        if sheet.chance(0.5):
            points = sheet.random.normal(0, size, (count, 2))
        else:
            angles = np.cumsum(sheet.random.uniform(0.7, 1.5, 2 * count))
            loops = size * np.stack([np.cos(angles), np.sin(angles)], axis=1)
            drift = np.cumsum(sheet.random.normal(0, size / 5, loops.shape), axis=0)
            points = loops * sheet.random.uniform(0.4, 1.2, loops.shape) + drift
        _stroke(sheet, points + sheet.place())
    _with_pressure(sheet)


def shading(sheet: Sheet) -> None:
    count = sheet.random.integers(20, 70)
    across = sheet.between(4, 20) * (-1.0) ** np.arange(count)
    points = np.stack([across, np.arange(count) * sheet.between(0.25, 1)], axis=1)
    points = np.repeat(points + sheet.random.normal(0, 0.4, points.shape), 2, axis=0)
    _stroke(sheet, turned(points, sheet.random.uniform(0, 7), 0) + sheet.place())
    _with_pressure(sheet)


def spiral(sheet: Sheet) -> None:
    angles = np.arange(0, 2 * np.pi * sheet.between(3, 8), 0.4)
    radii = angles * sheet.between(0.25, 0.7)
    points = radii[:, None] * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    _stroke(sheet, points + sheet.place(), 0.15)
