"""What surrounds a candidate: the calls before and after it, and how loud this table calls."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from voicegame.hearing.beliefs import Beliefs
from voicegame.hearing.candidate import Candidate
from voicegame.hearing.decision import Action
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.priors import Priors
from voicegame.hearing.speakers.place import Seating

ROUND = 1  # seconds; calls that begin within this of each other race
LEVELS = 9


@dataclass(frozen=True)
class Ruling:
    candidate: Candidate
    beliefs: Beliefs
    action: Action

    @property
    def is_call(self) -> bool:
        return self.action <= Action.ASK


class Levels:
    """The loudness of the last sure calls, in dBFS. A calibration stands in for the first."""

    def __init__(self, calibrated: float | None) -> None:
        self._calibrated = calibrated
        self._heard = defaultdict[str | None, deque[float]](lambda: deque(maxlen=LEVELS))

    @property
    def count(self) -> int:
        return len(self._heard[None])

    def note(self, loudness: float, player: str | None) -> None:
        for whose in {None, player}:
            self._heard[whose].append(loudness)

    def usual(self, player: str | None = None) -> float | None:
        """Of one player, or of the table."""
        if heard := self._heard[player]:
            return median(heard)
        return None if player else self._calibrated


@dataclass(frozen=True)
class Context:
    """`earlier` has the rulings of the last seconds. `later` has what began after the candidate.

    `follower` is the first later call, once the listener has waited for it.
    """

    levels: Levels
    priors: Priors
    seating: Seating
    earlier: Sequence[Ruling] = ()
    later: Sequence[Segment] = ()
    follower: tuple[Candidate, Beliefs] | None = None

    def rivals(self, candidate: Candidate) -> list[Ruling]:
        """The earlier rulings that may belong to the same race."""
        return [one for one in self.earlier if one.candidate.start > candidate.start - ROUND]

    def is_first(self, candidate: Candidate) -> bool:
        return all(one.action is Action.IGNORE for one in self.rivals(candidate))

    def called(self, candidate: Candidate) -> set[str]:
        """The words that have been reported in its race."""
        return {one.beliefs.word for one in self.rivals(candidate) if one.is_call}

    @property
    def previous(self) -> Ruling | None:
        """The last shout before it."""
        return next((one for one in self.earlier[::-1] if one.action is not Action.IGNORE), None)
