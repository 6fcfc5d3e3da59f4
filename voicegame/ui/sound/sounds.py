"""Plays the sound effects, the spoken names of cards, and the host."""

import io

import numpy as np
import pygame
import soundfile
import soxr

from voicegame.audio.blocks import RATE as CLOCK_RATE
from voicegame.audio.blocks import Samples
from voicegame.audio.capture.sdl_driver import choose_sdl_driver
from voicegame.session.host import script
from voicegame.session.narration import name_aloud
from voicegame.session.speakers import Speakers
from voicegame.ui.sound.effects import RATE, effect

_BUFFER_FRAMES = 1024
_CHANNELS = 24
_VOICE_GAIN = 1.5  # Calm clips are stored well below full scale.
_DUCKED = 0.35


class Sounds(Speakers):
    """Silent where there are no speakers."""

    def __init__(self) -> None:
        self._effects: dict[str, pygame.mixer.Sound] = {}
        choose_sdl_driver()
        try:
            pygame.mixer.init(RATE, buffer=_BUFFER_FRAMES)
            pygame.mixer.set_num_channels(_CHANNELS)
            pygame.mixer.set_reserved(1)  # The voice's own channel: a new name cuts off the last.
        except (pygame.error, NotImplementedError):
            pass

    @property
    def available(self) -> bool:
        return bool(pygame.mixer) and pygame.mixer.get_init() is not None

    def play(self, name: str) -> float:
        if not self.available or self.effects_volume <= 0:
            return 0.0
        if name not in self._effects:
            self._effects[name] = _sound(effect(name))
        sound = self._effects[name]
        sound.set_volume(min(1.0, self.effects_volume))
        return sound.get_length() + self.delay if sound.play() else 0.0

    def say(self, word: str) -> float:
        if not self.available or self.voice_volume <= 0:
            return 0.0
        if (clip := name_aloud(word, RATE)) is None:
            return 0.0
        return self._voice(clip)

    def speak(self, speech: script.Speech) -> float:
        if not self.available or self.voice_volume <= 0:
            return 0.0
        return self._voice(script.samples(speech, RATE))

    def play_samples(self, samples: Samples) -> float:
        """Play mono audio from the sample clock as it is, whatever the two volumes are."""
        if not self.available or not len(samples):
            return 0.0
        sound = _sound(soxr.resample(samples, CLOCK_RATE, RATE))
        return sound.get_length() + self.delay if sound.play() else 0.0

    def stop(self) -> None:
        if self.available:
            pygame.mixer.stop()

    def _voice(self, samples: Samples) -> float:
        sound = _sound(samples * _VOICE_GAIN)
        sound.set_volume(min(1.0, self.voice_volume) * (_DUCKED if self.is_ducked else 1))
        pygame.mixer.Channel(0).play(sound)
        return sound.get_length() + self.delay


def _sound(samples: Samples) -> pygame.mixer.Sound:
    # Given a file, the mixer converts to whatever format the speakers were opened in.
    file = io.BytesIO()
    soundfile.write(file, (np.clip(samples, -1, 1) * 32767).astype(np.int16), RATE, format="WAV")
    file.seek(0)
    return pygame.mixer.Sound(file)
