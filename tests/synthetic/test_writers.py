import string

import cv2
import numpy as np
import pytest

from writerid_gui.synthetic.writers import write_page, write_word


def ink_of(page):
    return page.pixels < 150


def habits(page):
    """How often the edges of strokes run in each direction."""
    smooth = cv2.GaussianBlur(page.pixels, (0, 0), 1)
    slopes = (cv2.Sobel(smooth, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
    strength, angle = cv2.cartToPolar(*slopes)
    counts, _ = np.histogram(angle[strength > 100] % np.pi, 24, (0, np.pi))
    return np.sqrt(counts / counts.sum())


def test_a_page_is_grey_with_dark_ink_and_clear_margins():
    page = write_page(3)
    assert (page.pixels.dtype, page.pixels.shape[1:]) == (np.uint8, (1701,))
    assert (page.dpi, page.dpi_source) == (300, "file")
    ink = ink_of(page)
    assert 0.02 < ink.mean() < 0.15
    assert ink[10:-10, 10:-10].sum() == ink.sum()
    assert len(np.unique(page.pixels)) > 50


def test_the_same_arguments_give_the_same_page_and_another_text_another():
    first = write_page(1, 2, lines=1).pixels
    assert np.array_equal(first, write_page(1, 2, lines=1).pixels)
    assert not np.array_equal(first, write_page(1, 3, lines=1).pixels)


@pytest.mark.parametrize("lines", [1, 3, 12])
def test_the_page_has_the_lines_asked_for(lines):
    rows = cv2.GaussianBlur(ink_of(write_page(2, lines=lines)).mean(axis=1), (0, 0), 12).ravel()
    assert np.count_nonzero(np.diff(rows > rows.max() / 2)) == 2 * lines


@pytest.mark.parametrize("words", [1, 4])
def test_the_page_has_the_words_asked_for(words):
    columns = np.flatnonzero(ink_of(write_page(2, words=words)).any(axis=0))
    assert np.count_nonzero(np.diff(columns) > 20) == words - 1


def test_a_finer_resolution_shows_the_same_writing():
    coarse, fine = (write_page(0, lines=2, dpi=dpi) for dpi in (300, 600))
    assert fine.dpi == 600
    reduced = cv2.resize(fine.pixels, coarse.pixels.shape[::-1], interpolation=cv2.INTER_AREA)
    assert np.corrcoef(reduced.ravel(), coarse.pixels.ravel())[0, 1] > 0.9


@pytest.mark.parametrize("writer", range(8))
def test_letters_and_strokes_have_the_size_of_real_ones(writer):
    ink = ink_of(write_word(writer, "o", 0)).astype(np.uint8)
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    stroke = 2 * ink.sum() / sum(cv2.arcLength(outline, True) for outline in outlines)
    millimetres = 25.4 / 300
    assert 0.25 < stroke * millimetres < 0.6
    assert 1.8 < (ink.any(axis=1).sum() - stroke) * millimetres < 3.8


def test_writers_resemble_themselves_more_than_each_other():
    known, questioned = (
        np.array([habits(write_page(writer, text)) for writer in range(10)]) for text in (0, 1)
    )
    assert list((questioned @ known.T).argmax(axis=1)) == list(range(10))


def test_some_writers_join_their_letters_and_some_do_not():
    pages = (write_word(writer, "unlawful", 0) for writer in range(10))
    pieces = [cv2.connectedComponents(ink_of(page).astype(np.uint8))[0] - 1 for page in pages]
    assert min(pieces) <= 2
    assert max(pieces) >= 7


def test_every_letter_and_digit_can_be_written():
    for character in string.ascii_letters + string.digits:
        assert ink_of(write_word(4, character, 0)).sum() > 50, character


def test_each_attempt_at_a_word_differs():
    first, again, second = (write_word(0, "river", attempt).pixels for attempt in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, second)


def test_what_cannot_be_written_is_refused():
    with pytest.raises(ValueError, match="cannot write"):
        write_word(0, "naïve", 0)
    with pytest.raises(ValueError, match="at least one"):
        write_page(0, words=0)
