"""The command that trains the finder."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from writerid_gui.fitting.finder.layers import make_stock
from writerid_gui.fitting.finder.network import Network
from writerid_gui.fitting.finder.training import save, train
from writerid_gui.synthetic.clutter.fonts import Fonts

_STEPS_TO_A_MEAN, _STEPS_TO_A_SAVE = 10, 1000
_MEMORY = 0.96


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network that finds handwriting.")
    parser.add_argument("corpora", type=Path, help="holds csafe, wills and the other open corpora")
    parser.add_argument("fonts", type=Path, help="a folder of fonts for the generated print")
    parser.add_argument("output", type=Path, help="the ONNX file to write")
    parser.add_argument("--layers", type=int, default=4000, help="of handwriting, and of clutter")
    parser.add_argument("--steps", type=int, default=32000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    # One thread adds in one order, so a seed gives the same weights again.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    random = np.random.default_rng(options.seed)
    stock = make_stock(options.corpora, Fonts(options.fonts), options.layers, random)
    network = Network()
    # The recent weights' mean is steadier than the last, so a run that is cut short is of use too.
    mean = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(_MEMORY), use_buffers=True)
    losses = []
    for step, loss in enumerate(train(network, stock, options.steps, random), 1):
        losses.append(loss)
        if step % _STEPS_TO_A_MEAN == 0:
            mean.update_parameters(network)
        if step % _STEPS_TO_A_SAVE == 0 or step == options.steps:
            save(mean.module, options.output)
            print(f"step {step}: loss {np.mean(losses[-_STEPS_TO_A_SAVE:]):.3f}", flush=True)


if __name__ == "__main__":
    main()
