"""What the players' own samples say about a call: the judge's odds, refined moment by moment."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.hearing.voices import judge
from voicegame.hearing.voices.evidence import Comparison, effort_of
from voicegame.hearing.voices.moments import Moments
from voicegame.hearing.voices.sample import Sample
from voicegame.hearing.voices.spectra import Floats

_TRUST_IN_MOMENTS = 25.0
_SAID_TWICE = 0.25  # of the judge's odds: the moments hold that much of the same evidence
_PERSON_PRINT = 0.55  # its usual length in an entry's point, beside the moments' 1


@dataclass(frozen=True)
class Entry:
    """Where a call lies among the table's voices. `word` is empty if it is not known."""

    point: Floats
    word: str
    effort: float


@dataclass(frozen=True)
class Impression:
    """Log odds of each player `alone` and of `pairs` together. See `Comparison.strain`."""

    alone: Floats
    pairs: Floats
    strain: float
    entry: Entry


class Portraits:
    """Fitted to one or more players who each have at least one sample."""

    def __init__(self, players: Sequence[Sequence[Sample]]) -> None:
        self._comparison = Comparison(players, judge.effort_weights())
        self._moments = Moments(players)
        self._roughness = judge.roughness(players)
        persons = np.array([one.person for own in players for one in own])
        self._person = persons.mean(axis=0)
        self._person_scale = _PERSON_PRINT / (np.sqrt(persons.var(axis=0).sum()) + 0.05)

    def impression(self, call: Sample) -> Impression:
        strain = self._comparison.strain(call)
        alone, halves = judge.weigh(self._comparison.evidence(call), strain)
        # A shout's moments are unlike any calm ones, so their nearness is then mere chance.
        change = _TRUST_IN_MOMENTS * self._moments.scores(call) - _SAID_TWICE * alone
        change *= 1 - strain
        return Impression(
            judge.shifted(alone, change.astype(np.float32)),
            halves[:, None] + halves - judge.doubt_of_tie(self._roughness, strain, call.overlap),
            strain,
            self.entry(call),
        )

    def entry(self, call: Sample) -> Entry:
        person = (call.person - self._person) * self._person_scale
        point = np.hstack([self._moments.summary(call), person])
        return Entry(point, call.word, effort_of(call, judge.effort_weights()))
