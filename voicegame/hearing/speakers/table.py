"""The voices at one table: what the players taught it, and what it has heard in play."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voicegame.hearing.dsp.layers import Floats
from voicegame.hearing.speakers.gaussian_process import GaussianProcess
from voicegame.hearing.speakers.neighbours import Neighbours
from voicegame.hearing.speakers.sample import Sample, unpack_all
from voicegame.hearing.speakers.space import Placed, Space, effort_of
from voicegame.hearing.speakers.templates import Templates

FEWEST_SAMPLES = 3  # with fewer, the same word passes for the same voice
MOST_SAMPLES = 40  # of a player, which bounds the time and memory that fitting takes
KEPT_FROM_ENROLMENT = 12
MOST_HEARD = 120
SURE_OWNER = 0.9
RAISED_QUANTILE = 0.9

Scores = Mapping[str, Floats | float]
Guesses = Mapping[bytes, Mapping[str, float]]
NO_GUESSES: Guesses = {}


@dataclass(frozen=True)
class Likeness:
    """How a call compares with the players who have samples.

    `scores` has a figure for each of them, or one for all, under each name. `templates` has the
    distance to each seat's way of saying each word.
    """

    scores: Scores
    templates: Mapping[tuple[int, str], float]


class Models:
    """The speaker models. `owners` has a row for each call, with each player's chance."""

    def __init__(self, space: Space, calls: list[Placed], owners: Floats) -> None:
        self.space, self.calls, self.owners = space, calls, owners

    @cached_property
    def _fitted(self) -> tuple[GaussianProcess, Neighbours, Templates, Floats, Floats]:
        is_sure = self.owners.max(axis=1) > SURE_OWNER  # the other calls only go into the history
        sure = [call for call, kept in zip(self.calls, is_sure, strict=True) if kept]
        owners = self.owners[is_sure].round()
        habits = [(call.effort, call.sample.tie, call.sample.clarity) for call in sure]
        return (
            GaussianProcess(self.calls, self.owners),
            Neighbours(sure, owners),
            Templates(sure, owners.argmax(axis=1).tolist()),
            owners.sum(axis=0),
            np.array(habits, np.float32).T @ owners / owners.sum(axis=0),
        )

    def likeness(self, sample: Sample, word: str, whole: bool = True) -> Likeness:
        """`word` is what was probably called. Only a `whole` call is compared with templates."""
        history, neighbours, templates, counts, (effort, tie, clarity) = self._fitted
        call = self.space.place(sample)
        scores: dict[str, Floats | float] = {"history": history.scores(call, word)}
        scores |= {"regression": self.space.regressed(sample)} | neighbours.scores(call)
        if not whole:
            return Likeness(scores, {})
        scores |= {"effort": call.effort, "strain": call.effort - effort, "known": np.log(counts)}
        scores |= {"usual tie": tie, "usual clarity": clarity}
        return Likeness(scores, templates.distances(call))


class Voices:
    """Immutable, so any thread may use it. Make one with `fit_voices`.

    `counts` has each player's number of samples, `known` lists those who have any, and `models`
    is None if nobody has.
    """

    def __init__(self, samples: Mapping[str, Sequence[Sample]]) -> None:
        self.counts = {player: len(own) for player, own in samples.items()}
        self.known = [player for player, own in samples.items() if own]
        self._taught = [sample for own in samples.values() for sample in own]
        self.models: Models | None = None
        self._taught_effort = 1.0
        if self.known:
            space = Space([samples[player] for player in self.known])
            counts = [self.counts[player] for player in self.known]
            owners = np.repeat(np.eye(len(counts), dtype=np.float32), counts, axis=0)
            self.models = Models(space, list(map(space.place, self._taught)), owners)
            efforts = np.array([call.effort for call in self.models.calls])
            self._taught_effort = float(np.quantile(efforts, RAISED_QUANTILE))

    def untaught_effort(self, sample: Sample) -> float:
        """By how much more a voice is raised than nearly all of the taught samples."""
        return effort_of(sample) - self._taught_effort

    def having_heard(self, calls: Sequence[tuple[Sample, Mapping[str, float]]]) -> "Voices":
        """Return these voices with calls from play, each with the players' chances."""
        if self.models is None or not calls:
            return self
        old, taught, voices = self.models, len(self._taught), copy(self)
        placed = old.calls + [old.space.place(sample) for sample, _ in calls]
        owners = [[chances.get(player, 0) for player in self.known] for _, chances in calls]
        kept = np.r_[:taught, max(len(placed) - MOST_HEARD, taught) : len(placed)]
        voices.models = Models(
            old.space, [placed[n] for n in kept], np.vstack([old.owners, owners], dtype="f")[kept]
        )
        return voices

    def following(self, earlier: "Voices | None") -> "Voices":
        """Return these newly fitted voices with the calls that `earlier` ones heard in play.

        A call that these voices have already is left out: the table has since had its say on it.
        """
        if earlier is None or earlier.models is None or earlier.counts.keys() != self.counts.keys():
            return self
        taught = {_mark(call.sample) for call in self.models.calls} if self.models else set()
        heard = list(zip(earlier.models.calls, earlier.models.owners, strict=True))
        return self.having_heard(
            [
                (call.sample, dict(zip(earlier.known, chances, strict=True)))
                for call, chances in heard[len(earlier._taught) :]
                if _mark(call.sample) not in taught
            ]
        )


def fit_voices(samples: Mapping[str, Sequence[bytes]], guesses: Guesses = NO_GUESSES) -> Voices:
    """Fit to each player's samples, oldest first: their enrolment, then lessons from the game.

    Unreadable samples are ignored. A player with too few is never named, only given a chance.
    `guesses` are weaker lessons: the voices of calls, each with the players' chances.
    """
    voices = Voices({player: thinned(unpack_all(own)) for player, own in samples.items()})
    return voices.having_heard(
        [(sample, chances) for voice, chances in guesses.items() for sample in unpack_all([voice])]
    )


def thinned(samples: list[Sample]) -> list[Sample]:
    """Keep the enrolment and the newest lessons."""
    later = samples[KEPT_FROM_ENROLMENT:]
    return samples[:KEPT_FROM_ENROLMENT] + later[KEPT_FROM_ENROLMENT - MOST_SAMPLES :]


def _mark(sample: Sample) -> bytes:
    """The same before and after a sample is packed."""
    return sample.voice.astype(np.float16).tobytes()
