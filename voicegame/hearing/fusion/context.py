"""What surrounds a candidate: the calls before and after it, and how this table calls."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from math import nan
from statistics import median

from voicegame.hearing.channels.place import SeatTracker
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.fusion.beliefs import Beliefs
from voicegame.hearing.fusion.candidate import Candidate
from voicegame.hearing.fusion.priors import Priors
from voicegame.hearing.policy import ON_A_CALL, Action
from voicegame.hearing.speakers.table import Voices

RACE_SECONDS = 1  # calls that begin within this of each other race
RECENT = 9


@dataclass(frozen=True)
class Ruling:
    candidate: Candidate
    beliefs: Beliefs
    action: Action

    @property
    def is_call(self) -> bool:
        return self.action in ON_A_CALL


class Recent:
    """The last few values of a figure."""

    def __init__(self) -> None:
        self.values = deque[float](maxlen=RECENT)

    def note(self, value: float) -> None:
        self.values.append(value)

    @property
    def usual(self) -> float:
        return median(self.values) if self.values else nan


class Norms:
    """What is usual at this table. Levels are in dBFS, and a calibration stands in for the first.

    `levels` has the loudness of each player's sure calls, and of anyone's under None. `background`
    has the level between races, and `misfit` by how much a common word fits a call better.
    """

    def __init__(self, calibrated: float | None) -> None:
        self._calibrated = nan if calibrated is None else calibrated
        self.levels = defaultdict[str | None, Recent](Recent)
        self.background = Recent()
        self.misfit = Recent()

    @property
    def level(self) -> float:
        return self.levels[None].usual if self.levels[None].values else self._calibrated


@dataclass(frozen=True)
class Context:
    """`earlier` has the rulings of the last seconds, and `later` what began after the candidate."""

    voices: Voices | None
    norms: Norms
    priors: Priors
    seats: SeatTracker
    earlier: Sequence[Ruling] = ()
    later: Sequence[Segment] = ()

    def rivals(self, candidate: Candidate) -> list[Ruling]:
        """The earlier rulings that may belong to the same race."""
        return [one for one in self.earlier if one.candidate.start > candidate.start - RACE_SECONDS]

    def is_first(self, candidate: Candidate) -> bool:
        return all(one.action is Action.IGNORE for one in self.rivals(candidate))

    def called(self, candidate: Candidate) -> set[str]:
        """The words that have been reported in its race."""
        return {one.beliefs.word for one in self.rivals(candidate) if one.is_call}

    @property
    def previous(self) -> Ruling | None:
        """The last shout before it."""
        return next((one for one in self.earlier[::-1] if one.action is not Action.IGNORE), None)
