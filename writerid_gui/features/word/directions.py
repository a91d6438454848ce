"""Edge direction and edge hinge distributions (Bulacu and Schomaker).

A fragment is a straight run of edge pixels from a pixel to the rim of the square around it.
Edges are bool (height, width); angles are anticlockwise degrees.
"""

from functools import cache

import numpy as np

from writerid_gui.features.word.distributions import shares

DIRECTION_COUNTS = (4, 8, 12, 16)
_HINGE_REACH = 2  # 16 directions round the circle
# Each pair of directions once, but not neighbours, which would share pixels.
_FIRST, _SECOND = np.array([(a, b) for a in range(16) for b in range(a + 2, 16) if b - a < 15]).T
HINGE_COUNT = len(_FIRST)


def direction_angles(count: int) -> np.ndarray:
    """The angles, from 0 up to 180, of `edge_directions`' bins."""
    return _angles(count // 4)[:count]


def edge_directions(edge: np.ndarray, count: int) -> np.ndarray:
    """(count,): the share of fragments in each direction; `count` is a multiple of 4."""
    return shares(_fragments(edge, _rays(count // 4)[:count]).sum(axis=1))


def hinge_openings() -> np.ndarray:
    """The angle, up to 180, between the two legs in each of `edge_hinges`' bins."""
    angles = _angles(_HINGE_REACH)
    return 180 - abs(180 - (angles[_SECOND] - angles[_FIRST]))


def edge_hinges(edge: np.ndarray) -> np.ndarray:
    """(104,): the share of each pair of fragments that leave one pixel."""
    found = _fragments(edge, _rays(_HINGE_REACH)).astype(np.float32)
    return shares((found @ found.T)[_FIRST, _SECOND].astype(float))


@cache
def _rays(reach: int) -> np.ndarray:
    """(8 reach, reach, 2): the (x, y) steps to each rim pixel, y upward, in order of angle."""
    span = range(-reach, reach + 1)
    rim = np.array([(x, y) for x in span for y in span if max(abs(x), abs(y)) == reach])
    rim = rim[np.argsort(np.arctan2(rim[:, 1], rim[:, 0]) % (2 * np.pi))]
    return np.rint(rim[:, None] * np.arange(1, reach + 1)[:, None] / reach).astype(int)


def _angles(reach: int) -> np.ndarray:
    x, y = _rays(reach)[:, -1].T
    return np.degrees(np.arctan2(y, x)) % 360


def _fragments(edge: np.ndarray, rays: np.ndarray) -> np.ndarray:
    """Bool (rays, edge pixels): whether the ray from that pixel lies wholly on the edge."""
    padded = np.pad(edge, rays.shape[1])
    offsets = rays[..., 0] - rays[..., 1] * padded.shape[1]
    return padded.ravel()[offsets[..., None] + np.flatnonzero(padded)].all(axis=1)
