"""Small positions, and a match whose clock and calls a test controls."""

import json
from dataclasses import replace
from itertools import count

from voicegame.decks.reading import load_deck
from voicegame.games.nameit.groups import groups_of
from voicegame.hearing.calls import Call, Heard
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.roster import Roster
from voicegame.match.seats import Options, Seat
from voicegame.match.words import SIGNS
from voicegame.rules.checkout import Checkout
from voicegame.rules.nameit import NameIt
from voicegame.rules.tomate import Tomate

FARM = load_deck("farm")
NAMES = ("Red", "Blue", "Green", "Gold", "Grey", "Pink", "Teal", "Navy")
TICK = 0.02
WORD = 0.4


def tomate(players=3, seed=1, **options):
    return Tomate.deal(FARM, NAMES[:players], seed, **options)


def nameit(players=3, seed=1, deck=FARM, **options):
    return NameIt.deal(deck, groups_of(deck), NAMES[:players], seed, **options)


def checkout(players=3, seed=1, **options):
    """A deal whose first card fits at least two aisles and clashes with at least three."""
    deals = (Checkout.deal(NAMES[:players], n, **options) for n in count(seed))
    return next(game for game in deals if 2 <= len(game.answers) <= 3)


def replay(game, log):
    for action in log:
        game, _ = game.apply(action)
    return game


def wrong_words(game):
    return [word for word in game.choices if word not in game.answers]


def seats_of(game, **changes):
    """`changes` maps a player's name to the fields of their seat that differ."""
    seats = (Seat(name, sign) for name, sign in zip(game.standings, SIGNS, strict=False))
    return [replace(seat, **changes.get(seat.name, {})) for seat in seats]


class Table:
    """A perfect listener: it reports each call when it ends, and holds `settled` until then."""

    def __init__(self, game, seats=None, bots=None, **options):
        self.match = Match(game, Roster(seats or seats_of(game)), Options(**options), bots=bots)
        self.news = []
        self._sounding = []
        self._ids = count(1)

    @property
    def game(self):
        return self.match.game

    @property
    def right(self):
        return self.game.answers[0]

    @property
    def wrong(self):
        return wrong_words(self.game)[0]

    @property
    def question(self):
        return self.match.question

    @property
    def winners(self):
        return self.match.verdict.decision.winners if self.match.verdict else None

    def events(self, name):
        return [news for news in self.news if json.loads(news.to_json())["event"] == name]

    def call(self, word, player=None, after=0.1, length=WORD, sure=1.0, crowded=0, **chances):
        start, number = self.match.now + after, next(self._ids)
        end, voice = start + length, Voiceprint(f"voice {number}".encode())
        self._sounding.append(
            Call(number, word, start, end, end, sure, player, sure, chances, voice, crowded=crowded)
        )
        return self._sounding[-1]

    def say(self, word, player=None, **details):
        """Call, and wait until that has been dealt with."""
        call = self.call(word, player, **details)
        self.wait(call.end - self.match.now + 0.1)
        return call

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / TICK))):
            now = self.match.now + TICK
            ended = tuple(call for call in self._sounding if call.end <= now)
            self._sounding = [call for call in self._sounding if call not in ended]
            starts = [call.start for call in self._sounding]
            began = tuple(start for start in starts if now - TICK < start <= now)
            self.match.hear(Heard(now, min([now, *starts]), ended, began=began))
            self.match.advance(now)
            self.match.shown(now)
            self.news += self.match.take_news()

    def until(self, *phases):
        for _ in range(5000):
            if self.match.phase in phases:
                return self
            self.wait(TICK)
        raise AssertionError(f"stuck in {self.match.phase}")

    def reveal(self):
        """Go on to the next open card, or the end."""
        while self.until(Phase.STUDY, Phase.PAUSED, Phase.OPEN, Phase.OVER).match.phase in (
            Phase.STUDY,
            Phase.PAUSED,
        ):
            self.match.ready()
        return self

    def win(self, player):
        self.reveal().say(self.right, player)
