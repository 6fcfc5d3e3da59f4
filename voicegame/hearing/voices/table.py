"""The voices at one table, and which of them made a call."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from voicegame.hearing.voices import judge
from voicegame.hearing.voices.evidence import Comparison
from voicegame.hearing.voices.examples import (
    Examples,
    familiarity,
    shared_out,
    speaks_against,
    unlikeness,
)
from voicegame.hearing.voices.sample import Sample, unpack, unpack_all
from voicegame.hearing.voices.spectra import Floats

SURE_PLAYER = 0.7  # below this the game asks
FEWEST_SAMPLES = 3  # with fewer, the same word passes for the same voice
MOST_SAMPLES = 40  # of a player, which bounds the time and memory that fitting takes
_KEPT_FROM_ENROLMENT = 12
_WORTH_REMEMBERING = (0.88, 0.998)  # sure enough to trust, and not so sure that it is no news
_NO_TIE = 0.02  # a tie that is remembered as one voice hides the next
_MOST_REMEMBERED = 16  # of a player
_MOST_NAMED = 64
_STILL_PLAUSIBLE = 0.2
_TRUST_IN_EXAMPLES = [0.9, 0.35]  # for naming a lone caller, and one whom another joins
_TRUST_IN_JOINER = 0.9
_QUICK_TO_FIT = 176  # samples in all: remembering refits on the listening thread


@dataclass(frozen=True)
class Identity:
    """What is left of `chances` belongs to a stranger. `player` is None where the game must ask.

    `confidence` is the likeliest player's chance, and `tie` the chance that two players called.
    A `strained` call has far more effort than the table enrolled with.
    """

    chances: Mapping[str, float]
    player: str | None
    confidence: float
    tie: float = 0.0
    strained: bool = False


@dataclass(frozen=True)
class _Odds:
    """The judge's log odds of each player alone and of each two together."""

    alone: NDArray[np.float64]
    pairs: NDArray[np.float64]
    strain: float


class Voices:
    """Immutable, so any thread may use it. Make one with `fit_voices`."""

    def __init__(
        self, samples: Mapping[str, Sequence[Sample]], taught: "Voices | None" = None
    ) -> None:
        self._samples = samples
        self._taught = taught  # these voices before they remembered anything
        self._remembered: tuple[tuple[str, Sample], ...] = ()
        self._named: tuple[tuple[str, Sample], ...] = ()  # recent verdicts, remembered or not
        self.players = tuple(samples)
        self._counts = np.array([len(own) for own in samples.values()], int)
        self._known = self._counts > 0
        known = [own for own in samples.values() if own]
        self._comparison = Comparison(known, judge.effort_weights()) if known else None
        self._examples = Examples(list(samples.values()), judge.effort_weights())
        self._roughness: Floats = (
            taught._roughness if taught else judge.roughness(list(samples.values()))
        )
        self._last: tuple[object, _Odds] | None = None

    def weigh_words(self, sample: bytes, odds: Mapping[str, float]) -> dict[str, float]:
        """Change the odds of words by how the likely callers have said them before."""
        call = unpack(sample)
        likeness = self._examples.likeness(call) if call else {}
        if not likeness:
            return dict(odds)
        given = np.array(list(odds.values()), np.float32)
        chances = list(self.identify(sample).chances.values())
        weighed = max(1 - sum(chances), 0.01) * given
        for seat, chance in enumerate(chances):
            own = np.array([likeness.get((seat, word), np.nan) for word in odds], np.float32)
            weighed += chance * shared_out(given, own)
        return dict(zip(odds, weighed.tolist(), strict=True))

    def familiarity(self, sample: bytes, word: str) -> float | None:
        """From 1, just like a player's earlier call of this word, to -1.

        None if the likeliest caller has no example: being unlike the others' is no fault.
        """
        call = unpack(sample)
        likeness = self._examples.likeness(call) if call else {}
        if not likeness or (int(self._chances(call, ())[0].argmax()), word) not in likeness:
            return None
        return familiarity(likeness, word)

    def unlikeness(self, sample: bytes, word: str) -> float:
        """From 0 to 1: how far a call is from every example of its word, if there is one."""
        call = unpack(sample)
        return unlikeness(self._examples.likeness(call), word) if call else 0.0

    def identify(
        self, sample: bytes, besides: Collection[str] = (), joined: bytes | None = None
    ) -> Identity:
        """Name the caller. `besides` are players who cannot be it, being busy with another call.

        Nor is it whoever `joined` in, though a louder voice can make the call sound like them.
        """
        call = unpack(sample)
        alone, pairs = self._chances(call, besides)
        chances = alone + pairs.sum(axis=1) / 2
        strained = call is not None and self._judged(call).strain > 0.5
        if call is not None and joined is not None and chances.any():
            others = np.array(list(self.identify(joined).chances.values()))
            left = chances * (1 - _TRUST_IN_JOINER * call.overlap * others)
            chances = left * chances.sum() / left.sum()
        return replace(self._identity(chances, float(pairs.sum() / 2)), strained=strained)

    def identify_pair(self, sample: bytes) -> tuple[Identity, Identity]:
        """Name both callers, the likelier first, given that two players began together."""
        _, pairs = self._chances(unpack(sample), ())
        tie = float(pairs.sum() / 2)
        if tie == 0:
            return self.identify(sample), Identity({}, None, 0.0)
        among = pairs.sum(axis=1) / tie  # adds up to two
        first = np.arange(len(among)) == among.argmax()
        # The others share the second place, and whatever of the first its favourite leaves.
        rest = np.where(first, 0, among / max(among[~first].sum(), 1e-9))
        return (
            self._identity(np.where(first, among, rest * (1 - among.max())), tie),
            self._identity(rest, tie),
        )

    def having_heard(self, sample: bytes) -> "Voices":
        """Return these voices with a named call noted, and learned from if that is safe.

        That makes words which were never enrolled familiar. So that a mistake cannot feed on
        itself, what the players taught must agree, and must include calls of the same effort.
        """
        call, who, taught = unpack(sample), self.identify(sample), self._taught or self
        if call is None or who.player is None or who.tie > _NO_TIE or taught._comparison is None:
            return self
        (least, most), seat = _WORTH_REMEMBERING, self.players.index(who.player)
        known = {one.word for one in self._samples[who.player] if one.exemplary}
        is_news = who.confidence < most or (call.exemplary and call.word not in known)
        if (
            least < who.confidence
            and is_news
            and taught.identify(sample).player == who.player
            and taught._comparison.strain(call) == 0
            and not speaks_against(taught._examples.likeness(call), seat, call.word)
        ):
            voices = taught._with([*self._remembered, (who.player, call)])
        else:
            voices = copy(self)
        voices._named = (*self._named, (who.player, call))[-_MOST_NAMED:]
        return voices

    def following(self, earlier: "Voices | None") -> "Voices":
        """Return these newly fitted voices with what still holds of what `earlier` ones heard.

        A new lesson shows that the table is watching, so the verdicts that it let stand are
        lessons too. After any other change, such as an undo, nothing is carried over.
        """
        if earlier is None or not self._has_lessons_beyond(earlier._taught or earlier):
            return self
        taught = {_mark(sample) for own in self._samples.values() for sample in own}
        stood = [
            (player, call)
            for player, call in earlier._named
            if _mark(call) not in taught
            and self._chances(call, ())[0][self.players.index(player)] > _STILL_PLAUSIBLE
        ]
        voices = self._with(stood)
        voices._named = tuple(stood)
        return voices

    def _has_lessons_beyond(self, other: "Voices") -> bool:
        mine, theirs = (
            {(player, _mark(sample)) for player, own in voices._samples.items() for sample in own}
            for voices in (self, other)
        )
        return self.players == other.players and mine > theirs

    def _with(self, calls: Sequence[tuple[str, Sample]]) -> "Voices":
        """Refit with each player's newest calls besides what they taught."""
        spare = _QUICK_TO_FIT - int(self._counts.sum())
        room = min(_MOST_REMEMBERED, spare // len(self.players))
        if room < 1 or not calls:
            return copy(self)
        own = {name: [call for who, call in calls if who == name][-room:] for name in self.players}
        voices = Voices({name: [*self._samples[name], *own[name]] for name in self.players}, self)
        voices._remembered = tuple((name, call) for name in own for call in own[name])
        return voices

    def _judged(self, call: Sample | None) -> _Odds:
        last, key = self._last, (_mark(call), call.tie, call.overlap) if call else None
        if last and last[0] == key:  # one call is asked about many times
            return last[1]
        count = len(self.players)
        alone, pairs = np.zeros(count), np.full((count, count), -np.inf)
        strain = 0.0
        if call is not None and self._comparison is not None:
            strain = self._comparison.strain(call)
            alone[self._known], halves = judge.weigh(self._comparison.evidence(call), strain)
            pairs[np.ix_(self._known, self._known)] = halves[:, None] + halves
            pairs -= judge.doubt_of_tie(self._roughness, strain, call.overlap)
        odds = _Odds(alone, pairs, strain)
        self._last = key, odds
        return odds

    def _chances(
        self, call: Sample | None, besides: Collection[str]
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return the chance of each player alone, and of each two together (symmetric)."""
        count, judged = len(self.players), self._judged(call)
        barely_known = self._counts < FEWEST_SAMPLES  # may sound like anything
        alone = np.maximum(judged.alone, np.where(barely_known, -np.log1p(self._counts), -np.inf))
        free = np.array([player not in besides for player in self.players], bool)
        alone = np.exp(alone.clip(-50, 50)) * free
        pairs = np.exp(judged.pairs.clip(None, 50)) * np.outer(free, free) * (1 - np.eye(count))
        if call is not None and call.word and judged.strain < 1:  # a shout is another voice
            likeness = self._examples.likeness(call)
            odds = np.array([likeness.get((seat, call.word), np.nan) for seat in range(count)])
            alone[:] = shared_out(alone, odds * np.interp(call.overlap, [0, 1], _TRUST_IN_EXAMPLES))
            both = np.add.outer(odds, odds).ravel()
            pairs[:] = shared_out(pairs.ravel(), both).reshape(count, count)
        total = judge.STRANGER + alone.sum() + pairs.sum() / 2
        return alone / total, pairs / total

    def _identity(self, chances: NDArray[np.float64], tie: float) -> Identity:
        by_player = dict(zip(self.players, chances.clip(0, 1).tolist(), strict=True))
        if not by_player:
            return Identity({}, None, 0.0)
        best = int(chances.argmax())
        sure = self._counts[best] >= FEWEST_SAMPLES and chances[best] >= SURE_PLAYER
        name = self.players[best]
        return Identity(by_player, name if sure else None, by_player[name], tie)


def fit_voices(samples: Mapping[str, Sequence[bytes]]) -> Voices:
    """Fit to each player's samples, oldest first: their enrolment, then lessons from the game.

    Unreadable samples are ignored. A player with too few is never named, only given a chance.
    """
    return Voices({player: thinned(unpack_all(own)) for player, own in samples.items()})


def thinned(samples: list[Sample]) -> list[Sample]:
    """Keep the enrolment and the newest lessons."""
    later = samples[_KEPT_FROM_ENROLMENT:]
    return samples[:_KEPT_FROM_ENROLMENT] + later[_KEPT_FROM_ENROLMENT - MOST_SAMPLES :]


def _mark(sample: Sample) -> bytes:
    return sample.voice.tobytes()
