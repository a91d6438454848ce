"""The distributions behind the 26 features, and the families that they leave out."""

import numpy as np

from writerid_gui.features.word import directions, geometry, gsc, morphology, runs
from writerid_gui.features.word.distributions import numbered
from writerid_gui.features.word.measurements import measure
from writerid_gui.preprocess.shapes import edges, tight

_LONGEST_RUN = 60

NAMES = (
    *(name for n in directions.DIRECTION_COUNTS for name in numbered(f"edge_direction_of_{n}", n)),
    *numbered("edge_hinge", directions.HINGE_COUNT),
    *(
        name
        for way in ("horizontal", "vertical")
        for kind in ("ink", "paper")
        for name in numbered(f"{way}_{kind}_run", _LONGEST_RUN)
    ),
    *numbered("autocorrelation_lag", runs.LAGS),
    *geometry.ZONE_NAMES,
    *geometry.LOOP_NAMES,
    *geometry.JUNCTION_NAMES,
    *morphology.MORPHOLOGY_NAMES,
    *morphology.CURVATURE_NAMES,
    *morphology.FRACTAL_NAMES,
    *gsc.NAMES,
)


def extended_features(mask: np.ndarray) -> np.ndarray:
    """float64, one for each of `NAMES` and always finite, for a bool mask (True is ink)."""
    word = tight(mask)
    found, edge = measure(word), edges(word)
    lengths = (*runs.run_lengths(word), *runs.run_lengths(word.T))
    return np.concatenate(
        [
            *(directions.edge_directions(edge, count) for count in directions.DIRECTION_COUNTS),
            directions.edge_hinges(edge),
            *(runs.run_distribution(kind, _LONGEST_RUN) for kind in lengths),
            runs.autocorrelation(word),
            geometry.zone_features(word, found),
            geometry.loop_features(found),
            geometry.junction_features(found),
            morphology.morphology_features(word),
            morphology.curvature_features(word),
            morphology.fractal_features(word),
            gsc.gsc_features(word),
        ]
    )
