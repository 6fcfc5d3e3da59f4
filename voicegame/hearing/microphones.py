"""Records a device's channels, and gives each lane its own sound."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.audio.conditioning import Downmixer
from voicegame.hearing import crosstalk
from voicegame.hearing.arbiter import Knowledge
from voicegame.hearing.beliefs import Callers
from voicegame.hearing.clip import Recording
from voicegame.hearing.context import Ruling
from voicegame.hearing.detection.features import Features
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.filter_bank import STEP
from voicegame.hearing.lane import Crosstalk, Lane
from voicegame.hearing.ring import Ring
from voicegame.hearing.speakers.place import MOST_CHANNELS

KEPT = 6 * RATE
ONSET = RATE // 8
OWN_SHARE = 0.3  # of a channel's energy; with less, the voice is not at that microphone
FAINT = 0.03  # -15 dB: gains differ by up to 18, but a voice is near its own microphone


def unnamed(channels: int, owners: Sequence[str | None]) -> list[int]:
    """The room's channels. A virtual device may have 128."""
    free = [n for n in range(channels) if n >= len(owners) or not owners[n] or channels == 1]
    return [n for n in free if n < MOST_CHANNELS]


class Microphones:
    """The room's lane, under None, hears all whose voices are known, wherever they sit.

    The owner of a channel whose voice is not known has a lane under that channel's number.
    """

    def __init__(
        self, knowledge: Knowledge, channels: int, owners: Sequence[str | None], phones: int
    ) -> None:
        self.channels, self._owners, self._knowledge = channels, owners, knowledge
        self._phones = phones
        self._ring, self._mixed, self._heard = Ring(KEPT, (channels,)), Ring(KEPT), 0
        self._width = min(channels, max(len(owners), 2))
        self._unnamed = unnamed(max(channels - phones, 1), owners)
        self._room = self._unnamed or list(range(min(channels - phones, MOST_CHANNELS)))
        self._downmix = Downmixer(len(self._room))
        self.lanes = {n: self._lane(n) for n in self._wanted()}
        self._features = {n: Features() for n in self.lanes}

    @property
    def length(self) -> int:
        return self._ring.end

    @property
    def is_outdated(self) -> bool:
        """Whether voices have since been learned or forgotten, which calls for other lanes."""
        return self._wanted() != list(self.lanes)

    @property
    def _known(self) -> set[str]:
        return set(self._knowledge.voices.known if self._knowledge.voices else ())

    def record(self, samples: Samples) -> Iterator[tuple[int, Ruling]]:
        """Take up to `KEPT` samples, and yield the rulings that follow, each with its channel."""
        self._ring.append(samples)
        while self._heard + STEP <= self._ring.end:
            step = self._ring.read(self._heard, self._heard + STEP)
            self._heard += STEP
            for channel, lane in self.lanes.items():
                if channel is None:
                    self._mixed.append(mixed := self._downmix(step[:, self._room])[:, 0])
                    views = self._features[channel].push(mixed)
                else:
                    rows = np.roll(step[:, : self._width], -channel, axis=1).T.copy()
                    views = self._features[channel].push(rows, crosstalk.own_bands)
                for ruling in lane.step(views[0]):
                    loudest = crosstalk.loudest_channel(self._during(ruling.candidate.segment))
                    yield loudest if channel is None else channel, ruling

    def _wanted(self) -> list[int | None]:
        known = self._known if self._unnamed else self._known - set(self._owners)
        owners = enumerate(self._owners[: self.channels] if self.channels > 1 else ())
        own: list[int | None] = [n for n, owner in owners if owner and owner not in known]
        return own + [None] * bool(known or not own or (self._phones and self._unnamed))

    def _lane(self, channel: int | None) -> Lane:
        recording = Recording(partial(self._sound, channel))
        if channel is None and self.channels > 1:
            recording = Recording(recording.mono, self._ring.read, self._room)
        return Lane(self._knowledge, recording, partial(self._owner, channel))

    def _sound(self, channel: int | None, first: int, end: int) -> Samples:
        if channel is None:
            return self._mixed.read(first, end).copy()
        return crosstalk.own_sound(self._ring.read(first, end)[:, : self._width], channel)

    def _during(self, segment: Segment) -> Samples:
        return self._ring.read(int(segment.start * RATE), int((segment.end or 0) * RATE))

    def _is_at(self, channel: int, segment: Segment) -> bool:
        sound = self._during(segment)[:, : self._width]
        ends = ONSET // 2, ONSET, 2 * ONSET, len(sound) // 2  # louder voices may have joined in
        return max(crosstalk.own_share(sound[:end], channel) for end in ends) >= OWN_SHARE

    def _began_elsewhere(self, channel: int, segment: Segment) -> bool:
        """Another player's onset can open a segment here, which this channel's owner then fills."""
        sound = self._during(segment)[:ONSET, : self._width]
        others = (crosstalk.own_share(sound, one) for one in range(self._width) if one != channel)
        is_faint = crosstalk.own_share(sound, channel) < FAINT
        return is_faint and any(share >= OWN_SHARE for share in others)

    def _is_skipped(self, segment: Segment) -> bool:
        """Whether every player owns a live channel, and none of those heard this."""
        owned = [n for n, owner in enumerate(self._owners[: self.channels]) if owner]
        if self._phones or not owned or self._known - set(self._owners):
            return False
        energies = np.square(self._during(segment)).sum(axis=0)
        return bool(energies[owned].all() and energies[owned].max() < FAINT * energies.max())

    def _owner(self, channel: int | None, segment: Segment) -> Callers | None:
        """The channel's owner, or a stranger if the voice is at no microphone."""
        if channel is None:
            if any(self._is_at(other, segment) for other in self.lanes if other is not None):
                raise Crosstalk
            if self._is_skipped(segment):
                raise Crosstalk
            sole = len(self._owners) == 1 and self._owners[0]
            is_alone = self.channels == 1 and not self._known - {sole}
            return Callers({sole: 1}, (sole,), 1) if sole and is_alone else None
        if self._began_elsewhere(channel, segment):
            raise Crosstalk
        if (owner := self._owners[channel]) and self._is_at(channel, segment):
            return Callers({owner: 1}, (owner,), 1)
        loudest = crosstalk.loudest_channel(self._during(segment)[:, : self._width])
        if loudest != channel or None in self.lanes:
            raise Crosstalk
        return Callers()
