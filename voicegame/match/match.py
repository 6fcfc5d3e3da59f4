"""One game in progress."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from voicegame.hearing.calls import SURE_WORD, Call, Heard
from voicegame.match import news, pacing
from voicegame.match.bots import Bot
from voicegame.match.handicap import waits
from voicegame.match.history import History, table_decision
from voicegame.match.homophones import as_meant
from voicegame.match.ledger import Ledger
from voicegame.match.news import News
from voicegame.match.pacing import Pause, Phase
from voicegame.match.play import Play
from voicegame.match.question import Question
from voicegame.match.referee import Referee
from voicegame.match.seats import Options, Plays, Seat
from voicegame.match.summary import Tally
from voicegame.match.verdict import Decision, Lesson, Note, Outcome, Reason, Verdict
from voicegame.match.wake_word import WakeWord
from voicegame.match.words import Command, behind_wake, command_in
from voicegame.rules.actions import End, IllegalAction, Join, Pardon, Remove, SitOut
from voicegame.rules.game import Game, leaders

BY_TIMEOUT = (Reason.TIME_UP, Reason.UNCLAIMED, Reason.GUESS)
FOR_THE_SCREEN = (Command.AGAIN, Command.OTHER, Command.PLAYERS)


class Match(Play):
    """`earlier` is the tally of the rounds played before a saved game was resumed.

    `requests` are spoken commands that are not the match's to obey, for a screen to take.
    """

    def __init__(
        self,
        game: Game,
        seats: Sequence[Seat],
        options: Options,
        now: float = 0.0,
        *,
        seed: int = 0,
        bots: Mapping[str, Bot] | None = None,
        earlier: Tally | None = None,
    ) -> None:
        super().__init__(options, now, seed)
        self.seats = tuple(seats)
        self.ledger = Ledger(game)
        self.history = History(self.ledger)
        self._paused_in = Phase.STUDY
        self.naming = bool(game.hidden)  # are the cards named one by one?
        self.briefing = False  # has the host more to say before the table is asked to be ready?
        self.wake_word = WakeWord()
        self.requests: deque[Command] = deque(maxlen=1)
        self._earlier = earlier or Tally()
        self._tallied: tuple[Verdict | None, int, Tally] = None, 0, self._earlier
        self._bots = bots or {}
        self._news: list[News] = []
        self._told_notes = 0
        self._told_question: tuple[Question, tuple[str, ...]] | None = None
        self._told_waiting = self._must_study = False
        self._study(self.naming)

    @property
    def game(self) -> Game:
        return self.ledger.game

    @property
    def round(self) -> int:
        """The round being played, or the one whose verdict is shown."""
        played = self._earlier.rounds + len(self.history.verdicts)
        shown = self.phase is Phase.VERDICT or (self.game.over and not self.history.unfinished)
        return played if shown and played else played + 1

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if not seat.bot)

    @property
    def referee(self) -> Referee | None:
        """The referee of the card that is on show."""
        return self.history.unfinished if self.phase is Phase.OPEN else None

    @property
    def verdict(self) -> Verdict | None:
        """The verdict that is on show."""
        return self.history.last if self.phase is Phase.VERDICT else None

    @property
    def tally(self) -> Tally:
        """Cheap enough for every frame: only the last verdict ever changes."""
        last = self.history.last
        notes = len(last.notes) if last else 0
        if self._tallied[0] is not last or self._tallied[1] != notes:
            self._tallied = last, notes, self._earlier.plus(self.history.verdicts)
        return self._tallied[2]

    @property
    def lessons(self) -> list[Lesson]:
        return self.history.lessons

    @property
    def pardonable(self) -> tuple[str, ...]:
        forfeited = self.history.unfinished.forfeited if self.history.unfinished else set()
        return tuple(n for n in self.game.standings if n in self.game.pardonable or n in forfeited)

    @property
    def waits(self) -> dict[str, float]:
        return waits(self.game, self.seats, self.options)

    @property
    def laid_out_at(self) -> float:
        """When the cards of the study phase are all down."""
        if self.naming:
            return self.phase_began + pacing.NAME_A_CARD * len(self.game.hidden)
        return self.phase_began + pacing.DEAL

    def seat(self, name: str) -> Seat:
        return next(seat for seat in self.seats if seat.name == name)

    def take_news(self) -> list[News]:
        taken, self._news = self._news, []
        return taken

    def hear(self, heard: Heard) -> None:
        self.now, self._settled = max(self.now, heard.now), heard.settled
        heard = as_meant(heard, self.verdict.before if self.verdict else self.game)
        for call in heard.calls:
            if any(item.word == call.word for item in self.game.deck.items):
                self._take(call)
            elif whole := self.wake_word.complete(call, self._talk.may_be_own(call)):
                self._take(whole)
        for shout in heard.shouts:
            if shout.understood or self._talk.is_speaking(shout.start):
                continue
            if self.referee and shout.start >= self.phase_began:
                if made_out := self.referee.hear_unclear(shout):
                    self._take(made_out)
                else:
                    self.unclear_at = self.now
                    self._tell(news.Unclear(shout.start))

    def own_sound(self, seconds: float, speech: bool = False, over: Collection[str] = ()) -> None:
        super().own_sound(seconds, speech, over)
        if self.referee and self.referee.question:
            self.referee.question.deadline += seconds

    def shown(self, at: float) -> None:
        """The revealed card reached the screen at `at`, which starts the round's clock."""
        if self.phase is not Phase.SHOWING:
            return
        self.now = max(self.now, at)
        self._enter(Phase.OPEN)
        referee = self.history.begin_round()
        referee.open(at, self.seats, self.options, self.waits)
        self._told_notes, self._told_question = len(referee.notes), None
        for name, bot in self._bots.items():
            for delay, word in bot.calls(self.game) if name in self.game.open_to else ():
                start = at + delay + referee.waits[name]
                referee.add_certain(Call(0, word, start, start, start, player=name))
        self._tell(news.Revealed(self.game.answers, referee.open_to))

    def press(self, player: str, at: float, *, can_shout: bool = True) -> None:
        """A player's own key: it answers a question, buzzes, or begins a call without a voice."""
        if not self.referee or self.seat(player).bot:
            return
        if self.referee.question and self.seat(player).shouts:
            self.answer(player)
        elif self.seat(player).plays is Plays.BUZZER and can_shout:
            self.referee.buzz(player, at)
        else:
            self.referee.claim(player, at)

    def choose(self, word: str) -> None:
        if self.referee:
            self.referee.choose(word, self.now)

    def answer(self, player: str | None) -> None:
        """Say who made the call in doubt. None means that it was no player."""
        question = self.referee.question if self.referee else None
        if question and (player is None or player in question.candidates):
            question.press(player, self.now)

    def ready(self) -> None:
        """Start play, or end a pause."""
        if self.phase is Phase.STUDY and not self._end_if_over():  # only bots may be left
            self._beat()
        elif self.phase is Phase.PAUSED:
            self._tell(news.Resumed())
            self._mind_a_long_pause()
            if self._paused_in is Phase.VERDICT:
                self._enter(Phase.VERDICT)
            else:
                self._carry_on(wait=self._paused_in is Phase.STUDY)

    def pause(self, why: Pause = Pause.ASKED) -> None:
        """Hide the cards. If the microphone failed, the round has cost nobody anything."""
        if self.options.unattended or self.phase in (Phase.PAUSED, Phase.OVER):
            return
        self._paused_in = Phase.BEAT if why is Pause.SILENCE else self.phase
        if why is Pause.MICROPHONE:
            self._take_back_unheard_rounds()
        self.paused_for, self._silent_rounds = why, 0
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
            self._mind_a_long_pause()
            self.history.overrule(winners)
            self._enter(Phase.VERDICT)
            self._tell(news.Corrected(winners, undo=False))

    def award(self, winners: tuple[str, ...]) -> None:
        """Give the unfinished round to `winners`, whose call the game did not catch."""
        referee = self.history.unfinished
        if referee and not self.game.over and set(winners) <= set(self.game.playing):
            calls = referee.notes + [Note(call, Outcome.LATE, self.now) for call in referee.pending]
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
        if player in self.game.standings and not self.game.over:
            self.ledger.apply(Remove(player))
            self._tell(news.Removed(player))
            self._end_if_over()

    def join(self, seat: Seat) -> None:
        """Seat a newcomer, between rounds or in a pause."""
        if self._reseat(Join(seat.name, seat.little), news.Joined(seat.name)):
            self.seats = (*self.seats, seat)

    def may_sit_out(self, player: str) -> bool:
        """Two must be left to race, and one of them a person."""
        others = set(self.game.present) - {player}
        return player in self.game.present and len(others) > 1 and bool(others & set(self.people))

    def sit_out(self, player: str, away: bool = True) -> None:
        if not away or self.may_sit_out(player):
            self._reseat(SitOut(player, away), news.SatOut(player, away))

    def end(self) -> None:
        """End the game on its current standings."""
        if not self.game.over:
            self.ledger.apply(End())
        self._end_if_over()

    @property
    def _people_are_in(self) -> bool:
        return not self.people or bool(set(self.people) & set(self.game.playing))

    def _reseat(self, action: Join | SitOut, event: news.Event) -> bool:
        if not self.referee and not self.game.over:
            with suppress(IllegalAction):
                self.ledger.apply(action)
                if action.player in self.game.present and self.phase is not Phase.STUDY:
                    self._must_study = True  # they have not seen the hidden cards
                self._tell(event)
                return True
        return False

    def _obey(self, command: Command) -> None:
        if command in FOR_THE_SCREEN:
            self.requests.append(command)
        elif command is Command.NOBODY:
            self._object(None)
        else:
            super()._obey(command)

    def _object(self, player: str | None) -> None:
        """The table names who should have had the last round, or answers the open question."""
        last, winners = self.history.last, (player,) if player else ()
        if self.referee and self.referee.question:
            self.answer(player)
        elif last and last.decision.winners != winners:
            self.overrule(winners)

    def _take(self, call: Call) -> None:
        command, is_sure = command_in(call, self.game), call.word_confidence >= SURE_WORD
        if named := [seat.name for seat in self.seats if call.word == behind_wake(seat.sign)]:
            if is_sure:
                self._object(named[0])
            return
        # The game never says the wake word, so the table can object while a card is being named.
        if command in (None, Command.READY) and self._talk.may_be_own(call):
            return
        if self.phase is Phase.OVER and command is Command.READY and is_sure:
            command = Command.AGAIN
        if len(self.people) == 1:  # alone against bots, there is nobody to mistake them for
            call = replace(call, player=self.people[0])
        originals = self._talk.add(call)
        if command:
            early = self.phase is Phase.STUDY and call.end < self.laid_out_at
            if not originals and not (early and command in (Command.READY, Command.RESUME)):
                self._obey(command)
        elif self.referee:
            self.referee.hear(call, originals)
        elif self.verdict and not originals:
            self.verdict.add_straggler(call, self.now)

    def _run(self) -> None:
        now, pace = self.now, self.options.pace
        if self.phase is Phase.STUDY and now >= self.laid_out_at:
            if self.options.unattended:
                self.ready()
            elif not (self._told_waiting or self.briefing) and now >= self._talk.quiet_at:
                self._told_waiting = True
                self._tell(news.Waiting())
        elif self.referee:
            self._run_round(self.referee)
        elif self.verdict and now >= self.phase_began + pacing.verdict_seconds(self.verdict, pace):
            self._go_on()

    def _run_round(self, referee: Referee) -> None:
        agains = referee.again.asked
        decision = referee.advance(self.now, self._settled)
        for note in referee.notes[self._told_notes :]:
            self._tell(news.Called(note.call.word, note.call.player, note.call.start, note.outcome))
        if referee.again.asked > agains:
            self.unclear_at = self.now
            self._tell(news.Again())
        self._told_notes, question = len(referee.notes), referee.question
        if question and self._told_question != (question, question.disputed):
            self._told_question = question, question.disputed
            signs = {name: self.seat(name).sign for name in question.candidates}
            self._tell(news.Asked(question.word, signs, question.disputed))
        if decision or not self._people_are_in:
            self._decide(referee, decision or Decision((), None, Reason.LAST_COIN))

    def _decide(self, referee: Referee, decision: Decision) -> None:
        self._mind_a_long_pause()
        number = self._earlier.rounds + len(self.history.verdicts) + 1
        verdict = self.history.decide(number, decision, referee, self.now)
        for call in referee.pending:
            verdict.add_straggler(call, self.now)
        for bot in self._bots.values():
            bot.round_over(verdict.before)
        silent = decision.reason is Reason.TIME_UP and not verdict.notes
        silent = silent and self.unclear_at < referee.revealed_at
        self._silent_rounds = self._silent_rounds + 1 if silent else 0
        self._enter(Phase.VERDICT)
        guess = decision.reason is Reason.GUESS
        self._tell(news.Decided(decision.winners, decision.word, decision.reason, guess))

    def _undo_verdict(self) -> None:
        number = self.history.undo().round
        self._news.append(News(self.now, number, news.Corrected((), undo=True)))

    def _take_back_unheard_rounds(self) -> None:
        """The open round, and one that timed out while the fault had not been noticed yet."""
        self.history.cancel_round()
        last = self.history.last
        recent = last and self.now - last.decided_at < pacing.NOTICING_A_FAULT
        if last and recent and last.decision.reason in BY_TIMEOUT:
            self._undo_verdict()
            self._paused_in, self._must_study = Phase.BEAT, True

    def _mind_a_long_pause(self) -> None:
        if self.phase is Phase.PAUSED and self.now - self.phase_began > pacing.LONG_PAUSE:
            self._must_study = True

    def _go_on(self) -> None:
        if self._silent_rounds >= pacing.SILENT_ROUNDS and not self.options.unattended:
            self.pause(Pause.SILENCE)
        else:
            self._carry_on()

    def _carry_on(self, wait: bool = False) -> None:
        if self._end_if_over():
            return
        if wait or (self._must_study and self.game.hidden):
            self._study(naming=False)
        else:
            self._beat()

    def _study(self, naming: bool) -> None:
        self.naming, self._told_waiting, self._must_study = naming, False, False
        self._enter(Phase.STUDY)
        for bot in self._bots.values():
            bot.study(self.game)

    def _end_if_over(self) -> bool:
        if not self.game.over and not self._people_are_in:
            self.ledger.apply(End())  # nobody wants to watch bots play on
        if self.game.over and self.phase is not Phase.OVER:
            self._enter(Phase.OVER)
            self._tell(news.GameOver(leaders(self.game)))
        return self.game.over

    def _tell(self, event: news.Event) -> None:
        self._news.append(News(self.now, self.round, event))
