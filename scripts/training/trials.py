"""Plays tables to the detector, the encoder and Vosk once, for any fusion to be tried on."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import numpy as np

from voicegame.hearing.arbiter import Arbiter, Knowledge
from voicegame.hearing.candidate import Attempt, Candidate
from voicegame.hearing.clip import Recording
from voicegame.hearing.context import Ruling
from voicegame.hearing.detection.features import Features
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.filter_bank import STEP
from voicegame.hearing.fusion import Fusion
from voicegame.hearing.lane import Lane
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.spotter import Spotter

from .drills import Drills, enrolments
from .scenes import Event, Stock
from .tables import Sitting, Table

NEAR = 0.25  # seconds between a call's start and its candidate's
TIE = 0.055
DRILL = "drill"
ALL = slice(None)


class Recorded(Candidate):
    """A candidate whose attempts have all been made, and are revealed as they are asked for."""

    def __init__(self, candidate: Candidate) -> None:
        unkept = ("_clip", "_late", "_recording", "_budget")
        vars(self).update({k: v for k, v in vars(candidate).items() if k not in unkept})
        self._made = candidate.attempts
        self.nearest: list[Event] = []  # the calls that begin here: two, in a tie
        self.truth: list[Event] = []  # those that it stands for in a replay
        self.rewind()

    def rewind(self) -> None:
        self.attempts, self._compared = {Attempt.FILLERS: self._made[Attempt.FILLERS]}, None

    def decode(self, attempt: Attempt, spotter: Spotter) -> None:
        self.attempts[attempt] = self._made[attempt]

    def complete(self, spotter: Spotter) -> None:
        """Its sound is gone, so the fusion learns from the half words too."""


@dataclass(frozen=True)
class Step:
    now: float
    ended: list[Recorded]
    sounding: list[Segment]


@dataclass(frozen=True)
class Trial:
    """A sitting as it was heard. `words` makes it pass for a spotter."""

    steps: list[Step]
    calls: list[Event]
    words: dict[str, bool]
    fresh: bool

    def truth(self, candidate: Recorded, earlier: Sequence[Ruling]) -> list[Event]:
        """A call may have several candidates. It passes from one to the next until reported."""
        left = list(self.calls)
        for ruling in (one for one in earlier if one.is_call):
            told = cast(Recorded, ruling.candidate)
            alike = [
                call
                for call in _around(told.start, left)
                if call.word == ruling.beliefs.word and call.start > told.start
            ]
            left = [call for call in left if call not in (told.truth or alike[:1])]
        nearest = _around(candidate.start, self.calls)[:1]
        passed_on = [call for call in nearest if call.start < candidate.start]
        return [call for call in candidate.nearest or passed_on if call in left]

    def replay(self, arbiter: Arbiter) -> Iterator[Ruling]:
        for step in self.steps:
            for candidate in step.ended:
                candidate.rewind()
                arbiter.add(candidate)
            yield from arbiter.step(step.now, step.sounding)


@dataclass(frozen=True)
class Evening:
    source: str
    samples: dict[str, list[bytes]]
    trials: list[Trial]


def collect(
    stock: Stock, model: SpeechModel, recipe: Mapping[str, Any], folder: Path, part: slice = ALL
) -> None:
    """Write a file for each of the recipe's tables in `part` that has none yet."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(recipe["count"])[part]:
        if not (path := folder / f"{number:04}.pickle").exists():
            table = Table(stock, recipe, np.random.default_rng([recipe["seed"], number]))
            words = table.warm_up_vocabulary()
            spotter = Spotter(model, words) if words.words else None
            samples = {
                str(one.name): voices_in(table.warm_up(one), spotter) for one in table.enrolled
            }
            trials = [_heard(sitting, model) for sitting in table.sittings()]
            path.write_bytes(pickle.dumps(Evening(table.source, samples, trials)))
    collect_drills(model, recipe, folder, part)


def collect_drills(
    model: SpeechModel, recipe: Mapping[str, Any], folder: Path, part: slice = ALL
) -> None:
    """Every third has the odd cases, and in half of all the voices are known."""
    samples = enrolments(model)
    for number in range(recipe["drills"])[part]:
        if not (path := folder / f"{DRILL}-{number:04}.pickle").exists():
            drills = Drills(model, np.random.default_rng([recipe["seed"], number, 1]))
            sittings = drills.odd_sittings() if number % 3 == 2 else drills.sittings()
            trials = [_heard(sitting, model) for sitting in sittings]
            known = samples if number % 6 in (0, 2, 3) else {}
            path.write_bytes(pickle.dumps(Evening(DRILL, known, trials)))


def load(path: Path) -> Evening:
    return cast(Evening, pickle.loads(path.read_bytes()))


def _heard(sitting: Sitting, model: SpeechModel) -> Trial:
    sound = np.pad(sitting.sound, (0, 40 * STEP - len(sitting.sound) % STEP))
    spotter = Spotter(model, sitting.vocabulary)
    knowledge = Knowledge(cast(Fusion, None), spotter, None, None)
    lane = Lane(knowledge, Recording(lambda first, end: sound[first:end]), lambda _: None)
    steps, heard = [], list[Recorded]()
    for views in Features().push(sound):
        knowledge.budget.lag = 0
        known, now = list(lane.arbiter.queue), lane.segmenter.now
        lane.detect(views)
        ended = [one for one in lane.arbiter.queue if one not in known]
        for candidate in ended:
            for attempt in list(Attempt)[1:]:
                candidate.decode(attempt, spotter)
            lane.propose(candidate)
        heard += (recorded := list(map(Recorded, ended)))
        if recorded or any(now < one.start + 2.4 for one in heard[-6:]):
            steps.append(Step(lane.segmenter.now, recorded, list(map(copy, lane.segmenter.open))))
    calls = sorted((one for one in sitting.events if one.is_call), key=lambda one: one.start)
    _match(calls, heard)
    return Trial(steps, calls, spotter.words, sitting.fresh)


def _around(moment: float, calls: Sequence[Event]) -> list[Event]:
    near = [call for call in calls if abs(call.start - moment) < NEAR]
    return sorted(near, key=lambda call: abs(call.start - moment))


def _match(calls: list[Event], heard: list[Recorded]) -> None:
    """One to one, the nearest first. A call that is left over may tie with one that is not.

    Two who say one word together make one sound, so the second never has a candidate of its own.
    """
    left = list(calls)
    seconds = [b for a, b in pairwise(calls) if a.word == b.word and b.start - a.start < TIE]
    leading = [call for call in calls if call not in seconds]
    pairs = [(abs(one.start - call.start), one, call) for one in heard for call in leading]
    for distance, one, call in sorted(pairs, key=lambda pair: pair[0]):
        if distance < NEAR and call in left and not one.nearest:
            one.nearest.append(call)
            left.remove(call)
    for one in heard:
        for call in one.nearest[:1]:
            earlier = [other for other in left if TIE <= call.start - other.start < NEAR]
            if earlier and one.start < call.start - 0.03:
                one.nearest = earlier[-1:]
            one.nearest += [
                other for other in left if 0 < abs(other.start - one.nearest[0].start) < TIE
            ][:1]
