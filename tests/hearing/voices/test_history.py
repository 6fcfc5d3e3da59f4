import numpy as np
import pytest

from tests.support.callers import CALM, NOUNS, SHOUTED, START, enrolment, room, said, sample
from voicegame.decks.clips import VOICES
from voicegame.hearing.voices import fit_voices, study, table, with_word
from voicegame.hearing.voices.history import History
from voicegame.hearing.voices.portraits import Entry


@pytest.fixture(scope="module")
def voices():
    return fit_voices({voice: enrolment(voice) for voice in VOICES})


def test_sure_calls_make_new_words_familiar(voices):
    used = voices
    for voice in VOICES:
        for word in NOUNS:
            used = used.having_heard(sample(voice, word))
    before, after = (
        np.mean([t.identify(sample(v, w, CALM, 1)).chances[v] for v in VOICES for w in NOUNS])
        for t in (voices, used)
    )
    assert 1 - after < 0.8 * (1 - before)


def test_a_tie_or_a_damaged_sample_is_not_remembered(voices):
    both = study(room((said("john", "one"), 0), (said("linda", "one"), 0)), START).sample
    assert voices.having_heard(both) is voices
    assert voices.having_heard(b"junk") is voices


def polite(lesson=False):
    samples = {voice: enrolment(voice, (CALM, CALM)) for voice in VOICES}
    samples["john"] += [sample("john", "one", SHOUTED)] * lesson
    return samples


def heard_shouts(table):
    for voice in VOICES:
        for word in NOUNS:
            table = table.having_heard(sample(voice, word, SHOUTED))
    return table


def test_the_calls_of_the_game_outlast_a_lesson():
    taught = fit_voices(polite(lesson=True))
    carried = taught.following(heard_shouts(fit_voices(polite())))
    before, after = (
        np.mean([t.identify(sample(v, w, SHOUTED, 1)).chances[v] for v in VOICES for w in NOUNS])
        for t in (taught, carried)
    )
    assert after > before


def test_an_undone_lesson_leaves_no_trace():
    call = sample("john", "pig", SHOUTED, 1)
    untaught, taught = (heard_shouts(fit_voices(polite(lesson))) for lesson in (False, True))
    assert taught.identify(call).chances != pytest.approx(untaught.identify(call).chances, abs=1e-3)
    undone = fit_voices(polite()).following(taught)
    assert undone.identify(call).chances == pytest.approx(untaught.identify(call).chances)


def test_other_players_begin_without_a_history(voices):
    others = fit_voices({voice: enrolment(voice) for voice in VOICES[:2]})
    assert others.following(heard_shouts(voices)) is others


def test_a_corrected_call_is_no_longer_remembered_for_the_wrong_player(voices):
    call = sample("john", "horse")
    assert voices.identify(call).player == "john"
    samples = {voice: enrolment(voice) for voice in VOICES}
    samples["cori"].append(call)
    corrected = fit_voices(samples)
    assert corrected.following(voices.having_heard(call)).identify(call) == corrected.identify(call)


@pytest.mark.parametrize("seed", range(10))
def test_a_word_does_not_belong_to_the_one_player_who_has_said_it(seed):
    rng = np.random.default_rng(seed)
    players, words = 0.1 * rng.normal(size=(2, 80)), 0.15 * rng.normal(size=(7, 80))

    def entry(seat, word, named):
        point = players[seat] + words[word] + 0.03 * rng.normal(size=80)
        return Entry(point, str(word) if named else "", 0.5)

    def lead_of_the_caller(named):
        calls = [(seat, word) for seat in (0, 1) for word in range(6)] + 10 * [(0, 6)]
        history = History([(entry(seat, word, named), np.eye(2)[seat]) for seat, word in calls])
        scores = history.scores(entry(1, 6, named))
        return scores[1] - scores[0]

    assert lead_of_the_caller(named=True) > max(lead_of_the_caller(named=False), 0)


def test_a_player_who_says_a_word_often_does_not_win_it_from_the_others(voices):
    for word in NOUNS[:4]:
        used = voices
        for seed in range(6):
            used = used.having_heard(with_word(sample("linda", word, CALM, seed), word, True))
        for voice in ("john", "cori"):
            call = with_word(sample(voice, word), word, True)
            assert used.identify(call).chances["linda"] < 0.1


def test_a_spectator_who_keeps_calling_does_not_become_a_player():
    for spectator in VOICES:
        used = fit_voices({voice: enrolment(voice) for voice in VOICES if voice != spectator})
        blamed = []
        for seed in range(4):
            for word in NOUNS:
                call = with_word(sample(spectator, word, CALM, seed), word, True)
                blamed.append(used.identify(call).player is not None)
                used = used.having_heard(call)
        assert sum(blamed[-10:]) <= max(sum(blamed[:10]), 2)


def test_only_the_newest_calls_count(voices, monkeypatch):
    monkeypatch.setattr(table, "_MOST_HEARD", 3)
    long = short = voices
    for number, word in enumerate(NOUNS):
        long = long.having_heard(sample("john", word))
        if number >= len(NOUNS) - 3:
            short = short.having_heard(sample("john", word))
    call = sample("cori", "horse")
    assert long.identify(call) == short.identify(call) != voices.identify(call)
