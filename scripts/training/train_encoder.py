"""Trains the speaker encoder, and fits what hangs on its outputs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch import Tensor, nn
from torch.nn import functional

from voicegame.hearing.dsp.filter_bank import BANDS, HOP, WINDOW, band_power
from voicegame.hearing.dsp.layers import load_weights
from voicegame.hearing.speakers import bridge
from voicegame.hearing.speakers.encoder import ENCODER, LEAD_FRAMES, PERSON, VOICE, run, views

from . import fitting
from .mixtures import Kind, Mixer, Truth
from .networks.encoder import Encoder
from .networks.layers import export, matrices
from .scenes import Stock

EFFORTS = 2  # calm and shouted
SHOUTED = 0.7  # the bank's usual effort
KINDS = {
    Kind.ALONE: 0.31,
    Kind.FIRST: 0.28,
    Kind.LATER: 0.17,
    Kind.TIE: 0.12,
    Kind.LEAD_IN: 0.08,
    Kind.MID_WORD: 0.04,
}
SCALE, MARGIN = 22.0, 0.15


def draw(mixer: Mixer, count: int) -> tuple[list[Tensor], Tensor, list[Truth]]:
    """Return a batch: the network's input, the marked voice's share of each cell, the truth."""
    frames = LEAD_FRAMES + 2 * int(mixer.rng.triangular(12, 24, 41))
    kinds = [list(KINDS)[n] for n in mixer.rng.choice(len(KINDS), count, p=list(KINDS.values()))]
    buses, truths = zip(*map(mixer.arrange, kinds), strict=True)
    heard, *parts = np.array([mixer.record(pair, frames) for pair in buses]).swapaxes(0, 1)
    own, rest = (band_power(sliding_window_view(part, WINDOW, -1)[:, ::HOP]) for part in parts)
    share = np.sqrt(own / (own + rest + 1e-9))
    return list(map(torch.from_numpy, views(heard))), torch.from_numpy(share), list(truths)


class Objective(nn.Module):
    """One embedding names a person at one effort, and the other names them at any."""

    def __init__(self, mixer: Mixer) -> None:
        super().__init__()
        people, self._person = mixer.people, mixer.person
        self.voices = nn.Parameter(0.1 * torch.randn(people * EFFORTS, VOICE))
        self.people = nn.Parameter(0.1 * torch.randn(people, PERSON))

    def forward(
        self, outputs: tuple[Tensor, Tensor, Tensor], share: Tensor, truths: list[Truth]
    ) -> dict[str, Tensor]:
        prints, verdicts, by_frame = outputs
        person = torch.tensor([[self._person(t.voices[end]) for end in (0, -1)] for t in truths])
        effort = torch.tensor([[int(t.voices[end].loud) for end in (0, -1)] for t in truths])
        tie = torch.tensor([t.kind is Kind.TIE for t in truths]).float()
        stale = torch.tensor([t.kind in (Kind.LEAD_IN, Kind.MID_WORD) for t in truths]).float()
        begins = torch.tensor([t.kind is not Kind.MID_WORD for t in truths]).float()
        voice_loss, likeness = _naming(prints[:, :VOICE], self.voices, person, effort, EFFORTS)
        person_loss, _ = _naming(prints[:, VOICE:], self.people, person, 0 * effort, 1)

        times = torch.arange(by_frame.shape[1]) - LEAD_FRAMES
        start = _near(times, torch.tensor([t.start for t in truths]).float(), 0.8)
        start_loss = functional.cross_entropy(by_frame[..., BANDS].float(), start, reduction="none")
        entry = torch.tensor([min(t.entries, default=1000.0) for t in truths]).float()
        none = (entry > times[-1] - 3).float()[:, None]
        entries = torch.cat([_near(times, entry, 1.2) * (1 - none), none], 1)
        guess = torch.cat([by_frame[..., BANDS + 1].float(), verdicts[:, 2:3] + 4], 1)
        yes_or_no = functional.binary_cross_entropy_with_logits
        return {
            "voice": voice_loss,
            "person": 0.7 * person_loss,
            "mask": 25 * functional.mse_loss(by_frame[..., :BANDS].float().sigmoid(), share),
            "start": 0.4 * (start_loss * begins).mean(),
            "entry": 2 * functional.cross_entropy(guess, entries),
            "tie": 6 * yes_or_no(verdicts[:, 0], tie),
            "fresh": yes_or_no(verdicts[:, 1], 1 - stale),
            "clarity": 5 * functional.mse_loss(verdicts[:, 3], likeness.detach()),
        }


def _near(times: Tensor, moments: Tensor, spread: float) -> Tensor:
    return (-0.5 * ((times - moments[:, None]) / spread) ** 2).softmax(1)


def _naming(
    prints: Tensor, classes: Tensor, person: Tensor, effort: Tensor, efforts: int
) -> tuple[Tensor, Tensor]:
    """Additive-margin softmax. A tie has two right answers; one's own other efforts are spared."""
    cosines = functional.normalize(prints) @ functional.normalize(classes).T
    right = person * efforts + effort
    own = cosines.gather(1, right)
    spared = (person[..., None] * efforts + torch.arange(efforts)).flatten(1)
    others = (SCALE * cosines).scatter(1, spared, -1e4).logsumexp(1, keepdim=True)
    return functional.softplus(others - SCALE * (own - MARGIN)).mean(), own.mean(1)


def train(stock: Stock, recipe: Mapping[str, Any], work: Path, out: Path) -> None:
    torch.manual_seed(recipe["seed"])
    mixer = Mixer(stock, recipe["sources"], np.random.default_rng(recipe["seed"]))
    both = nn.ModuleList([Encoder(), Objective(mixer)])

    def step(rng: np.random.Generator) -> dict[str, Tensor]:
        mixer.rng = rng
        seen, share, truths = draw(mixer, recipe["batch"])
        found: dict[str, Tensor] = both[1](both[0](*seen), share, truths)
        return found

    trained = fitting.fit(both, step, recipe, work / "encoder.pt", lambda name: "linear" in name)
    old = load_weights(ENCODER)
    export(out / ENCODER.name, matrices(trained.get_submodule("0")))
    load_weights.cache_clear()
    new, mixer.rng = load_weights(out / ENCODER.name), np.random.default_rng(recipe["seed"])

    clips = [mixer.arrange(Kind.ALONE) for _ in range(recipe["fitted_clips"])]
    seen = [views(mixer.record(buses, LEAD_FRAMES + 50)[0]) for buses, _ in clips]
    before, after = ([run(weights, *each) for each in seen] for weights in (old, new))
    if bridge.mark(old) != bridge.mark(new):
        bridge.extend(out, bridge.mark(old), bridge.fit(before, after))
    states = np.array([np.append(outputs.parts.mean(axis=0), 1) for outputs in after])
    efforts = np.array([SHOUTED * truth.voices[0].loud for _, truth in clips])
    export(out / "effort.npz", {"effort": torch.from_numpy(bridge.ridge(states, efforts))})
