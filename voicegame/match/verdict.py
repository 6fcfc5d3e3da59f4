"""What a round came to, and why."""

from dataclasses import dataclass, field
from enum import StrEnum

from voicegame.hearing.calls import Call
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.rules.actions import Moves
from voicegame.rules.game import Game

CLOSE_FINISH = 0.5  # seconds between the first two correct calls
LIKELY_CALLER = 0.5  # the chance from which a team's call is put down to one player
STRAGGLERS = 1.0  # calls that begin this soon after the winner's still join the photo finish


class Outcome(StrEnum):
    WON = "won"
    LATE = "late"  # began after the winning call
    WRONG = "wrong"
    REPEATED = "repeated"  # a wrong call that has been paid for already
    UNSURE = "unsure"  # perhaps wrong, but the word or the caller is in doubt
    NO_CALL = "no call"
    NOT_OPEN = "not open"  # by somebody who may not call
    TOO_SOON = "too soon"  # before the caller's handicap had run out
    RECITED = "recited"
    NO_CHOICE = "no choice"  # a key was pressed and no answer chosen


class Reason(StrEnum):
    FIRST = "first"
    TIE = "tie"
    GUESS = "guess"
    TABLE = "table"
    TIME_UP = "time up"
    ALL_CALLED = "all called"
    UNCLAIMED = "unclaimed"
    PASSED = "passed"
    LAST_FINE = "last coin"  # which ended the game


@dataclass(frozen=True)
class Note:
    """One call and what became of it. `at` is when that was decided.

    The caller of one that `is_guess` was only the favourite.
    """

    call: Call
    outcome: Outcome
    at: float
    is_guess: bool = False


@dataclass(frozen=True)
class Lesson:
    """A call whose caller the table confirmed, for the voice model to learn from."""

    player: str
    voice: Voiceprint


@dataclass(frozen=True)
class Decision:
    winners: tuple[str, ...]
    word: str | None
    reason: Reason


@dataclass
class Verdict:
    """A finished round. Calls that were still sounding at the decision join `notes` later."""

    round: int
    decision: Decision
    before: Game
    after: Game
    moves: Moves
    revealed_at: float
    decided_at: float
    notes: list[Note]
    lessons: list[Lesson] = field(default_factory=list)

    @property
    def right_calls(self) -> list[Call]:
        counted = (Outcome.WON, Outcome.LATE)
        calls = [note.call for note in self.notes if note.outcome in counted]
        return sorted((c for c in calls if c.word in self.before.answers), key=lambda c: c.start)

    @property
    def callers(self) -> tuple[str, ...]:
        """The winners who are known to have called. Any player stands in for an unknown mate."""
        won = {note.call.player: note for note in self.notes if note.outcome is Outcome.WON}

        def is_known(player: str) -> bool:
            is_alone = len(self.before.side(player)) == 1 and not self.before.together
            if is_alone or self.decision.reason is Reason.TABLE:
                return True
            note = won.get(player)
            return note is not None and (note.is_guess or note.call.odds.caller >= LIKELY_CALLER)

        return tuple(filter(is_known, self.decision.winners))

    @property
    def placed(self) -> bool:
        """Whether the card was laid in an aisle."""
        return any(moved.placed for moved in self.moves)

    @property
    def replacement(self) -> str | None:
        """The card that is shown for the table to remember."""
        return None if self.after.over else self.before.replacement

    @property
    def taught(self) -> tuple[str, ...]:
        """The answers that are said aloud."""
        return self.before.taught(won=bool(self.decision.winners))

    @property
    def margin(self) -> float | None:
        """How far the first correct caller was ahead of the next one, if there was a next."""
        calls = self.right_calls
        if not calls or calls[0].player not in self.callers:
            return None
        first = calls[0]
        rivals = (
            call
            for call in calls[1:]
            if call.player != first.player and (call.player or call.start < first.end)
        )
        return next((rival.start - first.start for rival in rivals), None)

    @property
    def is_close(self) -> bool:
        return self.margin is not None and self.margin <= CLOSE_FINISH

    def add_straggler(self, call: Call, now: float) -> None:
        won = self.right_calls
        close_behind = won and 0 <= call.start - won[0].start <= STRAGGLERS
        if close_behind and call.word in self.before.choices:
            self.notes.append(Note(call, Outcome.LATE, now))

    def reaction(self, player: str) -> float | None:
        """Seconds from the reveal to the winning call, if it was this player's."""
        if player not in self.callers:
            return None
        own = (call for call in self.right_calls if call.player == player)
        return next((call.start - self.revealed_at for call in own), None)
