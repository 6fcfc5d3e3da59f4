"""Fits how far a call's place tells its caller, by a conditional logit over the players."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.channels import place
from voicegame.hearing.channels.tape import Channels
from voicegame.hearing.detection.clip import MARK_SECONDS, Clip
from voicegame.hearing.speakers.description import describe, encoded

from .scenes import Stock, race
from .shoebox import SIZE, Shoebox
from .speech import gain

PLAYERS = 4
WARM_UP_CALLS = 6
CALL_SECONDS = 0.55


class Choice(NamedTuple):
    """`figures` has a row for each player."""

    figures: np.ndarray
    truth: int


class Circle:
    """Players before a laptop. The first `phones` of them have a microphone of their own."""

    def __init__(
        self, stock: Stock, source: str, laptop: int, phones: int, rng: np.random.Generator
    ) -> None:
        self._rng = rng
        self._room = Shoebox(rng)
        self._echo = rng.uniform(0.4, 1.7)
        self._leaning = rng.uniform(0.03, 0.1)
        self._hiss = gain(rng.uniform(-50, -25))
        angles = np.linspace(-1, 1, PLAYERS) * rng.uniform(0.6, 1.6) + rng.normal(0, 0.1, PLAYERS)
        self._seats = list(map(self._room.seat, angles))
        self._voices = [stock.voice(source, rng.random() < 0.4, rng) for _ in self._seats]
        apart = rng.uniform(0.04, 0.14)
        reach = rng.uniform(0.15, 0.45)  # from a phone in the hand to one on the table
        own = [seat * (1 - reach * rng.uniform(0.7, 1.3)) for seat in self._seats[:phones]]
        self._microphones = np.array([[n * apart, 0, 0] for n in range(laptop)] + own)
        self._gains = 10 ** (rng.normal(0, 2, len(self._microphones)) / 20)  # after levelling

    def record(self, calls: Sequence[tuple[int, float]]) -> Samples:
        """Each call is a seat and a second."""
        rng = self._rng
        mix = rng.normal(0, self._hiss, (2 * SIZE, len(self._microphones)))
        for seat, at in calls:
            voice = self._voices[seat]
            dry = voice.say(voice.pieces[rng.integers(len(voice.pieces))], rng)
            mouth = self._seats[seat] + rng.normal(0, self._leaning, 3)
            heard = self._room.ring(dry, mouth, self._microphones, self._echo)
            mix[int(at * RATE) :][:SIZE] += heard[: 2 * SIZE - int(at * RATE)] * gain(
                rng.normal(0, 4)
            )
        return np.asarray(mix * self._gains, np.float32)

    def race(self) -> list[tuple[int, float]]:
        callers = self._rng.permutation(PLAYERS).tolist()
        return list(zip(callers, race(MARK_SECONDS, PLAYERS, self._rng, ties=0), strict=False))


def _signature(sound: Samples, laptop: int) -> place.Signature:
    channels = sound[: int((MARK_SECONDS + CALL_SECONDS) * RATE)]
    clip = Clip(channels[:, :laptop].mean(axis=1), Channels(channels, range(laptop)))
    signature = describe(clip, encoded(clip)).sample.place
    assert signature is not None
    return signature


def played(circle: Circle, laptop: int, phones: int, rounds: int) -> Iterator[Choice]:
    """Which player called first, by where they called from in the warm-up."""
    seats = np.repeat(np.arange(PLAYERS), WARM_UP_CALLS)
    known = [_signature(circle.record([(int(seat), MARK_SECONDS)]), laptop) for seat in seats]
    channels = [laptop + seat if seat < phones else -1 for seat in range(PLAYERS)]
    usual = place.UsualSignatures(known, np.eye(PLAYERS, dtype=np.float32)[seats], channels)
    for _ in range(rounds):
        calls = circle.race()
        evidence = usual.evidence(_signature(circle.record(calls), laptop))
        yield Choice(evidence.diagonal().T, calls[0][0])


def fitted(choices: Sequence[Choice]) -> np.ndarray:
    figures = torch.tensor(np.array([one.figures for one in choices], np.float64))
    truths = torch.tensor([one.truth for one in choices])
    weights = torch.zeros(figures.shape[-1], dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        total = functional.cross_entropy(figures @ weights, truths)
        total.backward()
        return total

    optimiser.step(loss)
    right = ((figures @ weights).argmax(-1) == truths).float().mean()
    print(f"place: {right:.1%} of {len(choices)} right, by {weights.detach()}", flush=True)
    return np.asarray(weights.detach().numpy(), np.float32)


def train(stock: Stock, recipe: Mapping[str, Any], out: Path) -> None:
    choices: list[Choice] = []
    for number in range(recipe["count"]):
        rng = np.random.default_rng([recipe["seed"], number])
        source = recipe["voices"][number % len(recipe["voices"])]
        laptop, phones = recipe["setups"][rng.integers(len(recipe["setups"]))]
        circle = Circle(stock, source, laptop, phones, rng)
        choices += played(circle, laptop, phones, recipe["rounds"])
    named = dict(zip(place.PARTS, fitted(choices), strict=True))
    np.savez(out / place.PLACE.name, allow_pickle=False, **named)
