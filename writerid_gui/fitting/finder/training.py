"""Fits the network to the examples, and saves it for OpenCV."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from writerid_gui.fitting.finder.examples import example
from writerid_gui.fitting.finder.layers import Stock
from writerid_gui.fitting.finder.network import Network
from writerid_gui.preprocess.finder import BLACK, SUBPIXELS
from writerid_gui.preprocess.kinds import CLUTTER

# Examples to a step, and their side. Large ones teach the middle of a page, far from any edge.
_BATCHES = ((10, 192), (10, 192), (4, 320))
_LEARNING_RATE = 4e-3
_SETTLING = 0.1  # the last share of the steps, with the normalisation fixed as it will be in use
_LOST_WRITING = 1.5  # its cost, against 1 for clutter that stays
_WRONG_KIND = 0.15


def train(network: Network, stock: Stock, steps: int, random: Generator) -> Iterator[float]:
    """Yields each step's loss."""
    network.to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _LEARNING_RATE, total_steps=steps, pct_start=0.05, anneal_strategy="linear"
    )
    for step in range(steps):
        network.train(step < (1 - _SETTLING) * steps)
        count, side = _BATCHES[step % len(_BATCHES)]
        batch = zip(*(example(stock, side, random) for _ in range(count)), strict=True)
        dark, share, kinds, weight = (torch.from_numpy(np.stack(part))[:, None] for part in batch)
        with torch.autocast("cpu", torch.bfloat16):
            logits = network((dark / BLACK).contiguous(memory_format=torch.channels_last))
        loss = _loss(logits, share, kinds, weight)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        schedule.step()
        yield loss.item()


def _loss(
    logits: torch.Tensor, share: torch.Tensor, kinds: torch.Tensor, weight: torch.Tensor
) -> torch.Tensor:
    """Cross-entropy over the inked pixels: handwriting or not, and if not, what."""
    image, _, y, x = inked = weight.nonzero(as_tuple=True)
    cells = logits.permute(0, 2, 3, 1)[image, y // 2, x // 2].float()
    own = cells.gather(1, (2 * (y % 2) + x % 2)[:, None])[:, 0]
    share, weight = share[inked], weight[inked]
    writing = functional.binary_cross_entropy_with_logits(
        own, share, reduction="none", pos_weight=torch.tensor(_LOST_WRITING)
    )
    kind = (kinds[inked].long() - CLUTTER[0]).clamp(min=0)
    clutter = functional.cross_entropy(cells[:, SUBPIXELS:], kind, reduction="none")
    return (weight * (writing + _WRONG_KIND * (1 - share) * clutter)).sum() / (weight.sum() + 1)


def save(network: Network, path: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 1, 64, 64),),
        path,
        input_names=["darkness"],
        output_names=["logits"],
        dynamic_axes={"darkness": {2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )
