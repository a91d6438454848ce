"""Draws strokes as a pen would: smooth curves, changing pressure, darker crossings."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.synthetic.hands import Hand

PAPER = 250
MM_PER_INCH = 25.4
_SAMPLES_PER_PIXEL = 1.5
_FULL_PRESSURE = 128  # the level that one pass of the pen leaves along its centre line


@dataclass(frozen=True, eq=False)
class Trace:
    """The points that the pen passes through, in order."""

    points: np.ndarray  # (n, 2) x and y
    turns: np.ndarray  # (n,) bool: the pen stops and turns here
    lifts: np.ndarray  # (n,) bool: the pen leaves the paper after this point


def join_traces(traces: list[Trace]) -> Trace:
    return Trace(
        np.concatenate([trace.points for trace in traces]),
        np.concatenate([trace.turns for trace in traces]),
        np.concatenate([trace.lifts for trace in traces]),
    )


def draw(
    trace: Trace, size_mm: np.ndarray, hand: Hand, dpi: int, rng: np.random.Generator
) -> np.ndarray:
    """A uint8 (height, width) page with dark ink; `trace` is in millimetres with y down."""
    scale = dpi / MM_PER_INCH
    width, height = np.ceil(size_mm * scale).astype(int)
    positions, ink = _sample_curves(trace, scale, hand, rng)
    sigma = hand.pen_mm * scale / 2.6
    spread = cv2.GaussianBlur(_deposit(positions, ink, width, height), (0, 0), sigma)
    levels = cv2.convertScaleAbs(spread, alpha=_FULL_PRESSURE * sigma * np.sqrt(2 * np.pi))
    load = np.arange(256) / _FULL_PRESSURE
    cover = np.interp(load, (0.2, 0.6, 1.0, 2.0), (0, 0.78, 0.94, 1.06))
    return cv2.LUT(levels, np.rint(PAPER * (1 - hand.darkness * cover)).astype(np.uint8))


def _sample_curves(
    trace: Trace, scale: float, hand: Hand, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Close positions along cubic Hermite curves, in pixels, and the ink left at each."""
    points = (trace.points @ (1, 1j)) * scale
    chords = np.diff(points)
    lengths = np.abs(chords) + 1e-9
    headings = chords / lengths
    ends = trace.lifts | np.roll(trace.lifts, 1)
    smooth = np.pad(headings, (1, 0)) + np.pad(headings, (0, 1))
    smooth *= hand.roundness / (np.abs(smooth) + 1e-9)
    corners = trace.turns | ends
    leaving = np.where(corners[:-1], headings, smooth[:-1]) * lengths
    arriving = np.where(corners[1:], headings, smooth[1:]) * lengths

    counts = np.where(trace.lifts[:-1], 0, np.ceil(lengths * _SAMPLES_PER_PIXEL).astype(int) + 1)
    segment = np.repeat(np.arange(len(counts)), counts)
    t = (np.arange(len(segment)) - (np.cumsum(counts) - counts)[segment] + 0.5) / counts[segment]
    linear = leaving[segment]
    square = (3 * chords - 2 * leaving - arriving)[segment]
    cube = (leaving + arriving - 2 * chords)[segment]
    positions = points[segment] + t * (linear + t * (square + t * cube))
    velocity = linear + t * (2 * square + 3 * t * cube)
    speed = np.abs(velocity) + 1e-9

    pressure = rng.normal(0.95, 0.07, len(points))
    pressure[trace.lifts] *= 0.65
    pressure = pressure[segment] * (1 - t) + pressure[segment + 1] * t
    pressure *= 1 + hand.shading * velocity.imag / speed
    # A dot is too short to build up ink, so the pen dwells on it.
    is_dot = ends[:-1] & ends[1:] & (lengths < 2 * hand.pen_mm * scale)
    dwell = np.where(is_dot, 1 + 1.3 * hand.pen_mm * scale / lengths, 1)
    grain = rng.normal(1, 0.12, len(t))
    return positions, pressure * grain * speed * (dwell / np.maximum(counts, 1))[segment]


def _deposit(positions: np.ndarray, ink: np.ndarray, width: int, height: int) -> np.ndarray:
    """Shares the ink at each position among its four nearest pixels."""
    across, columns = np.modf(np.clip(positions.real, 0, width - 2))
    down, rows = np.modf(np.clip(positions.imag, 0, height - 2))
    first = (rows * width + columns).astype(np.intp)
    sheet = np.zeros(height * width, np.float32)
    for offset, share in (
        (0, (1 - across) * (1 - down)),
        (1, across * (1 - down)),
        (width, (1 - across) * down),
        (width + 1, across * down),
    ):
        np.add.at(sheet, first + offset, (ink * share).astype(np.float32))
    return sheet.reshape(height, width)
