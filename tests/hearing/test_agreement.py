"""Callers who shout the same word are witnesses for each other."""

import random

import pytest

from voicegame.hearing.agreement import Agreement

IN_DOUBT = {"barn": 1.0, "five": 0.5, "duck": 0.001}


def after(*same_words):
    agreement = Agreement()
    for same_word in same_words:
        agreement = agreement.after(same_word)
    return agreement


def likeliest(odds):
    return max(odds, key=odds.get)


def test_the_next_caller_settles_a_close_choice_but_cannot_put_in_a_word_that_does_not_fit():
    assert likeliest(Agreement().weigh(IN_DOUBT, [{"five": 1.0}], 49)) == "five"
    assert likeliest(after(*[True] * 50).weigh(IN_DOUBT, [{"duck": 1.0}], 49)) == "barn"


def test_where_callers_differ_the_next_one_is_no_witness():
    rivals = after(*[False] * 30)
    assert not rivals.is_usual
    assert likeliest(rivals.weigh(IN_DOUBT, [{"five": 1.0}], 7)) == "barn"


def test_two_witnesses_weigh_no_more_than_one_who_is_sure():
    one, two = (Agreement().weigh(IN_DOUBT, [{"five": 1.0}] * n, 49)["five"] for n in (1, 2))
    assert two == pytest.approx(one, rel=0.03)


@pytest.mark.parametrize("share", [0.0, 0.6, 1.0])
def test_it_learns_how_often_the_table_agrees(share):
    draws = random.Random(1)
    agreement = after(*(draws.random() < share for _ in range(100)))
    assert agreement.share == pytest.approx(share, abs=0.2)
    assert agreement.is_the_rule == (share == 1)
    assert (agreement.least_chance_to_differ > 0.8) == (share == 1)
