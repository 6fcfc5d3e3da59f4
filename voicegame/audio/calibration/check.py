"""The steps of a microphone check, the same in the terminal and in the window."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block, Samples
from voicegame.audio.calibration import measures
from voicegame.audio.calibration.directions import Bearing, Directions, bearing, differing_pair
from voicegame.audio.calibration.echo import CHIRP_SECONDS, LONGEST_TRIP, chirp, find_echo
from voicegame.audio.calibration.measures import FRAMES_A_SECOND, Span
from voicegame.audio.calibration.report import Report
from voicegame.audio.channels import channel_faults
from voicegame.audio.conditioning import joined, mono

SETTLE = 0.6  # the click that began the check is no part of the room
QUIET_SECONDS = 3.0
FIRST_CALL_WITHIN = 10.0
AFTER_ALL_WORDS = 0.8
AFTER_ENOUGH_CALLS = 2.5
AFTER_SOME_CALLS = 6.0
AFTER_A_SIDE = 0.4
TO_MOVE = 1.0  # a shout that begins sooner was not yet made from the side that is asked for
SIDE_RANGE_DB = 12.0  # softer than the calls by this much, a sound is a chair or a step
LOOK_EVERY = 0.25

# Starts a sound, and returns that moment on the sample clock, or None if there are no speakers.
Play = Callable[[Samples], float | None]


class Step(Enum):
    QUIET = "quiet"
    SHOUT = "shout"
    AGAIN = "again"  # the words that were missed
    LEFT = "left"
    RIGHT = "right"
    CHIRP = "chirp"
    DONE = "done"


LONGEST = {
    Step.QUIET: SETTLE + QUIET_SECONDS,
    Step.SHOUT: 20.0,
    Step.AGAIN: 15.0,
    Step.LEFT: 9.0,
    Step.RIGHT: 9.0,
    Step.CHIRP: CHIRP_SECONDS + LONGEST_TRIP,
}


class MicrophoneCheck:
    """Takes blocks until it has a `report`. Each step ends by itself, on the audio's own time.

    `words` are to be shouted. Unless `recognising`, nobody reports which were understood.
    """

    def __init__(self, words: Sequence[str], play: Play, recognising: bool = True) -> None:
        self.words = tuple(words)
        self.step = Step.QUIET
        self.understood: list[str] = []
        self.retried: tuple[str, ...] = ()
        self.calls = 0
        self.sides: list[Bearing] = []  # left, then right
        self.report: Report | None = None
        self._play, self._recognising = play, recognising
        self._blocks: dict[Step, list[Block]] = {step: [] for step in Step}
        self._elapsed = self._looked_at = self._understood_at = self._played_at = 0.0
        self._pair: list[int] | None = None
        self._measures: measures.Measures | None = None

    @property
    def progress(self) -> float:
        """How much of the step's longest time has gone, from 0 to 1."""
        return min(1.0, self._elapsed / LONGEST[self.step]) if self.step in LONGEST else 1.0

    @property
    def missed(self) -> tuple[str, ...]:
        return tuple(word for word in self.words if word not in self.understood)

    def feed(self, block: Block, heard: Iterable[str] = ()) -> None:
        """`heard` holds the words that were recognised with this block."""
        if self.step is Step.DONE:
            return
        self._elapsed += len(block.samples) / RATE
        if self.step is not Step.QUIET or self._elapsed > SETTLE:
            self._blocks[self.step].append(block)
        if self.step in (Step.SHOUT, Step.AGAIN):
            for word in heard:
                self.understood.append(word)
                self._understood_at = self._elapsed
        if self._elapsed >= self._looked_at + LOOK_EVERY:
            self._looked_at = self._elapsed
            self._look(block.end)

    def _look(self, now: float) -> None:
        match self.step:
            case Step.QUIET if self.progress == 1:
                self._begin(Step.SHOUT)
            case Step.SHOUT if self._shouted_enough(len(self.words)):
                self._after_words()
            case Step.AGAIN if self._shouted_enough(len(self.retried)):
                self._ask_for_sides()
            case Step.LEFT | Step.RIGHT:
                self._listen_to_side()
            case Step.CHIRP if now >= self._played_at + LONGEST[Step.CHIRP]:
                self._finish(chirped=True)

    def _begin(self, step: Step) -> None:
        self.step = step
        self._elapsed = self._looked_at = self._understood_at = 0.0

    def _sound(self) -> tuple[Samples, Samples]:
        """The quiet room and this step. They are mixed as one, so that they lose one channel."""
        quiet = self._blocks[Step.QUIET]
        sound = mono(joined([*quiet, *self._blocks[self.step]]))
        return sound[: len(quiet) * BLOCK_FRAMES], sound[len(quiet) * BLOCK_FRAMES :]

    def _shouted_enough(self, asked: int) -> bool:
        quiet, shouts = self._sound()
        levels = measures.loudness(shouts)
        room = measures.room_alone(quiet, float(levels.max()))
        spans = measures.find_calls(levels, measures.din_level(room))
        self.calls = max(self.calls, len(spans))
        if not self.missed:
            return self._elapsed >= self._understood_at + AFTER_ALL_WORDS
        # A cough must not end the step before anyone has read the words.
        if len(spans) < min(2, asked) and self._elapsed < FIRST_CALL_WITHIN:
            return False
        latest = max(self._understood_at, spans[-1][1] / FRAMES_A_SECOND if spans else 0)
        wait = AFTER_ENOUGH_CALLS if len(spans) >= asked else AFTER_SOME_CALLS
        return self._elapsed >= latest + wait or self.progress == 1

    def _after_words(self) -> None:
        blocks = self._blocks[Step.SHOUT]
        self._measures = measures.measure(*self._sound(), blocks[-1].end - blocks[0].start)
        self._pair = differing_pair(joined(blocks)) if self._measures.calls else None
        if self._recognising and self.missed and (self.calls or self.understood):
            self.retried = self.missed
            self._begin(Step.AGAIN)
        else:
            self._ask_for_sides()

    def _ask_for_sides(self) -> None:
        if self._pair:
            self._begin(Step.LEFT)
        else:
            self._chirp()

    def _listen_to_side(self) -> None:
        sound = joined(self._blocks[self.step])
        if not self._pair or self._pair[1] >= sound.shape[1]:  # opened again, with fewer channels
            return self._chirp()
        if shout := self._finished_shout():
            first, end = shout
            early = max(0, first - measures.LOUDNESS_FRAMES)
            self.sides.append(bearing(sound[early * BLOCK_FRAMES : end * BLOCK_FRAMES, self._pair]))
        if shout and self.step is Step.LEFT:
            self._begin(Step.RIGHT)
        elif shout or self.progress == 1:
            self._chirp()

    def _finished_shout(self) -> Span | None:
        assert self._measures
        levels = measures.loudness(self._sound()[1])
        least_db = max(self._measures.din_db, self._measures.call_db - SIDE_RANGE_DB)
        for first, end in measures.find_calls(levels, least_db):
            is_over = len(levels) - end >= AFTER_A_SIDE * FRAMES_A_SECOND
            if is_over and first >= TO_MOVE * FRAMES_A_SECOND:
                return first, end
        return None

    def _chirp(self) -> None:
        played_at = self._play(chirp()) if self.calls else None
        if played_at is None:
            return self._finish(chirped=False)
        self._played_at = played_at
        self._begin(Step.CHIRP)

    def _since_chirp(self) -> Samples:
        """Laid out by the clock, so that lost audio does not shorten the round trip."""
        blocks = self._blocks[Step.CHIRP]
        places = np.concatenate([block.first + np.arange(len(block.samples)) for block in blocks])
        places -= round(self._played_at * RATE)
        recording = np.zeros(round(LONGEST[Step.CHIRP] * RATE), np.float32)
        inside = (places >= 0) & (places < len(recording))
        with_calls = mono(joined([*self._blocks[Step.SHOUT], *blocks]))  # they show a bad channel
        recording[places[inside]] = with_calls[-len(places) :][inside]
        return recording

    def _directions(self) -> Directions:
        if len(self.sides) < 2:
            return Directions.UNTESTED if self._pair else Directions.NONE
        left, right = self.sides
        return Directions.TOLD if left.apart(right) >= 1 else Directions.ALIKE

    def _finish(self, chirped: bool) -> None:
        assert self._measures
        self.report = Report(
            self._measures,
            understood=tuple(self.understood) if self._recognising else None,
            asked=self.words,
            retried=self.retried,
            chirped=chirped,
            echo=find_echo(self._since_chirp()) if chirped else None,
            channels=channel_faults(joined([*self._blocks[Step.QUIET], *self._blocks[Step.SHOUT]])),
            directions=self._directions(),
            sides=tuple(self.sides),
        )
        self._blocks.clear()
        self._begin(Step.DONE)
