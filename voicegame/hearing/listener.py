"""Blocks in, calls out. docs/listener.md explains how."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block, Samples
from voicegame.hearing import crosstalk
from voicegame.hearing.calls import SURE_WORD, Call, Heard, Shout
from voicegame.hearing.evidence import Judge
from voicegame.hearing.found import Burst, Found
from voicegame.hearing.gate import Gate
from voicegame.hearing.lane import Lane
from voicegame.hearing.model import SpeechModel
from voicegame.hearing.reader import Reader
from voicegame.hearing.tape import BANDS, FRAME_RATE, Tape
from voicegame.hearing.ties import Ties
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.voices import Identity, Voices

BRIDGED_GAP = RATE // 4  # lost sound up to this long does not end a shout
LOUDEST_SAMPLE = 100  # a float file may go past 1; a broken one may hold anything
OWN_SHARE = 0.3  # of a channel's energy; with less, the voice is not at that microphone
SURE_IN_RACE = 0.77
SAME_VOICE = 0.9
REPEAT_SECONDS = 0.1
LEAST_HEAD_START = 0.135

_UNKNOWN = Identity({}, None, 0.0)
_NO_FRAMES = np.zeros((0, BANDS), np.float32)


class Listener:
    """Finds shouts, names their words and says who called. One thread uses it.

    `channel_players` gives each channel to a player, or to nobody. `noise_db` is the room's level
    in dBFS, from a calibration; it is only used until the room itself has been heard.
    Raises `UserError` for a word of which the model knows no spelling.
    """

    def __init__(
        self,
        model: SpeechModel,
        vocabulary: Vocabulary,
        voices: Voices | None = None,
        channel_players: Sequence[str | None] = (),
        noise_db: float | None = None,
        call_db: float | None = None,
    ) -> None:
        self._model, self._owners, self._noise_db = model, tuple(channel_players), noise_db
        self._reader = Reader(model, vocabulary)
        self._judge = Judge(voices, call_db)
        self._ties = Ties()
        self._count = 0
        self._now = self._settled = 0.0
        self._last: Call | None = None
        self._to_remember: list[Found] = []
        self._begin(first=0, channels=1)

    def set_vocabulary(self, vocabulary: Vocabulary) -> None:
        """Listen for other words, from the next decision on. Raises `UserError`."""
        self._reader = Reader(self._model, vocabulary)
        for lane in self._lanes.values():
            lane.reader = self._reader

    def set_voices(self, voices: Voices | None) -> None:
        self._judge.voices = voices.following(self._judge.voices) if voices else None
        self._to_remember = []

    def feed(self, block: Block) -> Heard:
        """Take the next block, and return all that could be decided with it."""
        self._now = max(self._now, block.end)
        for found in self._to_remember:  # only now, so that no verdict waits for it
            if self._judge.voices:
                self._judge.voices = self._judge.voices.having_heard(found.voice, found.joined)
        self._to_remember = []
        samples = block.samples
        if not np.abs(samples).max(initial=0) < LOUDEST_SAMPLE:
            samples = np.nan_to_num(samples).clip(-LOUDEST_SAMPLE, LOUDEST_SAMPLE)
        heard = Heard(self._now, self._settled)
        gap = block.first - self._origin - self._tape.length
        if samples.shape[1] != self._tape.channels or not 0 <= gap <= BRIDGED_GAP:
            heard = self._take(heard, None)
            self._begin(max(block.first, round(self._settled * RATE)), samples.shape[1])
        elif gap:
            samples = np.pad(samples, ((gap, 0), (0, 0)))
        for first in range(0, len(samples), BLOCK_FRAMES):
            heard = self._take(heard, samples[first : first + BLOCK_FRAMES])
        return heard

    def finish(self) -> Heard:
        """Decide what is still open, at the end of the audio."""
        heard = self._take(Heard(self._now, self._settled), None)
        self._settled = self._now
        return replace(heard, settled=self._now)

    def _begin(self, first: int, channels: int) -> None:
        """Start a tape at a sample of the clock, with a lane for each player's channel or one."""
        self._origin, self._tape = first, Tape(channels)
        self._crosstalk = crosstalk.Crosstalk()
        self._width = min(channels, max(len(self._owners), 2))  # a virtual device may have 128
        owned = [n for n, owner in enumerate(self._owners[:channels]) if owner and channels > 1]
        self._lanes: dict[int | None, Lane] = {n: self._lane(n) for n in owned}
        if not owned:
            self._lanes[None] = self._lane(None)

    def _lane(self, channel: int | None) -> Lane:
        def sound(first: int, end: int) -> Samples:
            channels = self._tape.sound(first, end)
            if channel is None:
                return channels[:, crosstalk.loudest_channel(channels)]
            return crosstalk.own_sound(channels[:, : self._width], channel)

        return Lane(sound, Gate(self._noise_db), self._reader, self._judge, channel is None)

    def _take(self, heard: Heard, samples: Samples | None) -> Heard:
        """Add to `heard` what follows from more sound, or from the tape's end."""
        if samples is None:
            news = {n: lane.step(_NO_FRAMES, ending=True) for n, lane in self._lanes.items()}
        elif None in self._lanes:
            news = {None: self._lanes[None].step(self._tape.record(samples).max(axis=1))}
        else:
            own = self._crosstalk.own_power(self._tape.record(samples)[:, : self._width])
            news = {n: lane.step(own[:, n]) for n, lane in self._lanes.items() if n is not None}
        calls, shouts, began = list(heard.calls), list(heard.shouts), list(heard.began)
        for channel, lane_news in news.items():
            for found in lane_news.found:
                calls += self._calls(found, channel)
            for burst in lane_news.bursts:
                shouts += self._shouts(burst, channel)
            began += map(self._seconds, lane_news.began)
        settled = self._seconds(min(lane.settled for lane in self._lanes.values()))
        self._settled = min(max(self._settled, settled), self._now)
        return Heard(self._now, self._settled, tuple(calls), tuple(shouts), tuple(began))

    def _calls(self, found: Found, channel: int | None) -> Iterator[Call]:
        sound = self._tape.sound(found.start, found.end)
        callers = self._by_voice(found) if channel is None else self._by_channel(sound, channel)
        start = max(self._seconds(found.start), self._settled)
        end = max(start, self._seconds(found.end))
        last, chance = self._last, found.chance
        if channel is None and last and found.word != last.word and end < last.end + REPEAT_SECONDS:
            # Wholly inside the last word, it may be a part of it: the "cow" of "scarecrow".
            voices = self._judge.voices
            if not (voices and voices.identify(found.voice).player not in (None, last.player)):
                if len(last.word) > len(found.word) + 2:
                    return
                chance = min(chance, SURE_WORD - 0.05)
        for caller in callers:
            repeats = last and last.word == found.word and start < last.end + REPEAT_SECONDS
            if last and repeats and not _is_another(caller, last, start, found.entered):
                continue
            doubtful = _is_too_close(found, chance, caller) or self._may_be_beaten(found, caller)
            player = None if doubtful and channel is None else caller.player
            self._count += 1
            self._last = Call(
                id=self._count,
                word=found.word,
                start=start,
                end=end,
                decided_at=self._now,
                word_confidence=chance,
                player=player,
                confidence=chance * (caller.confidence if player else 1),
                chances=caller.chances,
                voice=found.voice,
                channel=crosstalk.loudest_channel(sound) if channel is None else channel,
            )
            if channel is None and len(callers) == 1 and not found.entered:
                self._to_remember.append(found)
            yield self._last

    def _by_voice(self, found: Found) -> Sequence[Identity]:
        voices = self._judge.voices
        if self._tape.channels == 1 and len(self._owners) == 1 and self._owners[0]:
            return [Identity({self._owners[0]: 1.0}, self._owners[0], 1.0)]
        if voices is None:
            return [_UNKNOWN]
        caller = voices.identify(found.voice, joined=found.joined)
        last, start = self._last, self._seconds(found.start)
        if (
            found.entered
            and last
            and start < last.end + REPEAT_SECONDS
            and (calling := last.player)
        ):
            inside = start < last.end - REPEAT_SECONDS
            if inside and caller.chances.get(calling, 0) > SAME_VOICE:
                return []  # the second half of that player's own word
            return [voices.identify(found.voice, [calling])]
        return [caller] if found.entered else self._ties.callers(voices, caller, found)

    def _may_be_beaten(self, found: Found, caller: Identity) -> bool:
        """Whether someone else began first and was not understood. Then the table must say."""
        voices = self._judge.voices
        if not (found.after_unknown and voices and caller.player):
            return False
        chances = voices.identify(found.after_unknown).chances
        return sum(chances.values()) - chances[caller.player] > 0.5

    def _by_channel(self, sound: Samples, channel: int) -> Sequence[Identity]:
        """The channel's owner; a stranger, if the voice is at no microphone; else crosstalk."""
        sound, owner = sound[:, : self._width], self._owners[channel]
        parts = sound, sound[: len(sound) // 2]  # two louder voices may have joined in
        if owner and max(crosstalk.own_share(part, channel) for part in parts) >= OWN_SHARE:
            return [Identity({owner: 1.0}, owner, 1.0)]
        return [_UNKNOWN] if crosstalk.loudest_channel(sound) == channel else []

    def _shouts(self, burst: Burst, channel: int | None) -> Iterator[Shout]:
        sound = self._tape.sound(burst.start, burst.end)
        if channel is None:
            channel = crosstalk.loudest_channel(sound)
        elif not self._by_channel(sound, channel):
            return
        start, end = self._seconds(burst.start), self._seconds(burst.end)
        yield Shout(start, end, burst.loudness, burst.understood, burst.voice, channel)

    def _seconds(self, frame: int) -> float:
        return self._origin / RATE + frame / FRAME_RATE


def _is_too_close(found: Found, chance: float, caller: Identity) -> bool:
    """Whether a race leaves too much doubt about the word and the caller, taken together."""
    if found.may_be_lent and chance < SURE_WORD:
        return True
    race = (found.joined is not None or found.followed) and not (found.entered or found.in_noise)
    return race and chance * caller.confidence < SURE_IN_RACE


def _is_another(caller: Identity, last: Call, start: float, entered: bool) -> bool:
    """Whether the same word, straight after `last`, is by someone else and no mere repeat."""
    if entered and start - last.start < LEAST_HEAD_START:
        return False  # Vosk has then read the first word again, whatever the second was
    if caller.strained:
        return False  # one such shout can sound like two people
    if caller.player or not last.player:
        return caller.player not in (None, last.player)
    return entered and sum(caller.chances.values()) - caller.chances.get(last.player, 0) > 0.9
