"""Rules on candidates in the order in which they began."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from voicegame.hearing.detection.clip import Levels
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.fusion.budget import Budget
from voicegame.hearing.fusion.candidate import Candidate
from voicegame.hearing.fusion.context import RACE_SECONDS, Context, Ruling
from voicegame.hearing.fusion.experience import Experience
from voicegame.hearing.fusion.weighing import Fusion
from voicegame.hearing.policy import DECODING, DECODING_LATER, ON_A_SOUND, WAITING
from voicegame.hearing.words.decoding import Decoding

MEMORY_SECONDS = 3  # for which a ruling is context
LIKELY = 0.25  # of a segment, to be a call
HOLDS_UP = 0.15  # for a segment that is less likely a call, no later one waits
# The least chance of a call for which a segment is examined: as a rule, once a call has been
# reported in its race, and on a computer that is behind.
WORTH_EXAMINING = 0.03
WORTH_EXAMINING_LATER = 0.15
WORTH_EXAMINING_IN_HASTE = 0.3

Decode = Callable[[Candidate, Decoding], Candidate]


class Arbiter:
    """`queue` has the candidates that await a ruling, and `earlier` the last rulings."""

    def __init__(self, fusion: Fusion, experience: Experience, budget: Budget) -> None:
        self._fusion = fusion
        self._experience = experience
        self._budget = budget
        self._waiting: Candidate | None = None
        self.queue: list[Candidate] = []
        self.earlier: list[Ruling] = []

    def admits(self, segment: Segment, levels: Levels) -> bool:
        """Whether a segment that has ended is worth the encoder's and Vosk's work."""
        known = [
            *(one.candidate for one in self._since(segment.start - MEMORY_SECONDS)),
            *self.queue,
        ]
        before = [one for one in known if one.start < segment.start]
        previous = max(before, key=lambda one: one.start, default=None)
        chance = self._fusion.screen(segment, levels, self._surroundings(segment), previous)
        race = [one for one in self.earlier if one.candidate.start > segment.start - RACE_SECONDS]
        least = WORTH_EXAMINING_LATER if any(one.is_call for one in race) else WORTH_EXAMINING
        if not self._budget.allows():
            least = WORTH_EXAMINING_IN_HASTE
        return chance >= least

    def add(self, candidate: Candidate) -> None:
        self.queue = sorted([*self.queue, candidate], key=lambda one: one.start)

    def step(
        self, now: float, sounding: Sequence[Segment], legal: Mapping[str, bool], decode: Decode
    ) -> Iterator[Ruling]:
        """Yield the rulings that are due.

        `sounding` has the segments that have not ended, and `legal` says of each word whether it
        is in play. `decode` returns a candidate with one more decoding.
        """
        while self.queue:
            first = self.queue[0]
            if any(one.start < first.start and one.chance > HOLDS_UP for one in sounding):
                return
            if first is self._waiting and now < first.deadline:
                return
            outcome = self._rule(first, now, sounding, legal, decode)
            if isinstance(outcome, Candidate):
                self._waiting = self.queue[0] = outcome
                return
            del self.queue[0]
            self.earlier = self._since(now - MEMORY_SECONDS)
            self._experience.learn(outcome, self.earlier)
            self.earlier.append(outcome)
            yield outcome

    def _rule(
        self,
        candidate: Candidate,
        now: float,
        sounding: Sequence[Segment],
        legal: Mapping[str, bool],
        decode: Decode,
    ) -> Ruling | Candidate:
        """Decode further while doubt is worth it. Return the candidate to wait for more sound."""
        is_due = now >= candidate.deadline
        may_go_on = candidate.may_go_on(legal)
        if may_go_on and is_due:
            candidate = candidate.put_off(sounding, now)
        if may_go_on and now < candidate.deadline:
            return candidate
        context = self._context(candidate, sounding)
        if may_go_on:
            candidate = decode(candidate, Decoding.LATE)
            if whole := candidate.completed():
                candidate = decode(whole, Decoding.FILLERS)
        left = [one for one in Decoding if one not in candidate.decodings]
        if not is_due and Decoding.LATE in left:
            left.remove(Decoding.LATE)
        called = context.called(candidate)
        if called:  # it seldom decides the round, so it gets only the most different decoding
            left = [one for one in left if one is Decoding.PLAIN]
        while True:
            beliefs = self._fusion.weigh(candidate, context, legal)
            odds = beliefs.odds(called)
            can_afford = self._budget.allows(is_urgent=context.is_first(candidate))
            if not (left and can_afford and odds.is_worth(DECODING_LATER if called else DECODING)):
                break
            candidate = decode(candidate, left.pop(0))
        if sounding and not is_due and odds.is_worth(WAITING):
            return candidate
        return Ruling(candidate, beliefs, odds.choose(ON_A_SOUND))

    def _context(self, candidate: Candidate, sounding: Sequence[Segment]) -> Context:
        segments = [*sounding, *(one.segment for one in self.queue)]
        later = [one for one in segments if candidate.start < one.start < candidate.end]
        return replace(self._surroundings(candidate.segment), later=later)

    def _surroundings(self, segment: Segment) -> Context:
        return self._experience.context(self._since(segment.start - MEMORY_SECONDS))

    def _since(self, moment: float) -> list[Ruling]:
        return [one for one in self.earlier if one.candidate.end > moment]
