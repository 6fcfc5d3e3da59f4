"""The Muon optimiser in single precision: PyTorch's own is slow without bfloat16 in hardware."""

import torch
from torch import Tensor


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: list[Tensor]) -> None:
        super().__init__([{"params": matrices}], {"lr": 0.0})  # a group may be empty

    def step(self) -> None:
        [group] = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            x = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95)
            x /= x.norm() + 1e-9
            for _ in range(4):
                gram = x @ x.T
                x = torch.addmm(
                    x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
                )
            matrix.data.mul_(1 - 0.05 * group["lr"])
            matrix.data.sub_(x, alpha=group["lr"] * 0.2 * matrix.shape[1] ** 0.5)
