import json

import numpy as np
import pytest
import vosk

from voicegame.audio.blocks import RATE
from voicegame.decks.clips import NARRATOR, TABLE_TALK, VOICES, load_clip, takes
from voicegame.decks.reading import builtin_decks, load_deck
from voicegame.match.words import COMMANDS, SIGNS
from voicegame.rules.checkout import CALLS
from voicegame.rules.deck import COLOURS, GROCERIES


def words_of(deck):
    return [item.word for item in load_deck(deck).items]


@pytest.mark.parametrize("voice", VOICES)
def test_every_voice_can_play_both_games(voice):
    lines = [*words_of("farm"), *SIGNS, *COMMANDS, *TABLE_TALK, "aisle four", "number six"]
    assert [line for line in lines if not takes(voice, line)] == []
    assert {takes(voice, call) for call in CALLS} == {4}


def test_the_narrator_can_name_the_groceries():
    assert [name for name in (*COLOURS, *GROCERIES) if not takes(NARRATOR, name)] == []


@pytest.mark.parametrize("deck", builtin_decks())
def test_vosk_understands_the_spoken_name_of_every_card(speech_model, deck):
    words = words_of(deck)
    grammar = json.dumps([*words, *SIGNS, *COMMANDS, "[unk]"])

    def heard(word):
        samples = np.pad(load_clip(NARRATOR, word), RATE // 5)
        samples += np.random.default_rng(0).normal(0, 0.001, len(samples))
        recogniser = vosk.KaldiRecognizer(speech_model.vosk, RATE, grammar)
        recogniser.AcceptWaveform((samples * 32767).astype(np.int16).tobytes())
        return json.loads(recogniser.FinalResult())["text"]

    assert [heard(word) for word in words] == words


@pytest.mark.parametrize("voice", VOICES)
def test_a_clip_is_trimmed_and_its_shout_is_louder(voice):
    calm, shout = load_clip(voice, "one", 0), load_clip(voice, "one", 1)
    assert calm.dtype == np.float32 and 0.2 < len(calm) / RATE < 0.9
    assert np.abs(calm[: RATE // 20]).max() > 0.005
    assert shout.std() > calm.std()


@pytest.mark.parametrize(
    "words", ["aardvark", "", "../john/horse", "horse\0", "x" * 5000, "лошадь"], ids=range(6)
)
def test_other_words_have_no_clip(words):
    assert load_clip(NARRATOR, words) is None
