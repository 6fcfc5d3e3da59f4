"""A game that the product has never heard of needs only an entry in the list."""

from dataclasses import dataclass, replace

import pytest

from scripts.screens.table_states import party_named
from tests.support.evenings import last_saved, next_card, say, win, wins
from voicegame.games.catalogue import GAMES
from voicegame.games.kind import Kind
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.words import Command
from voicegame.rules.actions import Judgement, Win, require
from voicegame.rules.deck import NO_DECK
from voicegame.rules.game import Game
from voicegame.session import captions
from voicegame.session.game_session import Hooks, deal, resume

OPPOSITES = {"up": "down", "down": "up", "hot": "cold"}


@dataclass(frozen=True)
class Opposites(Game):
    key, title = "opposites", "Opposites"
    deck, hidden, revealer = NO_DECK, (), None

    points: dict[str, int]
    pile: tuple[str, ...]

    over = property(lambda self: not self.pile)
    answers = property(lambda self: (OPPOSITES[self.pile[0]],))
    choices = property(lambda self: tuple(OPPOSITES.values()))
    standings = property(lambda self: {name: (n,) for name, n in self.points.items()})

    def judge(self, word):
        return Judgement.RIGHT if word in self.answers else Judgement.NO_CALL

    def _apply(self, action):
        winners = action.players if isinstance(action, Win) else ()
        points = {name: n + (name in winners) for name, n in self.points.items()}
        return replace(self, points=points, pile=self.pile[1:]), ()

    def renamed(self, rename):
        return replace(self, points={rename(name): n for name, n in self.points.items()})

    def check(self, players):
        require(tuple(self.points) == players and set(self.pile) <= set(OPPOSITES), "no such game")


class OppositesKind(Kind):
    rules = Opposites

    def deal(self, seats, settings, deck, seed):
        return Opposites({seat.name: 0 for seat in seats}, tuple(OPPOSITES))

    def vocabulary(self, deck):
        return Vocabulary(tuple(map(Word, OPPOSITES.values())))


@pytest.fixture
def session(evening, monkeypatch):
    monkeypatch.setitem(GAMES, Opposites.key, OppositesKind())
    return deal(evening, Opposites.key, party_named(["Red", "Blue"]), NO_DECK, Hooks(1))


def test_it_is_played_by_calls(session):
    assert {"down", "cold", "ready"} <= {word.name for word in session.vocabulary.words}
    win(session, "Red")
    assert captions.of_match(session.match, True).headline == "“Down!” Red wins the round"
    win(session, "Blue")
    win(session, "Blue")
    assert not next_card(session)
    session.finish()
    assert wins(session.party) == {"Blue": 1}


def test_a_round_is_undone(session):
    win(session, "Red")
    before = session.match.game
    win(session, "Blue")
    assert session.match.game != before
    say(session, Command.UNDO.value)
    assert session.match.game == before


def test_it_is_saved_and_resumed(session):
    win(session, "Red")
    session.finish()
    resumed = resume(session.evening, last_saved(), Hooks())
    assert (resumed.match.round, resumed.match.game) == (2, session.match.game)
    win(resumed, "Red")
    assert resumed.match.game == Opposites({"Red": 2, "Blue": 0}, ("hot",))
