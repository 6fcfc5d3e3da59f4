"""Blocks in, calls out, on the sample clock. docs/listener.md explains the stages.

`Listener` keeps the clock and the microphones. `Lane.step` takes one stream through the stages.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np

from voicegame.audio.blocks import RATE, Block, Samples
from voicegame.hearing.calls import Call, Heard, Shout
from voicegame.hearing.channels.microphones import REDATED_SECONDS, Microphones, Origin
from voicegame.hearing.detection.detector import Detection, Detector
from voicegame.hearing.detection.segmenter import Segment, Segmenter
from voicegame.hearing.dsp.filter_bank import STEP
from voicegame.hearing.examiner import Examiner
from voicegame.hearing.fusion.arbiter import LIKELY, Arbiter
from voicegame.hearing.fusion.budget import ENCODING, Budget
from voicegame.hearing.fusion.candidate import LONGEST_OPEN_SECONDS, Candidate, extent_of
from voicegame.hearing.fusion.context import Ruling
from voicegame.hearing.fusion.experience import Experience
from voicegame.hearing.fusion.weighing import Fusion, fitted
from voicegame.hearing.policy import Action
from voicegame.hearing.reports import Reporter
from voicegame.hearing.speakers.table import Voices
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.words.decoding import Decoding
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.spotter import Spotter

BRIDGED_GAP = RATE // 4  # samples; lost sound up to this long does not end a shout
LOUDEST_SAMPLE = 100  # a float file may go past 1; a broken one may hold anything
APART_SECONDS = 0.08  # a proposed start that is nearer to a known one is that one
NOTICED = 0.5  # from this chance of a call, a segment is reported to have begun
IDLE_STEPS = 3  # while nothing is about to be decided, the detector takes so many at once


class Lane:
    """One stream of sound on its way to rulings: the room's, or one player's channel.

    `origin` says where the sound between two of the stream's seconds came from.
    """

    def __init__(
        self,
        examiner: Examiner,
        fusion: Fusion,
        experience: Experience,
        budget: Budget,
        origin: Callable[[float, float], str | Origin] = lambda start, end: Origin.ROOM,
    ) -> None:
        self._examiner = examiner
        self._budget = budget
        self._origin = origin
        self._segmenter = Segmenter()
        self._arbiter = Arbiter(fusion, experience, budget)

    @property
    def undecided(self) -> list[Segment]:
        return self._segmenter.open + [one.segment for one in self._arbiter.queue]

    @property
    def is_busy(self) -> bool:
        """Whether the next step may bring a ruling."""
        return bool(self._arbiter.queue) or any(one.chance > LIKELY for one in self._segmenter.open)

    @property
    def settled(self) -> float:
        """No later ruling is on a sound that began before this."""
        return min([self._segmenter.settled, *(one.start for one in self.undecided)])

    def step(self, detection: Detection, spotter: Spotter) -> Iterator[Ruling]:
        """Take what the detector made of the next 20 ms, and yield the rulings that follow."""
        segmenter = self._segmenter
        decode = partial(self._decoded, spotter)
        ended = segmenter.step(detection)
        for segment in ended:
            origin = self._origin(segment.start, segment.end)
            if origin is Origin.CROSSTALK:
                continue
            extent = extent_of(segment)
            levels = self._examiner.levels(extent)
            if not self._arbiter.admits(segment, levels):
                continue
            voice = self._examiner.describe(extent)
            self._budget.spend(2 * ENCODING if voice.is_joined else ENCODING)
            candidate = decode(Candidate.of(segment, voice, levels, origin), Decoding.FILLERS)
            self._arbiter.add(candidate)
            self._follow_other_starts(candidate, ended)
        for ruling in self._arbiter.step(segmenter.now, segmenter.open, spotter.words, decode):
            if ruling.is_call:  # what began earlier is unlikely, and would hold up the verdict
                segmenter.drop_before(ruling.candidate.start)
            self._follow_other_starts(ruling.candidate)
            yield ruling

    def _decoded(self, spotter: Spotter, candidate: Candidate, decoding: Decoding) -> Candidate:
        extent = candidate.extent_for(decoding)
        self._budget.spend(extent.seconds + (ENCODING if decoding is Decoding.LATE else 0))
        return candidate.with_decoding(decoding, self._examiner.decode(extent, decoding, spotter))

    def _follow_other_starts(self, candidate: Candidate, ended: Sequence[Segment] = ()) -> None:
        """Hand the further calls that were found inside a candidate back to the segmenter."""
        if candidate.segment.chance <= LIKELY:
            return
        ruled = [one.candidate.segment for one in self._arbiter.earlier]
        for start in candidate.other_starts():
            known = [*ended, *self.undecided, *ruled]
            near = [one for one in known if abs(one.start - start) < APART_SECONDS]
            self._segmenter.vouch_for(near)
            if start > candidate.start and not near:
                self._segmenter.propose(start)


class Listener:
    """Finds shouts, names their words and says who called. One thread uses it.

    `channel_players` gives each channel to a player, or to nobody. `call_db` is the level of a
    call in dBFS, from a calibration; it is only used until a call has been heard.
    The last `phones` channels may fall silent, and the others then stand in for them.
    Raises `UserError` for a word of which the model knows no spelling.
    """

    def __init__(
        self,
        model: SpeechModel,
        vocabulary: Vocabulary,
        voices: Voices | None = None,
        channel_players: Sequence[str | None] = (),
        call_db: float | None = None,
        phones: int = 0,
    ) -> None:
        self._owners = tuple(channel_players)
        self._phones = phones
        self._spotter = Spotter(model, vocabulary)
        self._experience = Experience(voices, call_db, self._owners)
        self._budget = Budget()
        self._ids = count(1)
        self._now = 0.0
        self._settled = 0.0
        self._begin(first=0, channels=1)

    def set_vocabulary(self, vocabulary: Vocabulary) -> None:
        """Listen for other words, from the next decision on. Raises `UserError`."""
        self._spotter = self._spotter.listening_for(vocabulary)

    def set_voices(self, voices: Voices | None) -> None:
        self._experience.set_voices(voices)
        self._microphones.set_known(self._experience.known_players)

    def feed(self, block: Block, behind: float = 0) -> Heard:
        """Take the next block, and return all that could be decided with it.

        A live source says how many seconds of sound are waiting `behind` this block.
        """
        self._now = max(self._now, block.end)
        samples = block.samples
        if not np.abs(samples).max(initial=0) < LOUDEST_SAMPLE:
            samples = np.where(np.abs(samples) < LOUDEST_SAMPLE, samples, 0)
        heard = Heard(self._now, self._settled)
        microphones = self._microphones
        gap = block.first - self._first - microphones.length
        is_other = samples.shape[1] != microphones.channels or microphones.is_outdated
        if is_other or not 0 <= gap <= BRIDGED_GAP:
            heard = self._flush(heard)
            self._begin(max(block.first, round(self._settled * RATE)), samples.shape[1])
        elif gap:
            samples = np.pad(samples, ((gap, 0), (0, 0)))
        for first in range(0, len(samples), STEP):
            step = samples[first : first + STEP]
            self._budget.earn(len(step) / RATE, behind)
            heard = self._take(heard, step)
        return heard

    def finish(self) -> Heard:
        """Decide what is still open, at the end of the audio."""
        heard = self._flush(Heard(self._now, self._settled))
        self._settled = self._now
        return replace(heard, settled=self._now)

    def _begin(self, first: int, channels: int) -> None:
        """Start a new stream at the sample `first`. What the table has taught is kept."""
        self._first = first
        self._end = np.inf
        self._last_noticed = -1.0
        self._reporter = Reporter(self._seconds, self._ids)
        known = self._experience.known_players
        self._microphones = microphones = Microphones(channels, self._owners, self._phones, known)
        self._detectors = {lane: Detector() for lane in microphones.lanes}
        self._lanes = {
            lane: Lane(
                Examiner(microphones.tape(lane)),
                fitted(),
                self._experience,
                self._budget,
                partial(microphones.origin, lane),
            )
            for lane in microphones.lanes
        }

    def _flush(self, heard: Heard) -> Heard:
        """Play silence until everything that began in the sound has been decided."""
        self._end = self._seconds(self._microphones.length / RATE)
        silence = np.zeros((STEP, self._microphones.channels), np.float32)
        for _ in range(int(2 * LONGEST_OPEN_SECONDS * RATE / STEP)):
            if self._settled >= self._end:
                break
            self._budget.earn(STEP / RATE)
            heard = self._take(heard, silence)
        return heard

    def _take(self, heard: Heard, samples: Samples) -> Heard:
        """Add to `heard` what follows from up to a step of sound."""
        calls: list[Call] = []
        shouts: list[Shout] = []
        for lane, ruling in self._rulings(samples):
            candidate = ruling.candidate
            if ruling.action is Action.IGNORE or self._seconds(candidate.start) >= self._end:
                continue
            channel = self._microphones.channel(lane, candidate.start, candidate.segment.end)
            start = self._seconds(self._microphones.onset(lane, candidate.start))
            calls += self._reporter.calls(ruling, max(start, self._settled), channel, self._now)
            shouts += self._reporter.shouts(ruling, lane, channel, self._settled, self._now)
        began = self._notice()
        settled = min(
            lane.settled - (0 if name is None else REDATED_SECONDS)
            for name, lane in self._lanes.items()
        )
        self._settled = max(self._settled, self._seconds(settled))
        return Heard(
            self._now,
            self._settled,
            (*heard.calls, *calls),
            (*heard.shouts, *shouts),
            (*heard.began, *began),
        )

    def _rulings(self, samples: Samples) -> Iterator[tuple[int | None, Ruling]]:
        self._microphones.record(samples)
        for name, lane in self._lanes.items():
            if self._microphones.unread(name) >= (1 if lane.is_busy else IDLE_STEPS):
                for detection in self._detectors[name].push(*self._microphones.read(name)):
                    for ruling in lane.step(detection, self._spotter):
                        yield name, ruling

    def _notice(self) -> list[float]:
        """The starts of likely shouts that have not been reported yet."""
        undecided = [one for lane in self._lanes.values() for one in lane.undecided]
        likely = [one.start for one in undecided if one.chance > NOTICED]
        new = sorted(start for start in likely if start > self._last_noticed)
        self._last_noticed = max([self._last_noticed, *new])
        return list(map(self._seconds, new))

    def _seconds(self, in_stream: float) -> float:
        return min(self._first / RATE + in_stream, self._end, self._now)
