from itertools import combinations, permutations

import numpy as np
import pytest

from tests.support.callers import AISLES, CALM, NOUNS, SHOUTED, START, enrolment, room, said, sample
from voicegame.decks.clips import VOICES
from voicegame.hearing.voices import fit_voices, study
from voicegame.hearing.voices.evidence import Regression
from voicegame.hearing.voices.table import MOST_SAMPLES, thinned


@pytest.fixture(scope="module")
def voices():
    return fit_voices({voice: enrolment(voice) for voice in VOICES})


def outcomes(voices, calls):
    """Return the shares of (caller, sample) pairs that are named rightly and wrongly."""
    named = [(caller, voices.identify(data).player) for caller, data in calls]
    return np.mean([a == b for a, b in named]), np.mean([b not in (a, None) for a, b in named])


def test_players_are_named_on_words_they_never_enrolled(voices):
    calls = [(v, sample(v, w, take)) for v in VOICES for w in NOUNS for take in (CALM, SHOUTED)]
    right, wrong = outcomes(voices, calls)
    assert right >= 0.8
    assert wrong <= 0.02


@pytest.mark.parametrize("first_gain", [1, 0.25])
def test_a_race_goes_to_the_voice_that_began_even_if_it_is_quiet(voices, first_gain):
    calls = []
    for (first, second), word in zip(
        2 * list(permutations(VOICES, 2)), 2 * AISLES[::-1], strict=True
    ):
        delay = 0.12 if len(calls) < 6 else 0.25
        sound = room((first_gain * said(first, word), 0), (said(second, "five"), delay))
        calls.append((first, study(sound, START).sample))
    right, wrong = outcomes(voices, calls)
    assert right >= 0.75
    assert wrong == 0


def test_the_later_caller_is_named_from_their_own_start(voices):
    calls = [
        (b, study(room((said(a, "two"), 0), (said(b, word), 0.2)), START + 0.2).sample)
        for a, b in permutations(VOICES, 2)
        for word in ("one", "five")
    ]
    right, wrong = outcomes(voices, calls)
    assert right >= 0.75
    assert wrong == 0


def test_a_tie_names_both_callers(voices):
    found = []
    for one, other in combinations(VOICES, 2):
        for word in AISLES:
            both = study(room((said(one, word), 0), (said(other, word), 0.02)), START).sample
            pair = {who.player for who in voices.identify_pair(both)}
            found.append(voices.identify(both).tie > 0.5 and pair == {one, other})
    assert np.mean(found) >= 0.5
    assert max(voices.identify(sample(v, w)).tie for v in VOICES for w in AISLES) < 0.5


def test_a_spectator_is_seldom_pinned_on_a_player():
    blamed = []
    for spectator in VOICES:
        table = fit_voices({voice: enrolment(voice) for voice in VOICES if voice != spectator})
        blamed += [table.identify(sample(spectator, word)).player is not None for word in AISLES]
    assert np.mean(blamed) <= 0.25


def test_a_player_without_samples_is_suspected_but_never_named():
    table = fit_voices({"linda": enrolment("linda"), "john": [], "cori": [b"damaged"]})
    who = table.identify(sample("john", "one"))
    assert who.player is None
    assert who.chances["john"] == who.chances["cori"] > who.chances["linda"]
    assert fit_voices({"john": []}).identify(sample("john", "one")).player is None


def test_answered_questions_teach_a_table_that_skipped_the_warm_up():
    lessons = {voice: [] for voice in VOICES}
    asked = []
    for number in range(30):
        caller = VOICES[number % 3]
        call = sample(caller, AISLES[number // 3 % 6], SHOUTED, number)
        named = fit_voices(lessons).identify(call).player
        assert named in (caller, None)
        asked.append(named is None)
        if named is None:
            lessons[caller].append(call)
    assert all(asked[:9])
    assert sum(asked[-10:]) <= sum(asked[:10]) / 2


def test_lessons_make_a_shout_surer_after_a_polite_enrolment():
    polite = {voice: enrolment(voice, (CALM, CALM)) for voice in VOICES}
    taught = {v: polite[v] + [sample(v, w, SHOUTED) for w in AISLES[:3]] for v in VOICES}
    before, after = (
        np.mean([t.identify(sample(v, w, SHOUTED)).chances[v] for v in VOICES for w in NOUNS])
        for t in map(fit_voices, (polite, taught))
    )
    assert after > before


def test_a_player_who_is_ruled_out_gets_no_chance(voices):
    who = voices.identify(sample("john", "one"), besides=["john"])
    assert who.chances["john"] == 0
    assert who.player != "john"


def test_many_lessons_keep_the_enrolment_and_the_newest():
    kept = thinned(list(range(500)))
    assert len(kept) == MOST_SAMPLES
    assert kept[:12] == list(range(12))
    assert kept[-1] == 499


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(25))
def test_any_table_gives_chances_that_add_up(seed):
    rng = np.random.default_rng(seed)
    pool = [*(data for voice in VOICES for data in enrolment(voice)), b"", b"junk"]
    pool = pool[-rng.integers(1, len(pool)) :]

    def draw():
        return pool[rng.integers(len(pool))]

    table = fit_voices({f"p{n}": [draw() for _ in range(rng.integers(4))] for n in range(seed % 9)})
    for who in (table.identify(draw(), ["p1"]), *table.identify_pair(draw())):
        assert all(0 <= chance <= 1 for chance in (*who.chances.values(), who.tie))
        assert sum(who.chances.values()) <= 1 + 1e-6
        assert who.player is None or who.confidence == who.chances[who.player] > 0.5


def test_held_back_scores_equal_a_fit_without_that_sample():
    points = np.random.default_rng(0).normal(size=(9, 2, 5)).astype(np.float32)
    points /= np.linalg.norm(points, axis=-1, keepdims=True)
    owners = np.zeros(9, np.intp)
    without = Regression(points[1:], owners[1:], 0.2).scores(points[0])
    assert Regression(points, owners, 0.2).held_back()[0] == pytest.approx(without, abs=1e-4)


def test_whoever_joined_in_is_less_likely_to_have_begun(voices):
    for first, second in permutations(VOICES, 2):
        sound = room((said(first, "one"), 0), (3 * said(second, "one"), 0.15))
        call, joined = (study(sound, START + delay).sample for delay in (0, 0.15))
        alone, knowing = voices.identify(call), voices.identify(call, joined=joined)
        assert knowing.chances[second] < alone.chances[second]
        assert knowing.chances[first] > alone.chances[first]
        assert sum(knowing.chances.values()) == pytest.approx(sum(alone.chances.values()))
