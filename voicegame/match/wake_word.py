"""Puts a command together again: the listener mostly hears "referee, rocket" as two calls."""

from dataclasses import replace

from voicegame.hearing.calls import Call
from voicegame.match.words import AFTER_WAKE, TAILS, WAKE, behind_wake

LONGEST_GAP = 1.2  # seconds, from the wake word's end to the rest
A_WORD = 1.0  # for that to be said and decoded
LIKELY = 0.5  # of each half; two in the right order are far surer than one


class WakeWord:
    def __init__(self) -> None:
        self._heard: Call | None = None

    def is_waiting(self, now: float) -> bool:
        """Whether the rest of a command may be on its way."""
        return self._heard is not None and now < self._heard.end + LONGEST_GAP + A_WORD

    def complete(self, call: Call, may_be_own: bool) -> Call | None:
        """Return the call, or the command that it completes. Half a command is nothing."""
        wake, is_likely = self._heard, call.word_confidence >= LIKELY
        is_doubtful = call.word.startswith(f"{WAKE} ") and not call.is_clear
        if call.word == WAKE or is_doubtful:
            self._heard = call if is_likely else wake
            return None
        follows = wake and wake.start < call.start <= wake.end + LONGEST_GAP
        if wake and follows and is_likely and call.word in AFTER_WAKE and not may_be_own:
            self._heard = None
            return replace(call, word=behind_wake(call.word), start=wake.start, word_confidence=1.0)
        return None if call.word in TAILS else call
