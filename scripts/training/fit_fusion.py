"""Fits the scorers to replayed tables.

Each sees what the others concluded, and what was decided and learned before. So the tables are
replayed with the last fit, and the scorers fitted again, a few times over.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from math import ceil, sqrt
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from voicegame.hearing.dsp.layers import Floats, Weights
from voicegame.hearing.fusion import scorer as twin
from voicegame.hearing.fusion.inputs import FORMS
from voicegame.hearing.fusion.scorer import Evidence
from voicegame.hearing.fusion.weighing import Score

from . import workers
from .networks.scorer import Scorer
from .replay import NO_SHOUT, UNKNOWN, Example, Replayed, replay

BATCH = 256

Loss = Callable[[Tensor, Tensor, Tensor], Tensor]


def _screen_loss(odds: Tensor, present: Tensor, targets: Tensor) -> Tensor:
    return _entropy(functional.pad(odds[:, :, 0], (1, 0)), targets[:, 0])


def _speaker_loss(odds: Tensor, present: Tensor, targets: Tensor) -> Tensor:
    """Over each player alone, each two together, and a stranger (seat -1)."""
    rows = odds.shape[2]
    alone, half = odds.masked_fill(~present[..., None], -1e4).unbind(-1)
    pairs = (half[..., None] + half[..., None, :]).masked_fill(
        ~torch.ones(rows, rows).tril(-1).bool(), -1e4
    )
    outcomes = pairs.diagonal_scatter(alone, 0, -2, -1).flatten(2)
    wanted = (targets[:, 0] * rows + targets[:, 1] + 1).clamp(min=0)
    return _entropy(functional.pad(outcomes, (1, 0)), wanted)


def _word_loss(odds: Tensor, present: Tensor, targets: Tensor) -> Tensor:
    return _entropy(odds[..., 0].masked_fill(~present, -1e4), targets[:, 0])


def _call_loss(odds: Tensor, present: Tensor, targets: Tensor) -> Tensor:
    """The second target has a bit for `beaten` and one for `crowded`."""
    chances = functional.pad(odds[:, :, 0, :2], (0, 1)).log_softmax(-1)
    chances = torch.cat([chances, chances[..., :NO_SHOUT].logsumexp(-1, keepdim=True)], -1)
    loss, bits = -chances[:, torch.arange(len(targets)), targets[:, 0]], targets[:, 1]
    for bit in range(2):
        wanted = torch.where(bits == UNKNOWN, UNKNOWN, bits >> bit & 1)
        loss = loss + _entropy(functional.pad(odds[:, :, 0, 2 + bit, None], (1, 0)), wanted)
    return loss


def _entropy(odds: Tensor, wanted: Tensor) -> Tensor:
    """For each member and example."""
    return functional.cross_entropy(
        odds.transpose(1, 2), wanted.expand(len(odds), -1), reduction="none"
    )


LOSSES: dict[str, Loss] = {
    "screen": _screen_loss,
    "speakers": _speaker_loss,
    "words": _word_loss,
    "calls": _call_loss,
}


@dataclass(frozen=True)
class Data:
    """`x` is (examples, rows, inputs), padded where a row is not `present`."""

    x: Tensor
    present: Tensor
    targets: Tensor
    weights: Tensor


def fit(name: str, examples: list[Example], recipe: Mapping[str, Any]) -> Weights:
    names, _, compares = FORMS[name]
    tables = [one.figures for one in examples]
    known = np.ma.masked_invalid(np.vstack(tables))
    scales = np.stack([known.mean(0).filled(0), known.std(0).filled(1) + 1e-3], 1, dtype=np.float32)
    counts = torch.tensor(list(map(len, tables)))
    present = torch.arange(int(counts.max())) < counts[:, None]
    rows = torch.from_numpy(
        np.vstack([twin.standardised(table, scales, compares) for table in tables])
    )
    x = rows.new_zeros(*present.shape, rows.shape[1]).index_put_((present,), rows)
    data = Data(
        x,
        present,
        torch.tensor([one.target for one in examples]),
        torch.tensor([one.weight for one in examples]).float(),
    )
    weights = {twin.SCALE + key: scale for key, scale in zip(names, scales, strict=True)}
    return weights | _networks(name, data, recipe)


def _networks(name: str, data: Data, recipe: Mapping[str, Any]) -> Weights:
    torch.manual_seed(recipe["seed"])
    torch.set_num_threads(1)
    network = Scorer(data.x.shape[-1], FORMS[name].outputs)
    optimiser = torch.optim.AdamW(
        [
            {"params": network.matrices.values()},
            {"params": network.biases.values(), "weight_decay": 0},
        ],
        weight_decay=recipe["decay"],
    )
    for step in range(recipe["steps"]):
        drawn = torch.multinomial(data.weights, BATCH, replacement=True)
        noisy = data.x[drawn] + recipe["noise"] * torch.randn(BATCH, 1, data.x.shape[-1])
        odds = network(noisy, data.present[drawn])
        network.zero_grad()
        LOSSES[name](odds, data.present[drawn], data.targets[drawn]).mean().backward()
        for group in optimiser.param_groups:
            group["lr"] = recipe["rate"] * min((step + 1) / 20, 1 - step / recipe["steps"])
        optimiser.step()
    return {key: array.detach().numpy() for key, array in network.arrays().items()}


def _replayed(model: Path, scorers: Mapping[str, Score], seed: int, table: Path) -> Replayed:
    rng = np.random.default_rng([seed, int(table.stem)])
    return replay(table, workers.speech_model(model), scorers, rng)


def _undecided(outputs: int, evidence: Evidence, rows: int) -> Floats:
    return np.zeros((rows, outputs), np.float32)


def train(folder: Path, model: Path, recipe: Mapping[str, Any], out: Path) -> None:
    """The first replay is with scorers that know nothing."""
    tables = sorted(folder.glob("*.table"))
    scorers: dict[str, Score] = {
        name: partial(_undecided, form.outputs) for name, form in FORMS.items()
    }
    for share in recipe["shares"]:
        play = partial(_replayed, model, scorers, recipe["seed"])
        replays = workers.each(play, tables[:: round(1 / share)])
        counts = sum((one.counts for one in replays), Counter[str]())
        print("fusion:", dict(sorted(counts.items())), flush=True)
        settings = {**recipe, "steps": ceil(recipe["steps"] * sqrt(share))}
        fitted = {
            name: fit(name, [each for one in replays for each in one.examples[name]], settings)
            for name in FORMS
        }
        scorers = {name: twin.Scorer(weights, FORMS[name]) for name, weights in fitted.items()}
    for name, weights in fitted.items():
        np.savez_compressed(out / f"fusion-{name}.npz", allow_pickle=False, **weights)
