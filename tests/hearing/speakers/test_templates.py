"""What a player's earlier calls of a word say about a new one."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from tests.support.callers import AISLES, CALM, enrolment, room, said, sample, sample_of, with_word
from voicegame.decks.clips import VOICES
from voicegame.hearing.speakers.sample import pack, unpack
from voicegame.hearing.speakers.table import fit_voices
from voicegame.hearing.speakers.templates import Templates


def templates(voice, exemplary=True):
    return [with_word(sample(voice, word, CALM, 100), word, exemplary) for word in AISLES]


def distances(voices, data):
    return voices.models.likeness(unpack(data)).templates


def nearest(voices, data):
    found = distances(voices, data)
    seat, word = min(found, key=found.get)
    return voices.known[seat], word


@pytest.fixture(scope="module")
def voices():
    return fit_voices({voice: templates(voice) for voice in VOICES})


def test_templates_pick_the_word_of_a_caller_whom_another_talks_over(voices):
    picked = []
    for n, (first, second) in enumerate(2 * list(permutations(VOICES, 2))):
        word, other = AISLES[n % 6], AISLES[(n + 1 + n // 6) % 6]
        sound = room((said(first, word, 2), 0), (said(second, other, 2), 0.18), seed=n)
        picked.append(nearest(voices, sample_of(sound))[1] == word)
    assert np.mean(picked) >= 0.8


def test_a_call_is_nearest_to_its_own_player_and_word(voices):
    for voice in VOICES:
        assert nearest(voices, sample(voice, "five", seed=3)) == (voice, "five")


def test_a_doubtful_call_is_no_template():
    voices = fit_voices({voice: templates(voice, exemplary=False) for voice in VOICES})
    assert distances(voices, sample("john", "four")) == {}


def test_a_player_without_templates_is_not_measured_by_those_of_another():
    voices = fit_voices({"john": templates("john"), "linda": enrolment("linda")})
    assert {seat for seat, _ in distances(voices, sample("linda", "two", seed=1))} == {0}


def test_a_calm_template_is_not_held_against_a_shout(voices):
    calm = replace(voices.models.calls[0], effort=0.1)
    known = Templates([calm], [0])
    assert list(known.distances(calm)) == [(0, "one")]
    assert not known.distances(replace(calm, effort=0.9))


def test_a_sure_call_of_a_new_word_becomes_a_template(voices):
    call, again = (
        unpack(with_word(sample("john", "tomato"), "tomato")),
        sample("john", "tomato", seed=1),
    )
    assert nearest(voices.having_heard([(call, {"john": 0.99})]), again) == ("john", "tomato")
    assert nearest(voices.having_heard([(call, {"john": 0.6})]), again)[1] != "tomato"


@pytest.mark.parametrize("word", ["", "check out", "Möhre <b>", "马"])
def test_a_sample_keeps_its_word_as_it_is_spelled(word):
    before = unpack(sample("cori", "one"))
    after = unpack(with_word(pack(before), word))
    assert (after.word, after.exemplary) == (word, True)
    assert np.allclose(after.trace, before.trace, atol=before.trace.max() / 100)
