"""From evidence to calibrated chances: who called, which word, and whether it was a call at all."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from math import log

import numpy as np

from voicegame.hearing.channels.microphones import Origin
from voicegame.hearing.dsp.layers import WEIGHTS, Floats, load_weights, sigmoid, softmax
from voicegame.hearing.fusion import evidence
from voicegame.hearing.fusion.beliefs import Beliefs, Callers
from voicegame.hearing.fusion.candidate import Candidate
from voicegame.hearing.fusion.context import Context
from voicegame.hearing.fusion.inputs import INPUTS
from voicegame.hearing.fusion.priors import Factors
from voicegame.hearing.fusion.scorer import Evidence, Scorer
from voicegame.hearing.speakers.description import Description
from voicegame.hearing.speakers.table import FEWEST_SAMPLES, Likeness, Models, Scores, Voices

UNTAUGHT_EFFORTS = (0.1, 0.25)  # between these, the speaker scorer's log odds shrink
LEAST_TRUST = 0.5
SHORTLIST = 12  # words
UNKNOWN_PLAYER = 12  # the odds on a player without samples, against a stranger

Score = Callable[[Evidence, int], Floats]


class Fusion:
    """Three scorers that each see what the one before has concluded."""

    def __init__(self, scorers: Mapping[str, Score]) -> None:
        self._scorers = scorers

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
            word = next(iter(words), "")
            likeness, head_start = _compared(candidate.voice, voices.models, word)
            found = sound | evidence.about_likeness(likeness, len(voices.known), word)
            found |= {f"head start {name}": scores for name, scores in head_start.items()}
            found |= evidence.about_players(candidate, context, voices.known)
            odds = self._scorers["speakers"](found, len(voices.known))
            odds = odds * _trust(voices.untaught_effort(candidate.sample))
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
        mistaken = is_legal * evidence.longer_word(candidate)
        is_legal, other = is_legal - mistaken, other + mistaken
        by_word = dict(zip(words, (is_legal * chances).tolist(), strict=True))
        beaten, crowded = sigmoid(np.array([beaten + log(priors.race), crowded])).tolist()
        return Beliefs(by_word, is_legal + other, callers, beaten, crowded)


@cache
def fitted() -> Fusion:
    """The fusion that ships."""
    return Fusion(
        {
            name: Scorer(load_weights(WEIGHTS / f"fusion-{name}.npz"), names)
            for name, names in INPUTS.items()
        }
    )


def shortlist(candidate: Candidate, legal: Mapping[str, bool]) -> list[str]:
    """The words that fit best over all decodings, the best first."""
    totals = np.sum([evidence.scores(one, legal) for one in candidate.decodings.values()], axis=0)
    ranks = dict(zip(legal, zip(totals, legal.values(), strict=True), strict=True))
    return sorted(ranks, key=ranks.__getitem__, reverse=True)[:SHORTLIST]


def _trust(untaught_effort: float) -> np.float32:
    """Temperature scaling. After a quiet warm-up, a learned mistake makes the scorer too sure."""
    return np.float32(np.interp(untaught_effort, UNTAUGHT_EFFORTS, (1, LEAST_TRUST)))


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


@lru_cache(2)  # a candidate and its follower
def _compared(voice: Description, models: Models, word: str) -> tuple[Likeness, Scores]:
    """How a voice compares with the players: as a whole, and before another one entered."""
    early = models.likeness(voice.head_start, word, False).scores if voice.head_start else {}
    return models.likeness(voice.sample, word), early


def _row(found: Evidence, row: int) -> Evidence:
    """One player's or one word's figures, with those that are the same for all."""
    return {
        name: figure[row] if isinstance(figure, list | np.ndarray) else figure
        for name, figure in found.items()
    }
