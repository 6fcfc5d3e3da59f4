"""Trains the voice network on the bank that prepare.py wrote. See docs/voices.md."""

import argparse
import copy
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from voicegame.hearing.voices import spectra
from voicegame.hearing.voices.network import PERSON, VOICE
from voicegame.hearing.voices.spectra import BANDS, LEAD_FRAMES

from .mixtures import EFFORTS, SPEEDS, Kind, Mixer, Truth, pitches, powers
from .network import Network

BATCH = 96
KINDS = {
    Kind.ALONE: 0.31,
    Kind.FIRST: 0.28,
    Kind.LATER: 0.17,
    Kind.TIE: 0.12,
    Kind.LEAD_IN: 0.08,
    Kind.MID_WORD: 0.04,
}
SCALE, MARGIN = 22.0, 0.15


def draw(mixer: Mixer) -> tuple[list[Tensor], Tensor, list[Truth]]:
    """Return a batch: the network's input, the marked voice's share of each cell, the truth."""
    rng = mixer.rng
    frames = LEAD_FRAMES + 2 * int(rng.triangular(12, 24, 41))
    buses, truths = [], []
    for number in rng.choice(len(KINDS), BATCH, p=list(KINDS.values())):
        voice = mixer.voice()
        pair, truth = mixer.arrange(voice, mixer.piece(voice), list(KINDS)[number])
        if rng.random() < (0.4 if truth.kind is Kind.ALONE else 0.12):
            mixer.add_party(pair)
        buses.append(pair)
        truths.append(truth)
    heard, marked = mixer.record(np.array(buses), [mixer.setting() for _ in buses], frames)
    power, own, rest = powers(heard), powers(marked), powers(heard - marked)
    share = np.sqrt(own / (own + rest + 1e-9))
    views = [torch.from_numpy(view).bfloat16() for view in (spectra.levels(power), pitches(heard))]
    return views, torch.from_numpy(share), truths


class Objective(nn.Module):
    """The voice print names a person at one effort; the person print names them at any."""

    def __init__(self, people: int) -> None:
        super().__init__()
        self.voices = nn.Parameter(0.1 * torch.randn(people * EFFORTS, VOICE))
        self.people = nn.Parameter(0.1 * torch.randn(people, PERSON))

    def forward(
        self, outputs: tuple[Tensor, Tensor, Tensor], share: Tensor, truths: list[Truth]
    ) -> dict[str, Tensor]:
        prints, verdicts, by_frame = outputs
        person = torch.tensor([[t.voices[end].person for end in (0, -1)] for t in truths])
        effort = torch.tensor([[t.voices[end].effort for end in (0, -1)] for t in truths])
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bank", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True, help="the weights to write (.npz)")
    parser.add_argument("--minutes", type=float, default=60, help="by the clock")
    parser.add_argument("--resume", type=Path, help="a checkpoint (.pt) written beside --out")
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    mixer = Mixer(options.bank, options.seed)
    network, objective = Network(), Objective(mixer.speaker_count * len(SPEEDS))
    both = nn.ModuleList([network, objective])
    if options.resume:
        both.load_state_dict(torch.load(options.resume, weights_only=True))
    network.to(memory_format=torch.channels_last)
    matrices = [p for n, p in network.named_parameters() if p.ndim == 2 and "linear" in n]
    others = [p for p in both.parameters() if all(p is not matrix for matrix in matrices)]
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
    ]

    average = copy.deepcopy(network)  # smooths out the last few hundred steps
    began, step, progress = time.monotonic(), 0, 0.0
    totals: dict[str, float] = defaultdict(float)
    while progress < 1:
        step += 1
        views, share, truths = draw(mixer)
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(*views)
        losses = objective(outputs, share, truths)
        both.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(both.parameters(), 5)
        for optimiser in optimisers:
            rate = options.rate * min(step / 40, 1, 0.02 + (1 - progress) / 0.75)
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        pairs = zip(average.state_dict().values(), network.state_dict().values(), strict=True)
        for mean, now in pairs:
            if mean.is_floating_point():
                mean.lerp_(now, 0.01)
        for name, loss in losses.items():
            totals[name] += loss.item() / 100
        progress = (time.monotonic() - began) / 60 / options.minutes
        if step % 100 == 0 or progress >= 1:
            average.export(options.out)
            torch.save(both.state_dict(), options.out.with_suffix(".pt"))
        if step % 100 == 0:
            figures = " ".join(f"{name} {total:.2f}" for name, total in totals.items())
            print(f"{step} {progress:.0%} {time.process_time():.0f} s: {figures}", flush=True)
            totals.clear()


if __name__ == "__main__":
    main()
