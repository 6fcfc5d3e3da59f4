"""One stream of sound on its way from segments to rulings: the room's, or one player's channel."""

from collections.abc import Callable, Iterator, Sequence

from voicegame.hearing.arbiter import LIKELY, Arbiter, Knowledge
from voicegame.hearing.beliefs import Callers
from voicegame.hearing.candidate import Candidate
from voicegame.hearing.clip import Recording
from voicegame.hearing.context import Ruling
from voicegame.hearing.detection.segmenter import Segment, Segmenter
from voicegame.hearing.layers import Floats

APART = 0.08  # seconds; a proposed start that is nearer to a known one is that one

Owner = Callable[[Segment], Callers | None]


class Crosstalk(Exception):
    """An `Owner` raises this for a sound that belongs to another lane."""


class Lane:
    """`owner` says whose a segment is, or gives None to leave that to the voice."""

    def __init__(self, knowledge: Knowledge, recording: Recording, owner: Owner) -> None:
        self._knowledge, self._recording, self._owner = knowledge, recording, owner
        self.segmenter, self.arbiter = Segmenter(), Arbiter(knowledge)

    @property
    def undecided(self) -> list[Segment]:
        return self.segmenter.open + [one.segment for one in self.arbiter.queue]

    @property
    def settled(self) -> float:
        return min([self.segmenter.settled, *(one.start for one in self.undecided)])

    def step(self, views: Floats) -> Iterator[Ruling]:
        self.detect(views)
        for ruling in self.arbiter.step(self.segmenter.now, self.segmenter.open):
            for segment in self.segmenter.open:
                if ruling.is_call and segment.start < ruling.candidate.start:
                    self.segmenter.drop(segment)  # unlikely, and it would hold up the verdict
            self.propose(ruling.candidate)
            yield ruling

    def detect(self, views: Floats) -> None:
        """Queue a candidate for each segment that ends with this step."""
        knowledge, ended = self._knowledge, self.segmenter.step(views)
        for segment in ended:
            if knowledge.budget.is_spent and segment.chance < LIKELY and not segment.vouched:
                continue
            try:
                owner = self._owner(segment)
            except Crosstalk:
                continue
            candidate = Candidate(
                segment, self._recording, knowledge.spotter, knowledge.budget, owner
            )
            self.arbiter.add(candidate)
            self.propose(candidate, ended)

    def propose(self, candidate: Candidate, ended: Sequence[Segment] = ()) -> None:
        """Follow the other starts that a candidate's decodings have found so far."""
        for start in candidate.other_starts() if candidate.segment.chance > LIKELY else ():
            ruled = (one.candidate.segment for one in self.arbiter.earlier)
            known = [*ended, *self.undecided, *ruled]
            near = [one for one in known if abs(one.start - start) < APART]
            for one in near:
                one.vouched = True
            if start > candidate.start and not near:
                self.segmenter.propose(start)
