"""What an evening needs of the speakers. These are silent; the window brings real ones."""

from voicegame.audio.blocks import Samples
from voicegame.session.host.script import Speech


class Speakers:
    """The calls that play return for how many seconds the speakers will sound: 0 if they won't."""

    effects_volume, voice_volume = 0.7, 0.9  # from 0 (off) to 1
    delay = 0.0  # until the microphone hears a sound; wireless speakers take a while
    is_ducked = False  # is the voice turned down, so that the table can be heard over it?

    def play(self, name: str) -> float:
        return 0.0

    def say(self, word: str) -> float:
        return 0.0

    def speak(self, speech: Speech) -> float:
        """A line of the host's."""
        return 0.0

    def play_samples(self, samples: Samples) -> float:
        return 0.0

    def stop(self) -> None:
        """Cut off whatever is sounding."""
