"""The fonts of a folder, sorted by script, and meaningless text in them."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from writerid_gui.errors import WriterIdError
from writerid_gui.synthetic.texts import words_of

LATIN, TYPEWRITER, SYMBOLS = "LATIN", "TYPEWRITER", "SYMBOLS"
_FEWEST_LETTERS = 20
# How often a script is drawn, against 1 for each of the many others.
_WEIGHTS = {
    LATIN: 420,
    TYPEWRITER: 50,
    "ARABIC": 300,
    "CJK": 50,
    "DEVANAGARI": 35,
    "CYRILLIC": 20,
    "GREEK": 15,
    "BENGALI": 10,
    "HEBREW": 10,
    "HANGUL": 10,
    "TAMIL": 10,
    "THAI": 10,
    "HIRAGANA": 8,
    SYMBOLS: 0,
}
# The everyday letters of scripts whose fonts hold many rare ones.
_EVERYDAY = {
    LATIN: range(0x41, 0x7B),
    "ARABIC": range(0x627, 0x64B),
    "CYRILLIC": range(0x410, 0x450),
    "GREEK": range(0x391, 0x3CA),
    "CJK": range(0x4E00, 0x9FA6),
}

_COMMON_ARABIC = "ا" * 10 + "ل" * 8 + "يمونرتب" * 3


@dataclass(frozen=True)
class Face:
    """One script of one font file."""

    path: Path
    script: str
    letters: str

    def words(self, count: int, random: Generator, *, capitals: bool = False) -> str:
        if self.script in (LATIN, TYPEWRITER):
            words = list(islice(words_of(int(random.integers(1000))), count))
            for index in np.flatnonzero(random.random(count) < 0.12):
                number = random.integers(10 ** random.integers(1, 6))
                words[index] = f"{number}{random.choice(list('.,:/-%) '))}"
        else:
            picks = (
                random.integers(len(self.letters), size=n) for n in random.integers(2, 8, count)
            )
            words = [_spelt([self.letters[index] for index in pick]) for pick in picks]
        text = " ".join(words)
        return text.upper() if capitals else text

    def line(self, text: str, pixels: float) -> np.ndarray:
        """The text as uint8 ink, in type of this size, cut close."""
        font = ImageFont.truetype(self.path, max(pixels, 5))
        left, top, right, bottom = font.getbbox(text)
        image = Image.new("L", (int(right - left) + 2, int(bottom - top) + 2))
        ImageDraw.Draw(image).text((1 - left, 1 - top), text, fill=255, font=font)
        return np.asarray(image)


class Fonts:
    def __init__(self, folder: Path) -> None:
        self._faces: dict[str, list[Face]] = defaultdict(list)
        for path in sorted(folder.rglob("*.[ot]t[fc]"), key=lambda path: path.name):
            for face in _faces(path):
                self._faces[face.script].append(face)
        if LATIN not in self._faces:
            raise WriterIdError(f"{folder} holds no font with Latin letters.")

    def pick(self, random: Generator, script: str | None = None) -> Face:
        """A face of this script if there is one, and otherwise of any."""
        if script not in self._faces:
            scripts = list(self._faces)
            weights = np.array([_WEIGHTS.get(name, 1) for name in scripts])
            script = scripts[random.choice(len(scripts), p=weights / weights.sum())]
        faces = self._faces[script]
        return faces[random.integers(len(faces))]


def _spelt(letters: list[str]) -> str:
    """Without the vowel signs that follow no consonant, which would be drawn on dotted rings."""
    is_sign = [unicodedata.category(letter) == "Mc" for letter in letters]
    pairs = zip(letters, is_sign, [True, *is_sign], strict=False)
    return "".join(letter for letter, sign, after in pairs if not (sign and after)) or letters[0]


def _faces(path: Path) -> list[Face]:
    letters: dict[str, list[str]] = defaultdict(list)
    with TTFont(path, fontNumber=0, lazy=True) as font:
        codes = sorted(font.getBestCmap() or ())
        is_typewriter = "post" in font and font["post"].isFixedPitch
    for code in codes:
        letter = chr(code)
        category = unicodedata.category(letter)
        script = unicodedata.name(letter, SYMBOLS).split()[0]
        if category in ("So", "Co"):
            letters[SYMBOLS].append(letter)
        elif category in ("Lo", "Ll", "Lu", "Mc") and code in _EVERYDAY.get(script, [code]):
            letters[script].append(letter)
    if len(letters["ARABIC"]) >= _FEWEST_LETTERS:
        letters["ARABIC"] += _COMMON_ARABIC
    if is_typewriter:
        letters[TYPEWRITER] = letters[LATIN]
    return [
        Face(path, script, "".join(found))
        for script, found in letters.items()
        if len(found) >= _FEWEST_LETTERS
    ]
