"""What the listener lets itself learn from play. The evidence is scripted."""

from math import isnan

import pytest

from tests.support.scripted import beliefs, candidate, sample
from voicegame.hearing.fusion.context import Ruling
from voicegame.hearing.fusion.experience import Experience, labelled
from voicegame.hearing.policy import Action
from voicegame.hearing.speakers.table import Voices

TAUGHT = 6


def after(ruling):
    experience = Experience(
        Voices({"Red": [*map(sample, (1, 2, 3))], "Blue": [*map(sample, (4, 5, 6))]})
    )
    experience.learn(ruling, earlier=())
    return experience.context()


@pytest.mark.parametrize(
    ("word", "sound", "is_template"),
    [(1, {}, True), (0.8, {}, False), (1, {"onset": 0.4}, False), (1, {"overlapped": 0.8}, False)],
)
def test_only_a_sure_lone_word_with_a_sure_onset_is_a_template(word, sound, is_template):
    ruling = Ruling(candidate(1, **sound), beliefs(word), Action.NAME)
    assert (labelled(ruling).word, labelled(ruling).exemplary) == ("four", is_template)


def test_a_sure_word_is_shared_out_by_the_chances_of_its_caller():
    context = after(Ruling(candidate(1, loudness=-25), beliefs(caller=0.7), Action.GUESS))
    assert context.voices.models.owners[TAUGHT:].ravel() == pytest.approx([0.7, 0.3])
    assert context.norms.level == -25
    assert isnan(context.norms.levels["Red"].usual)


@pytest.mark.parametrize("doubt", [{"word": 0.7}, {"tie": 0.4}])
def test_a_doubtful_word_or_a_tie_teaches_no_voice(doubt):
    context = after(Ruling(candidate(1), beliefs(**doubt), Action.GUESS))
    assert len(context.voices.models.calls) == TAUGHT


@pytest.mark.parametrize(("before", "races"), [(Action.NAME, True), (Action.AGAIN, False)])
def test_a_call_after_a_lead_in_is_no_sign_that_this_table_races(before, races):
    experience = Experience()
    for at in range(0, 60, 3):
        first = Ruling(candidate(at), beliefs(1 if races else 0.1), before)
        experience.learn(first, earlier=())
        experience.learn(Ruling(candidate(at + 0.5), beliefs(), Action.NAME), earlier=[first])
    assert (experience.context().priors.factors.race > 0.5) == races
