"""Listeners for tests, and checks of what every listener promises."""

import functools
from statistics import fmean

import numpy as np

from scripts.benchmarks.party import AISLES, calls_in, enrolled, hear
from voicegame.audio.blocks import RATE
from voicegame.hearing.listener import Listener
from voicegame.hearing.vocabulary import Vocabulary, Word

CHECK_OUT = Vocabulary(
    (*map(Word, AISLES), Word("check out", ("checkout",)), Word("rocket"), Word("referee pause")),
    lead_ins=("aisle", "number"),
)

players = functools.cache(enrolled)


def listen(model, sound, vocabulary=CHECK_OUT, **options):
    """Play `sound` to a new listener, and return the news from every block."""
    heard = hear(Listener(model, vocabulary, **options), sound)
    check_promises(heard)
    return heard


def calls(model, sound, vocabulary=CHECK_OUT, **options):
    return calls_in(listen(model, sound, vocabulary, **options))


def words(model, sound, vocabulary=CHECK_OUT, **options):
    return [call.word for call in calls(model, sound, vocabulary, **options)]


def best_reading(model, clip, vocabulary):
    """The word of a lone clip: its call, or else the guess at it, which the referee weighs too."""
    sound = np.pad(clip, RATE // 2)
    sound = np.float32(sound + np.random.default_rng(0).normal(0, 0.001, len(sound)))
    heard = listen(model, sound[:, None], vocabulary)
    readings = [*calls_in(heard), *(shout.guess for shout in shouts(heard) if shout.guess)]
    return min(readings, key=lambda one: one.start).word


def shouts(heard):
    return [shout for news in heard for shout in news.shouts]


def check_promises(heard):
    settled, ids = 0, []
    for news in heard:
        for call in news.calls:
            assert settled <= call.start <= call.end <= call.decided_at + 1e-9
            assert call.decided_at == news.now
            assert 0 < call.confidence <= call.word_confidence <= 1
            ids.append(call.id)
        assert settled <= news.settled <= news.now
        settled = news.settled
    assert ids == list(range(1, len(ids) + 1))


def share_heard(heard, said, within=0.1):
    """The share of the `said` calls for which their word was reported, `within` their start."""
    return fmean(
        any(call.word == one.words and abs(call.start - one.start) < within for call in heard)
        for one in said
    )


def strays(heard, said):
    """The number of reports that are left over when each of the `said` calls has had one."""
    return len(heard) - round(len(said) * share_heard(heard, said, within=0.3))
