"""Which calls came in one breath: a repeated word is one call, and a recital is no free guess."""

from collections.abc import Iterable

from voicegame.hearing.calls import Call
from voicegame.match.verdict import Note, Outcome

REPEAT_GAP = 0.35
BREATH_GAP = 0.6
OVERLAP = 0.1  # words that overlap by more come from two mouths
LIKENESS = 0.25  # of the chance that the player's own call had


def _follows(earlier: Call, later: Call, gap: float) -> bool:
    spoken = earlier.is_spoken and later.is_spoken
    return spoken and -OVERLAP <= later.start - earlier.end <= gap


def _could_be(call: Call, player: str, own: Call) -> bool:
    """Could `player`, who made the call `own`, have made this one too?"""
    if call.player or not call.chances:
        return call.player in (player, None)
    return call.chances.get(player, 0) >= LIKENESS * own.chances.get(player, 1)


def _same_mouth(first: Call, second: Call) -> bool:
    if first.player:
        return _could_be(second, first.player, first)
    return second.player is None or _could_be(first, second.player, second)


def repeated_by(call: Call, earlier: Iterable[Call]) -> list[Call]:
    """The first "horse", if this is the second of "horse, horse"."""
    return [
        other
        for other in earlier
        if other.word == call.word
        and _follows(other, call, REPEAT_GAP)
        and _same_mouth(other, call)
    ]


def is_recital(call: Call, player: str, notes: Iterable[Note]) -> bool:
    """Whether `player` reached `call` in one breath, through wrong words that were not paid for.

    A single one may be a misheard lead-in, or somebody else's.
    """
    unpaid, following = 0, call
    for note in sorted(notes, key=lambda note: -note.call.start):
        if _follows(note.call, following, BREATH_GAP) and _could_be(note.call, player, call):
            following = note.call
            unpaid += note.outcome is Outcome.UNSURE
    return unpaid > 1
