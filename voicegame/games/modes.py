"""The three ways to play that the lobby offers."""

from collections.abc import Iterable
from enum import StrEnum

from voicegame.match.seats import Seat

CHILDRENS_TIMER = 1.5  # times the usual


class Mode(StrEnum):
    QUICK = "quick"
    KIDS = "kids"
    CLASSIC = "classic"


def is_for_children(mode: Mode, seats: Iterable[Seat]) -> bool:
    """Such a game has longer timers, and picture hints."""
    return mode is Mode.KIDS or any(seat.little for seat in seats)
