"""Text set in a font, printed and scanned."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

_FINER = 2  # a printer's dots are finer than a scan's pixels, so letters fall between pixels


def typeset(lines: list[str], font: Path, points: float, rng: np.random.Generator) -> np.ndarray:
    """A bool mask at 300 dpi, slightly askew and with ragged edges."""
    size = round(points * 300 / 72 * _FINER)
    face = ImageFont.truetype(font, size)
    width = round(max(face.getlength(line) for line in lines)) + 2 * size
    sheet = Image.new("L", (width, round(size * (1.5 * len(lines) + 2))))
    for index, line in enumerate(lines):
        ImageDraw.Draw(sheet).text((size, size * (1.5 * index + 2)), line, 255, face, anchor="ls")
    turn = cv2.getRotationMatrix2D((width / 2, 0), rng.uniform(-0.6, 0.6), 1) / _FINER
    blurred = cv2.GaussianBlur(np.asarray(sheet), (0, 0), 0.8 * _FINER)
    seen = cv2.warpAffine(blurred, turn, (width // _FINER, sheet.height // _FINER))
    return seen + 12 * rng.standard_normal(seen.shape, np.float32) > rng.uniform(90, 130)
