"""When the listener rules, waits and decodes again. The evidence is scripted."""

import pytest

from tests.support.scripted import beliefs, candidate, segment, spotting
from voicegame.hearing.detection.clip import Levels
from voicegame.hearing.fusion.arbiter import Arbiter
from voicegame.hearing.fusion.budget import Budget
from voicegame.hearing.fusion.experience import Experience
from voicegame.hearing.policy import Action
from voicegame.hearing.words.decoding import Decoding

AISLES = {"four": True, "six": True}


class Script:
    """It stands in for the fusion.

    `chances` has the word's after one decoding, after two, and so on; the last one stays.
    """

    def __init__(self, *candidates, chances=(1,), legal=AISLES, later=None, lag=0):
        self._chances, self._legal, self._later = chances, legal, later
        self.decoded = []
        budget = Budget()
        budget.earn(0, behind=lag)
        self._arbiter = Arbiter(self, Experience(), budget)
        for one in candidates:
            self._arbiter.add(one)

    def screen(self, segment, levels, context, previous):
        return segment.chance

    def admits(self, segment):
        return self._arbiter.admits(segment, Levels(-60, -20, 0))

    def weigh(self, one, context, legal):
        chance = self._chances[min(len(one.decodings), len(self._chances)) - 1]
        return beliefs(chance, text=one.decodings[Decoding.FILLERS].keyword.text)

    def _decode(self, one, decoding):
        self.decoded.append(decoding)
        return one.with_decoding(decoding, self._later or one.decodings[Decoding.FILLERS])

    def at(self, now, *sounding):
        return list(self._arbiter.step(now, sounding, self._legal, self._decode))


def test_a_sure_call_is_ruled_on_at_once_with_no_further_decoding():
    script = Script(candidate(1))
    assert [one.action for one in script.at(1.52, segment(1.2, 1))] == [Action.NAME]
    assert script.decoded == []


def test_calls_are_ruled_on_in_the_order_in_which_they_began():
    rulings = Script(candidate(1.2), candidate(1, 0.8)).at(1.82)
    assert [one.candidate.start for one in rulings] == [1, 1.2]


@pytest.mark.parametrize(("onset", "rulings"), [(0.9, 0), (0.1, 1)])
def test_only_a_likely_sound_that_began_earlier_holds_a_ruling_up(onset, rulings):
    assert len(Script(candidate(1.2)).at(1.72, segment(1, 2, onset))) == rulings


def test_it_decodes_again_only_until_the_doubt_is_gone():
    script = Script(candidate(1), chances=(0.5, 1))
    assert [one.action for one in script.at(1.52)] == [Action.NAME]
    assert len(script.decoded) == 1


def test_a_computer_that_is_far_behind_decodes_no_more():
    script = Script(candidate(1), chances=(0.5, 1), lag=2)
    assert [one.action for one in script.at(1.52)] == [Action.AGAIN]
    assert script.decoded == []


def test_a_doubtful_word_waits_for_a_sound_that_goes_on_but_not_past_its_deadline():
    doubtful, going_on = candidate(1), segment(1.2, 2)
    script = Script(doubtful, chances=(0.6,))
    assert script.at(1.52, going_on) == script.at(doubtful.deadline - 0.02, going_on) == []
    assert len(script.at(doubtful.deadline, going_on)) == 1
    assert script.decoded[-1] is Decoding.LATE


def test_a_short_word_waits_only_where_a_much_longer_one_is_in_play():
    half = candidate(1, 0.3, spotting("cat", 0.3))
    assert len(Script(half, legal={"cat": True, "caterpillar": False}).at(1.32)) == 1
    both = {"cat": True, "caterpillar": True}
    script = Script(half, legal=both, later=spotting("caterpillar", 0.65))
    assert script.at(1.32) == []
    [ruling] = script.at(half.deadline)
    assert (ruling.beliefs.word, ruling.candidate.end) == ("caterpillar", pytest.approx(1.65))


def test_a_word_that_opens_a_legal_phrase_waits_for_the_rest_of_it():
    ice, cream = candidate(1, 0.45, spotting("ice", 0.45, may_go_on=True)), segment(1.6)
    script = Script(ice, legal={"ice": True, "ice cream": True}, later=spotting("ice cream", 1.1))
    assert script.at(1.47) == script.at(ice.deadline, cream) == script.at(2.1, cream) == []
    assert [one.beliefs.word for one in script.at(2.14)] == ["ice cream"]


def test_a_faint_sound_is_examined_only_while_the_round_is_open_and_there_is_time():
    faint, script = segment(1.2, onset=0.1), Script(candidate(1))
    assert script.admits(faint) and not script.admits(segment(1.2, onset=0.001))
    assert not Script(lag=2).admits(faint)
    script.at(1.52)
    assert not script.admits(faint) and script.admits(segment(1.2))
