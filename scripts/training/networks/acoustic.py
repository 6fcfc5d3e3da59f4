"""The acoustic model of Vosk's small English model in PyTorch, with a correction to learn."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from voicegame.audio.blocks import RATE
from voicegame.hearing.words.adaptation import FIRST_LAYER, SOUND_INPUTS, array

MELS = 40
FRAME = 400
STRIDE = 3  # from its fifth layer on, the model takes every third frame
# For each layer after the first: whether it also sees the step before, and the step after.
_CONTEXT = [(True, True)] * 3 + [(False, False)] + [(True, True)] * 3 + [(True, False)] * 4


def _mel_filters() -> Tensor:
    edges = np.linspace(np.log1p(20 / 700), np.log1p(7600 / 700), MELS + 2)
    distance = np.abs(np.log1p(np.fft.rfftfreq(512, 1 / RATE) / 700)[:, None] - edges[1:-1])
    return torch.tensor(np.maximum(0, 1 - distance / (edges[1] - edges[0]))).float()


def _cepstra() -> Tensor:
    order = np.arange(MELS)
    cosines = np.cos(np.pi / MELS * (order[:, None] + 0.5) * order) * np.sqrt(2 / MELS)
    cosines[:, 0] /= np.sqrt(2)
    return torch.tensor(cosines * (1 + 11 * np.sin(np.pi * order / 22))).float()


MEL_FILTERS, _CEPSTRA = _mel_filters(), _cepstra()
_TAPER = torch.hann_window(FRAME, periodic=False) ** 0.85


def power(sound: Tensor) -> Tensor:
    """Kaldi's power spectra (..., frames, 257) of sound at the scale of 16 bits."""
    sharpened = functional.pad(sound[..., 1:] - 0.97 * sound[..., :-1], (1, 0))
    parts = torch.view_as_real(torch.fft.rfft(sharpened.unfold(-1, FRAME, 160) * _TAPER, 512))
    return parts[..., 0] ** 2 + parts[..., 1] ** 2


class _Corrected(torch.autograd.Function):
    """A linear map by `weight + left @ right`, sparing the gradient of the whole matrix."""

    @staticmethod
    def forward(
        context: Any, x: Tensor, weight: Tensor, bias: Tensor, left: Tensor, right: Tensor
    ) -> Tensor:
        weight = torch.addmm(weight, left, right)
        context.save_for_backward(x, weight, left, right)
        return functional.linear(x, weight, bias)

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor | None, ...]:
        x, weight, left, right = context.saved_tensors
        rows, x = slope.flatten(0, 1), x.flatten(0, 1)
        return slope @ weight, None, rows.sum(0), rows.T @ (x @ right.T), (rows @ left).T @ x


class Affine(nn.Module):
    """One of the model's matrices. With a `rank`, a product of two thin ones is added to it."""

    def __init__(self, model: bytes, layer: str, rank: int, inputs: int | None = None) -> None:
        super().__init__()
        self.layer, self.rank = layer, rank
        plain = layer.startswith("prefinal") and not layer.endswith("affine")
        self.weight = torch.tensor(array(model, layer, "Params" if plain else "LinearParams"))
        self.weight = self.weight[:, :inputs].contiguous()
        self._has_bias = layer.endswith("affine")
        self.bias = torch.zeros(len(self.weight))
        if self._has_bias:
            self.bias = torch.tensor(array(model, layer, "BiasParams"))
        rows, columns = self.weight.shape
        self._size = float(self.weight.std())
        self.left = nn.Parameter(torch.zeros(rows, rank))
        self.right = nn.Parameter(torch.randn(rank, columns) * 0.3)
        self.shift = nn.Parameter(torch.zeros(rows))

    def forward(self, x: Tensor) -> Tensor:
        if not self.rank:
            return functional.linear(x, self.weight, self.bias)
        bias = self.bias + self.shift * self._has_bias
        return _Corrected.apply(x, self.weight, bias, self.left * self._size, self.right)

    def changes(self, share: float) -> dict[str, Tensor]:
        parts = {"left": share * self.left * self._size, "right": self.right}
        if self._has_bias:
            parts["bias"] = share * self.shift
        return {f"{self.layer}:{part}": value for part, value in parts.items() if self.rank}


class Acoustic(nn.Module):
    """From mel powers (clips, frames, `MELS`) to the scores of 2,208 sounds every 30 ms."""

    def __init__(self, model: bytes, rank: int = 0) -> None:
        super().__init__()
        self._model, self._norms = model, dict[str, tuple[Tensor, Tensor]]()
        self.first = Affine(model, FIRST_LAYER, 3 * rank, SOUND_INPUTS)
        self.layers = nn.ModuleList(
            nn.ModuleList(Affine(model, f"tdnnf{n}.{part}", rank) for part in ("linear", "affine"))
            for n in range(2, 2 + len(_CONTEXT))
        )
        self.last, self.scores = Affine(model, "prefinal-l", 0), Affine(model, "output.affine", 0)
        self.heads = {
            name: [Affine(model, f"prefinal-{name}.{part}", 0) for part in ("affine", "linear")]
            for name in ("chain", "xent")
        }

    def forward(self, mels: Tensor) -> Tensor:
        """Return the last layer but one, which `scores` widens."""
        return self._head("chain", self._body(mels))

    def likeliest(self, mels: Tensor) -> Tensor:
        """The sound at each step, by a second output of the model that Vosk does not use."""
        output = Affine(self._model, "output-xent.affine", 0)
        return output(self._head("xent", self._body(mels))).argmax(-1)

    def _head(self, name: str, x: Tensor) -> Tensor:
        affine, linear = self.heads[name]
        x = self._norm(f"prefinal-{name}.batchnorm1", affine(x).relu())
        return self._norm(f"prefinal-{name}.batchnorm2", linear(x))

    def _body(self, mels: Tensor) -> Tensor:
        x = mels.log() @ _CEPSTRA
        edged = torch.cat([x[:, :1], x[:, :1], x, x[:, -1:], x[:, -1:]], 1)
        slope, bend = edged[:, 3:-1] - edged[:, 1:-3], edged[:, :-4] + edged[:, 4:] - 2 * x
        x = self._norm("delta", torch.cat([x, slope, bend], -1))
        x = self._norm("tdnn1.batchnorm", self.first(x).relu())
        for number, (linear, affine) in enumerate(self.layers, 2):
            before, after = _CONTEXT[number - 2]
            y = linear(torch.cat([torch.cat([x[:, :1], x[:, :-1]], 1), x], -1) if before else x)
            if after:
                y = torch.cat([y, torch.cat([y[:, 1:], y[:, -1:]], 1)], -1)
            if number == 4:
                x, y = x[:, ::STRIDE], y[:, ::STRIDE]
            x = torch.add(self._norm(f"tdnnf{number}.batchnorm", affine(y).relu()), x, alpha=0.75)
        return self.last(x)

    def changes(self, share: float) -> dict[str, Tensor]:
        """A `share` of the correction, to stay nearer to speech that our corpus lacks."""
        affines = (module for module in self.modules() if isinstance(module, Affine))
        return {key: value for affine in affines for key, value in affine.changes(share).items()}

    def _norm(self, layer: str, x: Tensor) -> Tensor:
        if layer not in self._norms:
            mean, variance = (
                torch.tensor(array(self._model, layer, tag)) for tag in ("StatsMean", "StatsVar")
            )
            scale = (variance + 1e-3).rsqrt()
            self._norms[layer] = -mean * scale, scale
        shift, scale = self._norms[layer]
        return torch.addcmul(shift, x, scale)
