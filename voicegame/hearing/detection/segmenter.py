"""Turns the detector's chances into segments: a start, and an end once it has been heard."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf

import numpy as np

from voicegame.hearing.detection.detector import DETECTOR, Detection
from voicegame.hearing.detection.network import LAG, WIDTH, Tracker, Tracking
from voicegame.hearing.dsp.filter_bank import FRAME_RATE
from voicegame.hearing.dsp.layers import Floats, load_weights
from voicegame.hearing.dsp.ring import Ring

STEP_RATE = FRAME_RATE // 2
REACH = 5  # frames; an onset is the highest peak this far to either side
SAME_ONSET = 0.07  # seconds; a far fainter onset this near is the same one
LONGEST = 95  # steps
FAINTEST_ONSET = 0.1
FAINTEST = 0.07  # a segment with less of a chance is not followed further
TRUST = 0.7  # in the tracker, which takes some real shouts for barks
HELD = 0.3  # under a half, since a word that is slowed as a whole gains from the cut too
ENDED = 0.6
SURELY_ENDED = 0.77
CLOSURE = 4  # steps; an end in doubt must last this long, since "doghouse" has a gap too

_OFFSETS = np.arange(-REACH, REACH + 1)


@dataclass(eq=False)
class Segment:
    """A sound that may be a call. Times are seconds from the start of the stream.

    `onset` is the chance that a sudden sound began at `start`, and `held` has the steps in the
    middle of a drawn-out vowel. A `proposed` one was found in the decoding of another, not by the
    detector; one that is `vouched` for like that is followed however faint.
    """

    start: float
    onset: float
    proposed: bool
    tracking: Tracking
    end: float = inf
    held: list[int] = field(default_factory=list)
    vouched: bool = False
    paused: int = 0

    @property
    def chance(self) -> float:
        """Roughly, that it is a call. The fusion has the last word."""
        return self.onset * (1 - TRUST + TRUST * self.tracking.call)


class Segmenter:
    """`open` holds the segments that have not ended yet."""

    def __init__(self) -> None:
        self._weights = load_weights(DETECTOR)
        self._states, self._onsets = Ring(2 * LONGEST, (WIDTH,)), Ring(4 * LONGEST)
        self._trackers: dict[Segment, tuple[Tracker, int]] = {}
        self._searched = self._last_onset = -REACH - 1

    @property
    def open(self) -> list[Segment]:
        return list(self._trackers)

    @property
    def now(self) -> float:
        return self._states.end / STEP_RATE

    @property
    def settled(self) -> float:
        """No onset will be found before this."""
        return max(self._searched, 0) / FRAME_RATE

    def step(self, detection: Detection) -> list[Segment]:
        """Take the detector's next step, and return the segments that have ended with it."""
        self._states.append(detection.state[None])
        if self._states.end > LAG:
            self._onsets.append(detection.onsets)
        while self._searched + 1 + REACH < self._onsets.end:
            self._searched += 1
            if self._searched > max(self._last_onset + REACH, -1):
                self._search(self._searched)
        return [segment for segment in self.open if self._follow(segment)]

    def propose(self, start: float) -> None:
        """Follow a sound from `start`, although the detector found no onset there."""
        self._open(
            start, float(self._around(int(start * FRAME_RATE)).sum()), proposed=True, vouched=True
        )

    def vouch_for(self, segments: Iterable[Segment]) -> None:
        for segment in segments:
            segment.vouched = True

    def drop_before(self, start: float) -> None:
        self._trackers = {one: own for one, own in self._trackers.items() if one.start >= start}

    def _around(self, frame: int) -> Floats:
        chances = self._onsets.read(frame - REACH, frame + REACH + 1)
        return chances if frame >= REACH else np.pad(chances, (REACH - frame, 0))

    def _search(self, frame: int) -> None:
        chances = self._around(frame)
        if chances.argmax() == REACH and (mass := float(chances.sum())) > FAINTEST_ONSET:
            self._last_onset = frame
            centre = frame + float(np.average(_OFFSETS, weights=chances**2))
            start = (centre + 0.5) / FRAME_RATE
            near = [
                one
                for one in self.open
                if abs(one.start - start) < SAME_ONSET and (one.proposed or one.onset < mass / 2)
            ]
            for segment in near:
                del self._trackers[segment]
            self._open(start, mass, proposed=False, vouched=any(one.vouched for one in near))

    def _open(self, start: float, mass: float, proposed: bool, vouched: bool) -> None:
        segment = Segment(start, min(mass, 1), proposed, Tracking(0, 0, 1, 0, 0, 0))
        segment.vouched = vouched
        self._trackers[segment] = Tracker(self._weights), int(start * STEP_RATE)

    def _follow(self, segment: Segment) -> bool:
        """Bring a segment up to now, and return whether it has ended as a possible call."""
        tracker, followed = self._trackers.pop(segment)
        for step, state in enumerate(self._states.read(followed), followed):
            segment.tracking = tracking = tracker.step(state)
            length = step - segment.start * STEP_RATE
            if tracking.held > HELD:
                segment.held.append(step)
            segment.paused = segment.paused + 1 if tracking.ended > ENDED else 0
            if length < LAG:  # too soon to tell a call from a noise
                continue
            if segment.chance < FAINTEST and not segment.vouched:
                return False
            closure = CLOSURE * (1 - tracking.overlapped / 2)  # other voices blur an end
            if tracking.ended > SURELY_ENDED or segment.paused > round(closure) or length > LONGEST:
                segment.end = step / STEP_RATE
                return True
        self._trackers[segment] = tracker, self._states.end
        return False
