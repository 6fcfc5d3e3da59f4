"""From evidence to calibrated chances: who called, which word, and whether it was a call at all."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from math import log

import numpy as np

from voicegame.hearing.channels.microphones import Origin
from voicegame.hearing.detection.clip import Levels
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.dsp.layers import WEIGHTS, Floats, load_weights, sigmoid, softmax
from voicegame.hearing.fusion import evidence
from voicegame.hearing.fusion.beliefs import Beliefs, Callers
from voicegame.hearing.fusion.candidate import Candidate
from voicegame.hearing.fusion.context import Context
from voicegame.hearing.fusion.inputs import FORMS
from voicegame.hearing.fusion.priors import Factors
from voicegame.hearing.fusion.scorer import Evidence, Scorer
from voicegame.hearing.speakers.sample import Sample
from voicegame.hearing.speakers.table import FEWEST_SAMPLES, Likeness, Models, Voices

SHORTLIST = 12  # words
UNKNOWN_PLAYER = 12  # the odds on a player without samples, against a stranger

Score = Callable[[Evidence, int], Floats]


class Fusion:
    """The screen, and three scorers that each see what the one before has concluded."""

    def __init__(self, scorers: Mapping[str, Score]) -> None:
        self._scorers = scorers

    def screen(
        self, segment: Segment, levels: Levels, context: Context, previous: Candidate | None
    ) -> float:
        """The chance that a call begins with a segment, before any costly work is done on it."""
        found = evidence.about_segment(segment, levels, context)
        if previous:
            found |= evidence.about_neighbour(segment, levels, previous)
        return float(sigmoid(self._scorers["screen"](found, 1))[0, 0])

    def weigh(self, candidate: Candidate, context: Context, legal: Mapping[str, bool]) -> Beliefs:
        """`legal` says of each word whether it is in play."""
        words = shortlist(candidate, legal)
        priors = context.priors.factors
        if not context.is_first(candidate):  # an unreported shout before it may be its lead-in
            priors = Factors(race=1 if context.called(candidate) else priors.race)
        sound = evidence.about_sound(candidate, context)
        about_words = evidence.about_words(candidate, context, words)
        about_words |= evidence.about_vocabulary(legal, words)
        about_call = evidence.about_call(candidate, context)

        callers = Callers()
        voices = context.voices
        if isinstance(candidate.origin, str):
            callers = Callers({candidate.origin: 1}, (candidate.origin,), 1)
        elif voices and voices.models and candidate.origin is Origin.ROOM:
            likeness = _compared(candidate.sample, voices.models)
            found = sound | dict(likeness.scores)
            found |= evidence.about_players(candidate, context, voices.known)
            odds = self._scorers["speakers"](found, len(voices.known))
            on_place = _on_place(candidate, context, voices.known, voices.models)
            callers = _callers(odds, voices, priors, on_place, context.seats.moved)
            seats = [callers.chances[player] for player in voices.known]
            about_words |= evidence.about_templates(likeness.templates, seats, words)
            about_call |= _row(dict(likeness.scores), int(np.argmax(seats)))
            about_call |= {"stranger": evidence.log_odds(1 - sum(seats)), "pair": callers.tie}

        chances = np.zeros(0, np.float32)
        if words:
            chances = softmax(self._scorers["words"](sound | about_words, len(words))[:, 0])
            best = int(chances.argmax())
            about_call |= _row(about_words, best)
            about_call["word"] = evidence.log_odds(chances[best])
            about_call |= evidence.about_rivals(candidate, context, callers, words[best])

        on_legal, on_other, beaten, crowded = self._scorers["calls"](sound | about_call, 1)[0]
        is_legal, other, _ = softmax(np.array([on_legal, on_other + log(priors.other), 0])).tolist()
        by_word = dict(zip(words, (is_legal * chances).tolist(), strict=True))
        beaten, crowded = sigmoid(np.array([beaten + log(priors.race), crowded])).tolist()
        return Beliefs(by_word, is_legal + other, callers, beaten, crowded)


@cache
def fitted() -> Fusion:
    """The fusion that ships."""
    return Fusion(
        {
            name: Scorer(load_weights(WEIGHTS / f"fusion-{name}.npz"), form)
            for name, form in FORMS.items()
        }
    )


def shortlist(candidate: Candidate, legal: Mapping[str, bool]) -> list[str]:
    """The words that fit best over all decodings, the best first."""
    totals = np.sum([evidence.scores(one, legal) for one in candidate.decodings.values()], axis=0)
    ranks = dict(zip(legal, zip(totals, legal.values(), strict=True), strict=True))
    return sorted(ranks, key=ranks.__getitem__, reverse=True)[:SHORTLIST]


def _on_place(
    candidate: Candidate, context: Context, players: Sequence[str], models: Models
) -> Floats | None:
    if candidate.sample.place is None:
        return None
    known = [one.sample.place for one in models.calls]
    return context.seats.factors(candidate.sample.place, known, models.owners, players)


def _callers(
    log_odds: Floats, voices: Voices, priors: Factors, on_place: Floats | None, moved: float
) -> Callers:
    """`log_odds` has each known player's alone, and as half of a tie, against a stranger.

    Where a voice comes from does not hang on how it sounds, so those factors multiply.
    """
    players = list(voices.counts)
    counts = np.array(list(voices.counts.values()))
    odds = np.zeros((len(players), 2))
    odds[counts > 0] = np.exp(log_odds, dtype=float)
    barely_known = counts < FEWEST_SAMPLES  # may sound like anything
    alone = np.maximum(odds[:, 0], barely_known * UNKNOWN_PLAYER / (1 + counts))
    pairs = priors.tie * np.triu(np.outer(odds[:, 1], odds[:, 1]), 1)
    agreement = 1.0
    if on_place is not None:
        factors = np.ones_like(pairs)
        factors[np.ix_(counts > 0, counts > 0)] = on_place
        by_voice = pairs + np.diag(alone)
        by_both = by_voice * factors
        agreement = (priors.stranger + by_both.sum()) / (priors.stranger + by_voice.sum())
        factors += moved * (1 - factors)
        alone = alone * factors.diagonal()
        pairs = pairs * factors
    total = priors.stranger + alone.sum() + pairs.sum()
    chances = (alone + (pairs + pairs.T).sum(axis=1) / 2) / total
    outcomes = (pairs + np.diag(alone)) / total
    best = np.unique(np.unravel_index(outcomes.argmax(), outcomes.shape))
    names = [] if barely_known[best].any() else [players[n] for n in best[np.argsort(-alone[best])]]
    with_each = (outcomes + pairs.T / total)[best].sum()
    return Callers(
        chances=dict(zip(players, chances.tolist(), strict=True)),
        best=tuple(names),
        chance=float(outcomes.max()) if names else 0,
        tie=float(pairs.sum() / total),
        half=float(with_each - len(best) * outcomes.max()) if len(names) > 1 else 0,
        agreement=float(agreement),
    )


@lru_cache(1)  # a candidate is weighed again after each decoding
def _compared(sample: Sample, models: Models) -> Likeness:
    return models.likeness(sample)


def _row(found: Evidence, row: int) -> Evidence:
    """One player's or one word's figures, with those that are the same for all."""
    return {
        name: figure[row] if isinstance(figure, list | np.ndarray) else figure
        for name, figure in found.items()
    }
