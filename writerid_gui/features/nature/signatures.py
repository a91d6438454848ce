"""A signature is a few marks in a few words, short for its height. A sheet repeats one."""

from dataclasses import replace

import cv2
import numpy as np

from writerid_gui.features.habits.patches import unit
from writerid_gui.preprocess.crops import CELL, SizedInk, measured

_USUAL_SIZE = 48  # pixels
_FLOURISHED_SIZE = 110  # pixels; text is seldom so tall
# Other lengths are in units of the writing's size.
_LEAST_MARK = 0.4
_WORD_GAPS = (0.35, 0.3)  # across and down
_SPECIMEN_GAPS = (1.5, 0.4)
_LEAST_SHARE = 0.08  # of the largest group's area; less is a dot or a speck
_LEAST_ASPECT = 2.5  # or else a column of words would count as compact
_TOPS, _MOST_SPRAWL = (50, 150), (200, 30)  # many letters pass only if they are knotted together
_MOST_WORDS_OF_A_NAME, _MOST_SPRAWL_OF_A_NAME = 5, 650
_MOST_TOPS_ON_A_SHEET = 1000
_SPECIMEN_SHARE = 0.25
_MOST_SPECIMENS = 40
_SPECIMENS_JUDGED = 5
_THUMBNAIL = (24, 10)
_LEAST_LIKENESS = 0.45


def is_signature(writing: SizedInk) -> bool:
    """Whether the writing is one signature, or several specimens of one."""
    if _tops(writing.coarse) > _MOST_TOPS_ON_A_SHEET:
        return False
    return _is_single(writing) or _is_sheet(writing)


def is_one_name(mask: np.ndarray) -> bool:
    """Whether it is one signature, which may be a legible name of up to about four words."""
    writing = measured(mask)
    if writing is None:
        return False
    words, sprawl = _words_and_sprawl(writing)
    is_short = _tops(writing.coarse) <= _TOPS[0] and words <= _MOST_WORDS_OF_A_NAME
    return _is_single(writing) or (is_short and sprawl <= _MOST_SPRAWL_OF_A_NAME)


def _is_single(writing: SizedInk) -> bool:
    tops = _tops(writing.coarse)
    most = float(np.interp(tops, _TOPS, _MOST_SPRAWL))
    return tops <= _TOPS[-1] and _words_and_sprawl(writing)[1] <= most


def _tops(coarse: np.ndarray) -> int:
    """How often the outline peaks, which grows with the number of letters even if all touch."""
    inked = cv2.GaussianBlur(coarse, (3, 3), 0) > 60
    covered = cv2.dilate(inked.view(np.uint8), np.ones((1, 5), np.uint8)).view(bool)
    bare = inked[1:] & ~covered[:-1]
    return int(np.count_nonzero(bare[:, 1:] & ~bare[:, :-1]))


def _words_and_sprawl(writing: SizedInk) -> tuple[int, float]:
    """The sprawl is marks, times words, times how much wider than tall the ink is spread."""
    y, x = np.nonzero(writing.coarse)
    # Faint strokes break into small marks, which must not pass for small letters.
    whole = replace(writing, size=max(writing.size, min(CELL * y.std(), _USUAL_SIZE)))
    sides = cv2.connectedComponentsWithStats(whole.coarse)[2][1:, 2:4]
    marks = np.count_nonzero(sides.max(axis=1) > _LEAST_MARK * whole.size / CELL)
    words = len(_groups(whole, _WORD_GAPS, _LEAST_SHARE))
    return words, float(marks * words * max(x.std() / max(y.std(), 1), _LEAST_ASPECT))


def _groups(writing: SizedInk, gaps: tuple[float, float], share: float) -> np.ndarray:
    """The boxes (left, top, width, height) in cells of marks that lie closer than `gaps`."""
    across, down = (int(gap * writing.size / CELL) | 1 for gap in gaps)
    joined = cv2.dilate(writing.coarse, np.ones((down, across), np.uint8))
    stats = cv2.connectedComponentsWithStats(joined)[2][1:]
    return stats[stats[:, 4] > share * stats[:, 4].max(), :4]


def _is_sheet(writing: SizedInk) -> bool:
    spaced = replace(writing, size=min(writing.size, _FLOURISHED_SIZE))
    boxes = _groups(spaced, _SPECIMEN_GAPS, _SPECIMEN_SHARE)
    if not 2 <= len(boxes) <= _MOST_SPECIMENS:
        return False
    if writing.size < _FLOURISHED_SIZE and _likeness(writing, boxes) < _LEAST_LIKENESS:
        return False
    specimens = [measured(_cut(writing.mask, box * CELL)) for box in boxes[:_SPECIMENS_JUDGED]]
    return 2 * sum(each is not None and _is_single(each) for each in specimens) > len(specimens)


def _likeness(writing: SizedInk, boxes: np.ndarray) -> float:
    """The median correlation of two groups' thumbnails."""
    thumbnails = np.array([_thumbnail(_cut(writing.coarse, box)) for box in boxes])
    return float(np.median((thumbnails @ thumbnails.T)[np.triu_indices(len(boxes), 1)]))


def _thumbnail(coarse: np.ndarray) -> np.ndarray:
    tight = _cut(coarse, np.array(cv2.boundingRect(coarse))).astype(np.float32)
    small = cv2.resize(tight, _THUMBNAIL, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small, (0, 0), 1)
    # All lines of text are alike in being darkest along their middle.
    return unit((small - small.mean(axis=1, keepdims=True)).ravel())


def _cut(image: np.ndarray, box: np.ndarray) -> np.ndarray:
    left, top, width, height = box
    return image[top : top + height, left : left + width]
