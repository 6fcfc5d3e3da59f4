"""Alles Tomate! as the rest of the program sees it."""

from collections.abc import Sequence
from itertools import zip_longest

from voicegame.games.kind import Kind
from voicegame.games.tomate.bot import TomateBot
from voicegame.games.tomate.dealer import TomateDealer
from voicegame.games.wording import counted
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match.seats import Seat
from voicegame.match.words import deck_vocabulary
from voicegame.rules.deck import COLOURS, Deck
from voicegame.rules.tomate import Tomate
from voicegame.storage.settings import Settings


class TomateKind(Kind):
    rules, bot, dealer = Tomate, TomateBot, TomateDealer
    board = "voicegame.ui.boards.tomate:TomateBoard"
    uses_deck = True
    icon = "tomato"
    about = "Remember the hidden cards, and shout first"
    task = "When a card is turned, shout the hidden card of its colour."
    summary = (
        "The first to shout the hidden card takes it. A wrong word puts you out of that round. "
        "Whoever has the most cards at the end wins."
    )
    retry = "Try again!"
    after_a_tie = "A card each."
    level_format = "{} topics"

    def deal(self, seats: Sequence[Seat], settings: Settings, deck: Deck, seed: int) -> Tomate:
        names, short = tuple(seat.name for seat in seats), settings.short_pile
        return Tomate.deal(
            deck, names, seed, topics=settings.topics, short_pile=short, strict=settings.strict
        )

    def vocabulary(self, deck: Deck) -> Vocabulary:
        return deck_vocabulary(deck)

    def warm_up_words(self, deck: Deck) -> list[str]:
        rows = zip_longest(*(topic.items for topic in deck.topics))
        return [item.word for row in rows for item in row if item]

    def round_seconds(self, settings: Settings) -> int:
        return settings.tomate_seconds

    def levels(self, deck: Deck) -> range:
        return range(3, len(deck.topics) + 1)

    def ask(self, game: Tomate) -> str:
        return f"What is hidden under {game.deck.topics[game.topic].name}?"

    def coaching(self, game: Tomate) -> str:
        return f"Not the card you see! Shout the {COLOURS[game.topic]} one that lies face down."

    def score(self, game: Tomate, player: str) -> str:
        return counted(len(game.hand(player).cards), "card")
