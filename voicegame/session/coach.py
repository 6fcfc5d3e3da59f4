"""The lesson's help, for a child who cannot read: each correction and hint is spoken."""

from typing import NamedTuple

from voicegame.games.wording import Caption, shouted
from voicegame.match.referee import Referee
from voicegame.match.verdict import Outcome
from voicegame.session import captions
from voicegame.session.game_session import Session

HINT_AFTER = 7.0  # seconds of silence
MISSES_UNTIL_A_HINT = 2
MISSES = (Outcome.WRONG, Outcome.REPEATED, Outcome.NO_CALL)


class Advice(NamedTuple):
    """`word` is the one to picture: the answer in a hint, and else the one that missed."""

    caption: Caption
    word: str
    is_hint: bool


class Coach:
    """`advice` is for the open round, once there is any."""

    def __init__(self, session: Session, learner: str) -> None:
        self.advice: Advice | None = None
        self._session = session
        self._learner = learner
        self._referee: Referee | None = None
        self._misses = 0
        self._quiet_since = 0.0
        self._owes_the_word = False

    def update(self) -> None:
        match, kind = self._session.match, self._session.kind
        referee = match.referee
        if referee is not self._referee:
            self._referee, self._quiet_since = referee, match.now
            self.advice, self._misses, self._owes_the_word = None, 0, False
        if referee is None:
            return
        if self._learner not in referee.open_to or kind.in_danger(match.game, self._learner):
            match.pardon(self._learner)
        misses = [note for note in referee.notes if note.outcome in MISSES]
        if len(misses) > self._misses:
            self._misses = len(misses)
            if self._misses >= MISSES_UNTIL_A_HINT:
                self._hint()
            else:
                self._correct(misses[-1].call.word, captions.of_note(misses[-1], match.game))
        elif self._session.evening.host.is_speaking:
            self._quiet_since = match.now
        elif self._owes_the_word:
            self._owes_the_word = False
            self._session.cues.name_card(match.game.answers[0])
        elif match.now > self._quiet_since + HINT_AFTER:
            self._hint()

    def _correct(self, word: str, usual: Caption) -> None:
        game, kind = self._session.match.game, self._session.kind
        caption = Caption(f"Not {shouted(word)}", kind.retry or usual.detail, "cross")
        self.advice = Advice(caption, word, is_hint=False)
        self._say(kind.correction(game, word))

    def _hint(self) -> None:
        game, kind = self._session.match.game, self._session.kind
        word = game.answers[0]
        caption = Caption(f"Shout {shouted(word)}", kind.coaching(game), "megaphone")
        self.advice = Advice(caption, word, is_hint=True)
        self._say("hint")
        self._owes_the_word = True

    def _say(self, line: str) -> None:
        self._quiet_since = self._session.match.now
        self._session.cues.interject(line)
