"""\"Horse! Who was it?\": collects the table's answers to one doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from voicegame.hearing.calls import Call
from voicegame.match.verdict import Lesson

ANSWER_SECONDS = 4.0
DISPUTE_SECONDS = 15.0
OBJECTION_SECONDS = 0.4  # after a spoken answer, for somebody to name another player
TIE_ANSWER_SECONDS = 1.2  # for the other callers of a tie to be named too
COOL_OFF_SECONDS = 1.5  # the rest of a quarrel must not settle it
DEAD_HEAT = 0.1  # from this chance of one, two call signs make a tie and no dispute


def is_dead_heat(call: Call) -> bool:
    return call.crowded > DEAD_HEAT


@dataclass
class Question:
    """It is about several calls only when they tie. `candidates` has the likeliest first.

    `places` is how many players the table may name.
    """

    calls: tuple[Call, ...]
    candidates: tuple[str, ...]
    asked_at: float
    deadline: float
    listens_from: float
    places: int
    answers: list[str] = field(default_factory=list)
    disputed: tuple[str, ...] = ()
    dismissed: bool = False
    _closes_at: float | None = None

    @classmethod
    def about(cls, calls: Sequence[Call], people: Sequence[str], now: float, may_tie: bool) -> Self:
        """Ask which of `people` made the calls. If they `may_tie`, one sound may be two calls."""
        ranked = sorted(people, key=lambda name: -sum(call.chances.get(name, 0) for call in calls))
        places = max(len(calls), 1 + (may_tie and is_dead_heat(calls[0])))
        return cls(tuple(calls), tuple(ranked), now, now + ANSWER_SECONDS, now, places)

    @property
    def word(self) -> str:
        return self.calls[0].word

    @property
    def lessons(self) -> list[Lesson]:
        """The voice model learns only from one call with one caller."""
        voice = self.calls[0].voice
        is_plain = len(self.calls) == len(self.answers) == 1
        return [Lesson(self.answers[0], voice)] if voice and is_plain else []

    def prolong(self, seconds: float) -> None:
        self.deadline += seconds

    def dispute(self, players: Sequence[str], at: float) -> None:
        """More players have been named than can have called, so the table starts afresh."""
        self.disputed = tuple(players)
        self.answers = []
        self.asked_at = at
        self.listens_from = at + COOL_OFF_SECONDS
        self.deadline = at + DISPUTE_SECONDS
        self._closes_at = None

    def hear_sign(self, player: str, sign: Call) -> None:
        in_time = sign.start <= (self.deadline if self._closes_at is None else self._closes_at)
        is_new = player in self.candidates and player not in self.answers
        if sign.start < self.listens_from or not in_time or not is_new:
            return
        self.answers.append(player)
        if len(self.answers) > self.places:
            self.dispute(self.answers, sign.end)
        else:
            complete = len(self.answers) == self.places
            self._closes_at = sign.end + (OBJECTION_SECONDS if complete else TIE_ANSWER_SECONDS)

    def press(self, player: str | None, now: float) -> None:
        """A key or a click outranks what was only heard. None means that it was no player."""
        if player is None:
            self.answers, self.dismissed = [], True
        elif player not in self.answers:
            self.answers = [*self.answers, player][-self.places :]
        elif len(self.answers) < self.places:
            return  # the same key again must not prolong the wait for a second one
        complete = self.dismissed or len(self.answers) == self.places
        self._closes_at = float("-inf") if complete else now + TIE_ANSWER_SECONDS

    def is_closed(self, settled: float) -> bool:
        return settled >= (self.deadline if self._closes_at is None else self._closes_at)
