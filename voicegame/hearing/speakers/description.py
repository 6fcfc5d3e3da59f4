"""What the encoder makes of the voice that begins at a clip's mark."""

from dataclasses import dataclass, replace

import numpy as np

from voicegame.audio.blocks import RATE
from voicegame.hearing.channels.place import locate
from voicegame.hearing.detection.clip import MARK, Clip
from voicegame.hearing.dsp.filter_bank import FRAME_RATE, HOP, WINDOW
from voicegame.hearing.dsp.layers import Floats, unit
from voicegame.hearing.speakers.encoder import LEAD_FRAMES, Outputs, encode
from voicegame.hearing.speakers.sample import TRACE_STEPS, Sample

FIRST_ENCODED = (MARK - LEAD_FRAMES) * HOP - WINDOW // 2  # sample of a clip
JOINED = 0.3  # from this chance of a second voice, the head start is encoded by itself too
HEAD_START_SHARE = 0.4
HEAD_START_MARGIN_FRAMES = 4
PLACED_FRAMES = LEAD_FRAMES + 35


@dataclass(frozen=True, eq=False)
class Description:
    """`fresh` is the chance that the voice was silent before the mark.

    `offset` is where the encoder puts its start, and `entry` that of another voice, in seconds
    after the mark.
    """

    sample: Sample
    fresh: float
    offset: float
    entry: float

    @property
    def is_joined(self) -> bool:
        return self.sample.overlap >= JOINED


def encoded(clip: Clip) -> Outputs:
    return encode(clip.sound, FIRST_ENCODED)


def describe(clip: Clip, outputs: Outputs) -> Description:
    """`outputs` are those of `encoded`.

    A louder second voice can draw the embedding to itself, but not before it enters.
    """
    joined = 1 - float(outputs.entries[-1])
    entry = _peak(outputs.entries[:-1])
    head_start = outputs
    if joined >= JOINED:
        end = (MARK + HEAD_START_MARGIN_FRAMES) * HOP + round(entry * RATE)
        head_start = encode(clip.sound[:end], FIRST_ENCODED)
    sample = _sample(outputs, head_start, joined)
    if clip.channels:
        sound, room = clip.channels
        place = locate(sound[FIRST_ENCODED:], outputs.mask[:PLACED_FRAMES], room)
        sample = replace(sample, place=place)
    return Description(sample, outputs.fresh, _peak(outputs.starts), entry)


def _sample(whole: Outputs, head_start: Outputs, joined: float) -> Sample:
    def blend(one: Floats, other: Floats) -> Floats:
        return np.asarray(one + HEAD_START_SHARE * (other - one), np.float32)

    return Sample(
        voice=unit(blend(unit(whole.voice), unit(head_start.voice))),
        person=unit(blend(unit(whole.person), unit(head_start.person))),
        parts=blend(whole.parts, head_start.parts),
        clarity=min(max(whole.clarity, 0), 1),
        tie=whole.tie,
        overlap=joined,
        trace=whole.states[LEAD_FRAMES // 2 :][:TRACE_STEPS].copy(),
    )


def _peak(chances: Floats) -> float:
    return (int(np.convolve(chances, [1, 2, 1], "same").argmax()) - LEAD_FRAMES) / FRAME_RATE
