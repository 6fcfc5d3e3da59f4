import numpy as np
import pygame
import pytest
import soxr

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block
from voicegame.decks.clips import NARRATOR, load_clip
from voicegame.decks.reading import load_deck
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.listener import Listener
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.words import COMMANDS, SIGNS, deck_vocabulary
from voicegame.ui.sound import effects as sound_effects
from voicegame.ui.sound.sounds import Sounds


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.mark.parametrize("opened_before", [False, True])
def test_sounds_report_their_length_whatever_the_speakers_format(opened_before):
    if opened_before:
        pygame.mixer.init(22_050, channels=1)
    sounds = Sounds()
    assert sounds.say("horse") == pytest.approx(len(load_clip(NARRATOR, "horse")) / RATE, abs=0.01)
    assert sounds.play_samples(np.zeros(RATE, np.float32)) == pytest.approx(1, abs=0.01)
    assert all(0 < sounds.play(name) < 2 for name in sound_effects.EFFECTS)
    assert 0.3 < sounds.say("aardvark") < 2
    sounds.stop()
    assert not pygame.mixer.get_busy()


def test_effects_and_voice_each_have_a_volume():
    sounds = Sounds()
    sounds.effects_volume, sounds.voice_volume = 0, 0.5
    assert sounds.play("win") == 0 < sounds.say("wheelbarrow")
    assert pygame.mixer.Channel(0).get_sound().get_volume() == 0.5
    sounds.is_ducked = True
    sounds.say("horse")
    assert pygame.mixer.Channel(0).get_sound().get_volume() < 0.2
    sounds.effects_volume, sounds.voice_volume = 1, 0
    assert sounds.say("horse") == 0 < sounds.play("win")


def test_without_speakers_everything_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sounds = Sounds()
    sounds.stop()
    assert not sounds.available
    assert sounds.play("win") == sounds.say("horse") == 0
    assert sounds.play_samples(np.zeros(RATE, np.float32)) == 0


@pytest.mark.parametrize("game", ["tomate", "checkout"])
def test_the_listener_hears_no_word_in_any_effect(speech_model, game):
    own = deck_vocabulary(load_deck("farm")) if game == "tomate" else checkout_vocabulary()
    vocabulary = Vocabulary(own.words + tuple(map(Word, (*SIGNS, *COMMANDS))), own.lead_ins)
    effects = [
        soxr.resample(sound_effects.effect(name), sound_effects.RATE, RATE)
        for name in sound_effects.EFFECTS
    ]
    parts = [*effects, load_clip(NARRATOR, "penguin")]
    audio = np.concatenate([np.pad(part, RATE // 2) for part in parts])
    audio += np.random.default_rng(0).normal(0, 0.001, len(audio))
    listener = Listener(speech_model, vocabulary)
    heard = [
        listener.feed(Block(first, audio[first : first + BLOCK_FRAMES, None]))
        for first in range(0, len(audio), BLOCK_FRAMES)
    ]
    assert [call.word for news in [*heard, listener.finish()] for call in news.calls] == ["penguin"]
