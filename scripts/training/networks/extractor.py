"""The extractor. voicegame/hearing/words/extraction.py is its twin."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from voicegame.hearing.dsp.filter_bank import BANDS
from voicegame.hearing.speakers.encoder import WIDTH
from voicegame.hearing.words import extraction

_TO_FREQUENCIES = torch.from_numpy(extraction.TO_FREQUENCIES)


class Extractor(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(WIDTH + 3 * BANDS, WIDTH)
        self.blocks = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in extraction.DILATIONS)
        self.odds = nn.Linear(WIDTH, BANDS)
        nn.init.zeros_(self.odds.weight)
        nn.init.zeros_(self.odds.bias)

    def forward(self, seen: Tensor) -> Tensor:
        x, steps = self.entry(seen), seen.shape[1]
        for block, dilation in zip(self.blocks, extraction.DILATIONS, strict=True):
            y = x * (x.square().mean(-1, keepdim=True) + 1e-3).rsqrt()
            y = functional.pad(y, (0, 0, dilation, dilation))
            taps = [y[:, tap * dilation : tap * dilation + steps] for tap in range(3)]
            x = x + block(torch.cat(taps, -1)).relu()
        by_step = extraction.GREATEST_GAIN * (self.odds(x) + 2 * seen[..., -BANDS:]).sigmoid()
        return torch.from_numpy(extraction.between_steps(steps)) @ by_step @ _TO_FREQUENCIES
