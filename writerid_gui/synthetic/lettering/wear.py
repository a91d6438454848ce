"""What pens, copiers and faxes do to a mask of ink."""

import cv2
import numpy as np


def worn(mask: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The bool mask stretched and slanted a little, with strokes of changing width."""
    height, width = mask.shape
    stretch, slant = rng.lognormal(0, 0.12), rng.normal(0, 0.12)
    matrix = np.array([[stretch, slant, max(0, -slant * height)], [0, 1, 0]])
    size = round(width * stretch + abs(slant) * height), height
    cover = cv2.warpAffine(mask.view(np.uint8) * np.uint8(255), matrix, size)
    if rng.random() < 0.3:
        nib = int(rng.integers(3, 8))
        cover = cv2.dilate(cover, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (nib, nib)))
    cover = cv2.GaussianBlur(cover, (5, 5), 1.2)
    grain = rng.integers(4, 14)
    pressure = rng.normal(rng.uniform(70, 150), rng.uniform(5, 40), np.array(cover.shape) // grain)
    inked = cover > cv2.resize(pressure.clip(20, 250).astype(np.uint8), size)
    return faxed(inked) if rng.random() < 0.15 else inked


def faxed(mask: np.ndarray) -> np.ndarray:
    """A bool mask at 300 dpi, sent at 200 x 100 dpi and enlarged again."""
    cover = cv2.blur(mask.view(np.uint8) * np.uint8(255), (2, 3))
    sent = cv2.resize(cover, None, fx=2 / 3, fy=1 / 3) > 105
    return cv2.resize(sent.view(np.uint8) * np.uint8(255), mask.shape[::-1]) > 127
