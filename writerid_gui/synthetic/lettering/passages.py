"""A few lines by a new writer, in any script and style."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from writerid_gui.synthetic.lettering.designs import DESIGNS
from writerid_gui.synthetic.lettering.shapes import (
    Shape,
    bent,
    complex_normal,
    designed,
    holds,
    thinned,
)
from writerid_gui.synthetic.lettering.words import made_up_words

ALPHABETS = ("Latin", "Greek", "Cyrillic")
_X_HEIGHT = 26  # pixels
_LINE_LENGTH = 42  # in x-heights, as the lengths below are
_WORDS_PER_LINE = 14
_JOIN = np.linspace(0, 1, 50)
_ACCENT = np.linspace(0, 1, 12)
_JOINING = {"cursive": (0.7, 1.0), "hand-printed": (-0.1, 0.25), "capitals": (-0.3, 0.2)}
_REACHES = {"cursive": (0.45, 1.4), "hand-printed": (0.25, 1.2), "capitals": (0.8, 1.2)}
_VOCABULARY = 120  # words in a script whose letters change shape, as each must be thinned whole


def lettered(
    script: str, style: str, fonts: Sequence[Path], rng: np.random.Generator, lines: int = 4
) -> np.ndarray:
    """A bool mask of a few lines by a new writer. Only `ALPHABETS` have styles."""
    if script in ALPHABETS:
        words = made_up_words(script, lines * _WORDS_PER_LINE, rng)
        write = _letter_by_letter(style, fonts, rng)
    else:
        font = fonts[int(rng.integers(len(fonts)))]
        words = rng.choice(_vocabulary(script, font), lines * _WORDS_PER_LINE).tolist()
        write = _word_by_word(font, rng)
    slant, width = rng.normal(0.15, 0.25), rng.lognormal(0.12, 0.2)
    ascender, descender = rng.uniform(*_REACHES[style], 2) if style else (1, 1)
    pitch, gap, wobble = rng.uniform(2.8, 5.5), rng.uniform(0.8, 2.4), rng.uniform(0.02, 0.07)
    placed, place = [], 0j
    for word in words:
        points = bent(bent(write(word), wobble, 0.5, rng), 1.5 * wobble, 2, rng)
        y = np.interp(points.imag, (-3, 0, 1, 4), (-3 * descender, 0, 1, 1 + 3 * ascender))
        x = (points.real - points.real.min()) * width
        placed.append(place + x + y * (slant + 1j + rng.normal(0, 0.05)))
        place += x.max() + gap
        if place.real > _LINE_LENGTH:
            place = 1j * (place.imag - pitch)
            lines -= 1
        if not lines:
            break
    points = np.concatenate(placed) * np.exp(1j * rng.normal(0, 0.02))
    return inked(points * _X_HEIGHT, rng.uniform(1.8, 4.6))


def inked(points: np.ndarray, pen: float) -> np.ndarray:
    """A bool mask of a round pen pressed down at complex points, in pixels, with up positive."""
    margin = round(pen) + 8
    x = (points.real - points.real.min()).astype(int) + margin
    y = (points.imag.max() - points.imag).astype(int) + margin
    sheet = np.zeros((y.max() + margin, x.max() + margin), np.uint8)
    sheet[y, x] = 255
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(pen) + 1,) * 2)
    return cv2.GaussianBlur(cv2.dilate(sheet, nib), (5, 5), 1) > 135


@cache
def _vocabulary(script: str, font: Path) -> list[str]:
    rng = np.random.default_rng(list(font.name.encode()))
    words = [made_up_words(script, 1, rng)[0] for _ in range(_VOCABULARY)]
    return [word for word in words if holds(font, word)]


def _word_by_word(font: Path, rng: np.random.Generator) -> Callable[[str], np.ndarray]:
    return lambda word: bent(thinned(font, word).points, 0.04, 0.35, rng)


def _letter_by_letter(
    style: str, fonts: Sequence[Path], rng: np.random.Generator
) -> Callable[[str], np.ndarray]:
    joining, sag = rng.uniform(*_JOINING[style]), rng.uniform(0, 0.5)
    spacing = rng.uniform(0.1, 0.45) + 0.15 * joining
    designs = 1 if style == "cursive" else rng.uniform(0.3, 1.3)
    size, unsteady = rng.uniform(0.6, 0.9) if style == "capitals" else 1, rng.uniform(0.04, 0.11)
    initial = rng.uniform(1, 1.5) if style == "capitals" else 1

    @cache
    def form_of(letter: str) -> str | Path:
        holding = [font for font in fonts if holds(font, letter)]
        by_pen = letter in DESIGNS and (rng.random() < designs or not holding)
        forms: Sequence[str | Path] = DESIGNS[letter] if by_pen else holding
        return forms[int(rng.integers(len(forms)))]

    def shape_of(letter: str, size: float) -> Shape:
        form = form_of(letter)
        shape = thinned(form, letter) if isinstance(form, Path) else designed(form, 0.055, rng)
        points = shape.points * (1.9 / shape.points.imag.max() if letter.isupper() else 1)
        stretch, shear = unsteady * complex_normal(2, rng)
        points = bent(points * (1 + stretch.real) + points.conj() * shear, unsteady / 2, 0.6, rng)
        return Shape(points * size, shape.exit)

    def write(word: str) -> np.ndarray:
        parts: list[np.ndarray] = []
        x, exit = 0.0, None
        for letter in word.upper() if style == "capitals" else word:
            base, *accents = list(unicodedata.normalize("NFD", letter))
            shape = shape_of(base, size * initial if not parts and word.istitle() else size)
            # Tails swing under and over their neighbours, so they take no room on the line.
            body = shape.points.real[shape.points.imag > min(-0.2, shape.points.imag.max() - 0.1)]
            points = shape.points + x - body.min() + 1j * rng.normal(0, unsteady)
            parts.append(points)
            if exit is not None and base.isalpha() and rng.random() < joining:
                parts.append(exit + (points[0] - exit) * _JOIN - 1j * sag * _JOIN * (1 - _JOIN))
            if accents and style != "capitals":
                tick = rng.uniform(0.2, 0.6) * np.exp(1j * rng.normal(1.1, 0.4)) * _ACCENT
                parts.append(points.real.mean() + rng.normal(0, 0.2) + 1.4j + tick)
            x += np.ptp(body) + spacing * rng.uniform(0.4, 1.6)
            exit = points[shape.exit]
        return np.concatenate(parts)

    return write
