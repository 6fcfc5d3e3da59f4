"""Name It! as the rest of the program sees it."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.card_race import CardRaceKind
from voicegame.games.modes import Mode
from voicegame.games.nameit.bot import NameItBot
from voicegame.games.nameit.dealer import NameItDealer
from voicegame.games.nameit.groups import groups_of
from voicegame.games.wording import counted
from voicegame.match.seats import Allowance, Seat, teams_of
from voicegame.rules.deck import Deck
from voicegame.rules.nameit import NameIt
from voicegame.storage.settings import Settings

CARDS_IN_A_LESSON = 3
ROUNDS_A_CARD = 1.05  # those that nobody knew come back


class NameItKind(CardRaceKind):
    rules = NameIt
    bot = NameItBot
    dealer = NameItDealer
    board = "voicegame.ui.boards.nameit:NameItBoard"
    allowance = Allowance(level=2.0, ahead=5.0)
    usual_round = (3.4, 4.6)
    icon = "megaphone"
    about = "See the picture or the clue, and shout its word"
    task = "When a card is turned, shout its word."
    summary = (
        "The first to shout the word takes the card. A wrong word puts you out of that round. "
        "A card that nobody knows comes back once. The most cards win."
    )
    after_a_tie = "It counts for each."
    level_format = "All the words"

    def suits(self, deck: Deck) -> bool:
        return 2 * sum(bool(item.clue) for item in deck.items) > len(deck.items)

    def deal(self, seats: Sequence[Seat], settings: Settings, deck: Deck, seed: int) -> NameIt:
        players = tuple(seat.name for seat in seats)
        little = [seat.name for seat in seats if seat.little]
        return NameIt.deal(deck, groups_of(deck), players, seed, little, teams_of(seats))

    def deal_only(
        self, seats: Sequence[Seat], settings: Settings, deck: Deck, words: Sequence[str], seed: int
    ) -> NameIt:
        """The other cards stay in their groups: a listener that awaits one word always hears it."""
        game = self.deal(seats, settings, deck, seed)
        return replace(game, pile=tuple(word for word in game.pile if word in words))

    def in_mode(self, game: NameIt, mode: Mode) -> NameIt:
        """Every way to play asks every card."""
        if mode is not Mode.KIDS:
            return game
        return replace(game, hands=tuple(replace(hand, spared=True) for hand in game.hands))

    def about_deal(self, game: NameIt) -> str:
        cards = counted(len(game.pile), "card")
        return f"{cards}, two tries each" if all(hand.spared for hand in game.hands) else cards

    def rounds(self, game: NameIt) -> float:
        return ROUNDS_A_CARD * len(game.pile)

    def levels(self, deck: Deck) -> range:
        return range(1, 2)

    def lesson(self, seats: Sequence[Seat], deck: Deck) -> NameIt:
        """A deck's first cards, which tend to be its easiest."""
        first = tuple(item.word for item in deck.items[:CARDS_IN_A_LESSON])
        return replace(self.deal(seats, Settings(), deck, 1), pile=first)

    def ask(self, game: NameIt) -> str:
        card = game.deck.item(game.card)
        if card.clue:
            return "What is the word?"
        return "What is it?" if card.picture else "Read it out!"

    def coaching(self, game: NameIt) -> str:
        return "Shout the word for the card, before anyone else does."
