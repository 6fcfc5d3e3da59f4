"""The ways in which a clip is put to Vosk."""

from enum import StrEnum, auto

from voicegame.hearing.channels.beamforming import steered
from voicegame.hearing.detection.clip import MARK, MARK_SECONDS, Clip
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


def decode(clip: Clip, outputs: Outputs, decoding: Decoding, spotter: Spotter) -> Spotting:
    """`outputs` are the encoder's for this clip."""
    if decoding is Decoding.PLAIN:
        sound = clip.sound
        if clip.channels:
            channels, room = clip.channels
            reference = room[int(channels[:, room].std(axis=0).argmax())]
            sound = steered(channels, FIRST_ENCODED, outputs.mask, reference)
        levelled = levelling.plain_for_vosk(sound, MARK)
    else:
        voice = extracted(clip.sound, FIRST_ENCODED, outputs)
        levelled = levelling.extracted_for_vosk(voice, clip.sound, MARK)
    return spotter.spot(levelled, MARK_SECONDS, fillers=decoding is Decoding.FILLERS)
