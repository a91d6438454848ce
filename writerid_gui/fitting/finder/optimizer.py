"""Muon (Jordan et al., 2024) for convolutions: momentum whose every direction gets an equal step.

On one processor core steps are scarce, and it needs far fewer than Adam does.
"""

from collections.abc import Iterable

import torch

_MOMENTUM, _DECAY = 0.9, 0.02
_QUINTIC = (3.4445, -4.775, 2.0315)  # repeated, it takes any singular value to about 1
_ROUNDS = 5


class Muon(torch.optim.Optimizer):
    def __init__(self, kernels: Iterable[torch.Tensor], lr: float) -> None:
        super().__init__(kernels, {"lr": lr})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for kernel in group["params"]:
            momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel))
            momentum.lerp_(kernel.grad, 1 - _MOMENTUM)
            direction = _orthogonal(kernel.grad.lerp(momentum, _MOMENTUM).flatten(1))
            kernel.mul_(1 - group["lr"] * _DECAY).sub_(
                direction.view(kernel.shape), alpha=group["lr"]
            )


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """The nearest matrix with orthonormal rows, roughly, by Newton and Schulz's iteration."""
    linear, cubic, quintic = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = linear * matrix + (cubic * gram + quintic * gram @ gram) @ matrix
    return matrix
