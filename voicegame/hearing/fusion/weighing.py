"""From evidence to calibrated chances: who called, which word, and whether it was a call at all."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache

import numpy as np

from voicegame.hearing.channels.microphones import Origin
from voicegame.hearing.dsp.layers import WEIGHTS, Floats, load_weights, sigmoid, softmax
from voicegame.hearing.fusion import evidence
from voicegame.hearing.fusion.beliefs import Beliefs, Callers
from voicegame.hearing.fusion.candidate import Candidate
from voicegame.hearing.fusion.context import Context
from voicegame.hearing.fusion.scorer import Evidence, Scorer
from voicegame.hearing.speakers.description import Description
from voicegame.hearing.speakers.table import FEWEST_SAMPLES, Likeness, Models, Scores, Voices

SHORTLIST = 12  # words
UNKNOWN_PLAYER = 12  # the odds on a player without samples, against a stranger

Score = Callable[[Evidence, int], Floats]


class Fusion:
    """Three scorers, each of which sees what the one before has concluded."""

    def __init__(self, scorers: Mapping[str, Score]) -> None:
        self.speakers = scorers["speakers"]
        self.words = scorers["words"]
        self.calls = scorers["calls"]

    def weigh(self, candidate: Candidate, context: Context, legal: Mapping[str, bool]) -> Beliefs:
        voices = context.voices
        sound, words = evidence.about_sound(candidate, context), shortlist(candidate, legal)
        about_words = evidence.about_words(candidate, context, words)
        about_words |= evidence.about_vocabulary(legal, words)
        about_call = evidence.about_call(candidate, context)
        callers = Callers()
        if isinstance(candidate.origin, str):
            callers = Callers({candidate.origin: 1}, (candidate.origin,), 1)
        on_stranger, on_tie, on_other, on_race = (
            context.priors.factors if context.is_first(candidate) else (1, 1, 1, 1)
        )
        if voices and voices.models and candidate.origin is Origin.ROOM:
            word, count = next(iter(words), ""), len(voices.known)
            likeness, head_start = _compared(candidate.voice, voices.models, word)
            found = sound | evidence.about_likeness(likeness, count, word)
            found |= {f"head start {name}": scores for name, scores in head_start.items()}
            found |= evidence.about_players(candidate, context, voices.known)
            on_place = None
            if place := candidate.sample.place:
                known, owners = (
                    [one.sample.place for one in voices.models.calls],
                    voices.models.owners,
                )
                on_place = context.seats.factors(place, known, owners, voices.known)
            callers = self.callers(
                found, voices, on_stranger, on_tie, on_place, context.seats.moved
            )
            seats = [callers.chances[player] for player in voices.known]
            about_words |= evidence.about_templates(likeness.templates, seats, words)
            about_call |= _row(dict(likeness.scores), int(np.argmax(seats)))
            about_call |= {"stranger": evidence.log_odds(1 - sum(seats)), "pair": callers.tie}
        chances = np.zeros(0, np.float32)
        if words:
            chances = softmax(self.words(sound | about_words, len(words))[:, 0])
            about_call |= _row(about_words, int(chances.argmax()))
            about_call["word"] = evidence.log_odds(chances.max())
            about_call |= evidence.about_rivals(
                candidate, context, callers, words[chances.argmax()]
            )
        *odds, beaten, crowded = self.calls(sound | about_call, 1)[0]
        is_legal, other, _ = softmax(np.array([odds[0], odds[1] + np.log(on_other), 0])).tolist()
        by_word = dict(zip(words, (is_legal * chances).tolist(), strict=True))
        beaten, crowded = sigmoid(np.array([beaten + np.log(on_race), crowded])).tolist()
        return Beliefs(by_word, is_legal + other, callers, beaten, crowded)

    def callers(
        self,
        found: Evidence,
        voices: Voices,
        on_stranger: float = 1,
        on_tie: float = 1,
        on_place: Floats | None = None,
        moved: float = 0,
    ) -> Callers:
        """The scorer gives each player odds alone, and as half of a tie, against a stranger.

        Where a voice comes from does not hang on how it sounds, so those factors multiply.
        """
        players, counts = list(voices.counts), np.array(list(voices.counts.values()))
        odds = np.zeros((len(players), 2))
        odds[counts > 0] = np.exp(self.speakers(found, len(voices.known)), dtype=float)
        barely_known = counts < FEWEST_SAMPLES  # may sound like anything
        alone = np.maximum(odds[:, 0], barely_known * UNKNOWN_PLAYER / (1 + counts))
        pairs = on_tie * np.triu(np.outer(odds[:, 1], odds[:, 1]), 1)
        factors = np.ones_like(pairs)
        if on_place is not None:
            factors[np.ix_(counts > 0, counts > 0)] = on_place
        by_voice = pairs + np.diag(alone)
        agreement = (on_stranger + (by_voice * factors).sum()) / (on_stranger + by_voice.sum())
        factors += moved * (1 - factors)
        alone, pairs = alone * factors.diagonal(), pairs * factors
        total = on_stranger + alone.sum() + pairs.sum()
        chances = (alone + (pairs + pairs.T).sum(axis=1) / 2) / total
        outcomes = (pairs + np.diag(alone)) / total
        best = np.unique(np.unravel_index(outcomes.argmax(), outcomes.shape))
        names = (
            () if barely_known[best].any() else [players[n] for n in best[np.argsort(-alone[best])]]
        )
        with_each = (outcomes + pairs.T / total)[best].sum()
        return Callers(
            chances=dict(zip(players, chances.tolist(), strict=True)),
            best=tuple(names),
            chance=float(outcomes.max()) if names else 0,
            tie=float(pairs.sum() / total),
            half=float(with_each - len(best) * outcomes.max()) if len(names) > 1 else 0,
            agreement=float(agreement),
        )


@cache
def fitted() -> Fusion:
    names = ("speakers", "words", "calls")
    return Fusion({name: Scorer(load_weights(WEIGHTS / f"fusion-{name}.npz")) for name in names})


def shortlist(candidate: Candidate, legal: Mapping[str, bool]) -> list[str]:
    """The words that fit best over all decodings, the best first."""
    totals = np.sum([evidence.scores(one, legal) for one in candidate.decodings.values()], axis=0)
    ranks = dict(zip(legal, zip(totals, legal.values(), strict=True), strict=True))
    return sorted(ranks, key=ranks.__getitem__, reverse=True)[:SHORTLIST]


@lru_cache(2)  # a candidate and its follower
def _compared(voice: Description, models: Models, word: str) -> tuple[Likeness, Scores]:
    """How a voice compares with the players: as a whole, and before another one entered."""
    early = models.likeness(voice.head_start, word, False).scores if voice.head_start else {}
    return models.likeness(voice.sample, word), early


def _row(found: Evidence, row: int) -> Evidence:
    return {name: np.take(figure, row, mode="clip") for name, figure in found.items()}
