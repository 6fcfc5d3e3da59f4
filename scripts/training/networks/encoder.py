"""The speaker encoder. voicegame/hearing/speakers/encoder.py is its twin."""

import torch
from torch import Tensor, nn

from voicegame.hearing.dsp.filter_bank import BANDS
from voicegame.hearing.dsp.pitch import PITCHES
from voicegame.hearing.speakers.encoder import (
    DILATIONS,
    MOST_FRAMES,
    PERSON,
    SUMMARY_BEFORE,
    VOICE,
    WIDTH,
)

from .layers import Layer, Patches

POOLED = 384


def _convolved(cells: Tensor, stem: Layer, layers: nn.ModuleList) -> Tensor:
    x = torch.relu(stem(cells.flatten(3))).permute(0, 3, 1, 2)
    for patches in layers:
        x = patches(x)
    return x.permute(0, 2, 3, 1)


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = Layer(4 * 8, 32)
        self.patches = nn.ModuleList([Patches(32, 32), Patches(32, 64)])
        self.entry = Layer(BANDS // 8 * 64 + 2 * BANDS, WIDTH)
        self.pitch_stem = Layer(3 * 8, 32)
        self.pitch_patches = nn.ModuleList([Patches(32, 32), Patches(32, 32)])
        self.pitch_entry = Layer((PITCHES // 16 + 1) * 32 + PITCHES, WIDTH)
        nn.init.constant_(self.pitch_entry.norm.weight, 0.25)
        self.position = nn.Parameter(torch.zeros(MOST_FRAMES // 2, WIDTH))
        self.blocks = nn.ModuleList(Layer(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.glances = nn.ModuleList(nn.Linear(WIDTH, 1) for _ in SUMMARY_BEFORE)
        self.summaries = nn.ModuleList(nn.Linear(WIDTH, 2 * WIDTH) for _ in SUMMARY_BEFORE)
        self.frames = nn.Linear(WIDTH, 2 * (BANDS + 2))
        self.wide = Layer(WIDTH, POOLED)
        self.attention = nn.Linear(WIDTH, 8)
        self.prints = Layer(2 * POOLED, VOICE + PERSON)
        self.hidden = nn.Linear(2 * WIDTH, 96)
        self.verdicts = nn.Linear(96, 4)
        with torch.no_grad():
            steps = torch.arange(MOST_FRAMES // 2)[:, None] - 9.5
            self.position += 0.7 * torch.tanh((steps - 5 * torch.randn(WIDTH)) / 3)
            self.position *= torch.randn(WIDTH)

    def forward(self, levels: Tensor, pitches: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return, for a batch of clips, the two embeddings, four verdicts, and outputs by frame."""
        clips, steps = len(levels), levels.shape[1] // 2
        padded = nn.functional.pad(levels, (3, 3, 1, 1))
        x = _convolved(padded.unfold(1, 4, 2).unfold(2, 8, 2), self.stem, self.patches)
        x = self.entry(torch.cat([x.flatten(2), levels.reshape(clips, steps, -1)], -1))
        padded = nn.functional.pad(pitches, (2, 2, 1, 1))
        y = _convolved(padded.unfold(1, 3, 1).unfold(2, 8, 4), self.pitch_stem, self.pitch_patches)
        x = x + self.pitch_entry(torch.cat([y.flatten(2), y.amax(2), pitches], -1))
        x = torch.relu(x) + self.position[:steps].to(x.dtype)
        for number, (block, dilation) in enumerate(zip(self.blocks, DILATIONS, strict=True)):
            y = x
            if number in SUMMARY_BEFORE:
                which = SUMMARY_BEFORE.index(number)
                summary = self.glances[which](x).softmax(1).transpose(1, 2) @ x
                scale, shift = self.summaries[which](summary).chunk(2, -1)
                y = x * (2 * torch.sigmoid(scale)) + shift
            y = nn.functional.pad(y, (0, 0, dilation, dilation))
            taps = [y[:, tap * dilation : tap * dilation + steps] for tap in range(3)]
            x = x + torch.relu(block(torch.cat(taps, -1)))
        x = x * 0.4
        wide = torch.relu(self.wide(x)).unflatten(-1, (8, -1))
        weighted = self.attention(x).softmax(1)[..., None] * wide
        mean = weighted.sum(1).flatten(1).float()
        square = (weighted * wide).sum(1).flatten(1).float()
        spread = (square - mean**2).clamp(min=1e-3).sqrt()
        prints = self.prints(torch.cat([mean, spread], -1))
        verdicts = self.verdicts(torch.relu(self.hidden(torch.cat([x.mean(1), x.amax(1)], -1))))
        return prints.float(), verdicts.float(), self.frames(x).reshape(clips, 2 * steps, -1)
