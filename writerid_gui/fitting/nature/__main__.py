"""python -m writerid_gui.fitting.nature OPEN_CORPORA OUTPUT [--fonts FOLDER] [--seed N]"""

import argparse
from pathlib import Path

import numpy as np

from writerid_gui.fitting.nature.examples import examples
from writerid_gui.fitting.nature.fonts import find_fonts
from writerid_gui.fitting.nature.real import real_masks
from writerid_gui.fitting.nature.training import save, trained


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    fonts = find_fonts(options.fonts)
    found = examples(real_masks(options.corpora), fonts, np.random.default_rng(options.seed))
    save(trained(found, options.seed), found.crops[0], options.output)


if __name__ == "__main__":
    main()
