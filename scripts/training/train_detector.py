"""Trains the detector on short scenes, each with its own room and voices."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor
from torch.nn import functional

from voicegame.audio.blocks import RATE
from voicegame.hearing.detection.features import Features
from voicegame.hearing.detection.network import COUNTS, LAG
from voicegame.hearing.dsp.filter_bank import STEP
from voicegame.hearing.dsp.layers import Floats

from . import fitting
from .networks.detector import Detector
from .networks.layers import export, matrices
from .scenes import Event, Place, Scene, Stock, Voice, race

SECONDS = 12
STEP_RATE = RATE // STEP
CROP, CROPS, SETTLING = 300, 8, 15  # steps of an example, examples, and steps without a loss
TIE = 0.055  # seconds; closer calls have one onset
BABBLE = 0.15  # a further share of scenes has loud talk, in which onsets are hardest to find
FIRST = 3  # the weight of an onset that no other call covers, which may decide a round
TRACKS = ((48, 32), (100, 8))  # steps for which sounds are followed, and how many sounds


@dataclass(frozen=True)
class Lesson:
    """`views` are in 32nds, to fit in memory."""

    views: np.ndarray
    events: list[Event]
    noisy: bool


def mix(stock: Stock, shares: Mapping[str, float], rng: np.random.Generator) -> Lesson:
    place = Place(stock, rng)
    if rng.random() < BABBLE:
        place.background = "talk"
        place.background_db = rng.uniform(-18, -8)
        place.room.filter = str(rng.choice([place.room.filter, "neural"], p=[0.75, 0.25]))
    scene = Scene(place, SECONDS)
    source, loud = rng.choice(list(shares), p=list(shares.values())), rng.random() < 0.35
    voices = [stock.voice(source, loud ^ (rng.random() < 0.15), rng) for _ in range(4)]
    holds = rng.choice([0, 0.1, 0.5], p=[0.6, 0.2, 0.2])
    at = rng.choice([0, rng.uniform(0, 1.5), rng.uniform(2, 6)], p=[0.05, 0.8, 0.15])
    while at < SECONDS:
        kind, db = rng.random(), rng.uniform(-14, 3)
        if kind < 0.72:
            end = _round(scene, voices, at, holds, rng)
        elif kind < 0.76:
            end = scene.knock(at, db)
        elif kind < 0.87:
            end = scene.noise(at, db)
        elif kind < 0.91:
            end = scene.noise(at, db, voices[0].say(_span(voices[0], rng), rng))
        else:
            end = scene.conversation(at, rng.uniform(1.5, 3.5), db - 7)
        at = end + (rng.uniform(-0.3, 0.3) if rng.random() < 0.12 else rng.uniform(0.3, 1.5))
    sound = scene.recorded()
    earlier = -np.inf if rng.random() < 0.25 else 7.5 + rng.triangular(-1.5, 0, 5)
    views = Features(earlier).push(sound)
    noisy = scene.place.background != "quiet"
    return Lesson(np.rint(32 * views).clip(-127, 127).astype(np.int8), scene.events, noisy)


def _span(voice: Voice, rng: np.random.Generator) -> tuple[int, int]:
    """Most calls are short, but a gap in "doghouse" is not its end."""
    drawn: list[tuple[int, int]] = [
        voice.pieces[n] for n in rng.integers(len(voice.pieces), size=rng.choice([1, 2, 3]))
    ]
    frames = rng.choice([42, 70], p=[0.6, 0.4])
    return min(drawn, key=lambda span: abs(span[1] - span[0] - frames))


def _round(
    scene: Scene, voices: list[Voice], at: float, holds: float, rng: np.random.Generator
) -> float:
    callers, end, usual = [voices[n] for n in rng.permutation(len(voices))], at, rng.normal(0, 2.5)
    first = callers[0], _span(callers[0], rng)
    said = None
    if first[0].recording.source != "learners":  # their labels come from a later stage
        said = {tuple(span): word for word, *span in first[0].recording.words}.get(first[1])
    for number, (voice, start) in enumerate(
        zip(callers, race(at, len(callers), rng), strict=False)
    ):
        same = [
            (a, b) for word, a, b in voice.recording.words if word == said and voice.has((a, b))
        ]
        span, db = _span(voice, rng), usual + rng.normal(0, 3.5) - 9 * (rng.random() < 0.05)
        if not number:
            span = first[1]
        elif same and rng.random() < 0.8:
            span = same[rng.integers(len(same))]
        elif rng.random() < 0.2:  # the same word in another voice
            voice, span = (
                Voice(
                    first[0].recording,
                    first[0].loud,
                    first[0].speed * rng.uniform(1.07, 1.22) ** rng.choice([-1, 1]),
                ),
                first[1],
            )
        for _ in range(rng.choice([1, 2, 4], p=[0.87, 0.1, 0.03])):
            hold = rng.uniform(0.2, 1.2) * (rng.random() < holds)
            call = scene.call(voice.say(span, rng), start, db + rng.normal(0, 1.5), hold=hold)
            start, span = call.end + rng.choice([0.02, 0.2]) * rng.random(), _span(voice, rng)
            end = max(end, call.end)
    return end


def _targets(lesson: Lesson, first: int) -> tuple[Floats, Floats, np.ndarray]:
    """For each frame of a crop the chance of an onset and its weight; for each step how many call.

    A bark has an onset too: its first fifth of a second cannot be told from a real shout's.
    """
    frames = (2 * first + np.arange(2 * (CROP - LAG)) + 0.5) / 2 / STEP_RATE
    onsets, counts, last = np.zeros(len(frames), np.float32), np.zeros(CROP - LAG, int), -1.0
    weights, calls_until = np.ones_like(onsets), -1.0
    for sound in sorted(lesson.events, key=lambda one: one.start):
        if sound.is_call:
            if sound.start > calls_until:
                weights[abs(frames - sound.start) < TIE] = FIRST
            calls_until = max(calls_until, sound.end)
        if sound.start > last + TIE:
            onsets += 0.4 * np.exp(-0.5 * np.square(100 * (frames - sound.start)))
            last = sound.start
        counts += sound.is_call & (frames[1::2] > sound.start) & (frames[1::2] < sound.end)
    return onsets, weights, counts.clip(0, COUNTS - 1)


def _track(lesson: Lesson, event: Event, onset: int, steps: int) -> tuple[Floats, Floats]:
    """The truth of `Tracking` at each step from `onset`, and where it is known."""
    now = (onset + 1 + np.arange(steps)) / STEP_RATE
    others = [one for one in lesson.events if one.is_call and one is not event]
    during = [one.start for one in others if one.start < event.end and one.end > event.start]
    truth: list[ArrayLike] = [
        now > event.end + 0.02,
        (now > event.held[0] + 0.02) & (now < event.held[1] + 0.02),
        event.is_call,
        now > min(during, default=np.inf) + 0.04,
        any(abs(one.start - event.start) < TIE for one in others),
        lesson.noisy,
    ]
    late, is_known = np.arange(steps) >= LAG - 2, event.end > event.start
    known: list[ArrayLike] = [
        3 * is_known,
        2 * event.is_call,
        late,
        event.is_call,
        late * event.is_call,
        0.3 * late,
    ]
    live = (now < max(event.end, event.start + 0.4) + 0.35)[:, None]
    wanted, weights = (np.stack(np.broadcast_arrays(now, *each)[1:], 1) for each in (truth, known))
    return wanted.astype(np.float32), (weights * live).astype(np.float32)


def losses(network: Detector, lessons: list[Lesson], rng: np.random.Generator) -> dict[str, Tensor]:
    drawn = [lessons[n] for n in rng.integers(len(lessons), size=CROPS)]
    firsts = rng.integers(-30, SECONDS * STEP_RATE - CROP + 30, CROPS)
    firsts = firsts.clip(0, SECONDS * STEP_RATE - CROP)
    crops = [one.views[first:][:CROP] for one, first in zip(drawn, firsts, strict=True)]
    views = torch.from_numpy(np.array(crops)) / 32
    shape = (
        np.linspace(0, 1, views.shape[-1]) * rng.uniform(0, 9, (CROPS, 1))
        + rng.random((CROPS, 1)) * 7
    )
    views[:, :, :-1] += torch.from_numpy(np.sin(shape) * rng.normal(0, 0.12, (CROPS, 1)))[
        :, None, None
    ]
    states, onsets, counts = network(views)
    wanted = [_targets(one, first) for one, first in zip(drawn, firsts, strict=True)]
    chances, weights, calling = (torch.from_numpy(np.array(a)) for a in zip(*wanted, strict=True))
    counted = torch.from_numpy((np.arange(CROP - LAG) >= SETTLING) | (firsts[:, None] == 0))
    by_frame = counted.repeat_interleave(2, 1)
    found = {
        "onsets": 40
        * functional.binary_cross_entropy_with_logits(
            onsets[by_frame], chances[by_frame], weights[by_frame]
        ),
        "counts": functional.cross_entropy(counts[counted], calling[counted]),
    }

    # The tracker also follows the trunk's own false onsets.
    sounds: list[tuple[int, int, Event]] = []
    near = functional.max_pool1d(chances[:, None], 21, 1, 10)[:, 0] > 0.1
    mistakes = (onsets.detach() - 99 * (near | ~by_frame))[:, : 2 * (CROP - TRACKS[0][0])]
    for crop, (one, first) in enumerate(zip(drawn, firsts, strict=True)):
        at = (first + int(mistakes[crop].argmax()) / 2) / STEP_RATE
        for event in (*one.events, Event(at, at, False)):
            step = int((event.start + rng.normal(0, 0.012)) * STEP_RATE) - first
            if SETTLING * (first > 0) <= step < CROP - TRACKS[0][0]:
                sounds.append((crop, step, event))
    sounds = [sounds[n] for n in rng.permutation(len(sounds))]
    total = torch.zeros(())
    for is_long, (steps, most) in enumerate(TRACKS):
        own = [one for one in sounds if (one[2].end - one[2].start > 0.72) == is_long]
        if own := [one for one in own if one[1] + steps <= CROP][:most]:
            places = torch.tensor([crop * CROP + step for crop, step, _ in own])[:, None]
            seen = functional.embedding(places + torch.arange(steps), states.flatten(0, 1))
            truths = [_track(drawn[c], event, firsts[c] + step, steps) for c, step, event in own]
            truth, weight = (torch.from_numpy(np.array(each)) for each in zip(*truths, strict=True))
            total = total + functional.binary_cross_entropy_with_logits(
                network.track(seen), truth, weight, reduction="sum"
            )
    return found | {"tracks": total / 1800}


def train(stock: Stock, recipe: Mapping[str, Any], work: Path, out: Path) -> None:
    """The pool of scenes grows as it goes. A resumed run mixes the same ones again."""
    torch.manual_seed(recipe["seed"])
    network = Detector()
    pool: list[Lesson] = []

    def mix_more(step: int) -> None:
        while len(pool) < recipe["first_scenes"] + step * recipe["scenes_a_step"]:
            rng = np.random.default_rng([recipe["seed"], len(pool), 1])
            pool.append(mix(stock, recipe["sources"], rng))

    def step(rng: np.random.Generator) -> dict[str, Tensor]:
        with torch.autocast("cpu", torch.bfloat16, enabled=recipe["bfloat16"]):
            return losses(network, pool, rng)

    def is_matrix(name: str) -> bool:
        return "linear" in name or "tracker" in name

    trained = fitting.fit(network, step, recipe, work / "detector.pt", is_matrix, mix_more)
    export(out / "detector.npz", matrices(trained))
