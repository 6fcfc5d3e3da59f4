"""The training loop: a fixed number of steps, with checkpoints to resume from."""

import copy
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from .muon import Muon

Losses = Callable[[np.random.Generator], dict[str, Tensor]]

WARM_UP_STEPS = 40
REPORT_STEPS = 100


def fit(
    network: nn.Module,
    losses: Losses,
    recipe: Mapping[str, Any],
    checkpoint: Path,
    is_matrix: Callable[[str], bool],
    before_step: Callable[[int], None] = lambda step: None,
) -> nn.Module:
    """Train by `recipe`'s `seed`, `steps` and `rate`, and return a running average of the network.

    Muon moves the matrices whose names `is_matrix` picks, and AdamW all else.
    """
    named = dict(network.named_parameters())
    optimisers = [
        Muon([p for name, p in named.items() if p.ndim == 2 and is_matrix(name)]),
        torch.optim.AdamW(
            [p for name, p in named.items() if not (p.ndim == 2 and is_matrix(name))],
            betas=(0.9, 0.98),
            fused=True,
        ),
    ]
    average, done = copy.deepcopy(network), 0
    parts = [network, average, *optimisers]
    if checkpoint.exists():
        done, states = torch.load(checkpoint, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    torch.set_flush_denormal(True)
    steps, totals = recipe["steps"], defaultdict[str, list[float]](list)
    for step in range(done + 1, steps + 1):
        before_step(step)
        found = losses(np.random.default_rng([recipe["seed"], step]))
        network.zero_grad()
        torch.stack(list(found.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), recipe["clip"])
        for optimiser in optimisers:
            schedule = min(step / WARM_UP_STEPS, 1, 0.02 + (1 - step / steps) / 0.7)
            optimiser.param_groups[0]["lr"] = recipe["rate"] * schedule
            optimiser.step()
        pairs = zip(average.state_dict().values(), network.state_dict().values(), strict=True)
        for mean, now in pairs:
            if mean.is_floating_point():
                mean.lerp_(now, max(0.01, 4 / (step + 3)))
        for name, loss in found.items():
            totals[name].append(loss.item())
        if step % REPORT_STEPS == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save((step, [part.state_dict() for part in parts]), partial)
            partial.replace(checkpoint)
            figures = " ".join(f"{name} {np.mean(each):.3f}" for name, each in totals.items())
            print(f"{checkpoint.stem} {step} {time.process_time():.0f} s: {figures}", flush=True)
            totals.clear()
    return average.eval()
