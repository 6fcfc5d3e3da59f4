"""What the listener has learned of one table from its own rulings."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.hearing.channels.microphones import Origin
from voicegame.hearing.channels.place import SeatTracker
from voicegame.hearing.fusion.context import Context, Norms, Ruling
from voicegame.hearing.fusion.evidence import other_word
from voicegame.hearing.fusion.priors import Priors
from voicegame.hearing.speakers.sample import Sample
from voicegame.hearing.speakers.table import Voices

SURE_SHOUT = 0.9  # each of these is the chance that is enough to learn from
SURE_WORD = 0.9
SURE_CALLER = 0.9
SURE_ONSET = 0.9
UNLIKELY_TIE = 0.1
UNLIKELY_OVERLAP = 0.5
FAINT_DB = 9  # under its caller's usual call


class Experience:
    """The lanes of a listener read it through `context`, and change it only through `learn`.

    `call_db` is a calibration's level of a call, and `owners` are the channels' players.
    """

    def __init__(
        self,
        voices: Voices | None = None,
        call_db: float | None = None,
        owners: Sequence[str | None] = (),
    ) -> None:
        self._voices = voices
        self._norms = Norms(call_db)
        self._priors = Priors()
        self._seats = SeatTracker(owners)

    @property
    def known_players(self) -> list[str]:
        return self._voices.known if self._voices else []

    def set_voices(self, voices: Voices | None) -> None:
        """Take newly fitted voices, and keep the calls that were heard in play."""
        self._voices = voices.following(self._voices) if voices else None

    def context(self, earlier: Sequence[Ruling] = ()) -> Context:
        return Context(self._voices, self._norms, self._priors, self._seats, earlier)

    def learn(self, ruling: Ruling, earlier: Sequence[Ruling]) -> None:
        """`earlier` has the rulings of the last seconds."""
        context = self.context(earlier)
        is_first = context.is_first(ruling.candidate)
        if is_first:
            self._learn_from_first(ruling)
        elif ruling.is_call and context.called(ruling.candidate):
            self._priors.note_follower()
        if ruling.beliefs.legal > SURE_WORD:
            self._learn_from_call(ruling, is_first)

    def _learn_from_first(self, ruling: Ruling) -> None:
        candidate = ruling.candidate
        self._norms.background.note(candidate.levels.before)
        if ruling.is_call and not self._is_faint(ruling):
            self._norms.misfit.note(other_word(candidate))
        if ruling.beliefs.shout > SURE_SHOUT:
            self._priors.note(ruling.beliefs)
            if candidate.sample.place:
                self._seats.note(candidate.sample.place, ruling.beliefs.callers.agreement)

    def _learn_from_call(self, ruling: Ruling, is_first: bool) -> None:
        candidate = ruling.candidate
        callers = ruling.beliefs.callers
        is_faint = self._is_faint(ruling)
        self._norms.levels[None].note(candidate.loudness)
        if callers.chance > SURE_CALLER:
            self._norms.levels[callers.best[0]].note(candidate.loudness)
        is_one_voice = candidate.origin is Origin.ROOM and callers.tie < UNLIKELY_TIE
        if self._voices and is_one_voice and not is_faint:
            sample = labelled(ruling)
            if not is_first:
                sample = replace(sample, place=None)
            self._voices = self._voices.having_heard([(sample, callers.chances)])

    def _is_faint(self, ruling: Ruling) -> bool:
        """Such a call may be talk, which would vouch for more talk once it was learned."""
        own = self._norms.levels[next(iter(ruling.beliefs.callers.best), None)]
        usual = own.usual if own.values else self._norms.levels[None].usual
        return ruling.candidate.loudness < usual - FAINT_DB


def labelled(ruling: Ruling) -> Sample:
    """The call's sample with its word. One that was heard alone can become a template.

    The detector must be sure too, or a template of talk would vouch for more of that talk.
    """
    sample = ruling.candidate.sample
    segment = ruling.candidate.segment
    is_sure = ruling.beliefs.word_chance > SURE_WORD and segment.onset > SURE_ONSET
    is_alone = max(segment.tracking.overlapped, sample.overlap) < UNLIKELY_OVERLAP
    word = ruling.beliefs.word if ruling.is_call else ""
    return replace(sample, word=word, exemplary=is_sure and is_alone)
