"""The ways in which a clip is put to Vosk."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from voicegame.audio.blocks import Samples
from voicegame.hearing.detection.clip import MARK, MARK_SECONDS
from voicegame.hearing.speakers.description import FIRST_ENCODED
from voicegame.hearing.speakers.encoder import Outputs
from voicegame.hearing.words import levelling
from voicegame.hearing.words.extraction import extracted
from voicegame.hearing.words.spotter import Spotter, Spotting


class Decoding(StrEnum):
    """In the order in which doubt calls for them."""

    FILLERS = auto()  # the extracted voice, among common words
    KEYWORDS = auto()  # the same, among the legal words alone
    PLAIN = auto()  # the sound as it came
    LATE = auto()  # the extracted voice again, with the sound up to the deadline


@dataclass(frozen=True)
class Wording:
    """A clip's sound, with the encoder's `outputs` for it."""

    sound: Samples
    outputs: Outputs

    def decode(self, decoding: Decoding, spotter: Spotter) -> Spotting:
        if decoding is Decoding.PLAIN:
            return spotter.spot(levelling.plain_for_vosk(self.sound, MARK), MARK_SECONDS, False)
        return spotter.spot(self._extracted, MARK_SECONDS, fillers=decoding is Decoding.FILLERS)

    @cached_property
    def _extracted(self) -> bytes:
        voice = extracted(self.sound, FIRST_ENCODED, self.outputs)
        return levelling.extracted_for_vosk(voice, self.sound, MARK)
