"""Picks the microphone that hears a voice best, which is often its owner's phone."""

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.hearing.channels.tape import Channels
from voicegame.hearing.dsp.filter_bank import HOP, LEAST_POWER

ONSET_FRAMES = 15  # before others are likely to join in
CLEARER = 2  # times the mix's rise in power; a phone's sound is otherwise the less trustworthy


def clearest(mix: Samples, channels: Channels, mark: int) -> Samples:
    """The `mix` of the room's channels, or another on which the voice at frame `mark` stands out.

    The rise at its onset is the measure, since that does not depend on a microphone's gain.
    """
    others = np.delete(channels.sound, channels.room, axis=1)
    sounds = np.column_stack([mix, others])
    frames = sounds[: len(sounds) // HOP * HOP].reshape(-1, HOP, sounds.shape[1])
    power = np.diff(frames, axis=1).var(axis=1)  # without rumble, and the hand that holds a phone
    rises = power[mark:][:ONSET_FRAMES].mean(axis=0) / (power[:mark].mean(axis=0) + LEAST_POWER)
    rises *= power.all(axis=0)  # a phone that stalls gives zeros
    best = int(rises.argmax())
    return np.ascontiguousarray(sounds[:, best]) if rises[best] > CLEARER * rises[0] else mix
