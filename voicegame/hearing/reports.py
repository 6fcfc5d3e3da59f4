"""Turns the rulings on one unbroken stream into calls and shouts on the sample clock."""

from collections.abc import Callable, Iterator
from itertools import repeat

from voicegame.hearing.calls import Call, Shout
from voicegame.hearing.fusion.context import Ruling
from voicegame.hearing.fusion.experience import labelled
from voicegame.hearing.policy import Action
from voicegame.hearing.speakers.sample import pack

NEWSWORTHY = 0.25  # a word's chance, for a shout inside another that was not understood either


class Reporter:
    """`clock` turns the stream's seconds into the sample clock's, and `ids` numbers the calls."""

    def __init__(self, clock: Callable[[float], float], ids: Iterator[int]) -> None:
        self._clock = clock
        self._ids = ids
        self._unclear_until = 0.0
        self._sounding_until: dict[int | None, float] = {}

    def calls(self, ruling: Ruling, start: float, channel: int, now: float) -> list[Call]:
        """None, one, or one for each player of a tie. `start` is on the sample clock."""
        return self._calls(ruling, start, channel, now, self._ids) if ruling.is_call else []

    def shouts(
        self, ruling: Ruling, lane: int | None, channel: int, settled: float, now: float
    ) -> list[Shout]:
        """None or one. A shout that began inside another is reported only if it is news."""
        candidate = ruling.candidate
        sounding_until = self._sounding_until.get(lane, 0)
        self._sounding_until[lane] = max(candidate.end, sounding_until)
        is_first = candidate.start >= sounding_until
        is_news = False
        guess = None
        if not ruling.is_call:
            is_apart = candidate.start >= self._unclear_until
            is_news = is_apart or ruling.beliefs.word_chance > NEWSWORTHY
            self._unclear_until = max(candidate.end, self._unclear_until)
        if not (is_first or is_news):
            return []
        if ruling.beliefs.words and not ruling.is_call:
            start = max(self._clock(candidate.start), settled)
            [guess] = self._calls(ruling, start, channel, now, repeat(0))
        shout = Shout(
            start=self._clock(candidate.start),
            end=self._clock(candidate.end),
            loudness=candidate.loudness,
            understood=ruling.is_call,
            voice=pack(labelled(ruling)) if is_first else None,
            channel=channel,
            guess=guess,
        )
        return [shout]

    def _calls(
        self, ruling: Ruling, start: float, channel: int, now: float, ids: Iterator[int]
    ) -> list[Call]:
        beliefs = ruling.beliefs
        players = beliefs.callers.best if ruling.action is Action.NAME else [None]
        return [
            Call(
                id=next(ids),
                word=beliefs.word,
                start=start,
                end=max(start, self._clock(ruling.candidate.end)),
                decided_at=now,
                word_confidence=beliefs.word_chance,
                player=player,
                # Word and caller go wrong in the same calls, so their product would be too low.
                confidence=min(beliefs.word_chance, beliefs.caller_chance if player else 1),
                chances=beliefs.callers.chances,
                voice=pack(labelled(ruling)),
                channel=channel,
                words=beliefs.words,
                first=beliefs.odds().first,
                crowded=beliefs.crowded,
            )
            for player in players
        ]
