"""The cleaner in PyTorch. voicegame/hearing/voices/cleaner.py is its twin in numpy."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from voicegame.hearing.voices import cleaner
from voicegame.hearing.voices.network import WIDTH
from voicegame.hearing.voices.spectra import BANDS

_TO_FREQUENCIES = torch.from_numpy(cleaner.TO_FREQUENCIES)


class Cleaner(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(WIDTH + 3 * BANDS, WIDTH)
        self.blocks = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in cleaner.DILATIONS)
        self.odds = nn.Linear(WIDTH, BANDS)
        nn.init.zeros_(self.odds.weight)
        nn.init.zeros_(self.odds.bias)

    def forward(self, seen: Tensor) -> Tensor:
        x, steps = self.entry(seen), seen.shape[1]
        for block, dilation in zip(self.blocks, cleaner.DILATIONS, strict=True):
            y = x * (x.square().mean(-1, keepdim=True) + 1e-3).rsqrt()
            y = functional.pad(y, (0, 0, dilation, dilation))
            taps = [y[:, tap * dilation : tap * dilation + steps] for tap in range(3)]
            x = x + block(torch.cat(taps, -1)).relu()
        by_step = cleaner.GREATEST_GAIN * (self.odds(x) + 2 * seen[..., -BANDS:]).sigmoid()
        return torch.from_numpy(cleaner.between_steps(steps)) @ by_step @ _TO_FREQUENCIES

    def arrays(self) -> dict[str, Tensor]:
        return {name.removesuffix(".weight"): p.t() for name, p in self.named_parameters()}
