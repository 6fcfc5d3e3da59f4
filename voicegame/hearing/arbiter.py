"""Rules on candidates in the order in which they began, and learns from the sure ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicegame.hearing.beliefs import Beliefs
from voicegame.hearing.budget import Budget
from voicegame.hearing.candidate import Attempt, Candidate
from voicegame.hearing.context import Context, Habits, Ruling
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.evidence import other_word
from voicegame.hearing.fusion import Fusion
from voicegame.hearing.layers import EVEN, SURE
from voicegame.hearing.policy import DECODING, ON_A_SOUND, WAITING
from voicegame.hearing.priors import Priors
from voicegame.hearing.speakers.place import Seating
from voicegame.hearing.speakers.sample import Sample
from voicegame.hearing.speakers.table import Voices
from voicegame.hearing.words.spotter import Spotter

MEMORY = 3  # seconds for which a ruling is context
LIKELY = 0.25  # a segment that is less likely a call holds nothing up


class Knowledge:
    """What the lanes of one listener share."""

    def __init__(
        self, fusion: Fusion, spotter: Spotter, voices: Voices | None, call_db: float | None
    ) -> None:
        self.fusion, self.spotter, self.voices = fusion, spotter, voices
        self.habits, self.priors, self.budget = Habits(call_db), Priors(), Budget()
        self.seating = Seating()

    def weigh(self, candidate: Candidate, context: Context) -> Beliefs:
        return self.fusion.weigh(candidate, context, self.spotter.words, self.voices)

    def learn(self, ruling: Ruling, is_first: bool) -> None:
        beliefs, callers = ruling.beliefs, ruling.beliefs.callers
        if is_first:
            self.habits.background.values.append(ruling.candidate.before_db)
        if is_first and ruling.is_call:
            self.habits.misfit.values.append(other_word(ruling.candidate))
        if not is_first and ruling.is_call:
            self.priors.note_follower()
        if is_first and beliefs.shout > SURE:
            self.priors.note(beliefs)
            if place := ruling.candidate.sample.place:
                self.seating.note(place, callers.agreement)
        if beliefs.legal > SURE:
            for whose in {None, callers.best[0] if callers.chance > SURE else None}:
                self.habits.levels[whose].values.append(ruling.candidate.loudness)
            if self.voices and not ruling.candidate.owner and callers.tie < 1 - SURE:
                sample = labelled(ruling) if is_first else replace(labelled(ruling), place=None)
                self.voices = self.voices.having_heard([(sample, callers.chances)])


def labelled(ruling: Ruling) -> Sample:
    """The call's sample with its word. One that was heard alone can become a template.

    The detector must be sure too, or a template of talk would vouch for more of that talk.
    """
    sample, segment = ruling.candidate.sample, ruling.candidate.segment
    is_sure = min(ruling.beliefs.word_chance, segment.onset) > SURE
    is_alone = max(segment.progress.overlapped, sample.overlap) < EVEN
    word = ruling.beliefs.word if ruling.is_call else ""
    return replace(sample, word=word, exemplary=is_sure and is_alone)


class Arbiter:
    """`queue` has the candidates that await a ruling."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self.queue: list[Candidate] = []
        self.earlier: list[Ruling] = []
        self._waiting: Candidate | None = None

    def add(self, candidate: Candidate) -> None:
        self.queue = sorted([*self.queue, candidate], key=lambda one: one.start)

    def step(self, now: float, sounding: Sequence[Segment]) -> Iterator[Ruling]:
        """Yield the rulings that are due. `sounding` has the segments that have not ended."""
        while self.queue:
            first = self.queue[0]
            if any(one.start < first.start and one.chance > LIKELY for one in sounding):
                return
            if first is self._waiting and now < first.deadline:
                return
            if (ruling := self._rule(first, now, sounding)) is None:
                self._waiting = first
                return
            del self.queue[0]
            self.earlier = [one for one in self.earlier if one.candidate.end > now - MEMORY]
            self._knowledge.learn(ruling, self._after(self.earlier).is_first(first))
            self.earlier.append(ruling)
            yield ruling

    def _rule(self, candidate: Candidate, now: float, sounding: Sequence[Segment]) -> Ruling | None:
        """Make further attempts while doubt is worth them. Return None to wait for more sound."""
        knowledge, budget, is_due = (
            self._knowledge,
            self._knowledge.budget,
            now >= candidate.deadline,
        )
        context = self.context(candidate, sounding, is_due)
        if candidate.may_go_on(knowledge.spotter.words):
            if not is_due or candidate.waits_for(sounding, now):
                return None
            candidate.decode(Attempt.LATE, knowledge.spotter)
            candidate.complete(knowledge.spotter)
        for attempt in (*(one for one in Attempt if one not in candidate.attempts), None):
            beliefs = knowledge.weigh(candidate, context)
            odds = beliefs.odds(context.called(candidate))
            if attempt is None or (attempt is Attempt.LATE and not is_due):
                break
            is_spent = budget.is_overdrawn if context.is_first(candidate) else budget.is_spent
            if is_spent or not odds.is_worth(DECODING):
                break
            candidate.decode(attempt, knowledge.spotter)
        if sounding and not is_due and odds.is_worth(WAITING):
            return None
        return Ruling(candidate, beliefs, odds.choose(ON_A_SOUND))

    def context(self, candidate: Candidate, sounding: Sequence[Segment], is_due: bool) -> Context:
        """The follower is weighed without the candidate, so that neither vouches for itself."""
        earlier = [one for one in self.earlier if one.candidate.end > candidate.start - MEMORY]
        segments = [*sounding, *(one.segment for one in self.queue)]
        later = [one for one in segments if candidate.start < one.start < candidate.end]
        context = replace(self._after(earlier), later=later)
        followers = [one for one in self.queue if one.segment in later]
        if is_due and followers:
            follower = max(followers, key=lambda one: one.segment.chance > LIKELY)
            beliefs = self._knowledge.weigh(follower, self._after(()))
            return replace(context, follower=(follower, beliefs))
        return context

    def _after(self, earlier: Sequence[Ruling]) -> Context:
        knowledge = self._knowledge
        return Context(knowledge.habits, knowledge.priors, knowledge.seating, earlier)
