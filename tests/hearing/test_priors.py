"""The listener adapts to tables with spectators or ties."""

import pytest

from voicegame.hearing.beliefs import Beliefs, Callers
from voicegame.hearing.priors import Priors


def odds_after(stranger, tie):
    priors = Priors()
    for _ in range(20):
        priors.note(Beliefs({"one": 1}, 1, Callers({"Red": 1 - stranger}, tie=tie), 0, 0))
    on_stranger, on_tie, _ = priors.factors
    return on_stranger, on_tie


@pytest.mark.parametrize("doubt", [0, 0.15, 0.3])
def test_slight_doubt_of_every_call_does_not_add_up_to_spectators_or_ties(doubt):
    assert max(odds_after(doubt, doubt)) < 1


def test_a_table_with_spectators_or_ties_comes_to_expect_them():
    on_stranger, on_tie = odds_after(0.8, 0)
    assert on_stranger > 1 > on_tie
    on_stranger, on_tie = odds_after(0, 0.8)
    assert on_tie > 1 > on_stranger
