"""A room of synthetic players, who follow a match's events and shout into its microphone."""

import time
from collections.abc import Callable, Mapping, Sequence
from random import Random

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block, EndOfAudio, Samples
from voicegame.decks.clips import load_clip, takes
from voicegame.match.news import Asked, Decided, GameOver, News, Revealed
from voicegame.rules.checkout import AISLES

HISS = 0.0005
GAIN = 0.4
REACTION = (0.7, 1.5)
BEHIND = (0.2, 0.45)
RACE_CHANCE, SLIP_CHANCE = 0.5, 0.25
TRY_AGAIN_AFTER = 2.5
ANSWER_AFTER = 0.7
LINGER = 6.0  # on the result


def take_of(voice: str, words: str, random: Random) -> Samples:
    """A random take; silence if the voice has none."""
    clip = load_clip(voice, words, random.randrange(max(1, takes(voice, words))))
    return np.zeros(0, np.float32) if clip is None else clip * np.float32(GAIN)


def warm_up_recording(voice: str, words: Sequence[str], random: Random) -> Samples:
    pause = np.zeros(RATE * 2 // 3, np.float32)
    parts = [part for word in words for part in (pause, take_of(voice, word, random))]
    sound = np.concatenate([*parts, pause])
    return sound + _hiss(np.random.default_rng(random.getrandbits(32)), len(sound))


class DemoRoom:
    """A source of sound. With `aloud` it runs in real time, and each shout is handed to it.

    `voices` names the synthetic voice of each player.
    """

    channels = 1

    def __init__(
        self, voices: Mapping[str, str], seed: int, aloud: Callable[[Samples], object] | None = None
    ) -> None:
        self._voices, self._aloud = voices, aloud
        self._random, self._noise = Random(seed), np.random.default_rng(seed)
        self._frame = 0
        self._began: float | None = None
        self._ends = float("inf")
        self._planned: list[tuple[float, str, str]] = []  # when, who, what
        self._said: list[tuple[str, str]] = []
        self._sounding: list[Samples] = []

    def follow(self, news: News) -> None:
        match news.event:
            case Revealed(answers, open_to):
                self._plan_round(news.t, answers, open_to)
            case Asked(word, signs):
                self._planned = [(t + TRY_AGAIN_AFTER, who, what) for t, who, what in self._planned]
                if (caller := self._caller_of(word)) in signs:
                    self._planned.insert(0, (news.t + ANSWER_AFTER, caller, signs[caller]))
            case Decided(winners, word, signs=signs):
                self._planned = []
                caller = self._caller_of(word)
                if signs and caller in signs and caller not in winners:
                    self._planned.append((news.t + ANSWER_AFTER, caller, signs[caller]))
            case GameOver():
                self._ends = news.t + LINGER * (self._aloud is not None)

    def read(self, timeout: float) -> Block | None:
        now = self._frame / RATE
        if now >= self._ends:
            raise EndOfAudio
        if self._aloud:
            self._began = self._began or time.perf_counter()
            if (early := self._began + now - time.perf_counter()) > 0:
                time.sleep(min(early, timeout))
                return None
        while self._planned and self._planned[0][0] <= now:
            self._shout(*self._planned.pop(0)[1:])
        mix = _hiss(self._noise, BLOCK_FRAMES)
        for sound in self._sounding:
            mix[: len(sound)] += sound[:BLOCK_FRAMES]
        self._sounding = [rest for sound in self._sounding if len(rest := sound[BLOCK_FRAMES:])]
        self._frame += BLOCK_FRAMES
        return Block(self._frame - BLOCK_FRAMES, mix[:, None])

    def close(self) -> None:
        """There is nothing to release."""

    def _caller_of(self, word: str | None) -> str:
        return next((player for player, said in self._said if said == word), "")

    def _plan_round(self, revealed: float, answers: Sequence[str], players: Sequence[str]) -> None:
        random = self._random
        first, *others = random.sample(players, len(players))
        at = revealed + random.uniform(*REACTION)
        wrong = [aisle for aisle in AISLES if aisle not in answers and answers[0] in AISLES]
        self._said, self._planned = [], []
        if others and wrong and random.random() < SLIP_CHANCE:
            self._planned.append((at, others[0], random.choice(wrong)))
            at += TRY_AGAIN_AFTER
        self._planned.append((at, first, random.choice(answers)))
        if others and random.random() < RACE_CHANCE:
            self._planned.append((at + random.uniform(*BEHIND), others[-1], random.choice(answers)))
        self._planned.append((at + TRY_AGAIN_AFTER, first, random.choice(answers)))

    def _shout(self, player: str, words: str) -> None:
        sound = take_of(self._voices[player], words, self._random)
        self._said.append((player, words))
        self._sounding.append(sound)
        if self._aloud and len(sound):
            self._aloud(sound / np.float32(GAIN))


def _hiss(noise: np.random.Generator, frames: int) -> Samples:
    return noise.normal(0, HISS, frames).astype(np.float32)
