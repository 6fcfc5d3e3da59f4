"""Keeps the records in line with a match: a row for every seat in every round."""

import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from voicegame.match.match import Match
from voicegame.match.seats import Plays, Seat
from voicegame.match.verdict import Outcome, Reason, Verdict
from voicegame.rules.actions import Judgement
from voicegame.session.party import Party
from voicegame.storage import background, sittings
from voicegame.storage.records import Result, Round
from voicegame.storage.sittings import Sitting

KNEW_IT = (Outcome.WON, Outcome.LATE, Outcome.TOO_SOON)

# What the disk refused of each sitting: the first round's number, and the rounds from there on.
_refused: dict[str, tuple[int, list[Round]]] = {}  # only the storage thread touches it


class _Entry(NamedTuple):
    verdict: Verdict
    notes: int  # how many it had: late calls join a verdict after it is given
    rounds: list[Round]


class Recorder:
    """`sitting_id` is the same for a game and for its resumption."""

    def __init__(self, match: Match, party: Party, sitting_id: str) -> None:
        self._match = match
        self._party = party
        self._epoch = time.time() - match.now
        self._entries: list[_Entry] = []
        self.sitting = Sitting(sitting_id, match.game.key, time.time(), match.game.deck)

    @property
    def rounds(self) -> list[Round]:
        """Those played since the deal or the resumption, whether or not the disk took them."""
        return [one for entry in self._entries for one in entry.rounds]

    def update(self) -> None:
        """Store the rounds again from the first that is new, or that the table has changed."""
        verdicts = self._match.history.verdicts
        pairs = zip(self._entries, verdicts, strict=False)
        same = [entry.verdict is now and entry.notes == len(now.notes) for entry, now in pairs]
        kept = [*same, False].index(False)
        fresh = [_Entry(v, len(v.notes), self._rounds_of(v)) for v in verdicts[kept:]]
        if changed := self._entries[kept:] or fresh:
            self._entries[kept:] = fresh
            rounds = [one for entry in fresh for one in entry.rounds]
            first = changed[0].verdict.round
            background.until_done(self.sitting.id, partial(_store, self.sitting, first, rounds))

    def _rounds_of(self, verdict: Verdict) -> list[Round]:
        """A row for each seat, and rows for calls that are nobody's in particular."""
        rounds = []
        for seat in self._match.roster.everyone:
            result, reaction = _result(verdict, seat.name)
            if not seat.is_crowd and (result is not Result.SILENT or self._is_heard(seat, verdict)):
                rounds.append(self._round(verdict, seat, result, reaction))
        for result, reaction in _results_of_the_rest(verdict, {one.player for one in rounds}):
            rounds.append(self._round(verdict, None, result, reaction))
        return rounds or [self._round(verdict, None, Result.SILENT, None)]

    def _is_heard(self, seat: Seat, verdict: Verdict) -> bool:
        """Whether the player could call, and would have been known if they had."""
        game = verdict.before
        is_unknown = (
            seat.plays is Plays.VOICE and not seat.bot and not self._party.profile(seat).voice
        )
        return seat.name in game.open_to and not (game.together and is_unknown)

    def _round(
        self, verdict: Verdict, seat: Seat | None, result: Result, reaction: float | None
    ) -> Round:
        game = verdict.before
        return Round(
            profile_id=(seat.profile or "") if seat else "",
            game=game.key,
            mode="bots" if len(self._match.people) == 1 and not game.together else "party",
            level=len(game.hidden),
            card=game.puzzle,
            result=result,
            reaction=reaction,
            at=self._epoch + verdict.revealed_at,
            deck=game.deck.name,
            sitting=self.sitting.id,
            number=verdict.round,
            player=seat.name if seat else "",
            taken=bool(verdict.decision.winners),
        )


def _store(sitting: Sitting, first: int, rounds: list[Round]) -> bool:
    """Store the rounds from number `first` on, with any earlier ones that the disk refused."""
    since, earlier = _refused.pop(sitting.id, (first, []))
    rounds = [*(one for one in earlier if one.number < first), *rounds]
    first = min(since, first)
    is_stored = sittings.record_from(sitting, first, rounds)
    if not is_stored:
        _refused[sitting.id] = first, rounds
    return is_stored


def _result(verdict: Verdict, player: str) -> tuple[Result, float | None]:
    """What a player did, and after how many seconds.

    A wrong call outweighs a later right one, unless the table has given that player the round.
    """
    has_won = player in verdict.callers
    own = [note for note in verdict.notes if note.call.player == player]
    is_cleared = has_won and verdict.decision.reason is Reason.TABLE
    wrong = [note.call for note in own if note.outcome is Outcome.WRONG and not is_cleared]
    right = [n.call for n in own if n.outcome in KNEW_IT and n.call.word in verdict.before.answers]
    seconds = next((call.start - verdict.revealed_at for call in wrong or right), None)
    if wrong:
        return Result.WRONG, seconds
    if has_won:
        return Result.RIGHT, seconds
    if right and verdict.decision.winners and player not in verdict.decision.winners:
        return Result.BEATEN, seconds
    return Result.SILENT, None


def _results_of_the_rest(
    verdict: Verdict, recorded: set[str]
) -> Iterator[tuple[Result, float | None]]:
    """Each wrong word, and the win, that none of the `recorded` players is known to have called."""
    wrong: dict[str, float] = {}
    for note in verdict.notes:
        call = note.call
        is_forgiven = note.outcome is Outcome.UNSURE and call.is_clear
        is_unrecorded = note.outcome is Outcome.WRONG and call.player not in recorded
        if (is_forgiven or is_unrecorded) and verdict.before.judge(call.word) is Judgement.WRONG:
            wrong.setdefault(call.word, call.start - verdict.revealed_at)
    for seconds in wrong.values():
        yield Result.WRONG, seconds
    if verdict.decision.winners and recorded.isdisjoint(verdict.callers):
        starts = (call.start - verdict.revealed_at for call in verdict.right_calls)
        yield Result.RIGHT, next(starts, None)
