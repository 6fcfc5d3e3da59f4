"""Who called, as the listener says it."""

from itertools import permutations

import numpy as np
import pytest

from tests.support.callers import (
    AISLES,
    CALM,
    NOUNS,
    SHOUTED,
    alone,
    caller,
    callers,
    enrolment,
    room,
    said,
    sample,
)
from voicegame.decks.clips import VOICES
from voicegame.hearing.speakers.regression import Regression
from voicegame.hearing.speakers.table import MOST_SAMPLES, fit_voices, thinned
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.match.question import DEAD_HEAT


@pytest.fixture(scope="module")
def voices():
    return fit_voices({voice: enrolment(voice) for voice in VOICES})


def outcomes(named):
    """Of (caller, call) pairs: the shares that are named or guessed rightly, and named wrongly."""
    pairs = list(named)
    right = np.mean([call.likeliest == voice for voice, call in pairs])
    return right, np.mean([call.player not in (voice, None) for voice, call in pairs])


def test_players_are_named_on_words_they_never_enrolled(speech_model, voices):
    calls = [(v, alone(v, w, take)) for v in VOICES for w in NOUNS for take in (CALM, SHOUTED)]
    right, wrong = outcomes((v, caller(speech_model, voices, sound)) for v, sound in calls)
    assert right >= 0.8
    assert wrong <= 0.02


@pytest.mark.parametrize("first_gain", [1, 0.25])
def test_a_race_goes_to_the_voice_that_began_even_if_it_is_quiet(speech_model, voices, first_gain):
    named = []
    for (first, second), word in zip(
        2 * list(permutations(VOICES, 2)), 2 * AISLES[::-1], strict=True
    ):
        delay = 0.12 if len(named) < 6 else 0.25
        sound = room((first_gain * said(first, word), 0), (said(second, "five"), delay))
        named.append((first, caller(speech_model, voices, sound)))
    right, wrong = outcomes(named)
    assert right >= 0.75
    assert wrong <= 0.1


def test_the_later_caller_is_named_from_their_own_start(speech_model, voices):
    right, wrong = outcomes(
        (b, callers(speech_model, voices, room((said(a, "two"), 0), (said(b, word), 0.2)))[-1])
        for a, b in permutations(VOICES, 2)
        for word in ("one", "five")
    )
    assert right >= 0.75
    assert wrong <= 0.1


def test_a_tie_is_a_dead_heat_and_often_put_down_to_both_callers(speech_model, voices):
    dead_heats, shared = [], []
    for seed, (one, other) in enumerate(permutations(VOICES, 2)):
        for word, take in zip(AISLES, 3 * (CALM, SHOUTED), strict=True):
            sound = room((said(one, word, take), 0), (said(other, word, take), 0.02), seed=seed)
            first = caller(speech_model, voices, sound)
            likely = {player for player, chance in first.chances.items() if chance > 0.25}
            dead_heats.append(first.crowded > DEAD_HEAT)
            shared.append(likely == {one, other})
    assert np.mean(dead_heats) >= 0.85
    assert np.mean(shared) >= 0.3
    assert max(caller(speech_model, voices, alone(v, "two")).crowded for v in VOICES) < DEAD_HEAT


def test_a_spectator_is_seldom_pinned_on_a_player(speech_model):
    blamed = []
    for spectator in VOICES:
        table = fit_voices({voice: enrolment(voice) for voice in VOICES if voice != spectator})
        blamed += [bool(caller(speech_model, table, alone(spectator, w)).player) for w in AISLES]
    assert np.mean(blamed) <= 0.25


def test_a_player_without_samples_is_suspected_but_never_named(speech_model):
    table = fit_voices({"linda": enrolment("linda"), "john": [], "cori": [Voiceprint(b"damaged")]})
    who = caller(speech_model, table, alone("john", "one"))
    assert who.player is None
    assert who.chances["john"] == who.chances["cori"] > who.chances["linda"]
    assert caller(speech_model, fit_voices({"john": []}), alone("john", "one")).player is None


def test_answered_questions_teach_a_table_that_skipped_the_warm_up(speech_model):
    lessons = {voice: [] for voice in VOICES}
    asked = []
    for number in range(30):
        voice = VOICES[number % 3]
        sound = alone(voice, AISLES[number // 3 % 6], SHOUTED, number)
        call = caller(speech_model, fit_voices(lessons), sound)
        assert call.player in (voice, None)
        asked.append(call.player is None)
        if call.player is None:
            lessons[voice].append(call.voice)
    assert all(asked[:9])
    assert sum(asked[-10:]) <= sum(asked[:10]) / 2


def test_lessons_make_a_shout_surer_after_a_polite_enrolment(speech_model):
    polite = {voice: enrolment(voice, (CALM, CALM)) for voice in VOICES}
    taught = {v: polite[v] + [sample(v, w, SHOUTED) for w in AISLES[:3]] for v in VOICES}
    before, after = (
        np.mean(
            [
                caller(speech_model, t, alone(v, w, SHOUTED)).chances[v]
                for v in VOICES
                for w in NOUNS[:5]
            ]
        )
        for t in map(fit_voices, (polite, taught))
    )
    assert after > before


def test_many_lessons_keep_the_enrolment_and_the_newest():
    kept = thinned(list(range(500)))
    assert len(kept) == MOST_SAMPLES
    assert kept[:12] == list(range(12))
    assert kept[-1] == 499


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(25))
def test_any_table_gives_chances_that_add_up(speech_model, seed):
    rng = np.random.default_rng(seed)
    pool = [
        *(data for voice in VOICES for data in enrolment(voice)),
        Voiceprint(b""),
        Voiceprint(b"junk"),
    ]
    pool = pool[-rng.integers(1, len(pool)) :]

    def draw():
        return pool[rng.integers(len(pool))]

    table = fit_voices({f"p{n}": [draw() for _ in range(rng.integers(4))] for n in range(seed % 9)})
    who = caller(speech_model, table, alone(VOICES[seed % 3], AISLES[seed % 6]))
    assert all(0 <= chance <= 1 for chance in (*who.chances.values(), who.crowded))
    assert sum(who.chances.values()) <= 1 + 1e-6
    assert who.player is None or who.chances[who.player] > 0.4


def test_held_back_scores_equal_a_fit_without_that_sample():
    points = np.random.default_rng(0).normal(size=(9, 2, 5)).astype(np.float32)
    points /= np.linalg.norm(points, axis=-1, keepdims=True)
    owners = np.zeros(9, np.intp)
    without = Regression(points[1:], owners[1:], 0.2).scores(points[0])
    assert Regression(points, owners, 0.2).held_back()[0] == pytest.approx(without, abs=1e-4)
