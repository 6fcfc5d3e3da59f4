"""The one policy that turns chances into an action."""

from random import Random

import pytest

from voicegame.hearing.fusion.beliefs import Beliefs, Callers
from voicegame.hearing.policy import ON_A_CALL, ON_A_MISS, ON_A_SOUND, Action, Odds, unopposed


def action(word=1, rival=0, shout=1, caller=1, beaten=0, best=("Red",), half=0, called=()):
    callers = Callers({"Red": caller / len(best)}, best, caller, half=half)
    beliefs = Beliefs({"one": word, "two": rival}, shout, callers, beaten, 0)
    return beliefs.odds(called).choose(ON_A_SOUND)


@pytest.mark.parametrize(
    ("doubt", "expected"),
    [
        ({}, Action.NAME),
        ({"caller": 0.5}, Action.GUESS),
        ({"caller": 0.1}, Action.ASK),
        ({"beaten": 0.5}, Action.GUESS),
        ({"word": 0.7, "rival": 0.3}, Action.GUESS),
        ({"word": 0.2}, Action.AGAIN),
        ({"word": 0.02, "shout": 0.05}, Action.IGNORE),
    ],
)
def test_each_kind_of_doubt_has_its_own_action(doubt, expected):
    assert action(**doubt) is expected


def test_a_tie_is_named_sooner_if_one_of_the_two_surely_called():
    tie = {"best": ("Red", "Blue"), "caller": 0.8}
    assert (action(**tie), action(**tie, half=0.2)) == (Action.GUESS, Action.NAME)


def test_a_word_that_was_just_reported_must_be_surer_to_be_reported_again():
    assert action(word=0.75) is Action.NAME
    assert action(word=0.75, called={"one"}) is Action.AGAIN


def test_whoever_is_charged_would_have_been_named():
    random, charged = Random(1), 0
    for _ in range(2000):
        word, caller, first = (1 - random.random() ** 3 for _ in range(3))
        odds = Odds(word, word + random.random() * (1 - word), 1, caller, first)
        if odds.choose(ON_A_MISS) is Action.CHARGE:
            charged += 1
            assert odds.choose(ON_A_CALL) is Action.NAME
    assert charged > 100


def test_a_guess_that_stands_becomes_likelier_but_never_certain():
    after = unopposed({"Red": 0.6, "Blue": 0.4}, "Red")
    assert 0.6 < after["Red"] < 0.9
    assert sum(after.values()) == pytest.approx(1)
