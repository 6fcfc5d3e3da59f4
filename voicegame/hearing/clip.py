"""The sound of one segment, made ready for the encoder and for Vosk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.filter_bank import FRAME_RATE, HOP, STEP, WINDOW, decibels
from voicegame.hearing.layers import Floats, unit
from voicegame.hearing.speakers.encoder import LEAD_FRAMES, Outputs, encode
from voicegame.hearing.speakers.place import MOST_CHANNELS, locate
from voicegame.hearing.speakers.sample import TRACE_STEPS, Sample
from voicegame.hearing.words import levelling
from voicegame.hearing.words.beamforming import steered
from voicegame.hearing.words.extraction import extracted

MARK = 25  # frames before the segment's start
MARK_SECONDS = MARK / FRAME_RATE
JOINED = 0.3  # from this chance of a second voice, the head start is encoded by itself too
HEAD_START_SHARE = 0.4
HEAD_START_MARGIN = 4  # frames
LOUDEST_FRAMES = 10
PLACED = LEAD_FRAMES + 35  # frames

_FIRST = (MARK - LEAD_FRAMES) * HOP - WINDOW // 2
_FADE = np.linspace(0, 1, HOP, dtype=np.float32)


@dataclass(frozen=True)
class Recording:
    """Gives the sound between two samples of a stream: `mono`, and perhaps by `channels` too.

    `room` lists the channels that make up the mono sound.
    """

    mono: Callable[[int, int], Samples]
    channels: Callable[[int, int], Samples] | None = None
    room: Sequence[int] = ()


class Clip:
    """From `MARK` before a segment to `until`, with a drawn-out vowel cut to its usual length."""

    def __init__(self, recording: Recording, segment: Segment, until: float) -> None:
        first = round(segment.start * RATE) - MARK * HOP
        sound = recording.mono(max(first, 0), round(until * RATE))
        sound = np.pad(sound, (max(-first, 0), 0))
        steps = (first + np.arange(len(sound))) // STEP
        kept = np.flatnonzero(~np.isin(steps, [n for n in segment.held if n < steps[-1] - 1]))
        self.sound, self._moments = sound[kept], (first + kept) / RATE
        self._room, self._channels = recording.room, None
        if recording.channels:
            channels = recording.channels(max(first, 0), first + len(sound))[:, :MOST_CHANNELS]
            self._channels = np.pad(channels, ((max(-first, 0), 0), (0, 0)))[kept]
        for cut in np.flatnonzero(np.diff(kept) > 1) + 1:
            after = self.sound[cut : cut + HOP]
            after += (1 - _FADE) * (sound[kept[cut - 1] + 1 :][:HOP] - after)

    @property
    def seconds(self) -> float:
        return len(self.sound) / RATE

    def moment(self, seconds: float) -> float:
        """From seconds after the clip's mark to the stream's time."""
        place = np.clip(MARK * HOP + round(seconds * RATE), 0, len(self._moments) - 1)
        return float(self._moments[place])

    @cached_property
    def levels(self) -> tuple[float, float]:
        """In dBFS: the sound just before the start, and the loudest 100 ms after it."""
        power = self.sound[: len(self.sound) // HOP * HOP].reshape(-1, HOP).var(axis=1)
        sums = np.convolve(power[MARK:], np.ones(LOUDEST_FRAMES))
        return decibels(np.median(power[:MARK])), decibels(sums.max() / LOUDEST_FRAMES)

    @cached_property
    def outputs(self) -> Outputs:
        return encode(self.sound, _FIRST)

    @property
    def joined(self) -> float:
        """The encoder's chance that another voice enters."""
        return 1 - float(self.outputs.entries[-1])

    @property
    def entry(self) -> float:
        """When another voice would enter, in seconds after the mark."""
        return _peak(self.outputs.entries[:-1])

    @property
    def offset(self) -> float:
        """Where the encoder puts the voice's start, in seconds after the mark."""
        return _peak(self.outputs.starts)

    @cached_property
    def head_start(self) -> Sample | None:
        """A louder second voice can draw the embedding to itself, but not before it enters."""
        if self.joined < JOINED:
            return None
        end = (MARK + HEAD_START_MARGIN) * HOP + round(self.entry * RATE)
        outputs = encode(self.sound[:end], _FIRST)
        return self._sample(outputs, outputs)

    @cached_property
    def sample(self) -> Sample:
        sample = self._sample(self.outputs, self.head_start or self.outputs)
        if self._channels is None:
            return sample
        return replace(
            sample, place=locate(self._channels[_FIRST:], self.outputs.mask[:PLACED], self._room)
        )

    @cached_property
    def extracted(self) -> bytes:
        voice = extracted(self.sound, _FIRST, self.outputs)
        return levelling.extracted_for_vosk(voice, self.sound, MARK)

    @property
    def plain(self) -> bytes:
        """Several microphones are steered at the voice."""
        sound = self.sound
        if self._channels is not None:
            reference = self._room[int(self._channels[:, self._room].std(axis=0).argmax())]
            sound = steered(self._channels, _FIRST, self.outputs.mask, reference)
        return levelling.plain_for_vosk(sound, MARK)

    def _sample(self, whole: Outputs, head_start: Outputs | Sample) -> Sample:
        def blend(one: Floats, other: Floats) -> Floats:
            return np.asarray(one + HEAD_START_SHARE * (other - one), np.float32)

        return Sample(
            voice=unit(blend(unit(whole.voice), unit(head_start.voice))),
            person=unit(blend(unit(whole.person), unit(head_start.person))),
            parts=blend(whole.parts, head_start.parts),
            clarity=min(max(whole.clarity, 0), 1),
            tie=whole.tie,
            overlap=self.joined,
            trace=whole.states[LEAD_FRAMES // 2 :][:TRACE_STEPS].copy(),
        )


def _peak(chances: Floats) -> float:
    return (int(np.convolve(chances, [1, 2, 1], "same").argmax()) - LEAD_FRAMES) / FRAME_RATE
