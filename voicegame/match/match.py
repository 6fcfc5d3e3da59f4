"""One game in progress, and what it makes of each word, key and click."""

from collections.abc import Collection

from voicegame.hearing.calls import Call, Heard, Shout
from voicegame.match import news, pacing, prior
from voicegame.match.appeal import Appeal
from voicegame.match.homophones import as_meant
from voicegame.match.pacing import Phase
from voicegame.match.presses import Press, by_hand
from voicegame.match.question import Question
from voicegame.match.rulings import Rulings
from voicegame.match.seats import Plays
from voicegame.match.verdict import Note, Outcome, Reason
from voicegame.match.words import Command, behind_wake, command_in

FOR_THE_SCREEN = (Command.AGAIN, Command.OTHER, Command.PLAYERS)


class Match(Rulings):
    """`Rounds` has its state and its course, and `Rulings` what the table can change."""

    @property
    def awaited_signs(self) -> list[str]:
        """The call signs that the table has reason to say just now."""
        if self.question or self.takes_objections or self.wake_word.is_waiting(self.now):
            return [seat.sign for seat in self.seats]
        return [self.seat(self.invited).sign] if self.invited else []

    @property
    def may_be_objecting(self) -> bool:
        """Whether a shout has begun that could correct a guess."""
        return self.takes_objections and self._talk.is_undecided(self._settled, self.now)

    def hear(self, heard: Heard) -> None:
        self.now = max(self.now, heard.now)
        self._settled = heard.settled
        self._talk.notice(heard.began)
        heard = as_meant(heard, self.verdict.before if self.verdict else self.game)
        for call in heard.calls:
            if self._is_a_card(call):
                self._take(call)
            elif whole := self.wake_word.complete(call, self._talk.may_be_own(call)):
                self._take(whole)
        for shout in heard.shouts:
            if shout.understood or self._talk.is_speaking(shout.start):
                continue
            if sign := self._sign_in(shout):
                self._take(sign)
            elif self.referee and shout.start >= self.phase_began:
                if made_out := self.referee.hear_unclear(shout):
                    self._take(made_out)
                else:
                    self.unclear_at = self.now
                    self._tell(news.Unclear(shout.start))

    def own_sound(self, seconds: float, speech: bool = False, over: Collection[str] = ()) -> None:
        super().own_sound(seconds, speech, over)
        if self.question:
            self.question.prolong(seconds)

    def press(self, player: str, at: float, *, can_shout: bool = True) -> None:
        """A player's own key. It answers, objects, buzzes, or begins a call without a voice."""
        seat, appeal = self.seat(player), self._appeal_between_cards
        buzzes = seat.plays is Plays.BUZZER and can_shout
        if seat.bot:
            return
        if self.question and seat.shouts:
            self.answer(player)
        elif self.referee and buzzes:
            self.referee.buzz(player, at)
        elif self.referee:
            self.referee.begin_choice(player, at)
        elif appeal:
            press = Press(player, at)
            claimed = appeal.claim_by_key(press, self.now)
            self._settle(claimed or (appeal.with_late_buzz(press) if buzzes else None))

    def choose(self, word: str) -> None:
        if self.referee:
            self.referee.choose(word, self.now)

    def call(self, player: str, word: str, at: float) -> None:
        """A call by button. It counts from `at` or from its buzz, even after the verdict."""
        buzz = self.referee.choosers.take_own(player, self.now) if self.referee else None
        call = by_hand(player, word, buzz.at if buzz else at)
        appeal, last = self._appeal_between_cards, self.history.last
        if self.referee:
            self.referee.add_certain(call)
        elif appeal and last and at >= last.revealed_at and last.decision.reason != Reason.PASSED:
            winners = appeal.with_late_call(call, self.options.tie_window)
            if winners:
                last.notes.append(Note(call, Outcome.WON, self.now))
                self.overrule(winners)
            else:
                last.add_straggler(call, self.now)

    def claim(self, player: str) -> None:
        """`player` says "it was me", to a question or to a guess."""
        if self.question:
            self.answer(player)
        elif appeal := self._appeal_between_cards:
            self._settle(appeal.claim(player, self.now, self.now))

    def answer(self, player: str | None) -> None:
        """The table says who made the call in doubt. None means that it was no player."""
        if self.question:
            if player is None or player in self.question.candidates:
                self.question.press(player, self.now)
        elif self.appeal and self.takes_objections:
            self.overrule(self.appeal.with_the_sure([player] if player else []))

    @property
    def _appeal_between_cards(self) -> Appeal | None:
        return self.appeal if self.phase in (Phase.VERDICT, Phase.BEAT, Phase.SHOWING) else None

    def _sign_in(self, shout: Shout) -> Call | None:
        """The call sign that an unclear shout must have been, while one is asked for."""
        signs = self.awaited_signs if self.question or self.takes_objections else ()
        if not shout.guess or shout.guess.word not in signs:
            return None
        sign = prior.as_a_sign(shout.guess)
        return sign if sign.is_audible else None

    def _is_a_card(self, call: Call) -> bool:
        return any(item.word == call.word for item in self.game.deck.items)

    def _take(self, call: Call) -> None:
        if named := [seat.name for seat in self.seats if call.word == behind_wake(seat.sign)]:
            if call.is_clear:
                self._object(named[0])
            return
        command = command_in(call, self.game)
        # The game never says the wake word, so the table can object while a card is being named.
        is_objection = self.takes_objections and call.word in self.awaited_signs
        may_be_own = self._talk.may_have_said if is_objection else self._talk.may_be_own
        if command in (None, Command.READY) and may_be_own(call):
            return
        # Alone against bots, there is nobody to mistake them for.
        if len(self.people) == 1 and not self.seat(self.people[0]).is_crowd:
            call = call.by(self.people[0])
        originals = self._talk.add(call)
        signed = [seat.name for seat in self.seats if seat.shouts and seat.sign == call.word]
        if command or signed:
            if command and not originals:
                self._take_command(command, call)
            elif not originals:
                self._take_sign(signed[0], call)
        elif self.referee:
            self.referee.hear(call, originals)
        elif self.verdict and not originals:
            self.verdict.add_straggler(call, self.now)

    def _take_command(self, command: Command, call: Call) -> None:
        if self.phase is Phase.OVER and command is Command.READY and call.is_clear:
            command = Command.AGAIN
        is_early = self.phase is Phase.STUDY and call.end < self.laid_out_at
        if is_early and command in (Command.READY, Command.RESUME):
            return
        if command is Command.READY or not self._talk.joins_in(call):
            self._obey(command)

    def _take_sign(self, player: str, sign: Call) -> None:
        if player == self.invited and not self._talk.may_have_said(sign):
            self.sit_out(player, away=False)
        elif self.verdict and self.question:
            self.question.hear_sign(player, sign)
        elif self.referee and sign.start >= self.phase_began:
            self.referee.hear_sign(player, sign)
        elif self.appeal and self.phase is not Phase.PAUSED and not self._talk.may_have_said(sign):
            self._settle(self.appeal.claim(player, sign.start, self.now))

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
        if self.question:
            self.answer(player)
        elif last and last.decision.winners != winners:
            self.overrule(winners)

    def _settle(self, winners: tuple[str, ...] | None) -> None:
        """Act on a claim, which has changed the winners, or raised a question, or done neither."""
        last = self.history.last
        if last and winners is not None and set(winners) != set(last.decision.winners):
            self._correct(winners)
        elif last and self.appeal and self.appeal.question and not self.verdict:
            self.history.cancel_round()
            self._show_verdict(last)

    def _run(self) -> None:
        appeal = self.appeal if self.verdict else None
        if appeal and appeal.question and appeal.question.is_closed(min(self._settled, self.now)):
            question, appeal.question = appeal.question, None
            if question.calls == tuple(appeal.guessed):
                self._correct(appeal.with_the_sure(question.answers))
            else:
                self._charge(appeal, question)
        super()._run()

    def _charge(self, appeal: Appeal, question: Question) -> None:
        """The table has said whose a wrong call was, or has let it go."""
        note = self.history.charge(question) if question.answers else None
        if note and self.history.last:
            appeal.verdict = self.history.last
            self._tell_call(note)
            self.leave_room(self.now + pacing.SHOW_A_FINE * self.options.pace)
