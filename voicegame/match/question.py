"""\"Horse! Who was it?\": collects the table's answers to one doubt."""

from dataclasses import dataclass, field

from voicegame.hearing.calls import Call

ANSWER_SECONDS = 4.0
DISPUTE_SECONDS = 15.0
OBJECTION_SECONDS = 0.4  # after a spoken answer, for somebody to name another player
TIE_ANSWER_SECONDS = 1.2  # for the other callers of a tie to be named too
COOL_OFF_SECONDS = 1.5  # the rest of a quarrel must not settle it
DEAD_HEAT = 0.1  # from this chance of one, two call signs make a tie and no dispute
LIKE_A_PLAYER = 0.5
LIKELY_CALLER = 0.35


def best_guess(call: Call) -> str | None:
    """The likeliest caller, provided that the voice is like a player's at all."""
    ranked = sorted(call.chances.items(), key=lambda entry: -entry[1])
    if not ranked or sum(call.chances.values()) < LIKE_A_PLAYER or ranked[0][1] < LIKELY_CALLER:
        return None
    return None if len(ranked) > 1 and ranked[0][1] == ranked[1][1] else ranked[0][0]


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

    @property
    def word(self) -> str:
        return self.calls[0].word

    def hear_sign(self, player: str, sign: Call) -> None:
        in_time = sign.start <= (self.deadline if self._closes_at is None else self._closes_at)
        if sign.start < self.listens_from or not in_time or player in self.answers:
            return
        self.answers.append(player)
        if len(self.answers) > self.places:
            self.disputed, self.answers, self._closes_at = tuple(self.answers), [], None
            self.listens_from = sign.end + COOL_OFF_SECONDS
            self.asked_at, self.deadline = sign.end, sign.end + DISPUTE_SECONDS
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
