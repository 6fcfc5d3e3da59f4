"""Judges one round: orders calls by their start, charges the wrong ones, and names the winners."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from voicegame.hearing.calls import Call, Shout
from voicegame.hearing.policy import ON_A_CALL, ON_A_MISS, Action
from voicegame.match import prior
from voicegame.match.again import Again
from voicegame.match.breaths import is_recital
from voicegame.match.callers import Suspect, suspect
from voicegame.match.ledger import Ledger
from voicegame.match.presses import PRESS_AFTER_SHOUT, Buzzers, Choosers, Press, by_hand
from voicegame.match.question import Question
from voicegame.match.seats import Options, Plays, Seat
from voicegame.match.verdict import Decision, Lesson, Note, Outcome, Reason
from voicegame.rules.actions import Judgement, Wrong

NEVER = float("inf")
ECHO_OF_AN_ANSWER = 0.3  # a late sign must not answer the next question
ROUNDING = 1e-9
WITHOUT_THEIR_BUZZER = 0.5  # the trust in a voice whose owner should have pressed a button too
STRUCK = (Outcome.NOT_OPEN, Outcome.TOO_SOON, Outcome.RECITED)


@dataclass(eq=False)
class _Entry:
    """A call that awaits its judgement. `repeats` has the ids of the calls that it may repeat."""

    call: Call
    repeats: set[int] = field(default_factory=set)
    may_be_buzzed: bool = True
    was_asked: bool = False


class Referee:
    """Penalties go straight into the ledger; the round's end is returned by `advance`.

    `owed` has the wrong calls whose callers are to be asked for once the round is decided.
    """

    def __init__(self, ledger: Ledger) -> None:
        self.revealed_at = self.deadline = 0.0
        self.waits: Mapping[str, float] = {}
        self.notes: list[Note] = []
        self.lessons: list[Lesson] = []
        self.owed: list[Call] = []
        self.question: Question | None = None
        self.choosers = Choosers()
        self.again = Again()
        self.forfeited: set[str] = set()
        self._ledger = ledger
        self._ids = count(-1, -1)  # for calls that the listener did not number
        self._entries: list[_Entry] = []  # in the order in which they began
        self._people: list[Seat] = []
        self._options = Options()
        self._buzzers = Buzzers()
        self._signs: list[tuple[str, Call]] = []
        self._opened_at = self._signs_from = self._now = 0.0

    @property
    def pending(self) -> list[Call]:
        return [entry.call for entry in self._entries]

    @property
    def open_to(self) -> tuple[str, ...]:
        return tuple(name for name in self._ledger.game.open_to if name not in self.forfeited)

    @property
    def shouters(self) -> list[str]:
        """The people at the table who play by voice."""
        game = self._ledger.game
        present = set(game.standings) - set(game.away)
        return [seat.name for seat in self._people if seat.shouts and seat.name in present]

    def open(
        self, at: float, seats: Sequence[Seat], options: Options, waits: Mapping[str, float]
    ) -> None:
        """The card is shown, or shown again after a pause. Calls made before that still stand."""
        self._entries = [entry for entry in self._entries if entry.call.start <= self._now]
        if not self._entries:
            self.revealed_at = at
        self.deadline = at + options.round_seconds if options.round_seconds else NEVER
        self.waits = waits
        self.question = None
        self.choosers = Choosers()
        self._people = [seat for seat in seats if not seat.bot]
        self._options = options
        self._signs = []
        self._opened_at = self._signs_from = self._now = at

    def hear(self, call: Call, originals: Sequence[Call] = ()) -> None:
        """`originals` are earlier calls of which this one seems to be a repeat."""
        if call.start < self._opened_at or not self.shouters:
            return
        call = prior.weighed(call, self._ledger.game, self._aside(1))
        if call.likeliest in self._with_buzzer:
            call = replace(call, player=None, first=min(call.first, WITHOUT_THEIR_BUZZER))
        self._queue(_Entry(call, {original.id for original in originals}))

    def hear_sign(self, player: str, sign: Call) -> None:
        """It may answer a question that has yet to be asked: "Horse! Rocket!"."""
        self._signs.append((player, sign))

    def hear_unclear(self, shout: Shout) -> Call | None:
        """Return the call that a shout must have been, or else have it shouted again."""
        game = self._ledger.game
        if shout.guess:
            call = prior.weighed(shout.guess, game, self._aside(prior.WHEN_UNREPORTED))
            if call.word in game.answers and call.is_audible:
                return replace(shout.guess, id=next(self._ids), word=call.word)
        if shout.start <= self.deadline and self.shouters:
            self.again.note(shout.end)
        return None

    def buzz(self, player: str, at: float) -> None:
        if at >= self._opened_at:
            self._buzzers.presses.append(Press(player, at))

    def begin_choice(self, player: str, at: float) -> None:
        """`player` pressed their key, and will choose an answer."""
        if player in self.open_to and self._opened_at <= at <= self.deadline:
            self.choosers.add(Press(player, at))

    def choose(self, word: str, now: float) -> None:
        if self.choosers.current:
            press = self.choosers.take(now)
            self.add_certain(by_hand(press.player, word, press.at))

    def add_certain(self, call: Call) -> None:
        """A call by a key or a bot, which no buzzer can claim."""
        if call.start >= self.revealed_at:
            self._queue(_Entry(replace(call, id=next(self._ids)), may_be_buzzed=False))

    def may_call(self, player: str, at: float) -> bool:
        return player in self.open_to and not self.is_too_soon(player, at)

    def is_too_soon(self, player: str, at: float) -> bool:
        return at < self.revealed_at + self.waits.get(player, 0)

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
            if not self._entries or self._entries[0].call.start > horizon:
                return self._mind_the_time(settled, horizon)
            first = self._entries[0]
            self._match_buzzers(first)
            if self._is_repeat(first):
                self._entries.remove(first)
            elif not first.call.is_audible:
                self._note(first, Outcome.UNSURE)
                self.again.note(first.call.end)
            elif first.call.word not in self._ledger.game.answers:
                self._judge_miss(first)
            elif first.call.start + self._options.tie_window > horizon:
                return None
            elif self.choosers.current and not first.call.player:
                return None  # they may turn out to have made this call
            elif decision := self._judge_finish(first):
                return decision
        return Decision((), None, Reason.LAST_FINE)

    @property
    def _with_buzzer(self) -> list[str]:
        return [seat.name for seat in self._people if seat.plays is Plays.BUZZER]

    def _aside(self, usually: float) -> float:
        return prior.WHEN_ASKED if self.again.asked else usually

    def _queue(self, entry: _Entry) -> None:
        if entry.call.start <= self.deadline:
            self._entries.append(entry)
            self._entries.sort(key=lambda each: each.call.start)

    def _mind_the_time(self, settled: float, horizon: float) -> Decision | None:
        if not self._entries and self.again.ask(self._now, settled):
            self.deadline = max(self.deadline, self._now + self.again.SECONDS)
        is_up = horizon >= self.deadline and not self.again.is_due
        return Decision((), None, Reason.TIME_UP) if is_up else None

    def _is_repeat(self, entry: _Entry) -> bool:
        """After a call that did not count, the same word may well be somebody else's."""
        struck = {note.call.id for note in self.notes if note.outcome in STRUCK}
        return bool(entry.repeats - struck)

    def _tend_choosers(self) -> None:
        """Somebody who presses their key and shouts as well has no answer to choose."""
        if self.question:
            self.choosers.restart(self._now)
        press = self.choosers.current
        if press is None:
            return
        spoken = [entry for entry in self._entries if entry.call.is_spoken]
        near = [e for e in spoken if press.player in self.shouters and press.reaches(e.call)]
        if own := [entry for entry in near if entry.call.likeliest == press.player]:
            own[0].call = own[0].call.by(self.choosers.take(self._now).player)
        elif self._now >= self.choosers.deadline:
            self.choosers.take(self._now)
            if all(entry.call.player for entry in near):
                self.forfeited.add(press.player)
                silent = by_hand(press.player, "", press.at)
                self.notes.append(Note(silent, Outcome.NO_CHOICE, self._now))

    def _match_buzzers(self, entry: _Entry) -> None:
        if entry.may_be_buzzed:
            entry.may_be_buzzed = False
            later = [each.call for each in self._entries if each.may_be_buzzed]
            entry.call = self._buzzers.attribute(entry.call, later)

    def _suspect(self, call: Call, by_side: bool) -> Suspect:
        game = self._ledger.game
        people = [seat.name for seat in self._people if seat.name in game.present]
        may_call = [name for name in self.open_to if self.may_call(name, call.start)]
        return suspect(call, game, people, may_call, by_side)

    def _judge_miss(self, entry: _Entry) -> None:
        """No penalty rests on a guess, and no doubt about a wrong call stops the race."""
        game, call = self._ledger.game, entry.call
        if game.judge(call.word) is Judgement.NO_CALL:
            return self._note(entry, Outcome.NO_CALL)
        likely = self._suspect(call, by_side=game.has_fines)
        may_ask = game.has_fines and not self._options.forgiving
        action = likely.odds.choose((*ON_A_MISS, Action.ASK_AFTERWARDS) if may_ask else ON_A_MISS)
        if action is Action.CHARGE and likely.player:
            entry.call = replace(call, player=likely.player)
            if self._may_count(entry, likely):
                self._ledger.apply(Wrong(likely.player, call.word))
                self._note(entry, Outcome.REPEATED if self._ledger.game == game else Outcome.WRONG)
            return None
        if action is Action.ASK_AFTERWARDS and call.word not in (each.word for each in self.owed):
            self.owed.append(call)
        if not call.is_clear:
            self.again.note(call.end)
        return self._note(entry, Outcome.UNSURE)

    def _judge_finish(self, first: _Entry) -> Decision | None:
        """Decide between the correct calls in the tie window, or ask, or strike one of them."""
        last = first.call.start + self._options.tie_window + ROUNDING
        answers = self._ledger.game.answers
        racing = [e for e in self._entries if e.call.start <= last and e.call.word in answers]
        rulings: dict[_Entry, tuple[str, Action]] = {}
        for entry in racing:
            self._match_buzzers(entry)
            likely = self._suspect(entry.call, by_side=True)
            action = Action.NAME if entry.call.player else likely.odds.choose(ON_A_CALL)
            if likely.player and action is not Action.ASK:
                if not self._may_win(entry, likely, likely.player):
                    return None
                rulings[entry] = likely.player, action
        if unknown := [e for e in racing if e not in rulings and not e.was_asked]:
            self._ask([entry.call for entry in unknown])
            return None
        if rulings:
            return self._award(rulings)
        self._note(first, Outcome.UNSURE)
        return Decision((), first.call.word, Reason.UNCLAIMED)

    def _award(self, rulings: Mapping[_Entry, tuple[str, Action]]) -> Decision:
        """Each side wins once: a team-mate's call is late, and a player's second is an echo."""
        won: list[Note] = []
        winners: list[str] = []
        for entry, (player, action) in rulings.items():
            self._entries.remove(entry)
            if player in winners:
                continue
            is_late = not set(self._ledger.game.side(player)).isdisjoint(winners)
            outcome = Outcome.LATE if is_late else Outcome.WON
            call = replace(entry.call, player=player) if entry.call.chances else entry.call
            self.notes.append(Note(call, outcome, self._now, is_guess=action is Action.GUESS))
            if not is_late:
                won.append(self.notes[-1])
                winners.append(player)
        reason = Reason.TIE if len(won) > 1 else Reason.FIRST
        is_guess = any(note.is_guess for note in won)
        return Decision(tuple(winners), won[0].call.word, Reason.GUESS if is_guess else reason)

    def _may_count(self, entry: _Entry, likely: Suspect) -> bool:
        """Strike the call if its caller may not call, or not yet."""
        if likely.player not in self.open_to:
            self._note(entry, Outcome.NOT_OPEN)
        elif self.is_too_soon(likely.player, entry.call.start):
            self._forfeit(entry, Outcome.TOO_SOON)
        return entry in self._entries

    def _may_win(self, entry: _Entry, likely: Suspect, player: str) -> bool:
        """Where all play together, the words of an unknown voice may be those of many."""
        may_be_many = self._ledger.game.together and not entry.call.player
        is_recited = not may_be_many and is_recital(entry.call, player, self.notes)
        if self._may_count(entry, likely) and is_recited:
            self._forfeit(entry, Outcome.RECITED)
        return entry in self._entries

    def _forfeit(self, entry: _Entry, outcome: Outcome) -> None:
        """Strike the call. Its caller sits the round out only if they are known for sure."""
        likely = self._suspect(entry.call, by_side=False)
        whatever_the_word = replace(likely.odds, word=1, legal=1)
        if likely.player and whatever_the_word.choose(ON_A_MISS) is Action.CHARGE:
            self.forfeited.add(likely.player)
            entry.call = replace(entry.call, player=likely.player)
        else:
            entry.call = replace(entry.call, player=None)
        self._note(entry, outcome)

    def _ask(self, calls: Sequence[Call]) -> None:
        self.question = Question.about(calls, self.shouters, self._now, may_tie=True)
        self.question.listens_from = max(calls[0].start, self._signs_from)

    def _take_answers(self, question: Question, settled: float) -> bool:
        for player, sign in self._signs:
            question.hear_sign(player, sign)
        self._signs.clear()
        if not question.is_closed(settled):
            return False
        self.question = None
        self._signs_from = self._now + ECHO_OF_AN_ANSWER
        answers = list(question.answers)
        for entry in [entry for entry in self._entries if entry.call in question.calls]:
            entry.was_asked = True
            if answers:
                entry.call = entry.call.by(answers.pop(0))
            elif question.dismissed:
                self._note(entry, Outcome.NOT_OPEN)
        for player in answers:  # one sound held both calls
            self.add_certain(question.calls[0].by(player))
        self.lessons += question.lessons
        return True

    def _note(self, entry: _Entry, outcome: Outcome) -> None:
        self._entries.remove(entry)
        self.notes.append(Note(entry.call, outcome, self._now))
