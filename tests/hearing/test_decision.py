"""The one rule that turns chances into an action."""

import pytest

from voicegame.hearing.beliefs import Beliefs, Callers
from voicegame.hearing.decision import Action, Decision


def action(word=1, rival=0, shout=1, caller=1, beaten=0, best=("Red",), half=0, called=()):
    callers = Callers({}, best, caller, half=half)
    return Decision(Beliefs({"one": word, "two": rival}, shout, callers, beaten, 0), called).action


@pytest.mark.parametrize(
    ("doubt", "expected"),
    [
        ({}, Action.NAME),
        ({"caller": 0.5}, Action.ASK),
        ({"beaten": 0.5}, Action.ASK),
        ({"word": 0.7, "rival": 0.3}, Action.ASK),
        ({"word": 0.2}, Action.AGAIN),
        ({"word": 0.02, "shout": 0.05}, Action.IGNORE),
    ],
)
def test_each_kind_of_doubt_has_its_own_action(doubt, expected):
    assert action(**doubt) is expected


def test_a_tie_is_named_sooner_if_one_of_the_two_surely_called():
    tie = {"best": ("Red", "Blue"), "caller": 0.6}
    assert (action(**tie), action(**tie, half=0.4)) == (Action.ASK, Action.NAME)


def test_a_word_that_was_just_reported_must_be_surer_to_be_reported_again():
    assert action(word=0.75) is Action.NAME
    assert action(word=0.75, called={"one"}) is Action.AGAIN
