"""`combined`: how close a questioned style comes to each writer's, at the size that fits best."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.features.style import AMOUNT, COMMONNESS, SIZE_STEPS, STEADINESS, TRAITS
from writerid_gui.matching.halves import lengths_of_sums, products, widened

_HALF_RELIABLE_AMOUNT = 60  # centimetres of stroke
_SIZE_COSTS = 0.022 * np.sqrt(np.abs(SIZE_STEPS))  # most pages are at the size that they seem
_USUAL_CLOSENESS = 0.65  # of two samples by one writer
_COMMONNESS_COST = 0.5
_ADDING_UP = [AMOUNT, STEADINESS]


@dataclass(frozen=True, eq=False)
class KnownStyles:
    """Samples' `rows`, with each writer's together from its entry in `starts`.

    A writer's style is the weighted mean of its samples', at a set length. It is never formed:
    `shares` turns the samples' closeness to a questioned style into the writer's.
    """

    rows: np.ndarray
    starts: np.ndarray
    shares: np.ndarray
    traits: np.ndarray


@dataclass(frozen=True, eq=False)
class StyleMatch:
    """Each writer's score and best index into `SIZE_STEPS`, and the same for each sample."""

    scores: np.ndarray
    sizes: np.ndarray
    sample_scores: np.ndarray
    sample_sizes: np.ndarray


def known_styles(rows: np.ndarray, starts: np.ndarray) -> KnownStyles:
    own_traits = widened(rows[:, :TRAITS])
    amounts = own_traits[:, AMOUNT]
    weights = np.sqrt((amounts + 1) / (amounts + _HALF_RELIABLE_AMOUNT))
    counts = np.diff(starts, append=len(rows))
    lengths = lengths_of_sums(rows[:, TRAITS:], weights, starts)
    # At length 1, a mean of many samples would come closer to everybody. It gets the length that
    # such a mean usually has, unless its samples are near copies and so count as one.
    agreement = lengths / np.add.reduceat(weights, starts)
    usual = np.sqrt(_USUAL_CLOSENESS + (1 - _USUAL_CLOSENESS) / counts, dtype=np.float32)
    wanted = np.maximum(usual, 2 * agreement - 1)
    shares = weights * np.repeat(wanted / np.maximum(lengths, 1e-6), counts)
    traits = np.add.reduceat(weights[:, None] * own_traits, starts)
    traits /= np.add.reduceat(weights, starts)[:, None]
    traits[:, _ADDING_UP] = np.add.reduceat(own_traits[:, _ADDING_UP], starts)
    traits[:, COMMONNESS] = np.add.reduceat(shares * rows[:, COMMONNESS], starts)
    return KnownStyles(rows, starts, shares, traits)


def writer_rows(known: KnownStyles) -> np.ndarray:
    """Each writer's style as a row like a sample's."""
    vectors = np.add.reduceat(known.shares[:, None] * known.rows[:, TRAITS:], known.starts)
    return np.c_[known.traits, vectors]


def merged(pages: np.ndarray) -> np.ndarray:
    """The styles of several pages (pages, sizes, row) as one document's (sizes, row)."""
    rows = pages.swapaxes(0, 1).reshape(-1, pages.shape[-1])
    return writer_rows(known_styles(rows, np.arange(0, len(rows), len(pages))))


def match_style(questioned: np.ndarray, known: KnownStyles) -> StyleMatch:
    """`questioned` has a row for each of `SIZE_STEPS`."""
    closeness = products(known.rows[:, TRAITS:], questioned[:, TRAITS:])
    by_writer = np.add.reduceat(known.shares[:, None] * closeness, known.starts)
    writers = _discounted(by_writer, questioned, known.traits)
    samples = _discounted(closeness, questioned, known.rows)
    return StyleMatch(writers.max(1), writers.argmax(1), samples.max(1), samples.argmax(1))


def _discounted(closeness: np.ndarray, questioned: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Closeness to common writing says less, and so does closeness at another size."""
    common = questioned[:, COMMONNESS] + known[:, COMMONNESS, None]
    return closeness - _COMMONNESS_COST / 2 * common - _SIZE_COSTS.astype(np.float32)
