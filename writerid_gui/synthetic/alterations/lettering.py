"""Printed text that comes out the same on every system, whatever fonts and shapers it has."""

import unicodedata
from pathlib import Path

from PIL import ImageFont

_FORMS = {  # by whether a letter joins the one before it, and the one after it
    (False, False): "ISOLATED",
    (False, True): "INITIAL",
    (True, True): "MEDIAL",
    (True, False): "FINAL",
}


def font(name: str, pixels: float) -> ImageFont.FreeTypeFont:
    """One of matplotlib's own fonts."""
    from matplotlib import get_data_path  # slow to load, and seldom needed

    path = Path(get_data_path(), "fonts", "ttf", f"{name}.ttf")
    return ImageFont.truetype(path, max(pixels, 1), layout_engine=ImageFont.Layout.BASIC)


def joined_arabic(text: str) -> str:
    """Arabic letters and spaces as joined shapes, in the order in which they lie from the left."""
    shapes, joins_before = [], False
    for letter, following in zip(text, text[1:] + " ", strict=True):
        joins_after = bool(_shape(letter, "INITIAL") and _shape(following, "FINAL"))
        shapes.append(_shape(letter, _FORMS[joins_before, joins_after]) or letter)
        joins_before = joins_after
    return "".join(reversed(shapes))


def _shape(letter: str, form: str) -> str | None:
    try:
        return unicodedata.lookup(f"{unicodedata.name(letter)} {form} FORM")
    except KeyError:
        return None
