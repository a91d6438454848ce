"""The network's layers, its training, and its ONNX file."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from writerid_gui.features.nature.network import CONTENTS, STYLES
from writerid_gui.fitting.nature.examples import Examples

# Channels, kernel and stride.
_LAYERS = ((16, 5, 2), (32, 3, 2), (48, 3, 1), (64, 3, 2), (96, 3, 1))
_STEPS = 5000
_BATCH = 64
_LEARNING_RATE = 5e-3
_WEIGHT_DECAY = 0.05
_SMOOTHING = 0.02
_LEAST_CHANCE = 1e-3  # bounds what a wrong label can cost


def trained(examples: Examples, seed: int) -> nn.Module:
    torch.manual_seed(seed)
    network = _layers()
    for weights in network.parameters():
        if weights.ndim == 4:
            weights.data = weights.data.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, total_steps=_STEPS, pct_start=0.15
    )
    for batch in np.random.default_rng(seed).integers(len(examples.crops), size=(_STEPS, _BATCH)):
        crops = torch.from_numpy(examples.crops[batch, None]) / 255
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(crops.contiguous(memory_format=torch.channels_last))
        optimiser.zero_grad()
        _loss(logits.flatten(1).float(), examples, batch).backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def save(network: nn.Module, example: np.ndarray, path: Path) -> None:
    crops = torch.from_numpy(example[None, None]) / 255
    torch.onnx.export(
        network,
        (crops,),
        path,
        input_names=["crops"],
        dynamic_axes={"crops": {0: "count"}},
        dynamo=False,
    )


def _layers() -> nn.Module:
    layers: list[nn.Module] = []
    before = 1
    for channels, kernel, stride in _LAYERS:
        convolution = nn.Conv2d(before, channels, kernel, stride, kernel // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    outputs = nn.Conv2d(before, len(CONTENTS) + len(STYLES), 1)
    return nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), outputs)


def _loss(logits: torch.Tensor, examples: Examples, batch: np.ndarray) -> torch.Tensor:
    contents, styles = logits.split([len(CONTENTS), len(STYLES)], dim=1)
    content = torch.from_numpy(examples.content[batch])
    possible = torch.from_numpy(examples.styles[batch])
    chance = (styles.softmax(dim=1) * possible).sum(dim=1)
    style_loss = -(chance + _LEAST_CHANCE).log().mean()
    return cross_entropy(contents, content, label_smoothing=_SMOOTHING) + style_loss
