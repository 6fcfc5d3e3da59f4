"""Alles Tomate! as the rest of the program sees it."""

from collections.abc import Sequence

from voicegame.decks.dealing import WORDS_IN_TOPIC, just_these
from voicegame.games.card_race import CardRaceKind
from voicegame.games.modes import Mode
from voicegame.games.tomate.bot import TomateBot
from voicegame.games.tomate.dealer import TomateDealer
from voicegame.match.seats import Allowance, Seat, teams_of
from voicegame.rules.deck import COLOURS, Deck
from voicegame.rules.tomate import Tomate
from voicegame.storage.settings import Settings

TOPICS_AND_CARDS = {Mode.QUICK: (6, 36), Mode.KIDS: (4, 20)}
ROUNDS_A_CARD = 1.1  # where those that nobody knew come round again


class TomateKind(CardRaceKind):
    rules, bot, dealer = Tomate, TomateBot, TomateDealer
    board = "voicegame.ui.boards.tomate:TomateBoard"
    fewest_words = WORDS_IN_TOPIC[0]  # with fewer, there is nothing to remember
    allowance = Allowance(level=4.0, ahead=8.0)
    usual_round = (5.8, 7.3)
    icon = "tomato"
    about = "Remember the hidden cards, and shout first"
    task = "When a card is turned, shout the hidden card of its colour."
    summary = (
        "The first to shout the hidden card takes it. A wrong word puts you out of that round. "
        "Whoever has the most cards at the end wins."
    )
    after_a_tie = "A card each."
    level_format = "{} topics"

    def deal(self, seats: Sequence[Seat], settings: Settings, deck: Deck, seed: int) -> Tomate:
        return Tomate.deal(
            deck,
            tuple(seat.name for seat in seats),
            seed,
            topics=settings.topics,
            short_pile=settings.short_pile,
            strict=settings.strict,
            spared=[seat.name for seat in seats if seat.little],
            teams=teams_of(seats),
        )

    def deal_only(
        self, seats: Sequence[Seat], settings: Settings, deck: Deck, words: Sequence[str], seed: int
    ) -> Tomate:
        """No setting shortens it any further."""
        return self.deal(seats, Settings(strict=settings.strict), just_these(deck, words), seed)

    def in_mode(self, game: Tomate, mode: Mode) -> Tomate:
        return game.shortened(*TOPICS_AND_CARDS[mode]) if mode in TOPICS_AND_CARDS else game

    def about_deal(self, game: Tomate) -> str:
        return f"{len(game.hidden)} colours, {len(game.pile)} cards"

    def rounds(self, game: Tomate) -> float:
        return len(game.pile) * (1 if game.discards else ROUNDS_A_CARD)

    def levels(self, deck: Deck) -> range:
        return range(3, len(deck.topics) + 1)

    def ask(self, game: Tomate) -> str:
        return f"What is hidden under {game.deck.topics[game.topic].name}?"

    def correction(self, game: Tomate, word: str) -> str:
        if word == game.card:
            return "not_the_open_card"
        return "not_that" if word in game.choices else "other_colour"

    def coaching(self, game: Tomate) -> str:
        return f"Not the card you see! Shout the {COLOURS[game.topic]} one that lies face down."
