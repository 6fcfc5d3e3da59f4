"""The correction to Vosk's model."""

import shutil

import numpy as np
import pytest

from scripts.benchmarks.party import Party
from tests.support.listening import words
from voicegame.hearing.dsp.layers import load_weights
from voicegame.hearing.words import adaptation
from voicegame.hearing.words.model import WEIGHTS_FILE, SpeechModel


@pytest.fixture
def corrections(monkeypatch):
    made, adapted = [], adaptation.adapted
    monkeypatch.setattr(adaptation, "adapted", lambda model: made.append(1) or adapted(model))
    return made


def test_the_corrections_are_added_to_each_layer_that_they_name(model_path):
    original = (model_path / WEIGHTS_FILE).read_bytes()
    adapted = adaptation.adapted(original)
    changes = list(map(load_weights, adaptation.CORRECTIONS))
    for layer in {key.partition(":")[0] for key in changes[0]}:
        before, after = (adaptation.array(m, layer, "LinearParams") for m in (original, adapted))
        wanted = sum(one[f"{layer}:left"] @ one[f"{layer}:right"] for one in changes)
        assert wanted.any()
        assert np.allclose(after - before[:, : after.shape[1]], wanted, atol=1e-5)


def test_the_known_model_is_corrected_and_its_own_file_left_alone(model_path, corrections):
    SpeechModel(model_path)
    assert corrections == [1]
    assert adaptation.is_known(model_path / WEIGHTS_FILE)


def test_any_other_model_is_used_as_it_is(model_path, tmp_path, corrections):
    other = shutil.copytree(model_path, tmp_path / "other")
    weights = bytearray((other / WEIGHTS_FILE).read_bytes())
    adaptation.array(weights, "output.affine", "BiasParams")[0] += 0.001
    (other / WEIGHTS_FILE).write_bytes(weights)
    party = Party(4)
    party.say("john", "five", 0.7, take=2)
    party.say("cori", "two", 2.3, take=3)
    assert words(SpeechModel(other), party.sound) == ["five", "two"]
    assert not corrections
