from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from pathlib import Path

import matplotlib
import numpy as np
import pytest

from tests.helpers import ink
from writerid_gui.features.nature import KINDS, SCRIPTS, STYLES, Nature, nature_of, reads_upright
from writerid_gui.features.nature.signatures import is_one_name
from writerid_gui.preprocess.shapes import tight
from writerid_gui.synthetic.lettering.doodles import doodled
from writerid_gui.synthetic.lettering.passages import lettered
from writerid_gui.synthetic.lettering.typeset import typeset
from writerid_gui.synthetic.lettering.wear import faxed
from writerid_gui.synthetic.texts import words_of
from writerid_gui.synthetic.writers import write_page, write_word

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
SANS = [FONTS / "DejaVuSans.ttf"]


def dark(page):
    return page.pixels < 150


def lettered_natures(script, style):
    rng = np.random.default_rng(7)
    return [nature_of(lettered(script, style, SANS, rng, lines=6)) for _ in range(10)]


def test_every_nature_survives_storage():
    for names in product(KINDS, SCRIPTS, STYLES):
        assert Nature.from_row(Nature(*names).to_row().astype(np.float16)) == Nature(*names)


def test_stored_codes_keep_their_meaning():
    assert Nature.from_row(np.zeros(3)) == Nature("text", "", "")
    assert Nature.from_row(np.array([2, 3, 3])) == Nature("font", "Greek", "capitals")
    assert Nature.from_row(np.array([1, 7, 1])) == Nature("signature", "Devanagari", "cursive")


def test_only_what_is_known_on_both_sides_can_differ():
    latin, greek = Nature("text", "Latin", "cursive"), Nature("text", "Greek", "capitals")
    assert latin.differs_in_script(greek) and latin.differs_in_style(greek)
    assert not greek.differs_in_script(greek) and not greek.differs_in_style(greek)
    assert not greek.differs_in_script(Nature()) and not Nature().differs_in_style(greek)
    assert not latin.differs_in_style(Nature("text", "Latin", "hand-printed"))


@pytest.mark.parametrize("writer", range(9))
def test_the_demo_writers_write_latin_text_in_small_letters(writer):
    mask = ink(writer).mask
    for found in nature_of(mask), nature_of(faxed(mask)):
        assert (found.kind, found.script) == ("text", "Latin")
        assert found.style != "capitals"
    assert nature_of(dark(write_page(writer, 1, words=8))).kind == "text"


@pytest.mark.parametrize("script", ["Greek", "Cyrillic", "Arabic"])
def test_other_scripts_are_named_or_left_open(script):
    found = [nature.script for nature in lettered_natures(script, "hand-printed")]
    assert set(found) <= {script, ""}
    assert found.count(script) >= 8


def test_latin_capitals_do_not_pass_for_greek():
    assert {nature.script for nature in lettered_natures("Latin", "capitals")} <= {"Latin", ""}


@pytest.mark.parametrize("style", STYLES[1:])
def test_styles_are_named_and_small_letters_never_pass_for_capitals(style):
    found = [nature.style for nature in lettered_natures("Latin", style)]
    assert ("capitals" in found) == (style == "capitals")
    assert found.count(style) >= 7


def test_a_script_without_a_name_here_is_text_of_no_script():
    assert {nature.script for nature in lettered_natures("Hebrew", "")} == {""}


@pytest.mark.parametrize("writer", range(4))
def test_a_lone_name_is_a_signature_and_so_is_a_sheet_of_them(writer):
    specimens = [dark(write_word(writer, "Whitfield", attempt)) for attempt in range(8)]
    assert nature_of(specimens[0]) == Nature("signature")
    sheet = np.zeros((1000, 1400), bool)
    for index, specimen in enumerate(specimens):
        top, left = 250 * (index // 2), 700 * (index % 2)
        sheet[top : top + specimen.shape[0], left : left + specimen.shape[1]] = specimen
    assert nature_of(sheet) == Nature("signature")


def test_a_list_of_different_words_is_text():
    sheet = np.zeros((1600, 700), bool)
    for index, word in enumerate(
        ["bread", "apples", "coffee", "jam", "butter", "onions", "yoghurt", "tea"]
    ):
        written = dark(write_word(2, word, 0))
        sheet[200 * index :, : written.shape[1]][: len(written)] = written
    assert nature_of(sheet).kind == "text"


@pytest.mark.parametrize("font", ["DejaVuSerif-Italic.ttf", "STIXGeneralItalic.ttf", "cmmi10.ttf"])
def test_two_lines_of_a_font_are_a_font(font):
    words = [word.strip(".,") for word in islice(words_of(2), 20)]
    lines = [" ".join(words[:10]), " ".join(words[10:])]
    assert nature_of(typeset(lines, FONTS / font, 16, np.random.default_rng(0))) == Nature("font")


@pytest.mark.parametrize("font", ["DejaVuSerif-Italic.ttf", "STIXGeneralItalic.ttf", "cmmi10.ttf"])
def test_a_faxed_font_is_still_a_font(font):
    words = [word.strip(".,") for word in islice(words_of(3), 30)]
    lines = [" ".join(words[start : start + 10]) for start in (0, 10, 20)]
    sent = faxed(typeset(lines, FONTS / font, 16, np.random.default_rng(0)))
    assert nature_of(sent).kind == "font"


@pytest.mark.parametrize("writer", range(9))
def test_a_steady_hand_on_a_fax_is_no_font(writer):
    assert nature_of(faxed(ink(writer).mask)).kind == "text"


@pytest.mark.parametrize("writer", range(3))
def test_only_upright_writing_reads_upright(writer):
    mask = ink(writer).mask
    assert reads_upright(mask)
    assert not reads_upright(mask[::-1, ::-1].copy())


def test_a_note_of_six_short_words_is_no_name():
    short = "is", "an", "up", "to", "it", "no"
    words = [np.pad(tight(dark(write_word(0, word, 0))), 30) for word in short]
    height = max(map(len, words))
    line = [np.pad(word, ((height - len(word), 0), (0, 0))) for word in words]
    assert is_one_name(np.hstack(line[:3]))
    assert not is_one_name(np.hstack(line))


def test_doodles_are_not_text():
    rng = np.random.default_rng(7)
    kinds = [nature_of(doodled(rng)).kind for _ in range(30)]
    assert kinds.count("text") <= 1
    assert "not writing" in kinds


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (8, 8), (9, 3000), (3000, 9), (700, 900)])
def test_blank_and_black_masks_are_not_text(shape):
    assert nature_of(np.zeros(shape, bool)) == Nature("not writing")
    assert nature_of(np.ones(shape, bool)).kind != "text"


def test_margins_and_memory_order_do_not_matter():
    mask = ink(1).mask
    assert nature_of(np.asfortranarray(mask)) == nature_of(mask)
    framed = nature_of(np.pad(mask, 900))
    assert (framed.kind, framed.script) == ("text", "Latin")


def test_threads_get_their_own_answers():
    rng = np.random.default_rng(1)
    masks = [lettered(script, "capitals", SANS, rng) for script in ("Latin", "Arabic") * 8]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(nature_of, masks)) == list(map(nature_of, masks))
