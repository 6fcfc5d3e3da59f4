"""A segment that has ended, with all that the stages have made of it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from voicegame.hearing.channels.microphones import Origin
from voicegame.hearing.detection.clip import MARK_SECONDS, TAIL_SECONDS, Extent, Levels
from voicegame.hearing.detection.segmenter import STEP_RATE, Segment
from voicegame.hearing.speakers.description import Description
from voicegame.hearing.speakers.sample import Sample
from voicegame.hearing.words.decoding import Decoding
from voicegame.hearing.words.grammar import PhraseKind
from voicegame.hearing.words.spotter import NEAR_SECONDS, Spotting

PATIENCE_SECONDS = 0.38  # after it is seen to have ended, it is decided within this
LONGEST_OPEN_SECONDS = 2.2  # and within this of its start
LONGEST_PUT_OFF_SECONDS = 1.1  # from its start, while a sound that may be its rest goes on
ADJOINING_SECONDS = 0.1
PAUSE_IN_A_PHRASE_SECONDS = 0.3
SHORT_SECONDS = 0.4
LONGER_LETTERS = 4
LIKELY_CALL = 0.6
LIKELY_JOINED = 0.6  # by another voice
UNLIKELY_FRESH = 0.4


@dataclass(frozen=True, eq=False)
class Candidate:
    """Times are the stream's seconds. `decodings` has those made so far.

    `extent` is the sound that is decoded, and `length` that of the word in it, without what was
    held. `origin` is the player whose microphone it came from, or says why there is none.
    """

    segment: Segment
    voice: Description
    levels: Levels
    extent: Extent
    end: float
    length: float
    deadline: float
    origin: str | Origin
    decodings: Mapping[Decoding, Spotting] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        segment: Segment,
        voice: Description,
        levels: Levels,
        origin: str | Origin = Origin.ROOM,
    ) -> "Candidate":
        extent = extent_of(segment)
        waited = segment.end + TAIL_SECONDS + PATIENCE_SECONDS
        return cls(
            segment,
            voice,
            levels,
            extent=extent,
            end=segment.end,
            length=extent.seconds - MARK_SECONDS - TAIL_SECONDS,
            deadline=min(waited, segment.start + LONGEST_OPEN_SECONDS),
            origin=origin,
        )

    @property
    def start(self) -> float:
        return self.segment.start

    @property
    def loudness(self) -> float:
        return self.levels.loudest

    @property
    def sample(self) -> Sample:
        return self.voice.sample

    def extent_for(self, decoding: Decoding) -> Extent:
        return Extent.of(self.segment, self.deadline) if decoding is Decoding.LATE else self.extent

    def with_decoding(self, decoding: Decoding, spotting: Spotting) -> "Candidate":
        return replace(self, decodings={**self.decodings, decoding: spotting})

    def may_go_on(self, legal: Mapping[str, bool]) -> bool:
        """The detector can take the gap in "ice cream" or "doghouse" for the end."""
        fillers = self.decodings[Decoding.FILLERS]
        if self._opens_a_phrase:
            return True
        is_likely = self.segment.chance > LIKELY_CALL or self.segment.proposed
        if self.length > SHORT_SECONDS or not is_likely or len(fillers.said) != 1:
            return False
        longest = max((len(word) for word in legal if legal[word] and " " not in word), default=0)
        return not fillers.keyword or longest > len(fillers.keyword.text) + LONGER_LETTERS

    def put_off(self, sounding: Iterable[Segment], now: float) -> "Candidate":
        """Move the deadline on while a sound goes on that began where this one seemed to end."""
        pause, longest = ADJOINING_SECONDS, LONGEST_PUT_OFF_SECONDS
        if self._opens_a_phrase:
            pause, longest = PAUSE_IN_A_PHRASE_SECONDS, LONGEST_OPEN_SECONDS
        is_going = any(-ADJOINING_SECONDS < one.start - self.end < pause for one in sounding)
        if is_going and now < self.start + longest:
            return replace(self, deadline=now + TAIL_SECONDS)
        return self

    @property
    def _opens_a_phrase(self) -> bool:
        word = self.decodings[Decoding.FILLERS].keyword
        return word is not None and word.may_go_on

    def completed(self) -> "Candidate | None":
        """The whole word, if the late decoding shows that it went on. It has no fillers yet."""
        late = self.decodings[Decoding.LATE]
        is_alone = self.sample.overlap < LIKELY_JOINED or self._opens_a_phrase
        if not (late.keyword and late.keyword.end > self.length and is_alone):
            return None
        extent = self.extent_for(Decoding.LATE)
        return replace(
            self,
            extent=extent,
            length=late.keyword.end,
            end=max(self.end, extent.moment(late.keyword.end)),
            decodings={Decoding.KEYWORDS: late, Decoding.LATE: late},
        )

    def other_starts(self) -> Iterator[float]:
        """Where another call seems to begin inside it: a further word, or another voice."""
        for decoding, spotting in self.decodings.items():
            is_pair = decoding is Decoding.FILLERS and len(spotting.said) == 2
            for number, said in enumerate(spotting.said):
                is_further = number > 0 or said.start > NEAR_SECONDS
                if is_further and (said.kind is PhraseKind.LEGAL or is_pair):
                    yield self.start + said.start + len(self.segment.held) / STEP_RATE
            if [said.kind for said in spotting.said] == [PhraseKind.LEAD_IN]:
                yield self.extent.moment(spotting.said[0].end)  # its word follows in one breath
        word = self.decodings[Decoding.FILLERS].keyword
        if word and self.voice.fresh < UNLIKELY_FRESH:
            yield self.extent.moment(word.end)  # a recital goes on
        if self.sample.overlap > LIKELY_JOINED:
            yield self.extent.moment(self.voice.entry)


def extent_of(segment: Segment) -> Extent:
    """The sound of a segment that has ended."""
    return Extent.of(segment, segment.end + TAIL_SECONDS)
