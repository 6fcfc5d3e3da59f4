"""Records a device's channels, and gives each lane its own sound."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing import crosstalk
from voicegame.hearing.arbiter import Knowledge
from voicegame.hearing.beliefs import Callers
from voicegame.hearing.context import Ruling
from voicegame.hearing.detection.features import Features
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.filter_bank import STEP
from voicegame.hearing.lane import Crosstalk, Lane
from voicegame.hearing.ring import Ring

KEPT = 6 * RATE
OWN_SHARE = 0.3  # of a channel's energy; with less, the voice is not at that microphone


class Microphones:
    """There is a lane for each channel with an owner or, under None, one for the room."""

    def __init__(self, knowledge: Knowledge, channels: int, owners: Sequence[str | None]) -> None:
        self.channels, self._owners, self._knowledge = channels, owners, knowledge
        self._ring, self._heard = Ring(KEPT, (channels,)), 0
        self._width = min(channels, max(len(owners), 2))  # a virtual device may have 128
        owned: list[int | None] = [
            n for n, owner in enumerate(owners[:channels]) if owner and channels > 1
        ]
        self.lanes = {n: self._lane(n) for n in owned or [None]}
        self._features = {n: Features() for n in self.lanes}

    @property
    def length(self) -> int:
        return self._ring.end

    def record(self, samples: Samples) -> Iterator[tuple[int, Ruling]]:
        """Take up to `KEPT` samples, and yield the rulings that follow, each with its channel."""
        self._ring.append(samples)
        while self._heard + STEP <= self._ring.end:
            step = self._ring.read(self._heard, self._heard + STEP)
            self._heard += STEP
            for channel, lane in self.lanes.items():
                if channel is None:
                    views = self._features[channel].push(step.mean(axis=1))
                else:
                    rows = np.roll(step[:, : self._width], -channel, axis=1).T.copy()
                    views = self._features[channel].push(rows, crosstalk.own_bands)
                for ruling in lane.step(views[0]):
                    loudest = crosstalk.loudest_channel(self._during(ruling.candidate.segment))
                    yield loudest if channel is None else channel, ruling

    def _lane(self, channel: int | None) -> Lane:
        return Lane(self._knowledge, partial(self._sound, channel), partial(self._owner, channel))

    def _sound(self, channel: int | None, first: int, end: int) -> Samples:
        sound = self._ring.read(first, end)
        if channel is None:
            return sound[:, crosstalk.loudest_channel(sound)].copy()
        return crosstalk.own_sound(sound[:, : self._width], channel)

    def _during(self, segment: Segment) -> Samples:
        return self._ring.read(int(segment.start * RATE), int((segment.end or 0) * RATE))

    def _owner(self, channel: int | None, segment: Segment) -> Callers | None:
        """The channel's owner, or a stranger if the voice is at no microphone."""
        if channel is None:
            voices, sole = (
                self._knowledge.voices,
                self._owners[0] if len(self._owners) == 1 else None,
            )
            is_alone = self.channels == 1 and not (voices and set(voices.known) - {sole})
            return Callers({sole: 1}, (sole,), 1) if sole and is_alone else None
        sound, owner = self._during(segment)[:, : self._width], self._owners[channel]
        parts = sound[: RATE // 4], sound[: len(sound) // 2]  # two louder voices may have joined in
        if owner and max(crosstalk.own_share(part, channel) for part in parts) >= OWN_SHARE:
            return Callers({owner: 1}, (owner,), 1)
        if crosstalk.loudest_channel(sound) != channel:
            raise Crosstalk
        return Callers()
