"""Shared nuisances that nothing was tuned on: python -m tests.benchmarks.unseen [NAME...]"""

import sys
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from tests.benchmarks.accuracy import describe, entries, outcomes, place, show
from writerid_gui.casework.running.workers import in_this_process
from writerid_gui.casework.validation.conditions import Condition
from writerid_gui.model.file import shipped_model
from writerid_gui.scans.tones import to_grey
from writerid_gui.synthetic.alterations import ALTERATIONS

WRITERS = 36


def doubled(grey, random):
    """A carbon that slipped."""
    return np.minimum(grey, 70 + 0.72 * np.roll(grey, (5, 8), (0, 1)))


def streaked(grey, random):
    """A worn drum leaves bare and black stripes."""
    stripes = np.random.default_rng(0).random(grey.shape[1] // 4 + 1).repeat(4)[: grey.shape[1]]
    return np.where(stripes < 0.2, 255, np.where(stripes > 0.97, 40, grey))


def guilloche(grey, random):
    """The wavy ground of security paper."""
    y, x = np.indices(grey.shape)
    waves = (y + 40 * np.sin(x / 45) * np.cos(y / 160)) % 34 < 2.5
    return np.where(waves, np.minimum(grey, 90), grey)


def trembling(grey, random):
    """Both were written on one rough table."""
    grain = np.random.default_rng(0).normal(0, 1.8, (2, 400, 400)).astype(np.float32)
    down, across = (cv2.resize(each, (3200, 3200))[: len(grey), : grey.shape[1]] for each in grain)
    y, x = np.indices(grey.shape, np.float32)
    return cv2.remap(grey, x + across, y + down, cv2.INTER_LINEAR, borderValue=255)


def dithered(grey, random):
    """A pale pen through a copier's photo mode."""
    screen = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) * 16
    y, x = np.indices(grey.shape) // 2 % 4
    return 255 * (cv2.GaussianBlur(grey, (0, 0), 1.2) * 0.7 + 76 > screen[y, x])


NUISANCES = {each.__name__: each for each in (doubled, streaked, guilloche, trembling, dithered)}


def altered(nuisance, page, random):
    return replace(page, pixels=nuisance(to_grey(page.pixels), random).astype(np.uint8))


if __name__ == "__main__":
    listed = [entry for entry in entries("icdar2013") if entry.name[-5] in "12"][-2 * WRITERS :]
    names = sys.argv[1:] or NUISANCES
    ALTERATIONS.update({name: partial(altered, NUISANCES[name]) for name in names})
    under = [Condition(name, both_sides=True) for name in names]
    with in_this_process():  # workers would not know these alterations
        described = describe(listed, place(listed) == 2, shipped_model(), under)
    show("icdar2013", outcomes(listed, described, shipped_model(), ([1], [2])))
