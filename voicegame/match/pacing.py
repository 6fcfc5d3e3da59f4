"""The phases of a match and how long they last, in seconds."""

from enum import StrEnum

from voicegame.match.verdict import Verdict


class Phase(StrEnum):
    STUDY = "study"  # the cards are laid out; then the table must say that it is ready
    BEAT = "beat"  # the moment of suspense before a reveal
    SHOWING = "showing"  # the card is to be drawn; its clock starts when it is on the screen
    OPEN = "open"
    VERDICT = "verdict"
    PAUSED = "paused"
    OVER = "over"


class Pause(StrEnum):
    ASKED = "asked"
    SILENCE = "silence"
    MICROPHONE = "microphone"


BEAT = (0.7, 1.6)  # it varies, so that nobody can time a shout to the reveal
NAME_A_CARD = 1.2
DEAL = 1.0
SHOW_VERDICT = 2.2
SHOW_PHOTO_FINISH = 1.5
SHOW_REPLACEMENT = 3.0
LONG_PAUSE = 20.0
NOTICING_A_FAULT = 4.0  # a muted microphone takes this long to tell from a quiet room
SILENT_ROUNDS = 3
ROOM_ECHO = 0.25  # how long the game's own sound may still be heard after it has ended


def verdict_shown(verdict: Verdict, pace: float) -> float:
    """How long the verdict has the table to itself."""
    return (SHOW_VERDICT + SHOW_PHOTO_FINISH * verdict.is_close) * pace


def verdict_seconds(verdict: Verdict, pace: float) -> float:
    replaced = verdict.replacement is not None
    return verdict_shown(verdict, pace) + SHOW_REPLACEMENT * replaced
