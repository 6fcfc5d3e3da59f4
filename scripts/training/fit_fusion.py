"""Fits the three scorers to replayed tables.

Each sees what the others concluded, and what was decided and learned before. So the tables are
replayed with the last fit, and the scorers fitted again, a few times over.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from voicegame.hearing import scorer as twin
from voicegame.hearing.arbiter import Arbiter, Knowledge
from voicegame.hearing.beliefs import Beliefs
from voicegame.hearing.candidate import Candidate
from voicegame.hearing.context import ROUND, Context, Ruling
from voicegame.hearing.fusion import Fusion, Score, shortlist
from voicegame.hearing.layers import Floats, Weights
from voicegame.hearing.scorer import Evidence
from voicegame.hearing.speakers.sample import unpack_all
from voicegame.hearing.speakers.table import Voices
from voicegame.hearing.words.spotter import Spotter

from .networks.scorer import Scorer
from .trials import DRILL, Evening, Recorded, Trial

OUTPUTS = {"speakers": 2, "words": 1, "calls": 4}
BATCH = 256
DRILLS = 2.5  # their weight: they are few, and their labels are sure
LATER = 0.4  # the weight of a candidate after a call, which seldom decides a round
DEAD_HEAT = 0.12  # seconds between two starts, which a table cannot order by ear
UNKNOWN = -100  # a target that counts for nothing

Loss = Callable[[Tensor, Tensor, Tensor], Tensor]
Replay = list[tuple[Trial, list[tuple[float, Ruling]]]]


@dataclass
class Examples:
    evidence: list[tuple[Evidence, int]] = field(default_factory=list)
    targets: list[tuple[int, int]] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)


class Teacher(Knowledge):
    """Notes the evidence that each scorer is shown, with the truth."""

    def __init__(self, scorers: Mapping[str, Score], examples: Mapping[str, Examples]) -> None:
        self._seen: dict[str, tuple[Evidence, int]] = {}

        def watched(name: str) -> Score:
            def score(evidence: Evidence, rows: int) -> Floats:
                self._seen[name] = evidence, rows
                return scorers[name](evidence, rows)

            return score

        super().__init__(Fusion(*map(watched, OUTPUTS)), cast(Spotter, None), None, None)
        self._examples, self.weight = examples, 1.0

    def play(self, trial: Trial) -> list[tuple[float, Ruling]]:
        self._trial, self._arbiter = trial, Arbiter(self)
        self.spotter = cast(Spotter, trial)
        return list(trial.replay(self._arbiter))

    def weigh(self, candidate: Candidate, context: Context) -> Beliefs:
        self._seen.clear()
        beliefs = super().weigh(candidate, context)
        if candidate is self._arbiter.queue[0]:
            recorded = cast(Recorded, candidate)
            recorded.truth = self._trial.truth(recorded, context.earlier)
            for name, target in self._targets(recorded, context).items():
                if name in self._seen:
                    self._examples[name].evidence.append(self._seen[name])
                    self._examples[name].targets.append(target)
                    self._examples[name].weights.append(
                        self.weight * (LATER if context.called(candidate) else 1)
                    )
        return beliefs

    def _targets(self, candidate: Recorded, context: Context) -> dict[str, tuple[int, int]]:
        if not candidate.truth:
            return {"calls": (2, UNKNOWN)}
        call, last = candidate.truth[0], candidate.truth[-1]
        known, words = (
            self.voices.known if self.voices else [],
            shortlist(candidate, self._trial.words),
        )
        seats = [known.index(one.player) if one.player in known else -1 for one in (call, last)]
        targets = {"speakers": (max(seats), max(seats) if min(seats) < 0 else min(seats))}
        if call.word is None:
            return targets
        reported = [
            c for r in context.earlier if r.is_call for c in cast(Recorded, r.candidate).truth
        ]
        beaten = last.word != call.word or any(
            0 < call.start - other.start < ROUND
            and other.player != call.player
            and other.word in self._trial.words
            and other not in (*reported, last)
            for other in self._trial.calls
        )
        starts = [other.start for other in self._trial.calls if other.player != call.player]
        crowded = any(abs(start - call.start) < DEAD_HEAT for start in starts)
        if call.word not in words:
            return targets | {"calls": (1, UNKNOWN)}
        if last.word == call.word:
            targets["words"] = words.index(call.word), UNKNOWN
        return targets | {"calls": (0, beaten + 2 * crowded)}


def replay(
    evenings: Sequence[tuple[Evening, Voices]],
    scorers: Mapping[str, Score],
    examples: Mapping[str, Examples],
    rng: np.random.Generator,
) -> Replay:
    """Some tables have no voices, and some a calibration, which may be stale."""
    played = []
    for evening, voices in evenings:
        for trial in evening.trials:
            if trial.fresh:
                teacher = Teacher(scorers, examples)
                teacher.weight = DRILLS if evening.source == DRILL else 1
                teacher.voices = voices if rng.random() < 0.9 else None
                levels = [one.loudness for step in trial.steps for one in step.ended if one.truth]
                if levels and rng.random() < 0.4:
                    error = rng.normal(0, rng.choice([4, 20], p=[0.7, 0.3]))
                    teacher.levels = type(teacher.levels)(float(np.median(levels) + error))
            played.append((trial, teacher.play(trial)))
    return played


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
    loss, bits = _entropy(functional.pad(odds[:, :, 0, :2], (0, 1)), targets[:, 0]), targets[:, 1]
    for bit in range(2):
        wanted = torch.where(bits == UNKNOWN, UNKNOWN, bits >> bit & 1)
        loss = loss + _entropy(functional.pad(odds[:, :, 0, 2 + bit, None], (1, 0)), wanted)
    return loss


def _entropy(odds: Tensor, wanted: Tensor) -> Tensor:
    """For each member and example."""
    return functional.cross_entropy(
        odds.transpose(1, 2), wanted.expand(len(odds), -1), reduction="none"
    )


LOSSES: dict[str, Loss] = {"speakers": _speaker_loss, "words": _word_loss, "calls": _call_loss}


def tensors(
    examples: Examples, names: Sequence[str], scales: Floats
) -> tuple[Tensor, Tensor, Tensor]:
    counts = torch.tensor([rows for _, rows in examples.evidence])
    x = np.zeros((len(counts), int(counts.max()), 3 * len(names)), np.float32)
    for padded, (evidence, rows) in zip(x, examples.evidence, strict=True):
        padded[:rows] = twin.inputs(twin.table(evidence, names, rows), scales)
    present = torch.arange(x.shape[1]) < counts[:, None]
    return torch.from_numpy(x), present, torch.tensor(examples.targets)


def fit(name: str, examples: Examples, recipe: Mapping[str, Any]) -> Weights:
    torch.manual_seed(recipe["seed"])
    names = sorted({key for evidence, _ in examples.evidence for key in evidence})
    figures = np.ma.masked_invalid(
        np.vstack([twin.table(e, names, n) for e, n in examples.evidence])
    )
    scales = np.stack([figures.mean(0).filled(0), figures.std(0).filled(1) + 1e-3], 1).astype(
        np.float32
    )
    x, present, targets = tensors(examples, names, scales)
    shares = torch.tensor(examples.weights)
    network = Scorer(x.shape[-1], OUTPUTS[name])
    optimiser = torch.optim.AdamW(
        [
            {"params": network.matrices.values()},
            {"params": network.biases.values(), "weight_decay": 0},
        ],
        weight_decay=recipe["decay"],
    )
    for step in range(recipe["steps"]):
        drawn = torch.multinomial(shares, BATCH, replacement=True)
        noisy = x[drawn] + recipe["noise"] * torch.randn(BATCH, 1, x.shape[-1])
        network.zero_grad()
        LOSSES[name](
            network(noisy, present[drawn]), present[drawn], targets[drawn]
        ).mean().backward()
        for group in optimiser.param_groups:
            group["lr"] = recipe["rate"] * min((step + 1) / 20, 1 - step / recipe["steps"])
        optimiser.step()
    weights = {key: array.detach().numpy() for key, array in network.arrays().items()}
    return weights | {twin.SCALE + key: scale for key, scale in zip(names, scales, strict=True)}


def figures(played: Replay) -> dict[str, float]:
    """Per hundred rounds of legal words: what became of each first call, and false reports."""
    counts: Counter[str] = Counter()
    delays = []
    for trial, rulings in played:
        reports = [(now, r, cast(Recorded, r.candidate).truth) for now, r in rulings if r.is_call]
        if any(call.word is None for call in trial.calls):
            continue
        counts["false"] += sum(
            r.beliefs.word not in [c.word for c in truth] for _, r, truth in reports
        )
        for before, call in zip([None, *trial.calls], trial.calls, strict=False):
            if call.word not in trial.words or not call.player:
                continue
            if before and call.start < before.start + ROUND:
                counts["later"] += 1
                counts["later heard"] += any(
                    call in t and r.beliefs.word == call.word for _, r, t in reports
                )
                continue
            near = [one for one in reports if -0.5 < one[1].candidate.start - call.start < ROUND]
            outcome = "missed"
            for now, ruling, truth in near[:1]:
                is_right = ruling.beliefs.word == call.word and call in truth
                is_right &= set(ruling.beliefs.callers.best) == {one.player for one in truth}
                outcome = "asks" if ruling.action else "right" if is_right else "wrong"
                delays.append(now - call.end)
            counts.update(["rounds", outcome])
    found = {
        key: 100 * counts[key] / max(counts["rounds"], 1)
        for key in ("right", "asks", "wrong", "missed", "false")
    }
    found |= {"later": 100 * counts["later heard"] / max(counts["later"], 1)}
    return found | {"delay": 1000 * float(np.median(delays or [0])), "rounds": counts["rounds"]}


def _voices(evening: Evening, number: int) -> Voices:
    """Some tables have only a few samples, and some of those are of the first format."""
    samples = {player: unpack_all(own) for player, own in evening.samples.items()}
    if number % 10 == 9:
        samples = {player: own[: 3 + number % 3] for player, own in samples.items()}
    if number % 20 == 9:
        samples = {
            player: [replace(one, trace=one.trace[:0], word="", exemplary=False) for one in own]
            for player, own in samples.items()
        }
    return Voices(samples)


def train(evenings: Sequence[Evening], recipe: Mapping[str, Any], out: Path) -> None:
    """The first replay is with scorers that know nothing."""
    tables = [(evening, _voices(evening, n)) for n, evening in enumerate(evenings)]
    scorers: dict[str, Score] = {
        name: lambda _, rows, size=size: np.zeros((rows, size), np.float32)  # type: ignore[misc]
        for name, size in OUTPUTS.items()
    }
    for share in recipe["shares"]:
        examples = {name: Examples() for name in OUTPUTS}
        some = tables[: max(round(share * len(tables)), 1)]
        played = replay(some, scorers, examples, np.random.default_rng(recipe["seed"]))
        print(
            "fusion:", {key: round(value, 1) for key, value in figures(played).items()}, flush=True
        )
        for name in OUTPUTS:
            weights = fit(name, examples[name], recipe)
            np.savez_compressed(out / f"fusion-{name}.npz", allow_pickle=False, **weights)
            scorers[name] = twin.Scorer(weights)
