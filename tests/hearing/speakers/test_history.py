"""What the calls of a game teach."""

import numpy as np
import pytest

from tests.support.callers import (
    CALM,
    NOUNS,
    SHOUTED,
    alone,
    caller,
    callers,
    enrolment,
    sample,
    with_word,
)
from voicegame.decks.clips import VOICES
from voicegame.hearing.speakers import table
from voicegame.hearing.speakers.sample import unpack
from voicegame.hearing.speakers.table import fit_voices


@pytest.fixture(scope="module")
def voices():
    return fit_voices({voice: enrolment(voice) for voice in VOICES})


def after_nouns(voices, take):
    calls = [(with_word(sample(v, w, take), w), v) for v in VOICES for w in NOUNS]
    return voices.having_heard([(unpack(data), {voice: 1}) for data, voice in calls])


def mean_chance(model, voices, take):
    return np.mean(
        [caller(model, voices, alone(v, w, take, 1)).chances[v] for v in VOICES for w in NOUNS[:5]]
    )


def scores(voices, data):
    return np.hstack(list(voices.models.likeness(unpack(data)).scores.values()))


def polite(lesson=False):
    samples = {voice: enrolment(voice, (CALM, CALM)) for voice in VOICES}
    samples["john"] += [sample("john", "one", SHOUTED)] * lesson
    return samples


def test_sure_calls_make_new_words_familiar(speech_model, voices):
    before, after = (
        mean_chance(speech_model, t, CALM) for t in (voices, after_nouns(voices, CALM))
    )
    assert 1 - after < 0.8 * (1 - before)


def test_the_listener_learns_from_its_own_sure_calls(speech_model, voices):
    first, *_, last = callers(
        speech_model, voices, np.hstack([alone("john", "horse", CALM, n) for n in range(5)])
    )
    afresh = caller(speech_model, voices, alone("john", "horse", CALM, 4))
    assert first.player == "john"
    assert last.chances["john"] > afresh.chances["john"]


def test_the_calls_of_the_game_outlast_a_lesson(speech_model):
    taught = fit_voices(polite(lesson=True))
    carried = taught.following(after_nouns(fit_voices(polite()), SHOUTED))
    assert mean_chance(speech_model, carried, SHOUTED) > mean_chance(speech_model, taught, SHOUTED)


def test_an_undone_lesson_leaves_no_trace():
    call = sample("john", "pig", SHOUTED, 1)
    untaught, taught = (
        after_nouns(fit_voices(polite(lesson)), SHOUTED) for lesson in (False, True)
    )
    assert scores(taught, call) != pytest.approx(scores(untaught, call), abs=1e-3)
    undone = fit_voices(polite()).following(taught)
    assert scores(undone, call) == pytest.approx(scores(untaught, call))


def test_other_players_begin_without_a_history(voices):
    others = fit_voices({voice: enrolment(voice) for voice in VOICES[:2]})
    assert others.following(after_nouns(voices, SHOUTED)) is others


def test_a_corrected_call_is_no_longer_remembered_for_the_wrong_player(voices):
    call = sample("john", "horse")
    samples = {voice: enrolment(voice) for voice in VOICES}
    samples["cori"].append(call)
    corrected, mistaken = fit_voices(samples), voices.having_heard([(unpack(call), {"john": 1})])
    assert scores(corrected.following(mistaken), call) == pytest.approx(scores(corrected, call))


def test_a_guess_is_a_weaker_lesson_than_an_answer_and_a_toss_up_is_none(voices):
    call = unpack(sample("john", "horse"))
    again = unpack(sample("john", "horse", seed=1))

    def likeness(chance):
        taught = voices.having_heard([(call, {"john": chance, "cori": 1 - chance})])
        return taught.models.likeness(again).scores["nearest voice"][VOICES.index("john")]

    untaught = voices.models.likeness(again).scores["nearest voice"][VOICES.index("john")]
    assert likeness(1) > likeness(0.85) > likeness(0.5) == pytest.approx(untaught)


def test_a_player_who_says_a_word_often_does_not_win_it_from_the_others(speech_model, voices):
    for word in NOUNS[:4]:
        often = [unpack(with_word(sample("linda", word, CALM, seed), word)) for seed in range(6)]
        used = voices.having_heard([(call, {"linda": 1}) for call in often])
        for voice in ("john", "cori"):
            assert caller(speech_model, used, alone(voice, word)).chances["linda"] < 0.1


def test_a_spectator_who_keeps_calling_does_not_become_a_player(speech_model):
    for spectator in VOICES:
        voices = fit_voices({voice: enrolment(voice) for voice in VOICES if voice != spectator})
        sound = np.hstack([alone(spectator, word, CALM, n) for n in range(3) for word in NOUNS])
        blamed = [call.player is not None for call in callers(speech_model, voices, sound)]
        assert sum(blamed[-10:]) <= max(sum(blamed[:10]), 2)


def test_only_the_newest_calls_count(voices, monkeypatch):
    monkeypatch.setattr(table, "MOST_HEARD", 3)
    calls, call = [(unpack(sample("john", w)), {"john": 1}) for w in NOUNS], sample("cori", "horse")
    long, short = voices.having_heard(calls), voices.having_heard(calls[-3:])
    assert scores(long, call) == pytest.approx(scores(short, call))
    assert scores(long, call) != pytest.approx(scores(voices, call))
