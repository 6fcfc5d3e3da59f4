"""Mixes tables and plays them to the detector once, for any fusion to be tried on."""

import pickle
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.channels.tape import Tape
from voicegame.hearing.detection.clip import Extent
from voicegame.hearing.detection.detector import Detection, Detector
from voicegame.hearing.dsp.filter_bank import STEP
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.examiner import Examiner
from voicegame.hearing.speakers.description import Description
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.hearing.words.decoding import Decoding
from voicegame.hearing.words.spotter import Spotter, Spotting

from . import bank, workers
from .scenes import Event, Stock
from .tables import Table

# The number of each drill's first table.
FIRST_NUMBERS = {
    "recitals": 2000,
    "ties": 3000,
    "one_breath": 4000,
    "noises": 5000,
    "lead_ins": 6000,
    "rhymes": 7000,
    "manners": 8000,
    "wordplay": 9000,
}
SILENCE = 40 * STEP  # samples after a sitting, in which its last call is decided


@dataclass(frozen=True)
class Trial:
    """A sitting as the detector heard it. `detected` has the fields of each step's `Detection`.

    One that is `fresh` says earlier takes again, so nothing may be remembered from before it.
    """

    sound: Samples
    detected: tuple[np.ndarray, ...]
    calls: list[Event]
    vocabulary: Vocabulary
    fresh: bool

    @classmethod
    def of(cls, sound: Samples, events: list[Event], words: Vocabulary, fresh: bool) -> "Trial":
        sound = np.pad(sound, (0, SILENCE - len(sound) % STEP))
        detector = Detector()
        seconds = np.split(sound, range(RATE, len(sound), RATE))
        detections = [one for second in seconds for one in detector.push(second)]
        detected = tuple(np.array(field, np.float16) for field in zip(*detections, strict=True))
        calls = sorted((one for one in events if one.is_call), key=lambda one: one.start)
        return cls(sound, detected, calls, words, fresh)

    def detections(self) -> Iterator[Detection]:
        return map(Detection, *(field.astype(np.float32) for field in self.detected))


@dataclass(frozen=True)
class Recorded:
    """One table: each player's samples from the warm-up, and the sittings."""

    samples: dict[str, list[Voiceprint]]
    trials: list[Trial]


@dataclass(frozen=True)
class Findings:
    """What the encoder and Vosk have made of one trial, in all replays so far."""

    descriptions: dict[Extent, Description]
    spottings: dict[tuple[Extent, Decoding], Spotting]

    def __len__(self) -> int:
        return len(self.descriptions) + len(self.spottings)


class RememberingExaminer(Examiner):
    """Works out only what is not in `findings` yet, and adds it."""

    def __init__(self, sound: Samples, findings: Findings) -> None:
        super().__init__(Tape.of(sound))
        self._findings = findings

    def describe(self, extent: Extent) -> Description:
        known = self._findings.descriptions
        if extent not in known:
            known[extent] = super().describe(extent)
        return known[extent]

    def decode(self, extent: Extent, decoding: Decoding, spotter: Spotter) -> Spotting:
        known = self._findings.spottings
        if (extent, decoding) not in known:
            known[extent, decoding] = super().decode(extent, decoding, spotter)
        return known[extent, decoding]


def collect(
    corpus: Path, voices: Path, model: Path, recipe: Mapping[str, Any], folder: Path
) -> None:
    """Write a file for each of the recipe's tables that has none yet."""
    folder.mkdir(parents=True, exist_ok=True)
    drills = dict.fromkeys(range(recipe["count"]), "")
    for drill, first in FIRST_NUMBERS.items():
        drills |= dict.fromkeys(range(first, first + recipe["drills"][drill]), drill)
    paths = {folder / f"{number:04}.table": drill for number, drill in drills.items()}
    missing = [(path, drill) for path, drill in paths.items() if not path.exists()]
    workers.each(partial(_record, corpus, voices, model, recipe), missing)


@cache
def _stock(corpus: Path, voices: Path) -> Stock:
    """With the quarter of the noises that the networks have not met."""
    return Stock(corpus, bank.load(voices), (3,))


def _record(
    corpus: Path, voices: Path, model: Path, recipe: Mapping[str, Any], task: tuple[Path, str]
) -> None:
    path, drill = task
    rng = np.random.default_rng([recipe["seed"], int(path.stem)])
    table = Table(_stock(corpus, voices), recipe, rng, drill)
    trials = [
        Trial.of(one.sound, one.events, one.vocabulary, one.fresh) for one in table.sittings()
    ]
    # People who warm up on other words than the game's get false templates, as they do in life.
    words = table.warm_up_vocabulary()
    spotter = Spotter(workers.speech_model(model), words if words.words else trials[0].vocabulary)
    samples = {str(one.name): voices_in(table.warm_up(one), spotter) for one in table.enrolled}
    save(path, Recorded(samples, trials))


def load(path: Path) -> tuple[Recorded, list[Findings]]:
    """A table, and the findings on each of its trials."""
    table: Recorded = pickle.loads(path.read_bytes())
    if findings_of(path).exists():
        return table, pickle.loads(findings_of(path).read_bytes())
    return table, [Findings({}, {}) for _ in table.trials]


def findings_of(table: Path) -> Path:
    return table.with_suffix(".findings")


def save(path: Path, value: object) -> None:
    """A run that is stopped leaves no half file."""
    unfinished = path.with_suffix(".partial")
    unfinished.write_bytes(pickle.dumps(value))
    unfinished.replace(path)
