"""Joins a drill to the ears, the speakers and the records."""

import time
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial
from random import Random

from voicegame.games.kind import Kind
from voicegame.games.wording import Caption
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match import pacing
from voicegame.match.pacing import Phase
from voicegame.match.practice import scores
from voicegame.match.practice.dealer import Dealer, Weakness
from voicegame.match.practice.drill import Cue, Drill
from voicegame.match.practice.review import weak_words
from voicegame.match.words import in_round, table_vocabulary
from voicegame.rules.deck import Deck
from voicegame.session.practiser import Practiser
from voicegame.storage import background, records
from voicegame.storage.records import Result

REVIEW = "review"  # the mode of its rounds
_AFTER_THE_CHIME = 0.3


def some_seed(seed: int | None = None) -> int:
    return Random().getrandbits(32) if seed is None else seed


class DrillSession(ABC):
    """Plays a dealer's cards, and records each round. `fuse` is the seconds that a card has."""

    mode: str
    title: str
    worth = 0  # points for a right card
    fastest: float | None = None  # the reaction time to beat

    def __init__(
        self, practiser: Practiser, kind: Kind, dealer: Dealer, fuse: float | None = None
    ) -> None:
        self.evening = practiser.evening
        self.practiser = practiser
        self.kind = kind
        self.fuse = fuse
        self.began = time.time()
        options = self.evening.options(kind.rules.key, attended=True)
        options = replace(options, round_seconds=fuse or options.round_seconds)
        self.drill = Drill(dealer, options, self.evening.now())
        self._words = table_vocabulary(kind.vocabulary(dealer.game.deck), ())
        self._recorded: records.Round | None = None
        self._names: list[tuple[float, str]] = []  # still to be said, and when

    @property
    def vocabulary(self) -> Vocabulary:
        return in_round(self._words, self.drill.game)

    @property
    def score(self) -> scores.Score:
        return scores.score(self.drill.attempts, self.worth, self.drill.dealer.usual_seconds)

    @property
    def task(self) -> str:
        """What to do, in a line before the first card."""
        return f"You have {self.fuse:.1f} s for each card." if self.fuse else self.kind.task

    @property
    @abstractmethod
    def message(self) -> Caption:
        """The one thing that is said about the finished run."""

    @property
    def went_badly(self) -> bool:
        return not self.score.right

    @property
    def again_label(self) -> str:
        return "Go again"

    @abstractmethod
    def again(self) -> "DrillSession":
        """The next run. Call it once the practiser's records have been read."""

    def update(self) -> None:
        self.drill.mind_microphone(self.evening.ears.interrupted)
        self.drill.advance(self.evening.now())
        self.follow_cues()
        if self.drill.phase not in (Phase.STUDY, Phase.VERDICT):
            self._names.clear()
        while self._names and self._names[0][0] <= self.drill.now:
            self._sound(self._names.pop(0)[1], spoken=True)

    def follow_cues(self) -> None:
        drill = self.drill
        cues = drill.take_cues()
        for cue in cues:
            if cue is Cue.STUDY and drill.last is None:
                self._name_the_hidden_cards()
            elif cue is Cue.SCORED and drill.last:
                self._record_round(drill.last)
                self._sound_verdict(drill.last)
            elif cue is Cue.STRUCK and self._recorded:
                strike = partial(records.strike_round, self._recorded)
                background.until_done(self._recorded.id, strike)
            elif cue is Cue.OVER:
                self._sound("nobody" if self.went_badly else "fanfare")
        if cues and drill.phase is Phase.OVER and self._recorded:
            if run := self._as_run():
                background.until_done((records.Run, run.at), partial(records.record_run, run))
            background.retry()
            self.practiser.refresh()

    def _as_run(self) -> records.Run | None:
        """The finished run for the records, if it belongs there."""
        return None

    def _name_the_hidden_cards(self) -> None:
        game = self.drill.game
        self._names = [
            (self.drill.phase_began + n * pacing.NAME_A_CARD, word)
            for n, word in enumerate(game.hidden)
            if not game.deck.hides(word)
        ]

    def _sound_verdict(self, attempt: scores.Attempt) -> None:
        if attempt.right:
            self._sound("award")  # a short one, as the next card is already up
            return
        self._sound("wrong" if attempt.said else "nobody")
        if any(item.word == attempt.card for item in self.drill.game.deck.items):
            self._names = [(self.drill.now + _AFTER_THE_CHIME, attempt.card)]

    def _record_round(self, attempt: scores.Attempt) -> None:
        self.practiser.keep()
        missed = Result.WRONG if attempt.said else Result.SILENT
        self._recorded = records.Round(
            self.practiser.profile.id,
            self.kind.rules.key,
            self.mode,
            self._level_number,
            attempt.card,
            Result.RIGHT if attempt.right else missed,
            attempt.reaction,
            time.time(),
            self.score.streak,
            self.practiser.deck_name(self.kind),
        )
        background.until_done(self._recorded.id, partial(records.record_rounds, [self._recorded]))

    @property
    def _level_number(self) -> int:
        return self.drill.dealer.level

    def _sound(self, name: str, spoken: bool = False) -> None:
        if self.evening.audible:
            sounds = self.evening.sounds
            self.drill.own_sound(sounds.say(name) if spoken else sounds.play(name))


class ReviewSession(DrillSession):
    """A drill on a `deck` of a few weak words. It has no points and no level."""

    mode = REVIEW
    title = "Words to practise"

    def __init__(self, practiser: Practiser, kind: Kind, deck: Deck) -> None:
        dealer = kind.dealer(deck, len(deck.topics), Weakness(), some_seed())
        super().__init__(practiser, kind, dealer)
        self._deck = deck

    @property
    def message(self) -> Caption:
        if weak_words(self.drill.attempts):
            return Caption("Some words still need practice", icon="book")
        return Caption("Well done!", icon="party") if self.score.right else Caption("Time is up")

    def again(self) -> "ReviewSession":
        return ReviewSession(self.practiser, self.kind, self._deck)
