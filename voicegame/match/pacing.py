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


BEAT = (0.5, 0.8)  # it varies, so that nobody can time a shout to the reveal
NAME_A_CARD = 1.2
DEAL = 1.0
SHOW_VERDICT = 1.5
SHOW_A_FINE = 0.8
SHOW_REPLACEMENT = 2.2  # at the least, counted from the verdict
PODIUM, AN_AWARD = 4.5, 2.0
LONG_PAUSE = 20.0
NOTICING_A_FAULT = 4.0  # a muted microphone takes this long to tell from a quiet room
SILENT_ROUNDS = 3
ROOM_ECHO = 0.25  # how long the game's own sound may still be heard after it has ended


def verdict_shown(pace: float) -> float:
    """How long it takes until the cards have moved."""
    return SHOW_VERDICT * pace


def verdict_seconds(verdict: Verdict, pace: float) -> float:
    """A replacement lies in its new place for as long again, and so does a word that is taught."""
    shown = verdict_shown(pace)
    lingers = verdict.replacement or verdict.taught
    return max(2 * shown, SHOW_REPLACEMENT) if lingers else shown


def award_at(number: int) -> float:
    """When an award is given, after the end of the game. They count from 0."""
    return PODIUM + number * AN_AWARD
