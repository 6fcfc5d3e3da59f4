"""What is still open after a verdict: whose a guessed call was, and whose the wrong calls were."""

from voicegame.hearing.calls import Call
from voicegame.match.presses import Press
from voicegame.match.question import Question, is_dead_heat
from voicegame.match.referee import ROUNDING, Referee
from voicegame.match.verdict import Outcome, Verdict

TOO_QUICK = 0.25  # seconds after the verdict; a key that goes down sooner was meant for the race


class Appeal:
    """Collects the claims on one verdict. The match changes the verdict as they say.

    `guessed` has the calls whose callers were guessed, and `claims` the players who have said that
    it was them. Claims count if they began before `closed_at`. `owed` has the wrong calls that are
    still to be asked about.
    """

    def __init__(self, verdict: Verdict, referee: Referee) -> None:
        won = [note for note in verdict.notes if note.outcome is Outcome.WON]
        self.guessed = [note.call for note in won if note.is_guess]
        self.claims: list[str] = []
        self.question: Question | None = None
        self.owed = [] if verdict.after.over else list(referee.owed)
        self.closed_at = float("inf")
        self.verdict = verdict
        self._referee = referee
        guesses = {call.player for call in self.guessed}
        self._sure = tuple(name for name in verdict.decision.winners if name not in guesses)

    @property
    def is_open(self) -> bool:
        """Whether the table can object to a guess just now."""
        return bool(self.guessed) and self.closed_at == float("inf")

    @property
    def claimants(self) -> list[str]:
        """Those who may have made the guessed call, the likeliest first."""
        able = [name for name in self._referee.shouters if self._was_in_the_race(name)]
        return sorted(able, key=lambda name: -sum(c.chances.get(name, 0) for c in self.guessed))

    def close(self, at: float) -> None:
        self.closed_at = min(self.closed_at, at)

    def claim(self, player: str, at: float, now: float) -> tuple[str, ...] | None:
        """`player` says that it was them. Return the winners, if that settles who they are.

        More claims than there were callers become a question, unless it was a dead heat.
        """
        in_time = self.verdict.decided_at <= at < self.closed_at
        if not (self.guessed and in_time and player in self.claimants):
            return None
        side = self.verdict.before.side(player)
        self.claims = [name for name in self.claims if name not in side] + [player]
        if len(self.claims) <= max(len(self.guessed), 1 + is_dead_heat(self.guessed[0])):
            return self.with_the_sure(self.claims)
        self.question = Question.about(self.guessed, self.claimants, now, may_tie=True)
        self.question.dispute(self.claims, now)
        self.close(at)
        return None

    def claim_by_key(self, press: Press, now: float) -> tuple[str, ...] | None:
        if press.at < self.verdict.decided_at + TOO_QUICK:
            return None
        return self.claim(press.player, press.at, now)

    def with_the_sure(self, players: list[str]) -> tuple[str, ...]:
        """The winners, with `players` in place of those who were guessed."""
        return tuple(dict.fromkeys([*self._sure, *players]))

    def ask_about_a_wrong_call(self, now: float) -> None:
        call = self.owed.pop(0)
        able = [name for name in self._referee.shouters if name in self.verdict.before.open_to]
        self.question = Question.about([call], able, now, may_tie=False)
        self.close(now)

    def with_late_call(self, call: Call, tie_window: float) -> tuple[str, ...] | None:
        """Return the winners, if a call by hand that has only now arrived changes them."""
        verdict, player = self.verdict, call.player or ""
        in_time = call.start <= min(self._referee.deadline, verdict.decided_at)
        may_win = self._was_in_the_race(player, call.start) and call.word in verdict.before.answers
        if not (in_time and may_win):
            return None
        right = [each for each in verdict.right_calls if each is not call]
        if not verdict.decision.winners or not right or call.start < right[0].start - tie_window:
            return (player,)
        if call.start <= right[0].start + tie_window + ROUNDING:
            return (*verdict.decision.winners, player)
        return None

    def with_late_buzz(self, press: Press) -> tuple[str, ...] | None:
        """Return the winners, if a buzz that has only now arrived claims a guessed call."""
        if not any(map(press.reaches, self.guessed)):
            return None
        at = self.verdict.decided_at
        return None if self.claims else self.claim(press.player, at, at)

    def _was_in_the_race(self, player: str, at: float | None = None) -> bool:
        at = self.guessed[0].start if at is None else at
        is_barred = player in self._referee.forfeited or self._referee.is_too_soon(player, at)
        return player in self.verdict.before.open_to and not is_barred
