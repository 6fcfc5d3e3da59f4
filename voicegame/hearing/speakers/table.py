"""The voices at one table: what the players taught it, and what it has heard in play."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voicegame.hearing.dsp.layers import Floats
from voicegame.hearing.speakers.neighbours import Neighbours
from voicegame.hearing.speakers.sample import Sample, unpack_all
from voicegame.hearing.speakers.space import Placed, Space
from voicegame.hearing.speakers.templates import Templates
from voicegame.hearing.voiceprint import Voiceprint

FEWEST_SAMPLES = 3  # with fewer, the same word passes for the same voice
MOST_SAMPLES = 40  # of a player, which bounds the time and memory that fitting takes
KEPT_FROM_ENROLMENT = 12
MOST_HEARD = 120
LIKELY_OWNER = 0.8  # from this chance a call is a weak lesson, as is a guess that has stood
SURE_OWNER = 0.9  # and from this one it can be a template

Scores = Mapping[str, Floats | float]
Guesses = Mapping[Voiceprint, Mapping[str, float]]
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
    """The speaker models. `owners` has a row for each call, with each player's chance.

    The first `taught` calls are those whose players are known, and not just believed.
    """

    def __init__(self, space: Space, calls: list[Placed], owners: Floats, taught: int) -> None:
        self.space = space
        self.calls = calls
        self.owners = owners
        self._taught = taught

    @cached_property
    def _weights(self) -> Floats:
        """How far each call counts as each player's."""
        return np.where(self.owners > LIKELY_OWNER, self.owners**2, 0)

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self.calls, self._weights)

    @cached_property
    def _templates(self) -> Templates:
        rows, seats = np.nonzero(self.owners > SURE_OWNER)
        return Templates([self.calls[row] for row in rows], seats.tolist())

    def likeness(self, sample: Sample) -> Likeness:
        call = self.space.place(sample)
        counts = self._weights.sum(axis=0)
        usual_effort = [one.effort for one in self.calls] @ self._weights / counts
        scores: dict[str, Floats | float] = {
            "regression": self.space.regressed(sample),
            "effort": call.effort,
            "strain": call.effort - usual_effort,
            "known": np.log(counts),
            **self._neighbours.scores(call),
            **self._against_taught(call),
        }
        return Likeness(scores, self._templates.distances(call))

    def _against_taught(self, call: Placed) -> dict[str, Floats]:
        """A mistake that has been learned makes all else agree with it, but not these."""
        taught = self.calls[: self._taught]
        is_own = self.owners[: self._taught] > 0
        efforts = np.array([one.effort for one in taught], np.float32)
        persons = np.array([one.sample.person for one in taught]) @ call.sample.person
        return {
            "untaught effort": np.where(is_own, call.effort - efforts[:, None], 1).min(axis=0),
            "taught person": persons @ is_own / is_own.sum(axis=0),
        }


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
        if self.known:
            space = Space([samples[player] for player in self.known])
            counts = [self.counts[player] for player in self.known]
            owners = np.repeat(np.eye(len(counts), dtype=np.float32), counts, axis=0)
            self.models = Models(space, list(map(space.place, self._taught)), owners, len(owners))

    def having_heard(self, calls: Sequence[tuple[Sample, Mapping[str, float]]]) -> "Voices":
        """Return these voices with calls from play, each with the players' chances."""
        if self.models is None or not calls:
            return self
        old, taught, voices = self.models, len(self._taught), copy(self)
        placed = old.calls + [old.space.place(sample) for sample, _ in calls]
        owners = [[chances.get(player, 0) for player in self.known] for _, chances in calls]
        kept = np.r_[:taught, max(len(placed) - MOST_HEARD, taught) : len(placed)]
        shares = np.vstack([old.owners, owners], dtype="f")[kept]
        voices.models = Models(old.space, [placed[n] for n in kept], shares, taught)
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


def fit_voices(
    samples: Mapping[str, Sequence[Voiceprint]], guesses: Guesses = NO_GUESSES
) -> Voices:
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
