"""One player's run against the clock.

The player sets the pace: a right answer brings the next card at once. The run's clock is a real
one, and stops only for a pause.
"""

from enum import Enum, auto

from voicegame.hearing.calls import Call, Heard
from voicegame.match import pacing
from voicegame.match.breaths import repeated_by
from voicegame.match.homophones import as_meant, same_sounds
from voicegame.match.pacing import Pause, Phase
from voicegame.match.play import Play
from voicegame.match.practice.dealer import Dealer
from voicegame.match.practice.scores import TOO_SOON, Attempt
from voicegame.match.seats import Options
from voicegame.match.words import command_in
from voicegame.rules.actions import Judgement
from voicegame.rules.game import Game

WRONG_COSTS = 3.0  # seconds for which a miss is shown; without it, shouting anything would pay
_BEAT = 0.5  # while the hidden cards turn over
_SHOW_NEW_TABLE = 1.0
_SHOW_LAST = 0.6  # an answer on the bell is still shown
_STOPPED = (Phase.STUDY, Phase.PAUSED, Phase.OVER)


class Cue(Enum):
    STUDY = auto()
    SCORED = auto()
    STRUCK = auto()
    OVER = auto()


class Drill(Play):
    def __init__(self, dealer: Dealer, options: Options, now: float = 0.0, seed: int = 0) -> None:
        super().__init__(options, now, seed)
        self.dealer = dealer
        self.attempts: list[Attempt] = []
        self.last: Attempt | None = None  # stays when it is struck, which `struck` then says
        self.judged: Game | None = None  # the position of `last` if it was missed, until a pause
        self.struck = False
        self.laid_anew = False  # this beat shows a new table
        self._used = 0.0  # of the run, before this phase
        self._last_took = 0.0, 0.0  # `_used` when the last round opened, and when it was over
        self._cues = [Cue.STUDY]
        self._pending: list[Call] = []
        self._doubtful: set[str] = set()
        self._answer: list[Call] = []  # the last call that was scored, and its repeats

    @property
    def game(self) -> Game:
        game: Game = self.dealer.game
        return game

    @property
    def seconds_left(self) -> float:
        return 0.0 if self.phase is Phase.OVER else max(0.0, self._banked - self._running)

    @property
    def can_strike(self) -> bool:
        return self.last is not None and not self.struck

    @property
    def card_left(self) -> float:
        """The share of the open card's own time that is left: 1 if it has no limit."""
        limit = self.options.round_seconds
        return max(0.0, 1 - self._running / limit) if limit and self.phase is Phase.OPEN else 1.0

    def take_cues(self) -> list[Cue]:
        cues, self._cues = self._cues, []
        return cues

    def advance(self, now: float) -> None:
        super().advance(now)
        if self.phase in (Phase.BEAT, Phase.SHOWING) and not self.seconds_left:
            self._finish()

    def hear(self, heard: Heard) -> None:
        self.now, self._settled = max(self.now, heard.now), heard.settled
        for call in as_meant(heard, self.game).calls:
            if command := command_in(call, self.game):
                self._obey(command)
            elif repeated_by(call, self._answer):  # "four, four!" is not for the next card
                self._answer.append(call)
            elif self._in_time(call.start):
                self._pending.append(call)
            elif self.phase is Phase.OPEN and 0 <= call.start - self.phase_began < TOO_SOON:
                self.unclear_at = self.now
            else:
                self._silent_rounds = 0  # late, but somebody is there
        if any(not shout.understood and self._in_time(shout.start) for shout in heard.shouts):
            self.unclear_at = self.now

    def shown(self, at: float) -> None:
        """The revealed card reached the screen at `at`, which starts the round's clock."""
        if self.phase is Phase.SHOWING:
            self._enter(Phase.OPEN)
            self._used += at - self.now
            self.phase_began = at
            self._pending.clear()
            self._doubtful.clear()

    def choose(self, word: str, at: float) -> None:
        """An answer by key or click. It is timed by this moment, as a call is by its start."""
        if self._in_time(at) and self.game.judge(word) is not Judgement.NO_CALL:
            self._score(word, at - self.phase_began)

    def ready(self) -> None:
        """Start, or end a pause."""
        if self.phase is Phase.PAUSED and self.game.hidden:
            self._enter(Phase.STUDY)
            self._cues.append(Cue.STUDY)
        elif self.phase in (Phase.STUDY, Phase.PAUSED):
            self._beat()

    def pause(self, why: Pause = Pause.ASKED) -> None:
        """An open card goes back unplayed and costs nothing, so a pause is no time to think."""
        if self.phase in (Phase.PAUSED, Phase.OVER):
            return
        if self.phase is Phase.VERDICT:
            self.dealer.play_on()
            if self.dealer.finished or not self.seconds_left:
                return self._finish()
        elif self.phase in (Phase.SHOWING, Phase.OPEN):
            self.dealer.redraw()
            self.phase_began = self.now
        self.paused_for = why
        self._silent_rounds = 0
        self.judged = None
        self._enter(Phase.PAUSED)

    def pass_round(self) -> None:
        if self.phase is Phase.OPEN:
            self._score(None, 0, passed=True)

    def undo(self) -> None:
        """The last round was misheard: it leaves the score and the streak, and its time is back."""
        if self.last and not self.struck:
            self.struck = True
            opened, over = self._last_took
            self._used -= over - opened
            self.dealer.weakness.take_back(self.attempts.pop().card)
            self._cues.append(Cue.STRUCK)

    @property
    def _banked(self) -> float:
        return self.dealer.run_seconds - self._used

    @property
    def _running(self) -> float:
        """What this phase has taken from the clock so far."""
        stopped = self.phase in _STOPPED or (self.phase is Phase.VERDICT and self.struck)
        return 0.0 if stopped else max(0.0, self.now - self.phase_began)

    @property
    def _allowed(self) -> float:
        return min(self._banked, self.options.round_seconds or self._banked)

    def _in_time(self, start: float) -> bool:
        return self.phase is Phase.OPEN and TOO_SOON <= start - self.phase_began <= self._allowed

    def _run(self) -> None:
        if self.phase is Phase.OPEN:
            self._judge_calls()
        elif self.phase is Phase.VERDICT and not self.seconds_left:
            if self.now >= self.phase_began + _SHOW_LAST:
                self._finish()
        elif self.phase is Phase.VERDICT and self.now >= self._phase_ends:
            if self._silent_rounds >= pacing.SILENT_ROUNDS:
                self.pause(Pause.SILENCE)
            else:
                self._go_on(at_once=False)

    def _judge_calls(self) -> None:
        self._pending.sort(key=lambda call: call.start)
        while self._pending and self._pending[0].start <= self._settled:
            call = self._pending.pop(0)
            judgement = self.game.judge(call.word)
            if judgement is Judgement.NO_CALL:
                continue
            if judgement is Judgement.WRONG and self._names_the_last_card(call):
                continue
            # One doubtful wrong word may be the listener's fault. A second one is guessing.
            if judgement is Judgement.WRONG and not call.is_clear:
                self._doubtful.add(call.word)
                if len(self._doubtful) == 1:
                    self.unclear_at = self.now
                    continue
            self._answer = [call]
            return self._score(call.word, call.start - self.phase_began)
        if self._settled - self.phase_began >= self._allowed:
            if self._allowed < self._banked:
                self._score(None, self._allowed)
            else:
                self._finish()  # a card cut short by the end of the run is no miss

    def _names_the_last_card(self, call: Call) -> bool:
        """People say an answer again, or repeat the one that they were told."""
        names = same_sounds(self.game.deck).get(call.word, ())
        return self.last is not None and self.last.card in names

    def _score(self, word: str | None, seconds: float, passed: bool = False) -> None:
        right = word in self.game.answers
        opened = self._used
        at = min(opened + self._running, self.dealer.run_seconds)
        self.last = Attempt(self.game.puzzle, word, right, seconds if word else None, at)
        self.attempts.append(self.last)
        self.judged = None if right else self.game
        self.struck = False
        self.dealer.weakness.note(self.last.card, right)
        silent = word is None and not passed and self.unclear_at < self.phase_began
        self._silent_rounds = self._silent_rounds + 1 if silent else 0
        self._enter(Phase.VERDICT, WRONG_COSTS)
        self._last_took = opened, self._used
        self._cues.append(Cue.SCORED)
        if right:
            self._go_on(at_once=True)

    def _go_on(self, at_once: bool) -> None:
        anew = self.dealer.play_on()
        if self.dealer.finished or not self.seconds_left:
            self._finish()
        elif anew:
            self._enter(Phase.BEAT, _SHOW_NEW_TABLE)
            self.laid_anew = True
        elif at_once:
            self._enter(Phase.SHOWING)
        else:
            self._beat()

    def _finish(self) -> None:
        self._enter(Phase.OVER)
        self._cues.append(Cue.OVER)

    def _beat(self) -> None:
        self._enter(Phase.BEAT, _BEAT)

    def _enter(self, phase: Phase, seconds: float = 0.0) -> None:
        self._used += self._running
        if self.phase is Phase.VERDICT and not self.struck:
            self._last_took = self._last_took[0], self._used
        super()._enter(phase, seconds)
        self.laid_anew = False
