"""When a call that sounds like two voices is a tie, and when the game asks."""

from dataclasses import replace

import pytest

from tests.support.callers import START, enrolment, room, said
from voicegame.decks.clips import VOICES
from voicegame.hearing.found import Found
from voicegame.hearing.ties import Ties
from voicegame.hearing.voices import Identity, fit_voices, study

JOHN = Identity({"john": 0.9}, "john", 0.9)


@pytest.fixture(scope="module")
def voices():
    return fit_voices({voice: enrolment(voice) for voice in VOICES})


@pytest.fixture(scope="module")
def dead_heat():
    both = study(room((said("john", "four"), 0), (said("cori", "four"), 0.02)), START).sample
    return Found("four", 0, 40, 1.0, both, False, None, False, False, None, False, False)


def named(ties, voices, found, caller=None):
    return {
        one.player for one in ties.callers(voices, caller or voices.identify(found.voice), found)
    }


def test_two_who_call_as_one_are_both_named(voices, dead_heat):
    assert named(Ties(), voices, dead_heat) == {"john", "cori"}


def test_among_rivals_who_call_different_words_a_tie_is_asked_about(voices, dead_heat):
    assert named(Ties(), voices, replace(dead_heat, among_rivals=True)) == {None}


def test_at_a_table_that_shouts_harder_than_it_enrolled_a_tie_is_asked_about(voices, dead_heat):
    ties = Ties()
    for _ in range(5):
        ties.callers(voices, replace(JOHN, strained=True), dead_heat)
    assert named(ties, voices, dead_heat) == {None}


@pytest.mark.parametrize(("earlier", "player"), [(0.0, "john"), (0.6, None)])
def test_a_faint_doubt_counts_only_where_calls_have_been_close(voices, dead_heat, earlier, player):
    ties = Ties()
    for _ in range(20):
        ties.callers(voices, replace(JOHN, tie=earlier), dead_heat)
    assert named(ties, voices, dead_heat, replace(JOHN, tie=0.15)) == {player}
