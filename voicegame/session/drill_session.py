"""Joins a drill to the ears, the speakers and the records."""

import time
from functools import partial
from random import Random

from voicegame.games.catalogue import GAMES
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match import pacing
from voicegame.match.pacing import Phase
from voicegame.match.practice import scores
from voicegame.match.practice.dealer import Weakness
from voicegame.match.practice.drill import Cue, Drill
from voicegame.match.words import in_round, table_vocabulary
from voicegame.rules.deck import Deck
from voicegame.session.practiser import Practiser
from voicegame.storage import background, records
from voicegame.storage.progress import Progress

_AFTER_THE_CHIME = 0.3


class DrillSession:
    """`best` is what stood before this run. A `review` of weak words is not recorded."""

    def __init__(
        self,
        practiser: Practiser,
        key: str,
        deck: Deck,
        level: int,
        seed: int | None,
        review: bool = False,
    ) -> None:
        self.evening, self.practiser, self.deck = practiser.evening, practiser, deck
        self.kind, earlier = GAMES[key], (practiser.progress or {}).get(key, Progress())
        self.review, self.best = review, (Progress() if review else earlier).best_at(level)
        seed = Random().getrandbits(32) if seed is None else seed
        dealer = self.kind.dealer(deck, level, Weakness(earlier.recent), seed)
        options = self.evening.options(key, attended=True)
        self.drill = Drill(dealer, options, self.evening.now(), seed)
        self._words = table_vocabulary(self.kind.vocabulary(dealer.game.deck), ())
        self._whose, self._began = (practiser.profile.id, key), time.time()
        self._recorded: records.Round | None = None
        self._names: list[tuple[float, str]] = []  # still to be said, and when

    @property
    def vocabulary(self) -> Vocabulary:
        return in_round(self._words, self.drill.game)

    @property
    def next_level(self) -> int:
        levels, level = self.kind.levels(self.deck), self.drill.dealer.level
        return level if self.review else scores.next_level(levels, level, self.drill.attempts)

    @property
    def title(self) -> str:
        return "Words to practise" if self.review else self.kind.level_name(self.drill.dealer.level)

    def update(self) -> None:
        self.drill.mind_microphone(self.evening.ears.interrupted)
        self.drill.advance(self.evening.now())
        self.follow_cues()
        if self.drill.phase not in (Phase.STUDY, Phase.VERDICT):
            self._names.clear()
        while self._names and self._names[0][0] <= self.drill.now:
            self._sound(self._names.pop(0)[1], spoken=True)

    def follow_cues(self) -> None:
        drill, game = self.drill, self.drill.game
        for cue in drill.take_cues():
            if cue is Cue.STUDY and drill.last is None:
                began, cards = drill.phase_began, enumerate(game.hidden)
                self._names = [(began + n * pacing.NAME_A_CARD, word) for n, word in cards]
                self._names = [each for each in self._names if not game.deck.hides(each[1])]
            elif cue is Cue.SCORED and drill.last:
                self._record_round(drill.last)
                self._sound("win" if drill.last.right else "wrong" if drill.last.said else "nobody")
                if game.deck.hides(drill.last.card):
                    self._names = [(drill.now + _AFTER_THE_CHIME, drill.last.card)]
            elif cue is Cue.STRUCK and self._recorded:
                background.later(partial(records.strike_round, self._recorded))
            elif cue is Cue.REPLACED and (card := game.replacement) and not game.deck.hides(card):
                self._sound(card, spoken=True)
            elif cue is Cue.OVER:
                self._sound("fanfare")
            if drill.phase is Phase.OVER and self._recorded:
                self._record_run()

    def _record_round(self, attempt: scores.Attempt) -> None:
        if self.review:
            return
        self.practiser.keep()
        drill = *self._whose, records.DRILL, self.drill.dealer.level
        missed = records.Result.WRONG if attempt.said else records.Result.SILENT
        result = records.Result.RIGHT if attempt.right else missed
        what = attempt.card, result, attempt.reaction, time.time()
        self._recorded = records.Round(*drill, *what, scores.streak(self.drill.attempts))
        background.later(partial(records.record_rounds, [self._recorded]))

    def _record_run(self) -> None:
        level, score = self.drill.dealer.level, scores.score(self.drill.attempts)
        run = records.Run(*self._whose, self._began, level, score, self.next_level)
        background.later(partial(records.record_run, run))

    def _sound(self, name: str, spoken: bool = False) -> None:
        if self.evening.audible:
            sounds = self.evening.sounds
            self.drill.own_sound(sounds.say(name) if spoken else sounds.play(name))
