"""Which of a trial's true calls each segment stands for."""

from collections.abc import Sequence
from itertools import pairwise

from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.fusion.context import Ruling

from .scenes import Event

NEAR_SECONDS = 0.25  # between a call's start and its segment's
TIE_SECONDS = 0.055
EARLY_SECONDS = 0.03  # a segment that begins so long before a call heard something else begin


class Truth:
    """A call may have several segments. It passes from one to the next until it is reported."""

    def __init__(self, calls: Sequence[Event], segments: Sequence[Segment]) -> None:
        self._calls = calls
        self.nearest = _match(calls, segments)  # the calls that begin there: two, in a tie
        self.stood_for: dict[Segment, list[Event]] = {}

    def settle(self, segment: Segment, earlier: Sequence[Ruling]) -> list[Event]:
        """Return the calls that a segment stands for. The `earlier` rulings have been settled."""
        left = list(self._calls)
        for ruling in (one for one in earlier if one.is_call):
            start = ruling.candidate.start
            alike = [
                call
                for call in _around(start, left)
                if call.word == ruling.beliefs.word and call.start > start
            ]
            reported = self.stood_for[ruling.candidate.segment] or alike[:1]
            left = [call for call in left if call not in reported]
        nearest = _around(segment.start, self._calls)[:1]
        passed_on = [call for call in nearest if call.start < segment.start]
        self.stood_for[segment] = [
            call for call in self.nearest[segment] or passed_on if call in left
        ]
        return self.stood_for[segment]


def _around(moment: float, calls: Sequence[Event]) -> list[Event]:
    near = [call for call in calls if abs(call.start - moment) < NEAR_SECONDS]
    return sorted(near, key=lambda call: abs(call.start - moment))


def _match(calls: Sequence[Event], segments: Sequence[Segment]) -> dict[Segment, list[Event]]:
    """One to one, the nearest first. A call that is left over may tie with one that is not.

    Two who say one word together make one sound, so the second never has a segment of its own.
    """
    nearest: dict[Segment, list[Event]] = {one: [] for one in segments}
    left = list(calls)
    seconds = [
        b for a, b in pairwise(calls) if a.word == b.word and b.start - a.start < TIE_SECONDS
    ]
    leading = [call for call in calls if call not in seconds]
    pairs = [(one, call) for one in segments for call in _around(one.start, leading)]
    for one, call in sorted(pairs, key=lambda pair: abs(pair[0].start - pair[1].start)):
        if call in left and not nearest[one]:
            nearest[one] = [call]
            left.remove(call)
    for one in (one for one in segments if nearest[one]):
        [call] = nearest[one]
        earlier = [
            other for other in left if TIE_SECONDS <= call.start - other.start < NEAR_SECONDS
        ]
        if earlier and one.start < call.start - EARLY_SECONDS:
            call = earlier[-1]
        tied = [other for other in left if 0 < abs(other.start - call.start) < TIE_SECONDS]
        nearest[one] = [call, *tied[:1]]
    return nearest
