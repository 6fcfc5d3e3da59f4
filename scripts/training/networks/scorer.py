"""The fusion's scorers. voicegame/hearing/fusion/scorer.py is their twin."""

import torch
from torch import Tensor, nn
from torch.nn import functional

MEMBERS = 4
HIDDEN = 32
DROPOUT = 0.1


class Scorer(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        shapes = {"own": (inputs, HIDDEN), "mixed": (HIDDEN, HIDDEN), "odds": (HIDDEN, outputs)}
        self.matrices, self.biases = nn.ParameterDict(), nn.ParameterDict()
        for name, (rows, columns) in shapes.items():
            self.matrices[name] = torch.randn(MEMBERS, rows, columns) * (0.5 / rows) ** 0.5
            self.biases[name] = torch.zeros(MEMBERS, 1, columns)
        self.matrices["pooled"] = torch.randn(MEMBERS, HIDDEN, HIDDEN) / HIDDEN
        self.matrices["direct"] = torch.zeros(MEMBERS, inputs, outputs)

    def forward(self, x: Tensor, present: Tensor) -> Tensor:
        """From (examples, rows, inputs), padded, to (members, examples, rows, outputs)."""

        def layer(name: str, x: Tensor) -> Tensor:
            y = x.flatten(-3, -2) @ self.matrices[name] + self.biases.get(name, 0)
            return y.unflatten(1, x.shape[-3:-1])

        own = functional.dropout(layer("own", x).relu(), DROPOUT, self.training)
        pooled = layer("pooled", (own * present[..., None]).amax(2, keepdim=True))
        return layer("odds", (layer("mixed", own) + pooled).relu()) + layer("direct", x)

    def arrays(self) -> dict[str, Tensor]:
        return dict(self.matrices) | {f"{name}.bias": bias for name, bias in self.biases.items()}
