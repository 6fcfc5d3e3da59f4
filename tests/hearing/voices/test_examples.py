"""What a player's earlier calls of a word say about a new one."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from tests.support.callers import AISLES, CALM, SHOUTED, START, enrolment, room, said, sample
from voicegame.decks.clips import VOICES
from voicegame.hearing.voices import fit_voices, study, with_word
from voicegame.hearing.voices.evidence import Comparison
from voicegame.hearing.voices.examples import Examples, shared_out
from voicegame.hearing.voices.judge import effort_weights
from voicegame.hearing.voices.sample import pack, unpack

EVEN = dict.fromkeys([*AISLES, "check out"], 1.0)


def examples(voice, words=AISLES, exemplary=True):
    return [with_word(sample(voice, word, CALM, 100), word, exemplary) for word in words]


def another_take(voice, word):
    return said(voice, word, take=2)


def without_examples(samples):
    """The same calls and words, none of them exemplary."""
    return fit_voices(
        {
            player: [pack(replace(unpack(one), exemplary=False)) for one in own]
            for player, own in samples.items()
        }
    )


@pytest.fixture(scope="module")
def voices():
    return fit_voices({voice: examples(voice) for voice in VOICES})


def test_examples_pick_the_word_of_a_caller_whom_another_talks_over(voices):
    picked = []
    for n, (first, second) in enumerate(2 * list(permutations(VOICES, 2))):
        word, other = AISLES[n % 6], AISLES[(n + 1 + n // 6) % 6]
        sound = room((another_take(first, word), 0), (another_take(second, other), 0.18), seed=n)
        odds = voices.weigh_words(study(sound, START).sample, EVEN)
        picked.append(max(odds, key=odds.get) == word)
    assert np.mean(picked) >= 0.8


def test_a_word_without_an_example_keeps_its_chance(voices):
    odds = voices.weigh_words(sample("john", "four", take=2), EVEN)
    assert odds["check out"] / sum(odds.values()) == pytest.approx(1 / len(EVEN))
    assert odds["four"] > 3 * odds["check out"]


def test_a_doubtful_call_is_no_example():
    voices = fit_voices({voice: examples(voice, exemplary=False) for voice in VOICES})
    assert voices.weigh_words(sample("john", "four"), EVEN) == EVEN
    assert voices.familiarity(sample("john", "four"), "four") is None


def test_a_call_is_familiar_only_as_its_own_word(voices):
    for voice in VOICES:
        call = sample(voice, "five", seed=3)
        assert voices.familiarity(call, "five") > 0.5
        assert voices.familiarity(call, "two") <= 0


def test_being_the_only_one_with_an_example_wins_a_player_nothing():
    samples = {"john": examples("john"), "linda": enrolment("linda", [CALM])}
    call = with_word(sample("linda", "two", SHOUTED), "two", False)
    assert fit_voices(samples).identify(call) == without_examples(samples).identify(call)


def test_a_player_without_examples_is_not_measured_by_those_of_another():
    voices = fit_voices({"john": examples("john"), "linda": enrolment("linda")})
    assert voices.familiarity(sample("linda", "two", seed=1), "two") is None


def test_a_calm_example_is_not_held_against_a_shout():
    call = unpack(sample("john", "four"))
    by_first_feature = np.eye(len(effort_weights()), dtype=np.float32)[0]
    calm, shout = (replace(call, parts=np.full_like(call.parts, effort)) for effort in (0.1, 0.9))
    known = Examples([[replace(calm, word="four", exemplary=True)]], by_first_feature)
    assert list(known.likeness(calm)) == [(0, "four")]
    assert not known.likeness(shout)


def test_examples_name_nobody_in_a_call_far_beyond_the_effort_of_the_table(monkeypatch):
    samples = {voice: examples(voice) for voice in VOICES}
    call = with_word(sample("john", "four", take=2), "four", False)
    assert fit_voices(samples).identify(call) != without_examples(samples).identify(call)
    monkeypatch.setattr(Comparison, "strain", lambda *_: 1.0)
    assert fit_voices(samples).identify(call) == without_examples(samples).identify(call)


def test_a_sure_call_of_a_new_word_becomes_an_example():
    voices = fit_voices({voice: examples(voice) for voice in VOICES})
    call = with_word(sample("john", "tomato"), "tomato", True)
    assert voices.familiarity(call, "tomato") is None
    assert voices.having_heard(call).familiarity(sample("john", "tomato", seed=1), "tomato") > 0.5


def test_sharing_out_keeps_the_total_and_what_it_knows_nothing_of():
    rng = np.random.default_rng(0)
    for _ in range(200):
        chances = rng.random(6) ** 8 * (rng.random(6) < 0.8)
        odds = np.where(rng.random(6) < 0.3, np.nan, rng.normal(0, 40, 6))
        shared = shared_out(chances, odds)
        assert shared.sum() == pytest.approx(chances.sum()) and shared.min() >= 0
        assert (shared == chances)[np.isnan(odds)].all()


@pytest.mark.parametrize("word", ["", "check out", "Möhre <b>", "马"])
def test_a_sample_keeps_its_word_as_it_is_spelled(word):
    before = unpack(sample("cori", "one"))
    after = unpack(with_word(pack(before), word, True))
    assert (after.word, after.exemplary) == (word, True)
    assert np.allclose(after.trace, before.trace, atol=before.trace.max() / 100)


def test_a_table_whose_lone_calls_look_like_ties_is_slower_to_see_one():
    def with_tie(data, tie):
        return pack(replace(unpack(data), tie=tie))

    call = with_tie(sample("john", "three", seed=5), 0.8)
    clear, rough = (
        fit_voices({v: [with_tie(one, tie) for one in enrolment(v)] for v in VOICES}).identify(call)
        for tie in (0.01, 0.8)
    )
    assert rough.tie < clear.tie / 5
    assert rough.player == "john"


def test_another_word_is_unlike_the_examples_and_a_word_without_any_is_not(voices):
    assert voices.unlikeness(sample("john", "four", take=2), "four") < 0.5
    assert voices.unlikeness(sample("john", "rocket"), "four") > 0.5
    assert voices.unlikeness(sample("john", "four", take=2), "wheelbarrow") == 0
