"""The voices at one table, and which of them made a call."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from voicegame.hearing.voices import judge
from voicegame.hearing.voices.examples import (
    Examples,
    familiarity,
    shared_out,
    speaks_against,
    unlikeness,
)
from voicegame.hearing.voices.history import History
from voicegame.hearing.voices.portraits import Entry, Impression, Portraits
from voicegame.hearing.voices.sample import Sample, unpack, unpack_all
from voicegame.hearing.voices.spectra import Floats

SURE_PLAYER = 0.75  # below this the game asks
FEWEST_SAMPLES = 3  # with fewer, the same word passes for the same voice
MOST_SAMPLES = 40  # of a player, which bounds the time and memory that fitting takes
_KEPT_FROM_ENROLMENT = 12
_MOST_HEARD = 120
_MOST_CARRIED_OVER = 64  # each is judged again, on the listening thread
_SURE_EXAMPLE = 0.88
_EXAMPLES_OF_A_WORD, _MOST_NEW_EXAMPLES = 2, 16  # of a player
_NO_TIE = 0.02  # a tie that is kept as one voice's example hides the next
_TRUST_IN_EXAMPLES = [0.9, 0.35]  # for naming a lone caller, and one whom another joins
_TRUST_IN_JOINER = 0.9

_Chances = NDArray[np.float64]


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
class _Heard:
    """A call of this game. `seat` is the player whose example it has become, if any."""

    call: Sample
    joiner: _Chances | None
    seat: int | None


class Voices:
    """Immutable, so any thread may use it. Make one with `fit_voices`."""

    def __init__(self, samples: Mapping[str, Sequence[Sample]]) -> None:
        self.players = tuple(samples)
        self._samples = list(samples.values())
        self._counts = np.array([len(own) for own in self._samples], int)
        self._known = self._counts > 0
        self._examples = Examples(self._samples, judge.effort_weights())
        self._last: tuple[object, Impression] | None = None
        self._heard: list[_Heard] = []
        self._entries: list[tuple[Entry, Floats]] = []  # the samples', then those of `_heard`
        self._portraits = self._history = None
        if known := [own for own in self._samples if own]:
            self._portraits = Portraits(known)
            for own, callers in zip(known, np.eye(len(known), dtype=np.float32), strict=True):
                self._entries += [(self._portraits.entry(one), callers) for one in own]
            self._history = History(self._entries)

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
        if not likeness or (int(self._chances(call)[0].argmax()), word) not in likeness:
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
        chances = _as_first(call, alone, pairs, self._joiner(joined))
        impression = self._impression(call)
        strained = impression is not None and impression.strain > 0.5
        return replace(self._identity(chances, float(pairs.sum() / 2)), strained=strained)

    def identify_pair(self, sample: bytes) -> tuple[Identity, Identity]:
        """Name both callers, the likelier first, given that two players began together."""
        _, pairs = self._chances(unpack(sample))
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

    def having_heard(self, sample: bytes, joined: bytes | None = None) -> "Voices":
        """Return these voices with a call added to their history, whether or not it was named."""
        call, who = unpack(sample), self.identify(sample, joined=joined)
        if call is None or who.tie > 0.5:
            return self
        seat = None
        if who.player and who.confidence > _SURE_EXAMPLE and who.tie < _NO_TIE:
            seat = self.players.index(who.player)
        return self._with([_Heard(call, self._joiner(joined), seat)])

    def following(self, earlier: "Voices | None") -> "Voices":
        """Return these newly fitted voices with the calls that `earlier` ones heard.

        Each is judged afresh, so a lesson reaches back to them and an undone one leaves no trace.
        """
        if earlier is None or earlier.players != self.players:
            return self
        taught = {_mark(sample) for own in self._samples for sample in own}
        heard = [one for one in earlier._heard if _mark(one.call) not in taught]
        return self._with(heard[-_MOST_CARRIED_OVER:])

    def _with(self, calls: Sequence[_Heard]) -> "Voices":
        """The history has no say in whose calls these are, or a mistake would feed on itself."""
        heard, entries = list(self._heard), list(self._entries)
        for one in calls:
            if (impression := self._impression(one.call)) is None:
                return self
            chances = _as_first(one.call, *self._chances(one.call, with_history=False), one.joiner)
            entries.append((impression.entry, chances[self._known].astype(np.float32)))
            is_example = (
                one.seat is not None
                and chances[one.seat] > SURE_PLAYER
                and impression.strain == 0
                and self._needs_example(one.seat, one.call, heard)
            )
            heard.append(one if is_example else replace(one, seat=None))
        voices, taught = copy(self), int(self._counts.sum())
        voices._heard = heard[-_MOST_HEARD:]
        voices._entries = entries[:taught] + entries[taught:][-_MOST_HEARD:]
        voices._history = History(voices._entries) if voices._entries else None
        come_or_gone = heard[len(self._heard) :] + heard[:-_MOST_HEARD]
        if any(one.seat is not None for one in come_or_gone):
            voices._examples = Examples(self._with_examples(voices._heard), judge.effort_weights())
        return voices

    def _needs_example(self, seat: int, call: Sample, heard: Sequence[_Heard]) -> bool:
        own = self._with_examples(heard)[seat]
        return (
            call.exemplary
            and sum(one.exemplary and one.word == call.word for one in own) < _EXAMPLES_OF_A_WORD
            and not speaks_against(self._examples.likeness(call), seat, call.word)
        )

    def _with_examples(self, heard: Sequence[_Heard]) -> list[list[Sample]]:
        return [
            [*own, *[one.call for one in heard if one.seat == seat][-_MOST_NEW_EXAMPLES:]]
            for seat, own in enumerate(self._samples)
        ]

    def _joiner(self, joined: bytes | None) -> _Chances | None:
        return None if joined is None else np.array(list(self.identify(joined).chances.values()))

    def _impression(self, call: Sample | None) -> Impression | None:
        if call is None or self._portraits is None:
            return None
        last, key = self._last, (_mark(call), call.tie, call.overlap, call.word)
        if not last or last[0] != key:  # one call is asked about many times
            last = self._last = key, self._portraits.impression(call)
        return last[1]

    def _chances(
        self, call: Sample | None, besides: Collection[str] = (), with_history: bool = True
    ) -> tuple[_Chances, _Chances]:
        """Return the chance of each player alone, and of each two together (symmetric)."""
        count, seen = len(self.players), self._impression(call)
        alone, pairs = np.zeros(count), np.full((count, count), -np.inf)
        if seen:
            if with_history and self._history:
                seen = self._history.reweighed(seen)
            alone[self._known], pairs[np.ix_(self._known, self._known)] = seen.alone, seen.pairs
        barely_known = self._counts < FEWEST_SAMPLES  # may sound like anything
        alone = np.maximum(alone, np.where(barely_known, -np.log1p(self._counts), -np.inf))
        free = np.array([player not in besides for player in self.players], bool)
        alone = np.exp(alone.clip(-50, 50)) * free
        pairs = np.exp(pairs.clip(None, 50)) * np.outer(free, free) * (1 - np.eye(count))
        if call and call.word and seen and seen.strain < 1:  # a shout is another voice
            likeness = self._examples.likeness(call)
            odds = np.array([likeness.get((seat, call.word), np.nan) for seat in range(count)])
            alone[:] = shared_out(alone, odds * np.interp(call.overlap, [0, 1], _TRUST_IN_EXAMPLES))
            both = np.add.outer(odds, odds).ravel()
            pairs[:] = shared_out(pairs.ravel(), both).reshape(count, count)
        total = judge.STRANGER + alone.sum() + pairs.sum() / 2
        return alone / total, pairs / total

    def _identity(self, chances: _Chances, tie: float) -> Identity:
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


def _as_first(
    call: Sample | None, alone: _Chances, pairs: _Chances, joiner: _Chances | None
) -> _Chances:
    """Each player's chance of having begun the call, given who seems to have joined in."""
    chances: _Chances = alone + pairs.sum(axis=1) / 2
    if call is None or joiner is None or not chances.any():
        return chances
    left = chances * (1 - _TRUST_IN_JOINER * call.overlap * joiner)
    return np.asarray(left * chances.sum() / left.sum())
