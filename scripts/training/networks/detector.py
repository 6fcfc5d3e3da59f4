"""The detector. voicegame/hearing/detection/network.py is its twin."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from voicegame.hearing.detection import network as twin
from voicegame.hearing.detection.network import COUNTS, DILATIONS, LAG, ONSET_TAPS, REACH, WIDTH

from .layers import Layer

MEMORY = 64


class Convolution(nn.Module):
    def __init__(self, taps: tuple[tuple[int, int], ...], channels: int, outputs: int) -> None:
        super().__init__()
        self._taps = taps
        self.stem = Layer(len(taps) * twin.KERNEL, channels)
        self.patches = Layer(3 * channels, outputs)

    def forward(self, padded: Tensor) -> Tensor:
        steps = padded.shape[1] - REACH
        rows = [padded[:, REACH - back :, view][:, :steps] for back, view in self._taps]
        cells = torch.stack([row.unfold(2, twin.KERNEL, twin.STRIDE) for row in rows], 3)
        x = self.stem(cells.flatten(3)).relu()
        return self.patches.slide(x, stride=2).relu().flatten(2)


class Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bands = Convolution(twin.BAND_TAPS, 24, 32)
        self.pitches = Convolution(twin.PITCH_TAPS, 12, 20)
        self.entry = Layer(len(twin.PATCHES) * (32 + 20), WIDTH)
        self.blocks = nn.ModuleList(Layer(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.around = Layer(len(ONSET_TAPS) * WIDTH, 64)
        self.onsets = nn.Linear(64, 2)
        self.counts = nn.Linear(64, COUNTS)
        self.tracker = nn.GRU(WIDTH, MEMORY, batch_first=True)
        self.progress = nn.Linear(MEMORY, len(twin.Tracking._fields))
        nn.init.constant_(self.onsets.bias, -4.5)
        with torch.no_grad():
            self.tracker.weight_ih_l0 *= 0.3
            self.tracker.bias_hh_l0[MEMORY : 2 * MEMORY] = torch.linspace(-1, 3, MEMORY)

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the states, and for all steps but the last `LAG` the onsets and counts."""
        steps, padded = views.shape[1], functional.pad(views, (0, 0, 0, 0, REACH, 0))
        x = self.entry(torch.cat([self.bands(padded), self.pitches(padded)], -1)).relu()
        for block, dilation in zip(self.blocks, DILATIONS, strict=True):
            past = functional.pad(x, (0, 0, 2 * dilation, 0))
            x = x + block.slide(past.unsqueeze(1), dilation=dilation).squeeze(1).relu()
        taps = [x[:, tap : tap + steps - LAG] for tap in ONSET_TAPS]
        around = self.around(torch.cat(taps, -1)).relu()
        return x, self.onsets(around).flatten(1), self.counts(around)

    def track(self, states: Tensor) -> Tensor:
        """From each sound's states since its onset to the log odds of its `Tracking`."""
        odds: Tensor = self.progress(self.tracker(states)[0])
        return odds
