"""What the listener lets itself learn from play."""

import pytest

from scripts.benchmarks.party import Party
from tests.support.listening import calls
from voicegame.hearing.arbiter import Knowledge, labelled


@pytest.mark.parametrize(("onset", "is_template"), [(0.99, True), (0.4, False)])
def test_a_sure_word_is_a_template_only_if_its_onset_is_sure_too(
    speech_model, monkeypatch, onset, is_template
):
    rulings, party = [], Party(2)
    monkeypatch.setattr(Knowledge, "learn", lambda own, ruling, is_first: rulings.append(ruling))
    party.say("john", "five", 0.5)
    calls(speech_model, party.sound)
    [ruling] = [one for one in rulings if one.is_call]
    ruling.candidate.segment.onset = onset
    assert labelled(ruling).exemplary == is_template
