"""The listener adapts to tables with spectators, ties or no races."""

import pytest

from voicegame.hearing.fusion.beliefs import Beliefs, Callers
from voicegame.hearing.fusion.priors import Priors


def odds_after(stranger, tie):
    priors = Priors()
    for _ in range(20):
        priors.note(Beliefs({"one": 1}, 1, Callers({"Red": 1 - stranger}, tie=tie), 0, 0))
    on_stranger, on_tie, *_ = priors.factors
    return on_stranger, on_tie


@pytest.mark.parametrize("doubt", [0, 0.15, 0.3])
def test_slight_doubt_of_every_call_does_not_add_up_to_spectators_or_ties(doubt):
    assert max(odds_after(doubt, doubt)) < 1


def test_a_table_with_spectators_or_ties_comes_to_expect_them():
    on_stranger, on_tie = odds_after(0.8, 0)
    assert on_stranger > 1 > on_tie
    on_stranger, on_tie = odds_after(0, 0.8)
    assert on_tie > 1 > on_stranger


def odds_on_a_race(followers):
    priors = Priors()
    for _ in range(20):
        priors.note(Beliefs({"one": 1}, 1, Callers({"Red": 1}), 0, 0))
        for _ in range(followers):
            priors.note_follower()
    return priors.factors[-1]


def test_where_nobody_calls_second_an_unheard_rival_grows_unlikely():
    assert odds_on_a_race(0) < 0.25


@pytest.mark.parametrize("followers", [1, 3])
def test_a_table_that_always_races_is_trusted_as_in_training(followers):
    assert odds_on_a_race(followers) == pytest.approx(1)
