"""Runs the encoder and Vosk on parts of one stream: all of the listener's costly work."""

from functools import lru_cache

from voicegame.hearing.channels.selection import clearest
from voicegame.hearing.channels.tape import Tape
from voicegame.hearing.detection.clip import MARK, Clip, Extent, Levels, cut
from voicegame.hearing.speakers.description import Description, describe, encoded
from voicegame.hearing.speakers.encoder import Outputs
from voicegame.hearing.words.decoding import Decoding, Wording
from voicegame.hearing.words.spotter import Spotter, Spotting

KEPT_CLIPS = 8  # a race's


class Examiner:
    """Its answers depend only on the sound, so training can keep them for the next replay."""

    def __init__(self, tape: Tape) -> None:
        @lru_cache(KEPT_CLIPS)
        def clip(extent: Extent) -> Clip:
            return cut(tape, extent)

        @lru_cache(KEPT_CLIPS)
        def outputs(extent: Extent) -> Outputs:
            return encoded(clip(extent))

        @lru_cache(KEPT_CLIPS)
        def wording(extent: Extent) -> Wording:
            whole = clip(extent)
            sound = clearest(whole.sound, whole.channels, MARK) if whole.channels else whole.sound
            if sound is whole.sound:
                return Wording(sound, outputs(extent))
            return Wording(sound, encoded(Clip(sound)))

        self._clip = clip
        self._outputs = outputs
        self._wording = wording

    def levels(self, extent: Extent) -> Levels:
        return self._clip(extent).levels()

    def describe(self, extent: Extent) -> Description:
        return describe(self._clip(extent), self._outputs(extent))

    def decode(self, extent: Extent, decoding: Decoding, spotter: Spotter) -> Spotting:
        return self._wording(extent).decode(decoding, spotter)
