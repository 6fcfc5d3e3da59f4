"""The course of a match: from the deal through each card and its verdict to the end."""

from collections import deque
from collections.abc import Mapping, Sequence

from msgspec import UNSET

from voicegame.match import news, pacing
from voicegame.match.appeal import Appeal
from voicegame.match.bots import Bot
from voicegame.match.handicap import waits
from voicegame.match.history import History
from voicegame.match.ledger import Ledger
from voicegame.match.news import News
from voicegame.match.pacing import Pause, Phase
from voicegame.match.play import Play
from voicegame.match.presses import by_hand
from voicegame.match.question import Question
from voicegame.match.referee import Referee
from voicegame.match.roster import Roster
from voicegame.match.seats import Options, Seat
from voicegame.match.summary import Tally
from voicegame.match.verdict import Decision, Lesson, Note, Outcome, Reason, Verdict
from voicegame.match.wake_word import WakeWord
from voicegame.match.words import Command
from voicegame.rules.actions import End
from voicegame.rules.game import Game, leaders, ranking


class Rounds(Play):
    """`earlier` is the tally of the rounds played before a saved game was resumed.

    `appeal` has what is still open about the last verdict. `invited` is a player who sits out, and
    has been heard calling since. `requests` are spoken commands that are for a screen to obey.
    """

    def __init__(
        self,
        game: Game,
        roster: Roster,
        options: Options,
        now: float = 0.0,
        *,
        seed: int = 0,
        bots: Mapping[str, Bot] | None = None,
        earlier: Tally | None = None,
    ) -> None:
        super().__init__(options, now, seed)
        self.roster = roster
        self.ledger = Ledger(game)
        self.history = History(self.ledger)
        self.appeal: Appeal | None = None
        self.invited: str | None = None
        self.naming = bool(game.hidden)  # are the cards named one by one?
        self.briefing = False  # has the host more to say before the table is asked to be ready?
        self.wake_word = WakeWord()
        self.requests: deque[Command] = deque(maxlen=1)
        self._paused_in = Phase.STUDY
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
    def seats(self) -> tuple[Seat, ...]:
        return self.roster.seats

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
    def awarded(self) -> list[str]:
        """Those who get an award at the end, the best first."""
        return [name for _, name in ranking(self.game) if not self.seat(name).is_crowd]

    @property
    def referee(self) -> Referee | None:
        """The referee of the card that is on show."""
        return self.history.unfinished if self.phase is Phase.OPEN else None

    @property
    def verdict(self) -> Verdict | None:
        """The verdict that is on show."""
        return self.history.last if self.phase is Phase.VERDICT else None

    @property
    def question(self) -> Question | None:
        """What the table is being asked, about the open round or the one just decided."""
        if self.referee:
            return self.referee.question
        return self.appeal.question if self.appeal and self.verdict else None

    @property
    def takes_objections(self) -> bool:
        """Whether a call sign, a key or a click would correct the last round just now."""
        between_cards = self.phase in (Phase.VERDICT, Phase.BEAT)
        return between_cards and self.appeal is not None and self.appeal.is_open

    @property
    def is_guessing(self) -> bool:
        """Whether the last verdict is still the game's guess, and open to objections."""
        last = self.history.last
        return self.takes_objections and last is not None and last.decision.reason is Reason.GUESS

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
    def waits(self) -> dict[str, float]:
        return waits(self.game, self.seats, self.options)

    @property
    def laid_out_at(self) -> float:
        """When the cards of the study phase are all down."""
        if self.naming:
            return self.phase_began + pacing.NAME_A_CARD * len(self.game.hidden)
        return self.phase_began + pacing.DEAL

    def seat(self, name: str) -> Seat:
        return next(seat for seat in self.roster.everyone if seat.name == name)

    def was_said_aloud(self, note: Note) -> bool:
        """Whether the table has heard a call's word. That of a pick by button is still secret."""
        return note.call.is_spoken or bool(self.seat(note.call.player or "").bot)

    def take_news(self) -> list[News]:
        taken, self._news = self._news, []
        return taken

    def leave_room(self, until: float) -> None:
        """Keep the verdict on show at least until then."""
        if self.verdict:
            self._phase_ends = max(self._phase_ends, until)

    def shown(self, at: float) -> None:
        """The revealed card reached the screen at `at`, which starts the round's clock."""
        if self.phase is not Phase.SHOWING:
            return
        self.now = max(self.now, at)
        self._enter(Phase.OPEN)
        if self.appeal:
            self.appeal.close(at)
        self.history.let_guess_stand()
        referee = self.history.begin_round()
        referee.open(at, self.seats, self.options, self.waits)
        self._told_notes = len(referee.notes)
        self._told_question = None
        for name, bot in self._bots.items():
            for delay, word in bot.calls(self.game) if name in self.game.open_to else ():
                referee.add_certain(by_hand(name, word, at + delay + referee.waits[name]))
        self._tell(news.Revealed(self.game.answers, referee.open_to))

    @property
    def _people_are_in(self) -> bool:
        people = {seat.name for seat in self.roster.everyone if not seat.bot}
        return not people or bool(people & set(self.game.playing))

    @property
    def _is_held(self) -> bool:
        """A shout that has begun may be an objection, so the next card waits for it."""
        return self.takes_objections and self._talk.is_undecided(self._settled, self._phase_ends)

    def _run(self) -> None:
        if self.phase is Phase.STUDY and self.now >= self.laid_out_at:
            if self.options.unattended:
                self.ready()
            elif not (self._told_waiting or self.briefing) and self.now >= self._talk.quiet_at:
                self._told_waiting = True
                self._tell(news.Waiting())
        elif self.referee:
            self._run_round(self.referee)
        elif self.verdict and not self.question and self.now >= self._phase_ends:
            self._end_verdict()
        self._tell_question()

    def _run_round(self, referee: Referee) -> None:
        agains = referee.again.asked
        decision = referee.advance(self.now, self._settled)
        for note in referee.notes[self._told_notes :]:
            self._tell_call(note)
            self._invite(note)
        self._told_notes = len(referee.notes)
        if referee.again.asked > agains:
            self.unclear_at = self.now
            self._tell(news.Again())
        if decision or not self._people_are_in:
            self._decide(referee, decision or Decision((), None, Reason.LAST_FINE))

    def _invite(self, note: Note) -> None:
        player = note.call.likeliest
        if player and player in self.game.away and player != self.invited:
            self.invited = player
            self._tell(news.Invited(player, self.seat(player).sign))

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
        self.appeal = appeal = Appeal(verdict, referee)
        self._show_verdict(verdict)
        signs = self._signs(appeal.claimants) if appeal.is_open else UNSET
        winners = self._with_mates(decision.winners)
        self._tell(news.Decided(winners, decision.word, decision.reason, appeal.is_open, signs))

    def _show_verdict(self, verdict: Verdict) -> None:
        seconds = pacing.verdict_seconds(verdict, self.options.pace)
        appeal = self.appeal
        if appeal and appeal.is_open and (appeal.owed or self.game.over):
            seconds += pacing.BEAT[1]  # no beat follows, in which the table could still object
        self._enter(Phase.VERDICT, seconds)

    def _end_verdict(self) -> None:
        appeal = self.appeal
        if appeal and (appeal.owed or self.game.over) and self._is_held:
            return
        if appeal and appeal.owed and not self.game.over:
            appeal.ask_about_a_wrong_call(self.now)
        elif self._silent_rounds >= pacing.SILENT_ROUNDS and not self.options.unattended:
            self.pause(Pause.SILENCE)
        else:
            self._carry_on()

    def _mind_a_long_pause(self) -> None:
        if self.phase is Phase.PAUSED and self.now - self.phase_began > pacing.LONG_PAUSE:
            self._must_study = True

    def _carry_on(self, wait: bool = False) -> None:
        if self._end_if_over():
            return
        if wait or (self._must_study and self.game.hidden):
            self._study(naming=False)
        else:
            self._beat()

    def _study(self, naming: bool) -> None:
        self.naming = naming
        self._told_waiting = self._must_study = False
        self.appeal = None
        self._enter(Phase.STUDY)
        for bot in self._bots.values():
            bot.study(self.game)

    def _end_if_over(self) -> bool:
        if not self.game.over and not self._people_are_in:
            self.ledger.apply(End())  # nobody wants to watch bots play on
        if self.game.over and self.phase is not Phase.OVER:
            self.appeal = None
            self.history.let_guess_stand()
            self._enter(Phase.OVER)
            self._tell(news.GameOver(leaders(self.game)))
        return self.game.over

    def _signs(self, players: Sequence[str]) -> dict[str, str]:
        return {name: self.seat(name).sign for name in players}

    def _with_mates(self, winners: Sequence[str]) -> tuple[str, ...]:
        """The winners, and after them the rest of their teams."""
        mates = (mate for name in winners for mate in self.game.side(name))
        seated = [mate for mate in mates if mate in self.game.standings]
        return tuple(dict.fromkeys([*winners, *seated]))

    def _tell_question(self) -> None:
        question = self.question
        if question and self._told_question != (question, question.disputed):
            self._told_question = question, question.disputed
            signs = self._signs(question.candidates)
            self._tell(news.Asked(question.word, signs, question.disputed))

    def _tell_call(self, note: Note) -> None:
        if note.outcome is not Outcome.LATE:
            self._tell(news.Called(note.call.word, note.call.player, note.call.start, note.outcome))

    def _tell(self, event: news.Event) -> None:
        self._news.append(News(self.now, self.round, event))
