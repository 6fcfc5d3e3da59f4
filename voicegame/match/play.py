"""The phases that a match and a drill share. Neither has a clock: `advance` tells the time."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from random import Random

from voicegame.match import pacing
from voicegame.match.pacing import Pause, Phase
from voicegame.match.seats import Options
from voicegame.match.talk import Talk
from voicegame.match.words import Command

SOUND_IS_BACK = 1.0  # seconds, so that a loose plug does not start and stop the game


class Play(ABC):
    """Feed it with `hear` and `advance`. A request that makes no sense just now is ignored."""

    def __init__(self, options: Options, now: float, seed: int) -> None:
        self.options, self.phase, self.paused_for = options, Phase.STUDY, Pause.ASKED
        self.now = self.phase_began = self._phase_ends = self._settled = now
        self.unclear_at = float("-inf")  # when a shout was last not understood
        self._random, self._talk = Random(seed), Talk()
        self._silent_rounds, self._interrupted_at = 0, float("-inf")

    @property
    def urgent(self) -> bool:
        return self.phase in (Phase.BEAT, Phase.SHOWING, Phase.OPEN)

    def own_sound(self, seconds: float, speech: bool = False, over: Collection[str] = ()) -> None:
        """The game makes a sound, and reveals no card into it. See `Talk` for `over`."""
        self._talk.own_sound(self.now, seconds, speech, over)

    def own_sound_stopped(self, delay: float) -> None:
        """The game has fallen silent, which the microphone hears `delay` seconds later."""
        self._talk.cut_off(self.now + delay)

    def advance(self, now: float) -> None:
        self.now = max(self.now, now)
        if self.phase is not Phase.BEAT:
            self._run()
        elif self.now >= max(self._phase_ends, self._talk.quiet_at) and not self._is_held:
            self._enter(Phase.SHOWING)

    def mind_microphone(self, interrupted: bool) -> None:
        """Pause while the microphone is away, and carry on when it is back."""
        steady = self.now - self._interrupted_at > SOUND_IS_BACK
        if interrupted:
            if steady:  # once only: the players may choose to go on with keys
                self.pause(Pause.MICROPHONE)
            self._interrupted_at = self.now
        elif steady and self.phase is Phase.PAUSED and self.paused_for is Pause.MICROPHONE:
            self.ready()

    @abstractmethod
    def ready(self) -> None: ...

    @abstractmethod
    def pause(self, why: Pause = Pause.ASKED) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def pass_round(self) -> None: ...

    @abstractmethod
    def _run(self) -> None:
        """Time has passed in a phase other than the beat."""

    @property
    def _is_held(self) -> bool:
        """Whether the next card must wait."""
        return False

    def _obey(self, command: Command) -> None:
        if command in (Command.READY, Command.RESUME):
            self.ready()
        elif command is Command.PAUSE:
            self.pause()
        elif command is Command.UNDO:
            self.undo()
        elif command is Command.PASS:
            self.pass_round()

    def _beat(self) -> None:
        self._enter(Phase.BEAT, self._random.uniform(*pacing.BEAT))

    def _enter(self, phase: Phase, seconds: float = 0.0) -> None:
        self.phase, self.phase_began, self._phase_ends = phase, self.now, self.now + seconds
