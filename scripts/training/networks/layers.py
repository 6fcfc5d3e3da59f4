"""Layers that fold into the plain matrices which the game reads."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn


class Layer(nn.Module):
    """A linear map and a batch norm."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.linear = nn.Linear(inputs, outputs, bias=False)
        self.norm = nn.BatchNorm1d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        y: Tensor = self.norm(self.linear(x.flatten(0, -2)))
        return y.unflatten(0, x.shape[:-1])

    def slide(self, x: Tensor, stride: int = 1, dilation: int = 1) -> Tensor:
        """Apply it to neighbouring places of (batch, rows, places, channels), without copies."""
        kernel = self.linear.weight.unflatten(1, (1, -1, x.shape[-1])).permute(0, 3, 1, 2)
        y = nn.functional.conv2d(x.permute(0, 3, 1, 2), kernel, None, (1, stride), 0, (1, dilation))
        y = y.permute(0, 2, 3, 1)
        normed: Tensor = self.norm(y.flatten(0, -2))
        return normed.unflatten(0, y.shape[:-1])


class Patches(nn.Module):
    """A convolution over time and frequency, and a batch norm."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.linear = nn.Conv2d(inputs, outputs, 3, (1, 2), 1, bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu(self.norm(self.linear(x)))


def matrices(network: nn.Module) -> dict[str, Tensor]:
    """Each layer as a matrix (inputs, outputs) and a bias, and the network's own parameters."""
    arrays = dict(network.named_parameters(recurse=False))
    for name, module in network.named_modules():
        if isinstance(module, Layer | Patches):
            norm, weight = module.norm, module.linear.weight
            if isinstance(module, Patches):
                weight = weight.permute(0, 2, 3, 1).flatten(1)
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            arrays[name] = weight.T * scale
            arrays[f"{name}.bias"] = norm.bias - norm.running_mean * scale
        elif isinstance(module, nn.Linear) and not name.endswith(".linear"):
            arrays[name], arrays[f"{name}.bias"] = module.weight.T, module.bias
        elif isinstance(module, nn.GRU):
            arrays["given"], arrays["given.bias"] = module.weight_ih_l0.T, module.bias_ih_l0
            arrays["recurrent"], arrays["recurrent.bias"] = module.weight_hh_l0.T, module.bias_hh_l0
    return arrays


def export(path: Path, arrays: dict[str, Tensor]) -> None:
    """Write weights in half precision."""
    np.savez_compressed(path, **{name: a.detach().half().numpy() for name, a in arrays.items()})
