"""What has just been said in the room, by the table and by the game itself."""

from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from voicegame.hearing.calls import Call
from voicegame.match.breaths import repeated_by
from voicegame.match.pacing import ROOM_ECHO

REMEMBERED = 16
CHORUS = 1.5  # seconds after a command, within which the same one is part of the same request


@dataclass
class _Speech:
    start: float
    end: float
    over: Collection[str]


class Talk:
    """`quiet_at` is when the game's own sounds have died away."""

    def __init__(self) -> None:
        self.quiet_at = float("-inf")
        self._recent: deque[Call] = deque(maxlen=REMEMBERED)
        self._own_speech: deque[_Speech] = deque(maxlen=REMEMBERED)
        self._shouts_began: deque[float] = deque(maxlen=REMEMBERED)
        self._commanded_at: dict[str, float] = {}

    def own_sound(
        self, start: float, seconds: float, speech: bool, over: Collection[str] = ()
    ) -> None:
        """The words `over` are like nothing in this speech, so they may be called over it."""
        end = start + seconds + ROOM_ECHO
        self.quiet_at = max(self.quiet_at, end)
        if speech:
            self._own_speech.append(_Speech(start, end, over))

    def cut_off(self, at: float) -> None:
        self.quiet_at = min(self.quiet_at, at + ROOM_ECHO)
        for speech in self._own_speech:
            speech.end = min(speech.end, at + ROOM_ECHO)

    def is_speaking(self, at: float) -> bool:
        return any(speech.start <= at <= speech.end for speech in self._own_speech)

    def may_be_own(self, call: Call) -> bool:
        """A clear word that outlasts the game's speech and its echo is somebody else's."""
        is_sure = call.is_clear
        return any(
            speech.start <= call.start <= speech.end
            and not (is_sure and (call.end > speech.end or call.word in speech.over))
            for speech in self._own_speech
        )

    def may_have_said(self, call: Call) -> bool:
        """Stricter, for a word that the game's speech may hold: slow speakers make it outlast."""
        return any(
            speech.start <= call.start <= speech.end and call.word not in speech.over
            for speech in self._own_speech
        )

    def notice(self, starts: Iterable[float]) -> None:
        """Shouts have begun at these times."""
        self._shouts_began.extend(starts)

    def is_undecided(self, settled: float, before: float) -> bool:
        """Whether the listener has yet to report on a shout that began `before` that time."""
        return any(settled <= start < before for start in self._shouts_began)

    def joins_in(self, command: Call) -> bool:
        """Whether somebody has only just given the same command. If not, it is noted as given."""
        if command.start < self._commanded_at.get(command.word, float("-inf")) + CHORUS:
            return True
        self._commanded_at[command.word] = command.end
        return False

    def add(self, call: Call) -> list[Call]:
        """Return the calls that it merely repeats."""
        originals = repeated_by(call, self._recent)
        self._recent.append(call)
        return originals
