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

    def learn(self, ruling: Ruling, is_first: bool) -> None:
        """`is_first` says that no shout of the same race came before it."""
        if is_first:
            self._learn_from_first(ruling)
        elif ruling.is_call:
            self._priors.note_follower()
        if ruling.beliefs.legal > SURE_WORD:
            self._learn_from_call(ruling, is_first)

    def _learn_from_first(self, ruling: Ruling) -> None:
        candidate = ruling.candidate
        self._norms.background.note(candidate.before_db)
        if ruling.is_call:
            self._norms.misfit.note(other_word(candidate))
        if ruling.beliefs.shout > SURE_SHOUT:
            self._priors.note(ruling.beliefs)
            if candidate.sample.place:
                self._seats.note(candidate.sample.place, ruling.beliefs.callers.agreement)

    def _learn_from_call(self, ruling: Ruling, is_first: bool) -> None:
        candidate = ruling.candidate
        callers = ruling.beliefs.callers
        self._norms.levels[None].note(candidate.loudness)
        if callers.chance > SURE_CALLER:
            self._norms.levels[callers.best[0]].note(candidate.loudness)
        if self._voices and candidate.origin is Origin.ROOM and callers.tie < UNLIKELY_TIE:
            sample = labelled(ruling)
            if not is_first:
                sample = replace(sample, place=None)
            self._voices = self._voices.having_heard([(sample, callers.chances)])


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
