"""Finds the calls in a recording of one player."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.audio.channels import channel_faults, live_channels
from voicegame.audio.conditioning import mono
from voicegame.hearing.channels.microphones import unnamed
from voicegame.hearing.channels.tape import Tape, live_part
from voicegame.hearing.detection.clip import TAIL_SECONDS, Clip, Extent, cut
from voicegame.hearing.detection.detector import Detector
from voicegame.hearing.detection.features import peak_of
from voicegame.hearing.detection.segmenter import Segment, Segmenter
from voicegame.hearing.dsp.filter_bank import STEP
from voicegame.hearing.fusion.candidate import LONGEST_OPEN_SECONDS, extent_of
from voicegame.hearing.speakers.description import describe, encoded
from voicegame.hearing.speakers.sample import pack
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.hearing.words.decoding import Decoding, Wording
from voicegame.hearing.words.spotter import Spotter

LIKELY = 0.33
PAUSE_SECONDS = 0.15
FAINTEST = 0.075  # a sound's chance, at a tenth for each 30 dB under the typical call


def voices_in(samples: Samples, spotter: Spotter | None = None) -> list[Voiceprint]:
    """Return the voice sample of each call. The words need not be known."""
    return [voice_of(clip, spotter) for clip in clips_of_calls(samples)]


def voice_of(clip: Clip, spotter: Spotter | None) -> Voiceprint:
    """With a `spotter`, a lone word that may well be a legal one becomes its template.

    Players warm up on the game's words, so a common word that fits a little better is an accent.
    """
    outputs = encoded(clip)
    sample = describe(clip, outputs).sample
    spotting = spotter and Wording(clip.sound, outputs).decode(Decoding.FILLERS, spotter)
    if spotting and spotting.keywords and len(spotting.said) == 1:
        word = max(spotting.keywords, key=lambda word: spotting.keywords[word][0])
        return pack(replace(sample, word=word, exemplary=True))
    return pack(sample)


def clips_of_calls(samples: Samples, owners: Sequence[str | None] = ()) -> list[Clip]:
    """Sound with a column for each of the table's channels teaches places too."""
    samples = np.nan_to_num(samples if samples.ndim > 1 else samples[:, None], posinf=0, neginf=0)
    channels = np.pad(samples, ((0, RATE - len(samples) % STEP), (0, 0)))
    room = unnamed(samples.shape[1], owners)
    sound = mono(channels[:, room] if room else channels)
    tape = Tape.of(sound)
    loudness = {one: cut(tape, extent_of(one)).levels().loudest for one in _segments(sound)}
    if room and samples.shape[1] > 1:
        live = [room[number] for number in live_channels(channel_faults(channels[:, room]))]
        tape = Tape(tape.mono, lambda first, end: live_part(channels[first:end], room, live))
    ends = _calls_among(loudness)
    return [cut(tape, Extent.of(one, end + TAIL_SECONDS)) for one, end in ends.items()]


def _segments(sound: Samples) -> list[Segment]:
    detector = Detector(peak_of(sound))
    segmenter = Segmenter()
    found = []
    for first in range(0, len(sound), RATE):
        for detection in detector.push(sound[first : first + RATE]):
            found += segmenter.step(detection)
    return sorted(found, key=lambda one: one.start)


def _calls_among(loudness: dict[Segment, float]) -> dict[Segment, float]:
    """From the segments in order, each with its dBFS, to those that begin a call, with its end."""
    levels = sorted(level for one, level in loudness.items() if one.chance > LIKELY)
    if not levels:
        return {}
    typical = levels[len(levels) * 3 // 4]
    weights = {
        one: one.chance * 10 ** (min(level - typical, 0) / 30) for one, level in loudness.items()
    }
    ends: dict[Segment, float] = {}
    for one, weight in weights.items():
        rivals = [w / 2 for other, w in weights.items() if one.start < other.start < one.end]
        if weight <= max([FAINTEST, *rivals]):
            continue
        last = next(reversed(ends), None)
        if last is None or one.start > ends[last] + PAUSE_SECONDS:
            ends[one] = one.end
        elif weight > LIKELY:  # the rest of the same call
            ends[last] = min(max(ends[last], one.end), last.start + LONGEST_OPEN_SECONDS)
    return ends
