"""Plays recorded tables to the game's own lane, and notes what each scorer saw, with the truth."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from voicegame.audio.blocks import RATE
from voicegame.hearing.detection.clip import Levels
from voicegame.hearing.detection.segmenter import STEP_RATE, Segment
from voicegame.hearing.dsp.filter_bank import decibels
from voicegame.hearing.dsp.layers import Floats
from voicegame.hearing.fusion import scorer
from voicegame.hearing.fusion.beliefs import Beliefs
from voicegame.hearing.fusion.budget import Budget
from voicegame.hearing.fusion.candidate import Candidate
from voicegame.hearing.fusion.context import RACE_SECONDS, Context, Ruling
from voicegame.hearing.fusion.experience import Experience
from voicegame.hearing.fusion.inputs import FORMS
from voicegame.hearing.fusion.scorer import Evidence
from voicegame.hearing.fusion.weighing import Fusion, Score, shortlist
from voicegame.hearing.listener import Lane
from voicegame.hearing.policy import Action
from voicegame.hearing.speakers.sample import unpack_all
from voicegame.hearing.speakers.table import Voices
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.spotter import Spotter

from . import trials
from .scenes import Event
from .trials import Findings, Recorded, RememberingExaminer, Trial
from .truth import Truth

LATER = 0.4  # the weight of a candidate after a call, which seldom decides a round
DEAD_HEAT_SECONDS = 0.12  # between two starts, which a table cannot order by ear
PEAK_DB = 4  # of a call's loudest part over its whole
UNKNOWN = -100  # a target that counts for nothing
LEGAL, OTHER, NO_SHOUT, ANY_SHOUT = range(4)  # the last is for a call whose word is not known

Target = tuple[int, int]


@dataclass(frozen=True)
class Example:
    """`figures` is rows by the scorer's names."""

    figures: Floats
    target: Target
    weight: float


@dataclass
class Replayed:
    """`examples` has each scorer's, and `counts` says what became of the calls."""

    examples: dict[str, list[Example]] = field(default_factory=lambda: {n: [] for n in FORMS})
    counts: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Weighing:
    candidate: Candidate
    context: Context
    shown: Mapping[str, Floats]


class WatchedFusion(Fusion):
    """Keeps the evidence that each scorer is shown.

    Where the words are `foreign`, every shout passes for a legal word, so that the listener learns
    from its own guesses there as it does in a game.
    """

    def __init__(self, scorers: Mapping[str, Score], foreign: bool) -> None:
        def watched(name: str, evidence: Evidence, rows: int) -> Floats:
            self._shown[name] = scorer.table(evidence, FORMS[name].names, rows)
            return scorers[name](evidence, rows)

        super().__init__({name: partial(watched, name) for name in FORMS})
        self._foreign = foreign
        self._shown: dict[str, Floats] = {}
        self.screened: dict[Segment, Floats] = {}
        self.weighings: list[Weighing] = []

    def screen(
        self, segment: Segment, levels: Levels, context: Context, previous: Candidate | None
    ) -> float:
        chance = super().screen(segment, levels, context, previous)
        self.screened[segment] = self._shown.pop("screen")
        return chance

    def weigh(self, candidate: Candidate, context: Context, legal: Mapping[str, bool]) -> Beliefs:
        self._shown = {}
        beliefs = super().weigh(candidate, context, legal)
        self.weighings.append(Weighing(candidate, context, self._shown))
        if self._foreign:
            return replace(beliefs, words={f"word at {candidate.start}": beliefs.shout})
        return beliefs


def replay(
    path: Path, model: SpeechModel, scorers: Mapping[str, Score], rng: np.random.Generator
) -> Replayed:
    """Play the table in `path`, and keep what is newly found out about it beside that."""
    table, findings = trials.load(path)
    known = sum(map(len, findings))
    voices = _voices(table, rng)
    replayed = Replayed()
    for trial, found in zip(table.trials, findings, strict=True):
        if trial.fresh:
            experience = Experience(voices if rng.random() < 0.93 else None, _call_db(trial, rng))
        fusion = WatchedFusion(scorers, foreign=all(call.word is None for call in trial.calls))
        spotter = Spotter(model, trial.vocabulary)
        rulings = play(trial, found, fusion, experience, spotter)
        for segment, calls in Truth(trial.calls, list(fusion.screened)).nearest.items():
            target = int(bool(calls)), UNKNOWN
            replayed.examples["screen"].append(Example(fusion.screened[segment], target, 1))
        truth = Truth(trial.calls, [one.candidate.segment for one in rulings])
        for one in fusion.weighings:
            if one.candidate.segment not in truth.nearest:
                continue  # the sound ended before its ruling
            weight = LATER if one.context.called(one.candidate) else 1
            for name, target in _targets(one, truth, trial, spotter.words).items():
                if name in one.shown:
                    replayed.examples[name].append(Example(one.shown[name], target, weight))
        replayed.counts += _tally(trial, rulings, truth, spotter.words)
    if sum(map(len, findings)) > known:
        trials.save(trials.findings_of(path), findings)
    return replayed


def play(
    trial: Trial, findings: Findings, fusion: Fusion, experience: Experience, spotter: Spotter
) -> list[Ruling]:
    budget = Budget()
    lane = Lane(RememberingExaminer(trial.sound, findings), fusion, experience, budget)
    rulings: list[Ruling] = []
    for detection in trial.detections():
        budget.earn(1 / STEP_RATE)
        rulings += lane.step(detection, spotter)
    return rulings


def _targets(
    weighing: Weighing, truth: Truth, trial: Trial, legal: Mapping[str, bool]
) -> dict[str, Target]:
    context = weighing.context
    earlier = [one for one in context.earlier if one.candidate.segment in truth.stood_for]
    calls = truth.settle(weighing.candidate.segment, earlier)
    if not calls:
        return {"calls": (NO_SHOUT, UNKNOWN)}
    call, last = calls[0], calls[-1]
    known = context.voices.known if context.voices else []
    seats = [known.index(one.player) if one.player in known else -1 for one in (call, last)]
    targets = {"speakers": (max(seats), max(seats) if min(seats) < 0 else min(seats))}
    words = shortlist(weighing.candidate, legal)
    if call.word is None:
        return targets | {"calls": (ANY_SHOUT, UNKNOWN)}
    if call.word not in words:
        return targets | {"calls": (OTHER, UNKNOWN)}
    if last.word == call.word:
        targets["words"] = words.index(call.word), UNKNOWN
    reported = [c for one in earlier if one.is_call for c in truth.stood_for[one.candidate.segment]]
    others = [other for other in trial.calls if other.player != call.player]
    beaten = last.word != call.word or any(
        0 < call.start - other.start < RACE_SECONDS and other not in (*reported, last)
        for other in others
        if other.word in legal
    )
    crowded = any(abs(other.start - call.start) < DEAD_HEAT_SECONDS for other in others)
    return targets | {"calls": (LEGAL, beaten + 2 * crowded)}


def _tally(
    trial: Trial, rulings: list[Ruling], truth: Truth, legal: Mapping[str, bool]
) -> Counter[str]:
    """In rounds of legal words: what became of each first call, and false reports."""
    counts: Counter[str] = Counter()
    if any(call.word is None for call in trial.calls):
        return counts
    reports = [(one, truth.stood_for[one.candidate.segment]) for one in rulings if one.is_call]
    counts["false"] = sum(r.beliefs.word not in [c.word for c in calls] for r, calls in reports)
    for before, call in zip([None, *trial.calls], trial.calls, strict=False):
        if call.word not in legal or not call.player:
            continue
        if before and call.start < before.start + RACE_SECONDS:
            counts["later"] += 1
            counts["later heard"] += any(
                call in calls and r.beliefs.word == call.word for r, calls in reports
            )
            continue
        near = [one for one in reports if -0.5 < one[0].candidate.start - call.start < RACE_SECONDS]
        counts.update(["rounds", _outcome(call, *near[0]) if near else "missed"])
    return counts


def _outcome(call: Event, ruling: Ruling, stood_for: list[Event]) -> str:
    is_right = (
        ruling.beliefs.word == call.word
        and call in stood_for
        and set(ruling.beliefs.callers.best) == {one.player for one in stood_for}
    )
    if ruling.action is Action.NAME:
        return "named" if is_right else "misnamed"
    return "guessed" if is_right else "misguessed"


def _call_db(trial: Trial, rng: np.random.Generator) -> float | None:
    """Some tables have a calibration, which may be stale."""
    if not trial.calls or rng.random() > 0.4:
        return None
    levels = [
        decibels(trial.sound[int(call.start * RATE) : int(call.end * RATE)].var())
        for call in trial.calls
    ]
    error = rng.normal(0, rng.choice([4, 20], p=[0.7, 0.3]))
    return float(np.median(levels) + PEAK_DB + error)


def _voices(table: Recorded, rng: np.random.Generator) -> Voices:
    """Some tables have only a few samples, and some of those are of the first format."""
    samples = {player: unpack_all(own) for player, own in table.samples.items()}
    draw = rng.random()
    if draw < 0.1:
        samples = {player: own[: rng.integers(3, 7)] for player, own in samples.items()}
    if draw < 0.05:
        samples = {
            player: [replace(one, trace=one.trace[:0], word="", exemplary=False) for one in own]
            for player, own in samples.items()
        }
    return Voices(samples)
