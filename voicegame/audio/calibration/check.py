"""The steps of a microphone check, the same in the terminal and in the window."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum

import numpy as np

from voicegame.audio.blocks import RATE, Block, Samples
from voicegame.audio.calibration import measures
from voicegame.audio.calibration.directions import tells_directions
from voicegame.audio.calibration.echo import CHIRP_SECONDS, LONGEST_TRIP, chirp, find_echo
from voicegame.audio.calibration.verdict import Report
from voicegame.audio.conditioning import mono

SETTLE = 0.6  # the click that began the check is no part of the room
QUIET_SECONDS = 3.0
FIRST_CALL_WITHIN = 10.0
SHOUT_SECONDS = 20.0
AFTER_ALL_WORDS = 0.5
AFTER_ENOUGH_CALLS = 2.5
AFTER_SOME_CALLS = 6.0
LOOK_EVERY = 0.25

# Starts a sound, and returns that moment on the sample clock, or None if there are no speakers.
Play = Callable[[Samples], float | None]


class Step(Enum):
    QUIET = "quiet"
    SHOUT = "shout"
    CHIRP = "chirp"
    DONE = "done"


def _channels(blocks: Sequence[Block]) -> Samples:
    """A device that was opened again meanwhile may have another number of them."""
    width = min(block.samples.shape[1] for block in blocks)
    return np.concatenate([block.samples[:, :width] for block in blocks])


def _joined(blocks: Sequence[Block]) -> Samples:
    return mono(_channels(blocks))


class MicrophoneCheck:
    """Fed with blocks, it runs on the audio's own time and ends within half a minute.

    `words` are to be shouted. Unless `recognising`, nobody reports which were understood.
    """

    def __init__(self, words: Sequence[str], play: Play, recognising: bool = True) -> None:
        self.words = tuple(words)
        self.step = Step.QUIET
        self.understood: list[str] = []
        self.calls = 0
        self.report: Report | None = None
        self._play, self._recognising = play, recognising
        self._blocks: dict[Step, list[Block]] = {step: [] for step in Step}
        self._elapsed = self._looked_at = self._played_at = 0.0

    @property
    def progress(self) -> float:
        """How much of the step's longest time has gone, from 0 to 1."""
        longest = {
            Step.QUIET: SETTLE + QUIET_SECONDS,
            Step.SHOUT: SHOUT_SECONDS,
            Step.CHIRP: CHIRP_SECONDS + LONGEST_TRIP,
        }
        return min(1.0, self._elapsed / longest[self.step]) if self.step in longest else 1.0

    def feed(self, block: Block, heard: Iterable[str] = ()) -> None:
        """`heard` holds the words that were recognised with this block."""
        if self.step is Step.DONE:
            return
        self._elapsed += len(block.samples) / RATE
        if self.step is not Step.QUIET or self._elapsed > SETTLE:
            self._blocks[self.step].append(block)
        if self.step is Step.QUIET:
            if self.progress == 1:
                self._begin(Step.SHOUT)
        elif self.step is Step.SHOUT:
            self.understood += heard
            if self._elapsed >= self._looked_at + LOOK_EVERY and self._shouted_enough():
                self._chirp()
        elif block.end >= self._played_at + CHIRP_SECONDS + LONGEST_TRIP:
            self._finish(chirped=True)

    def _begin(self, step: Step) -> None:
        self.step, self._elapsed = step, 0.0

    def _shouted_enough(self) -> bool:
        self._looked_at = self._elapsed
        levels = measures.loudness(_joined(self._blocks[Step.SHOUT]))
        room = measures.room_alone(_joined(self._blocks[Step.QUIET]), float(levels.max()))
        spans = measures.find_calls(levels, measures.din_level(room))
        self.calls = len(spans)
        if not spans:
            return self._elapsed >= FIRST_CALL_WITHIN
        if set(self.words) <= set(self.understood):
            wait = AFTER_ALL_WORDS
        else:
            wait = AFTER_ENOUGH_CALLS if self.calls >= len(self.words) else AFTER_SOME_CALLS
        pause = (len(levels) - spans[-1][1]) / measures.FRAMES_A_SECOND
        # A cough must not end the step before anyone has read the words.
        patient = self.calls < 2 and self._elapsed < FIRST_CALL_WITHIN
        return (pause >= wait and not patient) or self.progress == 1

    def _chirp(self) -> None:
        played_at = self._play(chirp()) if self.calls else None
        if played_at is None:
            return self._finish(chirped=False)
        self._played_at = played_at
        self._begin(Step.CHIRP)

    def _since_chirp(self) -> Samples:
        """Laid out by the clock, so that lost audio does not shorten the round trip."""
        recording = np.zeros(round((CHIRP_SECONDS + LONGEST_TRIP) * RATE), np.float32)
        for block in self._blocks[Step.CHIRP]:
            places = block.first - round(self._played_at * RATE) + np.arange(len(block.samples))
            inside = (places >= 0) & (places < len(recording))
            recording[places[inside]] = mono(block.samples)[inside]
        return recording

    def _finish(self, chirped: bool) -> None:
        self.report = Report(
            measures.measure(_joined(self._blocks[Step.QUIET]), _joined(self._blocks[Step.SHOUT])),
            understood=tuple(self.understood) if self._recognising else None,
            asked=self.words,
            chirped=chirped,
            echo=find_echo(self._since_chirp()) if chirped else None,
            directions=tells_directions(_channels(self._blocks[Step.SHOUT])),
        )
        self._blocks.clear()
        self._begin(Step.DONE)
