"""Turns the detector's chances into segments: a start, and an end once it has been heard."""

from dataclasses import dataclass, field

import numpy as np

from voicegame.hearing.detection.network import COUNTS, LAG, WIDTH, Progress, Tracker, Trunk
from voicegame.hearing.filter_bank import BANDS, FRAME_RATE
from voicegame.hearing.layers import EVEN, WEIGHTS, Floats, load_weights
from voicegame.hearing.ring import Ring

DETECTOR = WEIGHTS / "detector.npz"
STEP_RATE = FRAME_RATE // 2
REACH = 5  # frames; an onset is the highest peak this far to either side
SAME_ONSET = 0.07  # seconds; a far fainter onset this near is the same one
LONGEST = 95  # steps
FAINTEST_ONSET = 0.1
FAINTEST = 0.07  # a segment with less of a chance is not followed further
JUMP, JUMP_CHANCE = 0.5, 0.08  # about 9 dB in the features' unit, and what each frame then gets
TRUST = 0.7  # in the tracker, which takes some real shouts for barks
ENDED, SURELY_ENDED = 0.6, 0.85
CLOSURE = 4  # steps; an end in doubt must last this long, since "doghouse" has a gap too

_OFFSETS = np.arange(-REACH, REACH + 1)


@dataclass(eq=False)
class Segment:
    """A sound that may be a call. Times are seconds from the start of the stream.

    `onset` is the chance that a sudden sound began at `start`, and `held` has the steps in the
    middle of a drawn-out vowel. A `proposed` one was found in the decoding of another, not by the
    detector; one that is `vouched` for like that is followed however faint. Once it has ended,
    `before` and `after` have the chances of each number of calls, for a few steps on either side of
    its start.
    """

    start: float
    onset: float
    proposed: bool
    progress: Progress
    end: float | None = None
    held: list[int] = field(default_factory=list)
    vouched: bool = False
    paused: int = 0
    before: Floats | None = None
    after: Floats | None = None

    @property
    def chance(self) -> float:
        """Roughly, that it is a call. The fusion has the last word."""
        return self.onset * (1 - TRUST + TRUST * self.progress.call)


class Segmenter:
    """`open` holds the segments that have not ended yet."""

    def __init__(self) -> None:
        self._weights = load_weights(DETECTOR)
        self._trunk = Trunk(self._weights)
        self._states, self._onsets = Ring(2 * LONGEST, (WIDTH,)), Ring(4 * LONGEST)
        self._counts = Ring(2 * LONGEST, (COUNTS,))
        self._levels = Ring(LONGEST)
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

    def step(self, views: Floats) -> list[Segment]:
        """Take one step's features, and return the segments that have ended with it."""
        state, onsets, counts = self._trunk.step(views)
        self._states.append(state[None])
        over_background = np.sort(views[1] - views[2])
        self._levels.append(over_background[-BANDS // 4 :].mean(keepdims=True))  # an "s" fills few
        if self._states.end > LAG:
            # A soft start, as of "four", has no sharp onset. It shows as silence growing unlikely.
            silence = self._counts.read(self._counts.end - 2 * LAG)[:, 0].min(initial=1)
            least = max((silence - counts[0]) / len(onsets), JUMP_CHANCE * self._has_jumped())
            self._onsets.append(np.maximum(onsets, least))
            self._counts.append(counts[None])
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

    def drop(self, segment: Segment) -> None:
        del self._trackers[segment]

    def _has_jumped(self) -> bool:
        """Whether the level leapt `LAG` steps ago. The network takes a few clear calls for talk."""
        step = self._levels.end - LAG
        before = self._levels.read(max(step - 2 * LAG, REACH), max(step - 1, 0))  # not the fade-in
        return bool(len(before) and self._levels.read(step)[0] - before.max() > JUMP)

    def _around(self, frame: int) -> Floats:
        chances = self._onsets.read(frame - REACH, frame + REACH + 1)
        return chances if frame >= REACH else np.pad(chances, (REACH - frame, 0))

    def _search(self, frame: int) -> None:
        chances = self._around(frame)
        if (mass := float(chances.sum())) > FAINTEST_ONSET and chances.argmax() == REACH:
            self._last_onset = frame
            centre = frame + float(np.average(_OFFSETS, weights=chances**2))
            start = (centre + 0.5) / FRAME_RATE
            near = [
                one
                for one in self.open
                if abs(one.start - start) < SAME_ONSET and (one.proposed or one.onset < mass / 2)
            ]
            for segment in near:
                self.drop(segment)
            self._open(start, mass, proposed=False, vouched=any(one.vouched for one in near))

    def _open(self, start: float, mass: float, proposed: bool, vouched: bool) -> None:
        segment = Segment(start, min(mass, 1), proposed, Progress(0, 0, 1, 0, 0, 0))
        segment.vouched = vouched
        self._trackers[segment] = Tracker(self._weights), int(start * STEP_RATE)

    def _follow(self, segment: Segment) -> bool:
        """Bring a segment up to now, and return whether it has ended as a possible call."""
        tracker, followed = self._trackers.pop(segment)
        for step, state in enumerate(self._states.read(followed), followed):
            segment.progress = progress = tracker.step(state)
            length = step - segment.start * STEP_RATE
            if progress.held > EVEN:
                segment.held.append(step)
            segment.paused = segment.paused + 1 if progress.ended > ENDED else 0
            if length < LAG:  # too soon to tell a call from a noise
                continue
            if segment.chance < FAINTEST and not segment.vouched:
                return False
            closure = CLOSURE * (1 - progress.overlapped / 2)  # other voices blur an end
            if progress.ended > SURELY_ENDED or segment.paused > round(closure) or length > LONGEST:
                segment.end, first = step / STEP_RATE, int(segment.start * STEP_RATE)
                segment.before = self._counts.read(max(first - REACH, 0), max(first - 1, 1))
                segment.after = self._counts.read(min(first + 2, self._counts.end - 1))[:LAG]
                return True
        self._trackers[segment] = tracker, self._states.end
        return False
