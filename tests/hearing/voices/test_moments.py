from dataclasses import replace

import numpy as np
import pytest

from tests.support.callers import NOUNS, enrolment, sample
from voicegame.decks.clips import VOICES
from voicegame.hearing.voices.moments import Moments
from voicegame.hearing.voices.sample import unpack, unpack_all


def enrolled():
    return [unpack_all(enrolment(voice)) for voice in VOICES]


def share_named(players):
    moments = Moments(players)
    return np.mean(
        [
            moments.scores(unpack(sample(voice, word))).argmax() == seat
            for seat, voice in enumerate(VOICES)
            for word in NOUNS
        ]
    )


def test_moments_alone_name_the_caller_of_a_word_that_nobody_enrolled():
    assert share_named(enrolled()) >= 0.9


@pytest.mark.parametrize("seats", [[0], [1], [0, 2], [0, 1, 2]])
def test_a_player_whose_samples_have_no_trace_is_still_named(seats):
    players = enrolled()
    for seat in seats:
        players[seat] = [replace(one, trace=one.trace[:0]) for one in players[seat]]
    assert share_named(players) >= 0.9


def test_more_samples_buy_a_player_nothing():
    own = enrolled()[0]
    few, many = Moments([own, 3 * own]).scores(unpack(sample("john", "horse")))
    assert few == pytest.approx(many, abs=1e-4)
