"""The table outranks the referee: it pauses, undoes, overrules, pardons and changes seats."""

from collections.abc import Sequence
from contextlib import suppress

from voicegame.match import news, pacing
from voicegame.match.history import table_decision
from voicegame.match.news import News
from voicegame.match.pacing import Pause, Phase
from voicegame.match.rounds import Rounds
from voicegame.match.seats import Seat
from voicegame.match.verdict import Decision, Note, Outcome, Reason
from voicegame.rules.actions import End, IllegalAction, Join, Pardon, Remove, SitOut, Spare

BY_TIMEOUT = (Reason.TIME_UP, Reason.UNCLAIMED)


class Rulings(Rounds):
    """A request that makes no sense just now is ignored."""

    @property
    def pardonable(self) -> tuple[str, ...]:
        forfeited = self.history.unfinished.forfeited if self.history.unfinished else set()
        return tuple(n for n in self.game.standings if n in self.game.pardonable or n in forfeited)

    def ready(self) -> None:
        """Start play, or end a pause."""
        if self.phase is Phase.STUDY and not self._end_if_over():  # only bots may be left
            self._beat()
        elif self.phase is Phase.PAUSED:
            self._tell(news.Resumed())
            self._mind_a_long_pause()
            if self._paused_in is Phase.VERDICT and self.history.last:
                self._show_verdict(self.history.last)
                if self.question:
                    self.question.prolong(self.now - self.question.asked_at)
            else:
                self._carry_on(wait=self._paused_in is Phase.STUDY)

    def pause(self, why: Pause = Pause.ASKED) -> None:
        """Hide the cards. If the microphone failed, the round has cost nobody anything."""
        if self.options.unattended or self.phase in (Phase.PAUSED, Phase.OVER):
            return
        self._paused_in = Phase.BEAT if why is Pause.SILENCE else self.phase
        if why is Pause.MICROPHONE:
            self._take_back_unheard_rounds()
        self.paused_for = why
        self._silent_rounds = 0
        self._enter(Phase.PAUSED)
        self._tell(news.Paused(why))

    def pass_round(self) -> None:
        if self.history.unfinished and not self.game.over:
            self._decide(self.history.unfinished, Decision((), None, Reason.PASSED))

    def undo(self) -> None:
        """Take back the table's ending of the game, or else the last verdict and its penalties."""
        ended_by_table = self.ledger.take_back_end() and self._people_are_in
        if not ended_by_table and self.history.last:
            self._undo_verdict()
        elif not ended_by_table:
            self._end_if_over()
            return
        self._carry_on(wait=True)

    def overrule(self, winners: tuple[str, ...]) -> None:
        """Give the last finished round to `winners`, or to nobody. Play goes on from there."""
        last = self.history.last
        if last and set(winners) <= set(last.before.playing):
            if self.appeal:
                self.appeal.close(float("-inf"))
                self.appeal.question = None
            self._correct(winners)

    def award(self, winners: tuple[str, ...]) -> None:
        """Give the unfinished round to `winners`, whose call the game did not catch."""
        referee = self.history.unfinished
        if referee and not self.game.over and set(winners) <= set(self.game.playing):
            calls = referee.notes + [Note(call, Outcome.LATE, self.now) for call in referee.pending]
            winners = self._one_of_each_side(winners)
            self._decide(referee, table_decision(winners, self.game.answers, calls))

    def pardon(self, player: str) -> None:
        """Refund a coin or lift a lock-out."""
        if player not in self.pardonable:
            return
        referee = self.history.unfinished
        if referee and player in referee.forfeited:
            referee.forfeited.remove(player)
        else:
            if player in self.people and not self._people_are_in:
                self.ledger.take_back_end()
            self.ledger.apply(Pardon(player))
        self._tell(news.Pardoned(player))
        if self.phase is Phase.OVER and not self.game.over:
            self._carry_on(wait=True)

    def remove(self, player: str) -> None:
        seated = self.game.standings
        if player in seated and len(seated) > 1 and not self.game.over:
            self.ledger.apply(Remove(player))
            self.roster.retire(self.seat(player).id)
            self._tell(news.Removed(player))
            self._end_if_over()

    def join(self, seat: Seat) -> None:
        """Seat a newcomer, between rounds or in a pause."""
        if self.roster.is_full:
            return
        seat = self.roster.fitted(seat)
        action = Join(seat.name, seat.little, seat.team)
        if not self.referee and self._reseat(action, news.Joined(seat.name)):
            self.roster.join(seat)

    def mark_little(self, player: str, little: bool) -> None:
        self.roster.change(self.seat(player).id, little=little)
        has_little_mate = any(self.seat(name).little for name in self.game.side(player))
        self.ledger.apply(Spare(player, has_little_mate if self.game.has_fines else little))

    def may_sit_out(self, player: str) -> bool:
        """Two must be left to race, and one of them a person."""
        others = set(self.game.present) - {player}
        return player in self.game.present and len(others) > 1 and bool(others & set(self.people))

    def sit_out(self, player: str, away: bool = True) -> None:
        """A player can come back at any time, but steps away only between rounds."""
        if not away or (self.may_sit_out(player) and not self.referee):
            self._reseat(SitOut(player, away), news.SatOut(player, away))

    def end(self) -> None:
        """End the game on its current standings."""
        if not self.game.over:
            self.ledger.apply(End())
        self._end_if_over()

    def _correct(self, winners: tuple[str, ...]) -> None:
        self._mind_a_long_pause()
        winners = self._one_of_each_side(winners)
        verdict = self.history.overrule(winners)
        if self.appeal:
            self.appeal.verdict = verdict
        self._show_verdict(verdict)
        self._tell(news.Corrected(self._with_mates(winners), undo=False))

    def _one_of_each_side(self, players: Sequence[str]) -> tuple[str, ...]:
        """Team-mates never tie."""
        sides: dict[tuple[str, ...], str] = {}
        for player in players:
            sides.setdefault(self.game.side(player), player)
        return tuple(sides.values())

    def _reseat(self, action: Join | SitOut, event: news.Event) -> bool:
        if not self.game.over:
            with suppress(IllegalAction):
                self.ledger.apply(action)
                if action.player in self.game.present and self.phase is not Phase.STUDY:
                    self._must_study = True  # they have not seen the hidden cards
                if action.player == self.invited:
                    self.invited = None
                self._tell(event)
                return True
        return False

    def _undo_verdict(self) -> None:
        self.appeal = None
        number = self.history.undo().round
        self._news.append(News(self.now, number, news.Corrected((), undo=True)))

    def _take_back_unheard_rounds(self) -> None:
        """The open round, and one that timed out while the fault had not been noticed yet."""
        self.history.cancel_round()
        last = self.history.last
        recent = last and self.now - last.decided_at < pacing.NOTICING_A_FAULT
        if last and recent and last.decision.reason in BY_TIMEOUT:
            self._undo_verdict()
            self._paused_in = Phase.BEAT
            self._must_study = True
