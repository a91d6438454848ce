from functools import cache
from pathlib import Path

import cv2
import matplotlib
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from writerid_gui.preprocess import geometry
from writerid_gui.preprocess.marks import grown
from writerid_gui.synthetic.clutter.fonts import Fonts
from writerid_gui.synthetic.writers import write_page

_PROSE = (
    "Please enter the name and address of each person present at the meeting, and state the",
    "reason for the absence of those that were not. Return the completed sheet to the secretary",
    "no later than the end of the month. Entries that are not dated and signed cannot be entered",
)


@pytest.fixture(scope="session")
def written():
    return cache(lambda writer=1, **options: write_page(writer, **{"lines": 5} | options))


@pytest.fixture(scope="session")
def typed():
    def typed(width, lines):
        image = Image.new("L", (width, 70 * lines + 100), 255)
        for line in range(lines):
            place, font = (150, 50 + 70 * line), ImageFont.load_default(44)
            ImageDraw.Draw(image).text(place, _PROSE[line % 3], font=font, fill=15)
        return np.asarray(image)

    return typed


@pytest.fixture(scope="session")
def on_page():
    """An ink's mask, put back on a page of this shape, optionally through one more matrix."""

    def on_page(ink, shape, matrix=None):
        to_page = ink.to_page if matrix is None else matrix @ ink.to_page
        box = 0, 0, shape[1], shape[0]
        return geometry.warp(ink.mask * np.uint8(255), to_page, box, 0) > 127

    return on_page


@pytest.fixture(scope="session")
def mismatch(on_page):
    """The share of a clean page's strokes that an ink lacks or adds, give or take two pixels."""

    def mismatch(ink, clean, matrix=None):
        truth = cv2.threshold(clean.pixels, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1] > 0
        found = on_page(ink, truth.shape, matrix)
        return ((found & ~grown(truth, 2)) | (truth & ~grown(found, 2))).sum() / truth.sum()

    return mismatch


@pytest.fixture(scope="session")
def fonts():
    return Fonts(Path(matplotlib.get_data_path()) / "fonts")
