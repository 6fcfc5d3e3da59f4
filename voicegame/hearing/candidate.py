"""A segment that has ended, with what the encoder and Vosk make of it."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum, auto

from voicegame.hearing.beliefs import Callers
from voicegame.hearing.budget import Budget
from voicegame.hearing.clip import MARK_SECONDS, Clip, Recording
from voicegame.hearing.detection.segmenter import STEP_RATE, Segment
from voicegame.hearing.speakers.table import Likeness, Models, Scores
from voicegame.hearing.words.grammar import Kind
from voicegame.hearing.words.spotter import NEAR, Spotter, Spotting

TAIL = 1 / STEP_RATE  # seconds after its end at which a segment is seen to have ended
PATIENCE = 0.38  # seconds after that, by which it is decided
LONGEST_OPEN = 2.2  # seconds from its start
ENTERED = 0.6
SHORT = 0.4  # seconds
LONGER = 4  # letters


class Attempt(StrEnum):
    """The decodings of a candidate, in the order in which doubt calls for them."""

    FILLERS = auto()  # the extracted voice, among common words
    KEYWORDS = auto()  # the same, among the legal words alone
    PLAIN = auto()  # the sound as it came
    LATE = auto()  # the extracted voice again, with the sound up to the deadline


class Candidate:
    """It is encoded and decoded once as it is made. `attempts` has its decodings so far.

    `owner` says who called, where the microphone tells.
    """

    def __init__(
        self,
        segment: Segment,
        recording: Recording,
        spotter: Spotter,
        budget: Budget,
        owner: Callers | None = None,
    ) -> None:
        assert segment.end is not None
        self.segment, self.start, self.end = segment, segment.start, segment.end
        self.deadline = min(self.end + TAIL + PATIENCE, self.start + LONGEST_OPEN)
        self._recording, self._budget, self.owner = recording, budget, owner
        self._compared: tuple[object, tuple[Likeness, Scores]] | None = None
        self._clip = self._late = clip = Clip(recording, segment, self.end + TAIL)
        self.sample, self.head_start = clip.sample, clip.head_start
        self.before_db, self.loudness = clip.levels
        self.length = clip.seconds - MARK_SECONDS - TAIL  # without what was held
        self.fresh, self.offset, self.entry = clip.outputs.fresh, clip.offset, clip.entry
        budget.spend(1 + (self.head_start is not None) / 2)
        self.attempts: dict[Attempt, Spotting] = {}
        self.decode(Attempt.FILLERS, spotter)

    def decode(self, attempt: Attempt, spotter: Spotter) -> None:
        clip = self._clip
        if attempt is Attempt.LATE:
            clip = self._late = Clip(self._recording, self.segment, self.deadline)
            self._budget.spend(1)
        sound = clip.plain if attempt is Attempt.PLAIN else clip.extracted
        self.attempts[attempt] = spotter.spot(sound, MARK_SECONDS, attempt is Attempt.FILLERS)
        self._budget.spend(clip.seconds)

    def may_go_on(self, legal: Mapping[str, bool]) -> bool:
        """The detector can take the gap in "six" or "doghouse" for the end of a short word."""
        fillers = self.attempts[Attempt.FILLERS]
        is_likely = self.segment.chance > ENTERED or self.segment.proposed
        if self.length > SHORT or not is_likely or len(fillers.said) != 1:
            return False
        longest = max((len(word) for word in legal if legal[word] and " " not in word), default=0)
        return not fillers.keyword or longest > len(fillers.keyword.text) + LONGER

    def waits_for(self, sounding: Iterable[Segment], now: float) -> bool:
        """Put the deadline off while a sound goes on that began where this one seemed to end."""
        is_going = any(abs(one.start - self.end) < NEAR / 2 for one in sounding)
        if is_going and now < self.start + LONGEST_OPEN / 2:
            self.deadline = now + TAIL
        return now < self.deadline

    def complete(self, spotter: Spotter) -> None:
        """If the late decoding shows that a lone word went on, the earlier ones heard half."""
        late = self.attempts[Attempt.LATE]
        if late.keyword and late.keyword.end > self.length and self.sample.overlap < ENTERED:
            self._clip, self.length = self._late, late.keyword.end
            self.end = max(self.end, self._clip.moment(self.length))
            self.attempts = dict.fromkeys((Attempt.KEYWORDS, Attempt.LATE), late)
            self.decode(Attempt.FILLERS, spotter)

    def likeness(self, models: Models, word: str) -> tuple[Likeness, Scores]:
        """How it compares with the players: as a whole, and before another voice entered."""
        if not self._compared or self._compared[0] != (models, word):
            early = models.likeness(self.head_start, word, False).scores if self.head_start else {}
            self._compared = (models, word), (models.likeness(self.sample, word), early)
        return self._compared[1]

    def other_starts(self) -> Iterator[float]:
        """Where another call seems to begin inside it: a further word, or another voice."""
        for attempt, spotting in self.attempts.items():
            is_pair = attempt is Attempt.FILLERS and len(spotting.said) == 2
            for number, said in enumerate(spotting.said):
                if (said.kind is Kind.LEGAL or is_pair) and (number or said.start > NEAR):
                    yield self.start + said.start + len(self.segment.held) / STEP_RATE
        if (word := self.attempts[Attempt.FILLERS].keyword) and self.fresh < 1 - ENTERED:
            yield self._clip.moment(word.end)  # a recital goes on
        if self.sample.overlap > ENTERED:
            yield self._clip.moment(self.entry)
