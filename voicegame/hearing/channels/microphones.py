"""Records a device's channels, gives each lane its own sound, and says where a sound came from."""

from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from functools import partial

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.audio.conditioning import Downmixer
from voicegame.hearing.channels import crosstalk
from voicegame.hearing.channels.levels import Leveller
from voicegame.hearing.channels.tape import MOST_CHANNELS, Channels, Tape, live_part
from voicegame.hearing.dsp.filter_bank import STEP
from voicegame.hearing.dsp.layers import Floats
from voicegame.hearing.dsp.ring import Ring

KEPT_SAMPLES = 6 * RATE
ONSET_SAMPLES = RATE // 8
REDATED_SECONDS = 0.2  # a call on a lane of its own may begin so long before its segment
LATER_SECONDS = 0.045  # or so long after it: another voice can cover a soft "f"
OWN_SHARE = 0.3  # of a channel's energy; with less, the voice is not at that microphone
FAINT_SHARE = 0.03  # of a channel's energy; with less, its owner was silent
FAINT_ENERGY = 0.03  # -15 dB: gains differ by up to 18, but a voice is near its own microphone


class Origin(Enum):
    """Where a sound came from, if not from a player's own microphone."""

    ROOM = auto()  # its voice must tell whose it is
    BETWEEN = auto()  # it is at none of the players' microphones
    CROSSTALK = auto()  # it belongs to another lane


def unnamed(channels: int, owners: Sequence[str | None]) -> list[int]:
    """The channels that hear the room and no one player."""
    free = [n for n in range(channels) if n >= len(owners) or not owners[n] or channels == 1]
    return [n for n in free if n < MOST_CHANNELS]


class Microphones:
    """The room's lane, named None, hears all players whose voices are `known`, wherever they sit.

    The owner of a channel whose voice is not known has a lane under that channel's number. The
    last `phones` channels are no part of the main device.
    """

    def __init__(
        self, channels: int, owners: Sequence[str | None], phones: int, known: Collection[str]
    ) -> None:
        self.channels = channels
        self._owners = owners
        self._phones = phones
        self._compared = min(channels, max(len(owners), 2))
        self._unnamed = unnamed(max(channels - phones, 1), owners)
        self._room = self._unnamed or list(range(min(channels - phones, MOST_CHANNELS)))
        self._downmix = Downmixer(len(self._room))
        self._ring = Ring(KEPT_SAMPLES, (channels,))
        self._mixed = Ring(KEPT_SAMPLES)
        self._leveller = Leveller(self._compared)
        self._stepped = 0
        self.set_known(known)
        self.lanes = self._wanted
        self._read = dict.fromkeys(self.lanes, 0)

    def set_known(self, players: Collection[str]) -> None:
        self._known = set(players)
        in_the_room = self._known if self._unnamed else self._known - set(self._owners)
        owners = enumerate(self._owners[: self.channels] if self.channels > 1 else ())
        self._wanted: list[int | None] = [
            channel for channel, owner in owners if owner and owner not in in_the_room
        ]
        if in_the_room or not self._wanted or (self._phones and self._unnamed):
            self._wanted.append(None)

    @property
    def is_outdated(self) -> bool:
        """Whether voices have since been learned or forgotten, which calls for other lanes."""
        return self._wanted != self.lanes

    @property
    def length(self) -> int:
        return self._ring.end

    def record(self, samples: Samples) -> None:
        """Take up to `KEPT_SAMPLES`, frames by channels."""
        self._ring.append(samples)
        while self._stepped + STEP <= self._ring.end:
            step = self._ring.read(self._stepped, self._stepped + STEP)
            self._stepped += STEP
            if None in self.lanes:
                self._mixed.append(self._downmix(step[:, self._room])[:, 0])
            if self.lanes != [None] and not self._phones:  # those come levelled
                self._leveller.add(step[:, : self._compared])

    def unread(self, lane: int | None) -> int:
        """The number of whole steps that `read` would give."""
        return (self._stepped - self._read[lane]) // STEP

    def read(self, lane: int | None) -> tuple[Samples, Callable[[Floats], Floats] | None]:
        """A lane's next sound, and what to keep of it, as the detector takes them."""
        first = self._read[lane]
        self._read[lane] = end = first + STEP * self.unread(lane)
        if lane is None:
            return self._mixed.read(first, end), None
        rows = np.roll(self._side_by_side(first, end), -lane, axis=1).T.copy()
        return rows, crosstalk.own_bands

    def tape(self, lane: int | None) -> Tape:
        if lane is None:
            return Tape(self._mixed.read, self._live_channels)
        return Tape(partial(self._own_sound, lane))

    def channel(self, lane: int | None, start: float, end: float) -> int:
        """The lane's own channel, or the one on which the sound was loudest."""
        if lane is not None:
            return lane
        return crosstalk.loudest_channel(self._ring.read(int(start * RATE), int(end * RATE)))

    def onset(self, lane: int | None, start: float) -> float:
        """A player's own microphone dates their call better than the detector, in a race."""
        first = int((start - REDATED_SECONDS) * RATE)
        if lane is None or first < 0:
            return start
        end = int(start * RATE) + 3 * ONSET_SAMPLES
        onset = crosstalk.own_onset(self._side_by_side(first, end), lane)
        return start if onset is None else min((first + onset) / RATE, start + LATER_SECONDS)

    def origin(self, lane: int | None, start: float, end: float) -> str | Origin:
        """The player at whose microphone the sound between two seconds was, or why nobody is."""
        span = int(start * RATE), int(end * RATE)
        if lane is None:
            return self._origin_in_the_room(*span)
        sound = self._side_by_side(*span)
        if _began_elsewhere(sound, lane):
            return Origin.CROSSTALK
        owner = self._owners[lane]
        if owner and _is_at(sound, lane):
            return owner
        if crosstalk.loudest_channel(sound) != lane or None in self.lanes:
            return Origin.CROSSTALK
        return Origin.BETWEEN

    def _origin_in_the_room(self, first: int, end: int) -> str | Origin:
        sound = self._side_by_side(first, end)
        if any(_is_at(sound, lane) for lane in self.lanes if lane is not None):
            return Origin.CROSSTALK
        if self._no_player_heard(self._ring.read(first, end)):
            return Origin.CROSSTALK
        sole = self._owners[0] if len(self._owners) == self.channels == 1 else None
        return sole if sole and self._known <= {sole} else Origin.ROOM

    def _no_player_heard(self, sound: Samples) -> bool:
        """Whether every player owns a live channel, and none of those heard this."""
        owned = [n for n, owner in enumerate(self._owners[: self.channels]) if owner]
        if self._phones or not owned or self._known - set(self._owners):
            return False
        energies = np.square(sound).sum(axis=0)
        is_faint = energies[owned].max() < FAINT_ENERGY * energies.max()
        return bool(energies[owned].all() and is_faint)

    def _side_by_side(self, first: int, end: int) -> Samples:
        """The channels that are compared for crosstalk, at equal gains."""
        return self._ring.read(first, end)[:, : self._compared] * self._leveller.gains

    def _own_sound(self, channel: int, first: int, end: int) -> Samples:
        return crosstalk.own_sound(self._side_by_side(first, end), channel)

    def _live_channels(self, first: int, end: int) -> Channels | None:
        live = [self._room[number] for number in self._downmix.live]
        return live_part(self._ring.read(first, end), self._room, live)


def _is_at(sound: Samples, channel: int) -> bool:
    """Louder voices may have joined in, so it is enough that the sound's beginning is."""
    ends = ONSET_SAMPLES // 2, ONSET_SAMPLES, 2 * ONSET_SAMPLES, len(sound) // 2
    return any(crosstalk.own_share(sound[:end], channel) >= OWN_SHARE for end in ends)


def _began_elsewhere(sound: Samples, channel: int) -> bool:
    """Another player's onset can open a segment here, which this channel's owner then fills."""
    onset = sound[:ONSET_SAMPLES]
    if crosstalk.own_share(onset, channel) >= FAINT_SHARE:
        return False
    others = [other for other in range(sound.shape[1]) if other != channel]
    return any(crosstalk.own_share(onset, other) >= OWN_SHARE for other in others)
