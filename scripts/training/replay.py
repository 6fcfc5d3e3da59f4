"""Replays recorded tables to a fusion, and notes what each scorer was shown, with the truth."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np

from voicegame.hearing.arbiter import Arbiter, Knowledge
from voicegame.hearing.beliefs import Beliefs
from voicegame.hearing.candidate import Candidate
from voicegame.hearing.context import ROUND, Context, Habits, Ruling
from voicegame.hearing.fusion import Fusion, Score, shortlist
from voicegame.hearing.layers import Floats
from voicegame.hearing.policy import Action
from voicegame.hearing.scorer import Evidence
from voicegame.hearing.speakers.sample import unpack_all
from voicegame.hearing.speakers.table import Voices
from voicegame.hearing.words.spotter import Spotter

from .trials import DRILL, Evening, Recorded, Trial

OUTPUTS = {"speakers": 2, "words": 1, "calls": 4}
DRILLS = 2.5  # their weight: they are few, and their labels are sure
LATER = 0.4  # the weight of a candidate after a call, which seldom decides a round
DEAD_HEAT = 0.12  # seconds between two starts, which a table cannot order by ear
UNKNOWN = -100  # a target that counts for nothing
LEGAL, OTHER, NO_SHOUT, ANY_SHOUT = range(4)  # the last is for a call whose word is not known

Replay = list[tuple[Trial, list[Ruling]]]


@dataclass
class Examples:
    evidence: list[tuple[Evidence, int]] = field(default_factory=list)
    targets: list[tuple[int, int]] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)

    def extend(self, more: "Examples") -> None:
        self.evidence += more.evidence
        self.targets += more.targets
        self.weights += more.weights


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

    def play(self, trial: Trial) -> list[Ruling]:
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
            return {"calls": (NO_SHOUT, UNKNOWN)}
        call, last = candidate.truth[0], candidate.truth[-1]
        known, words = (
            self.voices.known if self.voices else [],
            shortlist(candidate, self._trial.words),
        )
        seats = [known.index(one.player) if one.player in known else -1 for one in (call, last)]
        targets = {"speakers": (max(seats), max(seats) if min(seats) < 0 else min(seats))}
        if call.word is None:
            return targets | {"calls": (ANY_SHOUT, UNKNOWN)}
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
            return targets | {"calls": (OTHER, UNKNOWN)}
        if last.word == call.word:
            targets["words"] = words.index(call.word), UNKNOWN
        return targets | {"calls": (LEGAL, beaten + 2 * crowded)}


def replay(
    evening: Evening, scorers: Mapping[str, Score], rng: np.random.Generator
) -> tuple[dict[str, Examples], Replay]:
    """Some tables have no voices, and some a calibration, which may be stale."""
    examples, played = {name: Examples() for name in OUTPUTS}, []
    voices = _voices(evening, rng)
    for trial in evening.trials:
        if trial.fresh:
            teacher = Teacher(scorers, examples)
            teacher.weight = DRILLS if evening.source == DRILL else 1
            teacher.voices = voices if rng.random() < 0.93 else None
            levels = [one.loudness for step in trial.steps for one in step.ended if one.nearest]
            if levels and rng.random() < 0.4:
                error = rng.normal(0, rng.choice([4, 20], p=[0.7, 0.3]))
                teacher.habits = Habits(float(np.median(levels) + error))
        played.append((trial, teacher.play(trial)))
    return examples, played


def tally(played: Replay) -> Counter[str]:
    """In rounds of legal words: what became of each first call, and false reports."""
    counts: Counter[str] = Counter()
    for trial, rulings in played:
        reports = [(r, cast(Recorded, r.candidate).truth) for r in rulings if r.is_call]
        if any(call.word is None for call in trial.calls):
            continue
        counts["false"] += sum(
            r.beliefs.word not in [c.word for c in truth] for r, truth in reports
        )
        for before, call in zip([None, *trial.calls], trial.calls, strict=False):
            if call.word not in trial.words or not call.player:
                continue
            if before and call.start < before.start + ROUND:
                counts["later"] += 1
                counts["later heard"] += any(
                    call in t and r.beliefs.word == call.word for r, t in reports
                )
                continue
            near = [one for one in reports if -0.5 < one[0].candidate.start - call.start < ROUND]
            outcome = "missed"
            for ruling, truth in near[:1]:
                is_right = ruling.beliefs.word == call.word and call in truth
                is_right &= set(ruling.beliefs.callers.best) == {one.player for one in truth}
                outcome = "right" if is_right else "wrong"
                outcome = outcome if ruling.action is Action.NAME else "asks"
            counts.update(["rounds", outcome])
    return counts


def _voices(evening: Evening, rng: np.random.Generator) -> Voices:
    """Some tables have only a few samples, and some of those are of the first format.

    Drills have them more often, since few drills have voices at all.
    """
    samples = {player: unpack_all(own) for player, own in evening.samples.items()}
    if (draw := rng.random() / (1 + 2 * (evening.source == DRILL))) < 0.1:
        samples = {player: own[: rng.integers(3, 7)] for player, own in samples.items()}
    if draw < 0.05:
        samples = {
            player: [replace(one, trace=one.trace[:0], word="", exemplary=False) for one in own]
            for player, own in samples.items()
        }
    return Voices(samples)
