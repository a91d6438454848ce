"""The command that trains the finder."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from tqdm import tqdm

from writerid_gui.fitting.finder.layers import make_stock
from writerid_gui.fitting.finder.network import Network
from writerid_gui.fitting.finder.training import save, train
from writerid_gui.synthetic.clutter.fonts import Fonts


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network that finds handwriting.")
    parser.add_argument("corpora", type=Path, help="holds csafe, wills and the other open corpora")
    parser.add_argument("fonts", type=Path, help="a folder of fonts for the generated print")
    parser.add_argument("output", type=Path, help="the ONNX file to write")
    parser.add_argument("--layers", type=int, default=6000, help="of handwriting, and of clutter")
    parser.add_argument("--steps", type=int, default=24000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    # One thread adds in one order, so a seed gives the same weights again.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    random = np.random.default_rng(options.seed)
    stock = make_stock(options.corpora, Fonts(options.fonts), options.layers, random)
    network = Network()
    progress = tqdm(train(network, stock, options.steps, random), total=options.steps, unit="step")
    for loss in progress:
        progress.set_postfix(loss=f"{loss:.3f}", refresh=False)
    save(network, options.output)


if __name__ == "__main__":
    main()
