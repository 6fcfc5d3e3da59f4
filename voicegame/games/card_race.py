"""What the games that are played with a deck of words have in common."""

from itertools import zip_longest

from voicegame.games.kind import Kind
from voicegame.games.wording import Caption, counted
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match.words import deck_vocabulary
from voicegame.rules.deck import Deck
from voicegame.rules.hands import CardRace
from voicegame.storage.settings import Settings


class CardRaceKind(Kind):
    uses_deck = True
    retry = "Try again!"

    def vocabulary(self, deck: Deck) -> Vocabulary:
        return deck_vocabulary(deck)

    def warm_up_words(self, deck: Deck) -> list[str]:
        rows = zip_longest(*(topic.items for topic in deck.topics))
        return [item.word for row in rows for item in row if item]

    def round_seconds(self, settings: Settings) -> int:
        return settings.tomate_seconds

    def penalty(self, game: CardRace, heard: str, word: str, player: str | None) -> Caption:
        if player in game.open_to and game.hand(player).missed:
            return Caption(f"{heard} is wrong", f"{player} has one more try.", "cross")
        return super().penalty(game, heard, word, player)

    def score(self, game: CardRace, player: str) -> str:
        return counted(game.score(player), "card")
