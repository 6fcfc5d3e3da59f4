"""Finds the calls in a recording of one player."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.audio.conditioning import mono
from voicegame.hearing.candidate import LONGEST_OPEN, TAIL
from voicegame.hearing.clip import MARK_SECONDS, Clip, Recording
from voicegame.hearing.detection.features import Features, peak_of
from voicegame.hearing.detection.segmenter import Segment, Segmenter
from voicegame.hearing.filter_bank import STEP
from voicegame.hearing.microphones import unnamed
from voicegame.hearing.speakers.sample import pack
from voicegame.hearing.words.spotter import Spotter

LIKELY = 0.33
PAUSE = 0.15  # seconds
FAINTEST = 0.075  # a sound's chance, at a tenth for each 30 dB under the typical call


def voices_in(samples: Samples, spotter: Spotter | None = None) -> list[bytes]:
    """Return the voice sample of each call. The words need not be known."""
    return [voice_of(clip, spotter) for clip in clips_of_calls(samples)]


def voice_of(clip: Clip, spotter: Spotter | None) -> bytes:
    """With a `spotter`, a lone word that may well be a legal one becomes its template.

    Players warm up on the game's words, so a common word that fits a little better is an accent.
    """
    spotting = spotter and spotter.spot(clip.extracted, MARK_SECONDS, fillers=True)
    if spotting and spotting.keywords and len(spotting.said) == 1:
        word = max(spotting.keywords, key=lambda word: spotting.keywords[word][0])
        return pack(replace(clip.sample, word=word, exemplary=True))
    return pack(clip.sample)


def clips_of_calls(samples: Samples, owners: Sequence[str | None] = ()) -> list[Clip]:
    """Sound with a column for each of the table's channels teaches places too."""
    samples = np.nan_to_num(samples if samples.ndim > 1 else samples[:, None], posinf=0, neginf=0)
    channels = np.pad(samples, ((0, RATE - len(samples) % STEP), (0, 0)))
    room = unnamed(samples.shape[1], owners)
    mixed = room or list(range(samples.shape[1]))
    sound = mono(channels[:, mixed])
    recording = Recording(lambda first, end: sound[first:end])
    if room and samples.shape[1] > 1:
        recording = Recording(recording.mono, lambda first, end: channels[first:end], room)
    features, segmenter = Features(peak_of(sound)), Segmenter()
    found: dict[Segment, float] = {}  # with its loudness

    def clip(segment: Segment, end: float) -> Clip:
        return Clip(recording, segment, end + TAIL)

    for first in range(0, len(sound), RATE):
        for views in features.push(sound[first : first + RATE]):
            found |= {one: clip(one, _end(one)).levels[1] for one in segmenter.step(views)}
    levels = sorted(level for one, level in found.items() if one.chance > LIKELY)
    if not levels:
        return []
    typical = levels[len(levels) * 3 // 4]
    weights = {
        one: one.chance * 10 ** (min(found[one] - typical, 0) / 30)
        for one in sorted(found, key=lambda one: one.start)
    }
    ends: dict[Segment, float] = {}
    for one, weight in weights.items():
        rivals = [w / 2 for other, w in weights.items() if one.start < other.start < _end(one)]
        if weight > max([FAINTEST, *rivals]):
            last = next(reversed(ends), None)
            if last is None or one.start > ends[last] + PAUSE:
                ends[one] = _end(one)
            elif weight > LIKELY:  # the rest of the same call
                ends[last] = min(max(ends[last], _end(one)), last.start + LONGEST_OPEN)
    return [clip(one, end) for one, end in ends.items()]


def _end(segment: Segment) -> float:
    return segment.end or segment.start
