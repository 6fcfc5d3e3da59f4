from dataclasses import replace

import numpy as np
import pytest

from tests.support.callers import NOUNS, enrolment, sample
from voicegame.decks.clips import VOICES
from voicegame.hearing.speakers.sample import unpack, unpack_all
from voicegame.hearing.speakers.table import Voices


def enrolled():
    return {voice: unpack_all(enrolment(voice)) for voice in VOICES}


def by_frames(voices, data):
    return voices.models.likeness(unpack(data)).scores["nearest frames"]


def share_named(players):
    voices = Voices(players)
    return np.mean(
        [VOICES[by_frames(voices, sample(v, word)).argmax()] == v for v in VOICES for word in NOUNS]
    )


def test_frames_alone_name_the_caller_of_a_word_that_nobody_enrolled():
    assert share_named(enrolled()) >= 0.9


@pytest.mark.parametrize("seats", [[0], [1], [0, 2], [0, 1, 2]])
def test_a_player_whose_samples_have_no_trace_is_still_named(seats):
    players = enrolled()
    for voice in (VOICES[seat] for seat in seats):
        players[voice] = [replace(one, trace=one.trace[:0]) for one in players[voice]]
    assert share_named(players) >= 0.9


def test_more_samples_buy_a_player_nothing():
    own = enrolled()["linda"]
    few, many = by_frames(Voices({"few": own, "many": 3 * own}), sample("john", "horse"))
    assert few == pytest.approx(many, abs=1e-4)
