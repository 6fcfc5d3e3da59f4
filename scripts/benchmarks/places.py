"""Plays races to several microphones in rooms with early reflections, while people change seats.

The four players are two synthetic voices at two speeds each, so their voices are hard to tell
apart.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import soxr

from scripts.training.shoebox import SIZE, Shoebox
from voicegame.audio.blocks import RATE, Samples
from voicegame.cli.model import model_for_terminal
from voicegame.hearing.enrolment import clips_of_calls, voice_of
from voicegame.hearing.listener import Listener
from voicegame.hearing.speakers.table import fit_voices
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.hearing.words.model import SpeechModel

from .party import AISLES, CALL_DB, HISS_DB, blocks, calls_in, clip_of, gain

PLAYERS = {"A": ("linda", 1), "B": ("john", 1), "C": ("linda", 1.05), "D": ("john", 1.05)}
ROUND = 2.4  # seconds
SETUPS = {"mono": (1, 0), "stereo": (2, 0), "two-phones": (1, 2), "phones": (1, 4)}
CHANGES = ("none", "same-direction", "swap", "turned")


class Table:
    def __init__(self, laptop: int, phones: int, seed: int) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._room = Shoebox(rng)
        self._laptop = laptop
        angles = np.radians([-55, -18, 18, 55]) + rng.normal(0, 0.08, len(PLAYERS))
        self.seats = dict(zip(PLAYERS, map(self._room.seat, angles), strict=True))
        self.owners = [None] * laptop + list(PLAYERS)[:phones] if phones else []
        self._phones = [
            self.seats[name] * rng.uniform(0.5, 0.75) for name in list(PLAYERS)[:phones]
        ]
        self._gains = np.r_[np.ones(laptop), 10 ** (rng.uniform(-18, 0, phones) / 20)]
        self.turn = 0.0

    def record(self, calls: Sequence[tuple[str, str, float]], seconds: float) -> Samples:
        """Each call is a player, a word and a time."""
        rng = self._rng
        side = 0.08 * np.array([np.cos(self.turn), np.sin(self.turn), 0])
        microphones = np.array([n * side for n in range(self._laptop)] + self._phones)
        mix = np.zeros((int(seconds * RATE) + 2 * SIZE, len(self._gains)))
        for player, word, at in calls:
            voice, speed = PLAYERS[player]
            dry = soxr.resample(clip_of(voice, word, rng.integers(3)), RATE * speed, RATE)
            heard = self._room.ring(dry, self.seats[player] + rng.normal(0, 0.05, 3), microphones)
            mix[int(at * RATE) :][:SIZE] += heard * gain(CALL_DB + rng.normal(0, 3))
        mix += rng.normal(0, gain(HISS_DB), mix.shape)
        return np.asarray(mix[: -2 * SIZE] * self._gains, np.float32)

    def warm_up(self, player: str, calls: int = 6) -> list[Voiceprint]:
        sound = self.record(
            [(player, AISLES[n % 6], 0.6 + 1.2 * n) for n in range(calls)], 1.2 * calls + 1
        )
        return [voice_of(clip, None) for clip in clips_of_calls(sound, self.owners)]

    def race(self, at: float) -> list[tuple[str, str, float]]:
        rng, word = self._rng, str(self._rng.choice(AISLES))
        callers = rng.permutation(list(PLAYERS))[: rng.choice([1, 2, 2, 3])].tolist()
        starts = at + np.cumsum([0, *0.06 + rng.exponential(0.2, len(callers) - 1)])
        return [(player, word, start) for player, start in zip(callers, starts, strict=True)]

    def change(self, how: str) -> None:
        if how == "swap":
            self.seats = dict(zip(PLAYERS, [self.seats[name] for name in "BADC"], strict=True))
        self.turn += 0.7 * (how == "turned")


def outcomes(model: SpeechModel, table: Table, change: str, rounds: int) -> Iterator[str]:
    """Of each round. The change comes after the warm-up, and every error is put right."""
    if change == "same-direction":
        table.seats["B"] = table.seats["A"] * [1.4, 1.4, 1]
    samples = {player: table.warm_up(player) for player in PLAYERS}
    table.change(change)
    listener = Listener(
        model, Vocabulary(tuple(map(Word, AISLES))), fit_voices(samples), table.owners
    )
    for number in range(rounds):
        race = table.race(0.3)
        sound = blocks(table.record(race, ROUND), round(number * ROUND * RATE))
        first = next(iter(calls_in(map(listener.feed, sound))), None)
        outcome = "missed" if not first else "wrong" if first.player else "misguessed"
        if first and (first.likeliest, first.word) == race[0][:2]:
            outcome = "right"
        elif first and first.voice:
            samples[race[0][0]].append(first.voice)
            listener.set_voices(fit_voices(samples))
        yield outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setups", nargs="*", default=list(SETUPS), help=", ".join(SETUPS))
    parser.add_argument("--changes", nargs="+", choices=CHANGES, default=CHANGES)
    parser.add_argument("--tables", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--model", metavar="DIR")
    options = parser.parse_args()
    model = SpeechModel(model_for_terminal(options.model))
    for name, change in product(options.setups, options.changes):
        tables = (Table(*SETUPS[name], 100 + seed) for seed in range(options.tables))
        played = [list(outcomes(model, table, change, options.rounds)) for table in tables]
        first, later = (Counter(o for one in played for o in one[p]) for p in np.s_[:3, 3:])
        print(f"{name}, {change}: first three rounds {dict(first)}, then {dict(later)}", flush=True)


if __name__ == "__main__":
    main()
