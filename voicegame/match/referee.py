"""Judges one round: orders calls by their start, asks when in doubt, and names the winners."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from voicegame.hearing.calls import SURE_WORD, Call, Shout
from voicegame.match.again import Again
from voicegame.match.breaths import is_recital, misses_before
from voicegame.match.ledger import Ledger
from voicegame.match.presses import PRESS_AFTER_SHOUT, Buzzers, Choosers, Press
from voicegame.match.question import ANSWER_SECONDS, DEAD_HEAT, Question, best_guess
from voicegame.match.seats import Options, Plays, Seat
from voicegame.match.verdict import Decision, Lesson, Note, Outcome, Reason
from voicegame.match.weighing import made_out, weighed
from voicegame.rules.actions import Judgement, Wrong

NEVER = float("inf")
ECHO_OF_AN_ANSWER = 0.3  # a late sign must not answer the next question
ROUNDING = 1e-9
STRUCK = (Outcome.NOT_OPEN, Outcome.TOO_SOON, Outcome.RECITED)


class Referee:
    """Penalties go straight into the ledger; the round's end is returned by `advance`."""

    def __init__(self, ledger: Ledger) -> None:
        self._ids = count(-1, -1)  # for calls that the listener did not number
        self.revealed_at = self.deadline = 0.0
        self.waits: Mapping[str, float] = {}
        self.notes: list[Note] = []
        self.lessons: list[Lesson] = []
        self.question: Question | None = None
        self.choosers, self.again = Choosers(), Again()
        self.forfeited: set[str] = set()
        self.pending: list[Call] = []
        self._ledger = ledger
        self._shouters: dict[str, Seat] = {}  # by call sign
        self._buzzers = Buzzers()
        self._signs: list[Call] = []
        self._repeats: dict[int, set[int]] = {}  # by a call's id: the calls that it repeats
        self._attributed: set[int] = set()
        self._unanswered: set[int] = set()
        self._guessless: set[int] = set()
        self._tie_window = self._opened_at = self._signs_from = self._now = 0.0

    @property
    def open_to(self) -> tuple[str, ...]:
        return tuple(name for name in self._ledger.game.open_to if name not in self.forfeited)

    @property
    def is_asking(self) -> bool:
        """Whether the table is asked who called, or a player for their answer."""
        return bool(self.question or self.choosers.current)

    def open(
        self, at: float, seats: Sequence[Seat], options: Options, waits: Mapping[str, float]
    ) -> None:
        """The card is shown, or shown again after a pause. Calls made before that still stand."""
        self.pending = [call for call in self.pending if call.start <= self._now]
        if not self.pending:
            self.revealed_at = at
        self.deadline = at + options.round_seconds if options.round_seconds else NEVER
        self.waits, self._tie_window = waits, options.tie_window
        self.question, self.choosers, self._signs = None, Choosers(), []
        self._shouters = {seat.sign: seat for seat in seats if seat.shouts}
        self._opened_at = self._signs_from = self._now = at

    def hear(self, call: Call, originals: Sequence[Call] = ()) -> None:
        """`originals` are earlier calls of which this one seems to be a repeat."""
        if call.start < self._opened_at or not self._shouters:
            return
        if call.word in self._shouters:
            self._signs += [] if originals else [call]
            return
        call = weighed(call, self._ledger.game, self.again.asked > 0)
        self._repeats[call.id] = {original.id for original in originals}
        trusted = call.player not in self._with_buzzer  # else their voice alone is not enough
        self._queue(call if trusted else replace(call, player=None))

    def hear_unclear(self, shout: Shout) -> Call | None:
        """Return the call that a shout must have been, or else have it shouted again."""
        game, again = self._ledger.game, self.again.asked > 0
        if shout.guess and (call := made_out(shout.guess, game, again)):
            return replace(shout.guess, id=next(self._ids), word=call.word)
        if shout.start <= self.deadline and self._shouters:
            self.again.note(shout.end)
        return None

    def buzz(self, player: str, at: float) -> None:
        if at >= self._opened_at:
            self._buzzers.presses.append(Press(player, at))

    def claim(self, player: str, at: float) -> None:
        """`player` pressed their key, and will choose an answer."""
        if player in self.open_to and self._opened_at <= at <= self.deadline:
            self.choosers.add(Press(player, at))

    def choose(self, word: str, now: float) -> None:
        if self.choosers.current:
            press = self.choosers.take(now)
            self.add_certain(Call(0, word, press.at, press.at, now, player=press.player))

    def add_certain(self, call: Call) -> None:
        """A call by a key or a bot, which no buzzer can claim."""
        call = replace(call, id=next(self._ids))
        self._attributed.add(call.id)
        self._queue(call)

    def advance(self, now: float, settled: float) -> Decision | None:
        """`settled` is the time before which the listener has nothing more to report."""
        self._now = now
        self._tend_choosers()
        horizon = min(settled, now - PRESS_AFTER_SHOUT if self._with_buzzer else now)
        if self.choosers.current:
            horizon = min(horizon, self.choosers.current.at - ROUNDING)
        while not self._ledger.game.over:
            if self.question and not self._take_answers(self.question, min(settled, now)):
                return None
            if not self.open_to:
                return Decision((), None, Reason.ALL_CALLED)
            if not self.pending or self.pending[0].start > horizon:
                if not self.pending and self.again.ask(now, settled):
                    self.deadline = max(self.deadline, now + self.again.SECONDS)
                is_up = horizon >= self.deadline and not self.again.is_due
                return Decision((), None, Reason.TIME_UP) if is_up else None
            first = self._attribute(self.pending[0])
            if self._is_repeat(first):
                self.pending.remove(first)
            elif first.player is None and self.choosers.current:
                return None  # a question would cover the answers that someone is choosing from
            elif self._ledger.game.judge(first.word) is not Judgement.RIGHT:
                self._judge_miss(first)
            elif first.start + self._tie_window > horizon:
                return None
            elif decision := self._judge_finish(first):
                return decision
        return Decision((), None, Reason.LAST_COIN)

    @property
    def _with_buzzer(self) -> list[str]:
        return [seat.name for seat in self._shouters.values() if seat.plays is Plays.BUZZER]

    def _queue(self, call: Call) -> None:
        if call.start <= self.deadline:
            self.pending.append(call)
            self.pending.sort(key=lambda each: each.start)

    def _is_repeat(self, call: Call) -> bool:
        """After a call that did not count, the same word may well be somebody else's."""
        struck = {note.call.id for note in self.notes if note.outcome in STRUCK}
        return bool(self._repeats.get(call.id, set()) - struck)

    def _tend_choosers(self) -> None:
        """Somebody who presses their key and shouts as well has no answer to choose."""
        if self.question:
            self.choosers.restart(self._now)
        press = self.choosers.current
        if press is None:
            return
        shouts = any(seat.name == press.player for seat in self._shouters.values())
        near = [c for c in self.pending if shouts and press.reaches(c) and c.end > c.start]
        if own := [call for call in near if (call.player or best_guess(call)) == press.player]:
            self._swap(own[0], replace(own[0], player=self.choosers.take(self._now).player))
        elif self._now >= self.choosers.deadline:
            self.choosers.take(self._now)
            if all(call.player for call in near):
                silent = Call(0, "", press.at, press.at, self._now, player=press.player)
                self._forfeit(silent, Outcome.NO_CHOICE)

    def _attribute(self, call: Call) -> Call:
        if call.id in self._attributed:
            return call
        self._attributed.add(call.id)
        later = [each for each in self.pending if each.id not in self._attributed]
        return self._swap(call, self._buzzers.attribute(call, later))

    def _judge_miss(self, call: Call) -> None:
        if self._ledger.game.judge(call.word) is Judgement.NO_CALL:
            self._note(call, Outcome.NO_CALL)
        elif call.id in self._unanswered:
            self._note(call, Outcome.UNSURE)
        elif call.word_confidence < SURE_WORD:
            self._note(call, Outcome.UNSURE)
            self.again.note(call.end)
        elif call.player is None:
            self._ask([call])
        elif self._may_count(call, call.player):
            before = self._ledger.game
            self._ledger.apply(Wrong(call.player, call.word))
            self._note(call, Outcome.REPEATED if self._ledger.game == before else Outcome.WRONG)

    def _judge_finish(self, first: Call) -> Decision | None:
        """Decide between the correct calls in the tie window, or ask, or strike one of them."""
        answers, last = self._ledger.game.answers, first.start + self._tie_window + ROUNDING
        racing = [self._attribute(c) for c in self.pending if c.start <= last and c.word in answers]
        for call in racing:
            if call.player and not self._may_win(call, call.player):
                return None
        if unknown := [c for c in racing if c.player is None and c.id not in self._unanswered]:
            self._ask(unknown)
            return None
        if named := [call for call in racing if call.player]:
            return self._award(named, guessed=False)
        if (likely := best_guess(first)) and likely not in self.open_to:
            self._note(first, Outcome.NOT_OPEN)  # it must not end the round for those who may call
            return None
        if named := [self._swap(c, replace(c, player=p)) for c in racing if (p := self._guess(c))]:
            return self._award(named, guessed=True)
        self._note(first, Outcome.UNSURE)
        return Decision((), first.word, Reason.UNCLAIMED)

    def _award(self, calls: Sequence[Call], guessed: bool) -> Decision:
        for call in calls:
            self._note(call, Outcome.WON)
        winners = tuple(dict.fromkeys(call.player for call in calls if call.player))
        reason = Reason.GUESS if guessed else Reason.TIE if len(winners) > 1 else Reason.FIRST
        return Decision(winners, calls[0].word, reason)

    def _may_count(self, call: Call, player: str) -> bool:
        """Strike the call if its caller may not call, or not yet."""
        if player not in self.open_to:
            self._note(call, Outcome.NOT_OPEN)
        elif self._too_soon(call, player):
            self._forfeit(call, Outcome.TOO_SOON)
        return call in self.pending

    def _may_win(self, call: Call, player: str) -> bool:
        if self._may_count(call, player) and is_recital(call, player, self.notes):
            self._forfeit(call, Outcome.RECITED)
        return call in self.pending

    def _guess(self, call: Call) -> str | None:
        player = None if call.id in self._guessless else best_guess(call)
        if player is None or player not in self.open_to or self._too_soon(call, player):
            return None
        return None if misses_before(call, player, self.notes) else player

    def _too_soon(self, call: Call, player: str) -> bool:
        return call.start < self.revealed_at + self.waits.get(player, 0)

    def _ask(self, calls: Sequence[Call]) -> None:
        present = set(self._ledger.game.standings) - set(self._ledger.game.away)
        people = [seat.name for seat in self._shouters.values() if seat.name in present]
        people.sort(key=lambda name: -sum(call.chances.get(name, 0) for call in calls))
        since = max(calls[0].start, self._signs_from)  # "Horse! Rocket!" answers in advance
        deadline = self._now + ANSWER_SECONDS
        is_heat = calls[0].crowded > DEAD_HEAT and calls[0].word in self._ledger.game.answers
        places = max(len(calls), 1 + is_heat)
        self.question = Question(tuple(calls), tuple(people), self._now, deadline, since, places)

    def _take_answers(self, question: Question, settled: float) -> bool:
        for sign in self._signs:
            if (player := self._shouters[sign.word].name) in question.candidates:
                question.hear_sign(player, sign)
        self._signs.clear()
        if not question.is_closed(settled):
            return False
        self.question = None
        self._signs_from = self._now + ECHO_OF_AN_ANSWER
        for call, player in zip(question.calls, question.answers, strict=False):
            self._swap(call, replace(call, player=player))
            if call.voice and len(question.calls) == len(question.answers) == 1:
                self.lessons.append(Lesson(player, call.voice))
        for player in question.answers[len(question.calls) :]:  # one sound held both calls
            self.add_certain(replace(question.calls[0], player=player))
        for call in question.calls[len(question.answers) :]:
            if question.dismissed:
                self._note(call, Outcome.NOT_OPEN)
            self._unanswered.add(call.id)
            if question.disputed:
                self._guessless.add(call.id)
        return True

    def _forfeit(self, call: Call, outcome: Outcome) -> None:
        self.forfeited.add(call.player or "")
        self._note(call, outcome)

    def _note(self, call: Call, outcome: Outcome) -> None:
        self.pending = [each for each in self.pending if each.id != call.id]
        self.notes.append(Note(call, outcome, self._now))

    def _swap(self, old: Call, new: Call) -> Call:
        self.pending = [new if each.id == old.id else each for each in self.pending]
        return new
