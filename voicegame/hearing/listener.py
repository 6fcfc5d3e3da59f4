"""Blocks in, calls out, on the sample clock. docs/listener.md explains how."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, repeat

import numpy as np

from voicegame.audio.blocks import RATE, Block, Samples
from voicegame.hearing import fusion
from voicegame.hearing.arbiter import LIKELY, Knowledge, labelled
from voicegame.hearing.calls import Call, Heard, Shout
from voicegame.hearing.candidate import LONGEST_OPEN
from voicegame.hearing.context import Ruling
from voicegame.hearing.filter_bank import STEP
from voicegame.hearing.layers import EVEN
from voicegame.hearing.microphones import Microphones
from voicegame.hearing.policy import Action
from voicegame.hearing.speakers.place import Seating
from voicegame.hearing.speakers.sample import pack
from voicegame.hearing.speakers.table import Voices
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.spotter import Spotter

BRIDGED_GAP = RATE // 4  # lost sound up to this long does not end a shout
LOUDEST_SAMPLE = 100  # a float file may go past 1; a broken one may hold anything


class Listener:
    """Finds shouts, names their words and says who called. One thread uses it.

    `channel_players` gives each channel to a player, or to nobody. `call_db` is the level of a
    call in dBFS, from a calibration; it is only used until a call has been heard.
    The last `phones` channels may fall silent, and the others then stand in for them.
    Raises `UserError` for a word of which the model knows no spelling.
    """

    def __init__(
        self,
        model: SpeechModel,
        vocabulary: Vocabulary,
        voices: Voices | None = None,
        channel_players: Sequence[str | None] = (),
        call_db: float | None = None,
        phones: int = 0,
    ) -> None:
        self._owners, self._phones = tuple(channel_players), phones
        self._knowledge = Knowledge(fusion.fitted(), Spotter(model, vocabulary), voices, call_db)
        self._knowledge.seating = Seating(self._owners)
        self._ids = count(1)
        self._now = self._settled = 0.0
        self._begin(first=0, channels=1)

    def set_vocabulary(self, vocabulary: Vocabulary) -> None:
        """Listen for other words, from the next decision on. Raises `UserError`."""
        self._knowledge.spotter = self._knowledge.spotter.listening_for(vocabulary)

    def set_voices(self, voices: Voices | None) -> None:
        self._knowledge.voices = voices.following(self._knowledge.voices) if voices else None

    def feed(self, block: Block, behind: float = 0) -> Heard:
        """Take the next block, and return all that could be decided with it.

        A live source says how many seconds of sound are waiting `behind` this block.
        """
        self._now = max(self._now, block.end)
        samples, microphones = block.samples, self._microphones
        if not np.abs(samples).max(initial=0) < LOUDEST_SAMPLE:
            samples = np.where(np.abs(samples) < LOUDEST_SAMPLE, samples, 0)
        heard = Heard(self._now, self._settled)
        gap = block.first - self._origin - microphones.length
        is_other = samples.shape[1] != microphones.channels or microphones.is_outdated
        if is_other or not 0 <= gap <= BRIDGED_GAP:
            heard = self._flush(heard)
            self._begin(max(block.first, round(self._settled * RATE)), samples.shape[1])
        elif gap:
            samples = np.pad(samples, ((gap, 0), (0, 0)))
        for first in range(0, len(samples), STEP):
            step = samples[first : first + STEP]
            self._knowledge.budget.earn(len(step) / RATE, behind)
            heard = self._take(heard, step)
        return heard

    def finish(self) -> Heard:
        """Decide what is still open, at the end of the audio."""
        heard = self._flush(Heard(self._now, self._settled))
        self._settled = self._now
        return replace(heard, settled=self._now)

    def _begin(self, first: int, channels: int) -> None:
        self._origin, self._began, self._end = first, -1.0, np.inf
        self._microphones = Microphones(self._knowledge, channels, self._owners, self._phones)
        self._unclear_until = 0.0
        self._sounding_until: dict[int | None, float] = {}

    def _flush(self, heard: Heard) -> Heard:
        """Play silence until everything that began in the sound has been decided."""
        self._end = self._seconds(self._microphones.length / RATE)
        silence = np.zeros((STEP, self._microphones.channels), np.float32)
        for _ in range(int(2 * LONGEST_OPEN * RATE / STEP)):
            if self._settled < self._end:
                self._knowledge.budget.earn(STEP / RATE)
                heard = self._take(heard, silence)
        return heard

    def _take(self, heard: Heard, samples: Samples) -> Heard:
        calls, shouts = heard.calls, heard.shouts
        for channel, ruling in self._microphones.record(samples):
            if (
                ruling.action is not Action.IGNORE
                and self._seconds(ruling.candidate.start) < self._end
            ):
                if ruling.is_call:
                    calls += tuple(self._calls(ruling, channel, self._ids))
                shouts += tuple(self._shouts(ruling, channel))
        lanes = self._microphones.lanes.values()
        starts = [one.start for lane in lanes for one in lane.undecided if one.chance > EVEN]
        began = tuple(sorted(self._seconds(start) for start in starts if start > self._began))
        self._began = max([self._began, *starts])
        self._settled = max(self._settled, self._seconds(min(lane.settled for lane in lanes)))
        return Heard(self._now, self._settled, calls, shouts, heard.began + began)

    def _calls(self, ruling: Ruling, channel: int, ids: Iterator[int]) -> Iterator[Call]:
        """One call, or one for each player of a tie."""
        beliefs, callers = ruling.beliefs, ruling.beliefs.callers
        start = max(self._seconds(ruling.candidate.start), self._settled)
        for player in callers.best if ruling.action is Action.NAME else [None]:
            yield Call(
                id=next(ids),
                word=beliefs.word,
                start=start,
                end=max(start, self._seconds(ruling.candidate.end)),
                decided_at=self._now,
                word_confidence=beliefs.word_chance,
                player=player,
                # Word and caller go wrong in the same calls, so their product would be too low.
                confidence=min(beliefs.word_chance, beliefs.caller_chance if player else 1),
                chances=callers.chances,
                voice=pack(labelled(ruling)),
                channel=channel,
                words=beliefs.words,
                first=beliefs.odds().first,
                crowded=beliefs.crowded,
            )

    def _shouts(self, ruling: Ruling, channel: int) -> Iterator[Shout]:
        candidate, lane = ruling.candidate, channel if channel in self._microphones.lanes else None
        is_first = candidate.start >= self._sounding_until.get(lane, 0)
        self._sounding_until[lane] = max(candidate.end, self._sounding_until.get(lane, 0))
        has_guess = ruling.beliefs.words and not ruling.is_call
        is_news = candidate.start >= self._unclear_until or ruling.beliefs.word_chance > LIKELY
        if not ruling.is_call:
            self._unclear_until = max(candidate.end, self._unclear_until)
        if is_first or (is_news and not ruling.is_call):
            yield Shout(
                start=self._seconds(candidate.start),
                end=self._seconds(candidate.end),
                loudness=candidate.loudness,
                understood=ruling.is_call,
                voice=pack(labelled(ruling)) if is_first else None,
                channel=channel,
                guess=next(self._calls(ruling, channel, repeat(0))) if has_guess else None,
            )

    def _seconds(self, in_stream: float) -> float:
        return min(self._origin / RATE + in_stream, self._end, self._now)
