"""The rounds of a match, the unfinished one included, and how the table changes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from voicegame.hearing.policy import unopposed
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.match.ledger import Ledger
from voicegame.match.question import Question
from voicegame.match.referee import Referee
from voicegame.match.verdict import Decision, Lesson, Note, Outcome, Reason, Verdict
from voicegame.rules.actions import (
    Action,
    IllegalAction,
    Moves,
    Nobody,
    Pardon,
    Seating,
    Win,
    Wrong,
)


@dataclass(frozen=True)
class _Entry:
    verdict: Verdict
    began: int  # ledger marks: before the round's penalties, and before its decision
    decided: int


class History:
    """`unfinished` judges the round whose card has been revealed, also while play is paused."""

    def __init__(self, ledger: Ledger) -> None:
        self.unfinished: Referee | None = None
        self._ledger = ledger
        self._entries: list[_Entry] = []
        self._began = 0
        self._guesses: dict[Voiceprint, Mapping[str, float]] = {}

    @property
    def verdicts(self) -> list[Verdict]:
        return [entry.verdict for entry in self._entries]

    @property
    def last(self) -> Verdict | None:
        return self._entries[-1].verdict if self._entries else None

    @property
    def lessons(self) -> list[Lesson]:
        """Everything that the table has confirmed. An undo takes its round's lessons back."""
        finished = [lesson for verdict in self.verdicts for lesson in verdict.lessons]
        return finished + (self.unfinished.lessons if self.unfinished else [])

    @property
    def guesses(self) -> dict[Voiceprint, Mapping[str, float]]:
        """The weaker lessons: the voice of each guessed call, with the players' chances now."""
        taught = {lesson.voice for lesson in self.lessons}
        return {voice: each for voice, each in self._guesses.items() if voice not in taught}

    def let_guess_stand(self) -> None:
        """Nobody has objected to the last verdict, which makes its guesses likelier."""
        if self.last and self.last.decision.reason is Reason.GUESS:
            for call in (note.call for note in self.last.notes if note.is_guess):
                if call.voice and call.player:
                    self._guesses[call.voice] = unopposed(call.chances, call.player)

    def begin_round(self) -> Referee:
        if self.unfinished is None:
            self.unfinished, self._began = Referee(self._ledger), self._ledger.mark
        return self.unfinished

    def cancel_round(self) -> None:
        """Take back whatever the unfinished round has cost anybody."""
        if self.unfinished:
            self._go_back(self._began, _rulings(self._ledger.log[self._began :]))

    def decide(self, number: int, decision: Decision, referee: Referee, now: float) -> Verdict:
        ledger = self._ledger
        # Where a lost coin has ended the game, that penalty was the deciding action.
        decided = ledger.mark - ledger.game.over
        moves: Moves = () if ledger.game.over else ledger.apply(_action(decision))
        verdict = Verdict(
            number,
            decision,
            ledger.at(decided),
            ledger.game,
            moves,
            referee.revealed_at,
            now,
            referee.notes,
            referee.lessons,
        )
        self._entries.append(_Entry(verdict, self._began, decided))
        self.unfinished = None
        return verdict

    def undo(self) -> Verdict:
        """Go back to before the last finished round, and return what its verdict was."""
        entry = self._entries.pop()
        self._take_back_guesses(entry.verdict)
        since = self._ledger.log[entry.began :]
        self._go_back(entry.began, [action for action in since if isinstance(action, Seating)])
        return entry.verdict

    def overrule(self, winners: tuple[str, ...]) -> Verdict:
        """Give the last finished round to `winners`, who must have been in it."""
        entry = self._entries[-1]
        old = entry.verdict
        self._take_back_guesses(old)
        decision = table_decision(winners, old.before.answers, old.notes)
        rulings = _rulings(self._ledger.log[entry.decided :])
        self._go_back(entry.decided, [])
        moves = self._ledger.apply(_action(decision))
        notes, lessons = _corrected(old, winners)
        new = replace(old, decision=decision, after=self._ledger.game, moves=moves)
        self._entries[-1] = replace(entry, verdict=replace(new, notes=notes, lessons=lessons))
        self._ledger.apply_where_legal(rulings)
        return self._entries[-1].verdict

    def charge(self, question: Question) -> Note | None:
        """Fine the player whom the table named for a wrong call of the last round.

        Return the call's new note, or None if that call cannot cost them anything.
        """
        entry = self._entries[-1]
        old, doubted, player = entry.verdict, question.calls[0], question.answers[0]
        paid = [n.call for n in old.notes if n.outcome is Outcome.WRONG]
        if any(c.word == doubted.word and c.player in old.before.side(player) for c in paid):
            return None
        try:
            self._ledger.apply(Wrong(player, doubted.word, afterwards=True))
        except IllegalAction:
            return None
        charged = Note(doubted.by(player), Outcome.WRONG, question.asked_at)
        notes = [charged if note.call.id == doubted.id else note for note in old.notes]
        lessons = [*old.lessons, *question.lessons]
        verdict = replace(old, after=self._ledger.game, notes=notes, lessons=lessons)
        self._entries[-1] = replace(entry, verdict=verdict)
        return charged

    def _take_back_guesses(self, verdict: Verdict) -> None:
        for call in (note.call for note in verdict.notes):
            if call.voice in self._guesses:
                self._guesses[call.voice] = call.chances

    def _go_back(self, mark: int, then: Sequence[Action]) -> None:
        self._ledger.rewind(mark)
        self._ledger.apply_where_legal(then)
        self.unfinished = None


def _rulings(dropped: Sequence[Action]) -> list[Action]:
    """What the table did that still stands: seating, fines, and pardons for what stands."""
    penalised: list[str] = []
    standing: list[Action] = []
    for action in dropped:
        if isinstance(action, Wrong) and not action.afterwards:
            penalised.append(action.player)
        elif isinstance(action, Pardon) and action.player in penalised:
            penalised.remove(action.player)
        elif isinstance(action, Wrong | Pardon | Seating):
            standing.append(action)
    return standing


def table_decision(
    winners: tuple[str, ...], answers: tuple[str, ...], notes: list[Note]
) -> Decision:
    """The table names only players. The answer is the one they called, else any that was."""
    right = [note.call for note in notes if note.call.word in answers]
    right.sort(key=lambda call: (call.player not in winners[:1], call.start))
    return Decision(winners, right[0].word if right else answers[0], Reason.TABLE)


def _action(decision: Decision) -> Win | Nobody:
    return Win(decision.winners, decision.word) if decision.winners and decision.word else Nobody()


def _corrected(old: Verdict, winners: tuple[str, ...]) -> tuple[list[Note], list[Lesson]]:
    """Unless the new winner was heard as well, the deciding call was theirs: learn from that."""
    right = [note for note in old.notes if note.call.word in old.before.answers]
    deciding = [note for note in right if note.outcome in (Outcome.WON, Outcome.UNSURE)]
    if len(deciding) != 1 or (deciding[0].call.player,) == winners:
        return old.notes, old.lessons
    call = deciding[0].call
    lessons = [lesson for lesson in old.lessons if lesson.voice != call.voice]
    if len(winners) != 1 or any(note.call.player == winners[0] for note in right):
        return old.notes, lessons
    renamed = Note(replace(call, player=winners[0]), Outcome.WON, deciding[0].at)
    notes = [renamed if note is deciding[0] else note for note in old.notes]
    return notes, [*lessons, Lesson(winners[0], call.voice)] if call.voice else lessons
