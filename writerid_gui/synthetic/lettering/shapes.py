"""The centre lines of letters and words, from pen designs and from fonts.

Points are complex and close together, in x-heights, with the baseline at 0 and up positive.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from matplotlib.ft2font import FT2Font
from PIL import Image, ImageDraw, ImageFont
from scipy.interpolate import CubicSpline
from skimage.morphology import skeletonize

from writerid_gui.synthetic.glyphs import parse_glyph

_POINTS_PER_X_HEIGHT = 30
_FONT_PIXELS = 64
_USUAL_X_HEIGHT = 0.5  # of the font's size


@dataclass(frozen=True, eq=False)
class Shape:
    """The pen comes down at the first point, and leaves for the next letter at `exit`."""

    points: np.ndarray
    exit: int = -1


def designed(design: str, jitter: float, rng: np.random.Generator) -> Shape:
    """A design with each of its points moved by about `jitter`."""
    controls, weights, exit = _curves(design)
    return Shape(weights @ (controls + jitter * complex_normal(len(controls), rng)), exit)


@cache
def _curves(design: str) -> tuple[np.ndarray, np.ndarray, int]:
    """A design's points, the weights that draw curves through them, and where the pen leaves."""
    glyph = parse_glyph(design)
    controls = glyph.points @ (1, 1j)
    strokes = [(glyph.body.start, glyph.body.stop), *pairwise(glyph.stroke_ends)]
    curves, exit = [], 0
    for start, stop in strokes:
        corners = [start, *(i for i in range(start + 1, stop - 1) if glyph.turns[i]), stop - 1]
        for first, last in pairwise(corners):
            along = np.r_[0, np.cumsum(np.abs(np.diff(controls[first : last + 1])))]
            spline = CubicSpline(along, np.eye(len(controls))[first : last + 1], bc_type="natural")
            curves.append(spline(np.arange(0, along[-1], 1 / _POINTS_PER_X_HEIGHT)))
        exit = exit or sum(map(len, curves)) - 1
    return controls, np.concatenate(curves), exit


@cache
def thinned(font: Path, text: str) -> Shape:
    """The skeleton of some text in a font, from left to right."""
    face = _face(font)
    left, top, right, bottom = face.getbbox(text, anchor="ls")
    image = Image.new("L", (int(right - left) + 2, int(bottom - top) + 2))
    ImageDraw.Draw(image).text((1 - left, 1 - top), text, 255, face, anchor="ls")
    x, y = np.nonzero(skeletonize(np.asarray(image).T > 100))
    x_height = -face.getbbox("x", anchor="ls")[1] if holds(font, "x") else 0
    return Shape((x - 1j * (y + top)) / (x_height or _USUAL_X_HEIGHT * _FONT_PIXELS))


def holds(font: Path, text: str) -> bool:
    return all(_draws(font, letter) for letter in text)


def complex_normal(count: int, rng: np.random.Generator) -> np.ndarray:
    return rng.standard_normal(2 * count).view(complex)


def bent(points: np.ndarray, amount: float, length: float, rng: np.random.Generator) -> np.ndarray:
    """Points moved by about `amount`, alike within about `length`."""
    waves, pushes, phases = complex_normal(9, rng).reshape(3, 3)
    angles = (points[:, None] * waves).real / length + np.angle(phases)
    return points + amount * np.sin(angles.astype(np.float32)) @ pushes


@cache
def _face(font: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, _FONT_PIXELS)


@cache
def _draws(font: Path, letter: str) -> bool:
    """Some fonts list letters that they leave blank."""
    return ord(letter) in _letters_of(font) and _face(font).getmask(letter).getbbox() is not None


@cache
def _letters_of(font: Path) -> frozenset[int]:
    return frozenset(FT2Font(str(font)).get_charmap())
