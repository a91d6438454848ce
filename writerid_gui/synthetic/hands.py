"""The habits that make one generated writer unlike another."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from writerid_gui.synthetic.glyphs import CAPITALS_AND_SIGNS, LOOPED, PLAIN, Glyph, parse_glyph
from writerid_gui.synthetic.lettering.designs import DESIGNS

# Steps of irrational size keep writers with near numbers far apart in the most visible habits.
_HABIT_STEPS = np.sqrt([2.0, 3.0, 7.0, 11.0, 13.0, 19.0]) % 1
_ACCENT = " | 3,13.5 4.7,17"
_OTHER_LETTERS = {
    letter: DESIGNS[letter] for letter in DESIGNS if letter > "z" and letter.islower()
}
_OTHER_LETTERS |= {
    accented: tuple(design + _ACCENT for design in DESIGNS[plain])
    for accented, plain in zip("άέήίόύώй", "αεηιουωи", strict=True)
}


@dataclass(frozen=True, eq=False)
class Hand:
    """Lengths are in x-heights unless their name gives a unit."""

    x_height_mm: float
    pen_mm: float
    slant: float  # tangent of the lean from upright; positive leans right
    width: float
    ascender: float
    descender: float
    roundness: float  # 1 draws circles, 0 draws polygons
    joining: float  # the chance that two letters are joined
    letter_gap: float
    word_gap: float
    line_pitch: float
    line_slope: float
    drift: float  # how far the baseline wanders
    wobble: float  # how much two instances of a letter differ
    darkness: float
    shading: float  # how much harder the pen presses on downstrokes
    letters: dict[str, tuple[Glyph, Glyph]]  # the usual form and an occasional one


@lru_cache(maxsize=64)
def hand_of(writer: int) -> Hand:
    rng = np.random.default_rng([1, writer])
    slant, joining, size, width, roundness, pen = ((writer + 1) * _HABIT_STEPS + 0.2) % 1
    joining = float(np.clip(2.2 * joining - 0.45, 0, 0.98))
    loops = np.clip(joining + rng.uniform(-0.5, 0.2), 0, 1)
    ascender, descender = rng.uniform(0.65, 1.3), rng.uniform(0.7, 1.4)
    return Hand(
        x_height_mm=2.05 + 1.2 * size,
        pen_mm=0.31 + 0.12 * pen + 0.05 * size,
        slant=-0.25 + 0.85 * slant,
        width=0.92 + 0.42 * width - 0.15 * size,
        ascender=ascender,
        descender=descender,
        roundness=0.7 + 0.45 * roundness,
        joining=joining,
        letter_gap=rng.uniform(0.2, 0.32) + 0.12 * joining,
        word_gap=rng.uniform(1.2, 2.0),
        line_pitch=1 + ascender + descender + rng.uniform(0.7, 1.3),
        line_slope=rng.normal(0, 0.006),
        drift=rng.uniform(0.05, 0.14),
        wobble=rng.uniform(0.8, 1.3),
        darkness=rng.uniform(0.76, 0.92),
        shading=rng.uniform(0.05, 0.25),
        letters=_alphabet(loops, rng),
    )


def distort(points: np.ndarray, amount: float, rng: np.random.Generator) -> np.ndarray:
    """Bends (n, 2) points smoothly, so that strokes which touched still touch."""
    draws = rng.standard_normal((5, 2))
    stretch = points @ draws[:2] * (1.0, 0.6)
    return points + amount * (stretch + 0.7 * np.sin(points @ (2.5 * draws[2:4]) + 3 * draws[4]))


def _alphabet(loops: float, rng: np.random.Generator) -> dict[str, tuple[Glyph, Glyph]]:
    # The third form of m and n, shaped like a u, belongs to flowing hands.
    arch_form = rng.choice(3 if loops > 0.6 else 2)
    letters = {}
    for letter, designs in (PLAIN | CAPITALS_AND_SIGNS | _OTHER_LETTERS).items():
        if letter in LOOPED and rng.random() < loops:
            designs = LOOPED[letter]
        # The commonest forms are listed first.
        weights = 0.6 ** np.arange(len(designs))
        usual, occasional = rng.choice(len(designs), 2, p=weights / weights.sum())
        if letter in "mn":
            usual = occasional = arch_form
        letters[letter] = _personal(designs[usual], rng), _personal(designs[occasional], rng)
    return letters


def _personal(design: str, rng: np.random.Generator) -> Glyph:
    glyph = parse_glyph(design)
    widening = rng.uniform(0.88, 1.15)
    return replace(
        glyph,
        points=distort(glyph.points, 0.055, rng) * (widening, 1),
        left=glyph.left * widening,
        right=glyph.right * widening,
    )
