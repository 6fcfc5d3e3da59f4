"""What has just been said in the room, by the table and by the game itself."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass

from voicegame.hearing.calls import SURE_WORD, Call
from voicegame.match.breaths import repeated_by
from voicegame.match.pacing import ROOM_ECHO

REMEMBERED = 16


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
        is_sure = call.word_confidence >= SURE_WORD
        return any(
            speech.start <= call.start <= speech.end
            and not (is_sure and (call.end > speech.end or call.word in speech.over))
            for speech in self._own_speech
        )

    def add(self, call: Call) -> list[Call]:
        """Return the calls that it merely repeats."""
        originals = repeated_by(call, self._recent)
        self._recent.append(call)
        return originals
