"""Trains the judge for the installed voice network, on held-back speakers. See docs/voices.md."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import nn

from voicegame.hearing.voices.judge import STRANGER, in_context
from voicegame.hearing.voices.network import WEIGHTS

from .mixtures import Mixer
from .rooms import Floats
from .tables import Party, seat_table, throw_party

SEATS = 8
HIDDEN = 32


def fit_effort(parties: list[Party]) -> Floats:
    calls = [call for party in parties for call in party.enrolment + party.calls]
    x = np.array([np.append(call.sample.parts.mean(axis=0), 1) for call in calls])
    y = np.array([(0, 0.45, 1)[call.effort] for call in calls])
    ridge = len(x) * 0.03 * np.diag([*np.ones(x.shape[1] - 1), 0])
    return np.asarray(np.linalg.solve(x.T @ x + ridge, x.T @ y), np.float32)


def fit_judge(cases: list[tuple[Floats, list[int], float]]) -> dict[str, Floats]:
    """Maximise the chance of the truth among each player, each pair of players and a stranger."""
    rows = [in_context(evidence) for evidence, _, _ in cases]
    centre, spread = np.vstack(rows).mean(axis=0), np.vstack(rows).std(axis=0)
    x = torch.zeros(len(rows), SEATS, len(centre))
    for padded, row in zip(x.numpy(), rows, strict=True):
        padded[: len(row)] = (row - centre) / spread
    empty = torch.tensor([[seat >= len(row) for seat in range(SEATS)] for row in rows])
    one, other = torch.triu_indices(SEATS, SEATS, 1)
    outcomes = [[], *([seat] for seat in range(SEATS)), *torch.stack([one, other], 1).tolist()]
    truth = torch.tensor([outcomes.index(sorted(seats)) for _, seats, _ in cases])
    weight = torch.tensor([case[2] for case in cases])

    hidden, odds = nn.Linear(len(centre), HIDDEN), nn.Linear(len(centre) + HIDDEN, 2)
    optimiser = torch.optim.AdamW([*hidden.parameters(), *odds.parameters()], weight_decay=0.15)
    steps = 2000
    for step in range(steps):
        batch = torch.randint(len(x), (512,))
        seen = x[batch] + 0.1 * torch.randn(len(batch), 1, len(centre))  # tables differ
        both = odds(torch.cat([seen, hidden(seen).tanh()], -1))
        alone, halves = both.masked_fill(empty[batch, :, None], -1e4).unbind(-1)
        stranger = torch.full((len(batch), 1), float(np.log(STRANGER)))
        logits = torch.cat([stranger, alone, halves[:, one] + halves[:, other]], 1)
        losses = nn.functional.cross_entropy(logits, truth[batch], reduction="none")
        optimiser.zero_grad()
        loss = (losses * weight[batch]).sum() / weight[batch].sum()
        loss.backward()
        optimiser.param_groups[0]["lr"] = 0.01 * (1 - step / steps)
        optimiser.step()
    arrays = {"centre": centre, "spread": spread}
    for name, layer in (("hidden", hidden), ("odds", odds)):
        arrays[name] = layer.weight.detach().numpy().T
        arrays[f"{name}.bias"] = layer.bias.detach().numpy()
    return arrays


def calibrate(parties: list[Party], tables: int, out: Path) -> None:
    torch.manual_seed(0)
    rng, effort = np.random.default_rng(0), fit_effort(parties)
    cases = [
        case for party in parties for _ in range(tables) for case in seat_table(party, effort, rng)
    ]
    np.savez_compressed(out, allow_pickle=False, effort=effort, **fit_judge(cases))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bank", type=Path, required=True)
    parser.add_argument("--out", type=Path, default=WEIGHTS / "judge.npz")
    parser.add_argument("--parties", type=int, default=24)
    parser.add_argument("--tables", type=int, default=40, help="seatings at each party")
    options = parser.parse_args()
    mixer = Mixer(options.bank, 0, held_back=True)
    calibrate(
        [throw_party(mixer, 250) for _ in range(options.parties)], options.tables, options.out
    )


if __name__ == "__main__":
    main()
