import cv2
import numpy as np
import pytest
from PIL import Image

from writerid_gui.scans.polarity import is_negative
from writerid_gui.synthetic.writers import write_page, write_word


def on_desk(sheet, border, *, level=35, grain=8):
    rng = np.random.default_rng(0)
    height, width = np.array(sheet.shape) + 2 * border
    streaks = rng.normal(level, grain, (height // 4, 12)).clip(0, 255).astype(np.uint8)
    photo = cv2.resize(streaks, (int(width), int(height)))
    photo[border:-border, border:-border] = sheet
    return photo


def captioned(scan):
    cv2.putText(scan, "BOX 12 FOLIO 345", (40, 200), cv2.FONT_HERSHEY_SIMPLEX, 4, 255, 8)
    return scan


def shaded(pixels):
    return (pixels * np.linspace(0.15, 0.8, pixels.shape[1])).astype(np.uint8)


POSITIVES = {
    "plain": lambda pixels: pixels,
    "underexposed": lambda pixels: pixels // 4,
    "in deep shadow": shaded,
    "wide black borders": lambda pixels: np.pad(pixels, 500),
    "scanner lid open": lambda pixels: np.pad(pixels, ((0, 1500), (0, 900))),
    "dark desk": lambda pixels: on_desk(pixels, 400),
    "small on a dark desk": lambda pixels: on_desk(pixels, 1400, grain=15),
    "faint, with a white caption": lambda pixels: captioned(np.pad(190 + pixels // 4, 350)),
    "blank on a dark desk": lambda pixels: on_desk(np.full_like(pixels, 240), 400),
}
NEGATIVES = {
    "plain": lambda pixels: ~pixels,
    "faint": lambda pixels: 40 + ~pixels // 5,
    "unevenly lit": lambda pixels: ~shaded(pixels),
    "white frame": lambda pixels: np.pad(~pixels, 200, constant_values=255),
    "one word on a whole page": lambda pixels: np.pad(~pixels[:230, :400], 1200, mode="minimum"),
}


@pytest.mark.parametrize("scene", POSITIVES)
def test_dark_writing_is_no_negative(scene, page):
    assert not is_negative(POSITIVES[scene](page.pixels))


@pytest.mark.parametrize("scene", NEGATIVES)
def test_light_writing_is_a_negative(scene, page):
    assert is_negative(NEGATIVES[scene](page.pixels))


@pytest.mark.parametrize("writer", range(4))
def test_words_characters_and_heavy_pages(writer):
    heavy = cv2.erode(write_page(writer, lines=4).pixels, np.ones((7, 7), np.uint8))
    close_cut = write_word(writer, "e", 0).pixels[18:-18, 18:-18]
    for pixels in (heavy, close_cut, write_word(writer, "minimum", 0).pixels):
        assert not is_negative(pixels)
        assert is_negative(~pixels)


@pytest.mark.parametrize("corpus", ["open/wills", "open/bangla-photos", "open/ahawp-words"])
def test_real_pages_and_their_negatives(corpus, corpora):
    for writer in sorted((corpora / corpus).iterdir())[:3]:
        pixels = np.asarray(Image.open(min(writer.iterdir())).convert("L"))
        assert not is_negative(pixels)
        assert is_negative(~pixels)
