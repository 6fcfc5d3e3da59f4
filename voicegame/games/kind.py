"""What a kind of game offers besides its rules. Each game overrides what differs."""

from collections.abc import Callable, Sequence

from voicegame.games.modes import Mode
from voicegame.games.wording import Caption
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match.bots import Bot
from voicegame.match.practice.dealer import Dealer, Weakness
from voicegame.match.practice.levels import LIGHTNING
from voicegame.match.seats import Allowance, Seat
from voicegame.rules.deck import Deck
from voicegame.rules.game import Game, OwnGame
from voicegame.storage.settings import Settings

BEFORE_THE_FIRST_CARD = 12.0


class Kind:
    """`deck` is always the table's chosen one, which a game with cards of its own ignores."""

    rules: type[Game]
    bot: type[Bot]
    dealer: Callable[[Deck, int, Weakness, int], Dealer]  # also given the level and the seed
    board: str  # "module:class", which only the window loads
    uses_deck = False
    fewest_words = 1  # for `deal_only`
    allowance = Allowance()  # for a little one; `scripts/benchmarks/family.py` measures it
    usual_round = (6.0, 6.0)  # seconds from card to card, without a little one and with one
    icon = "star"
    about = ""  # on the menu
    task = ""  # before the first card
    summary = ""  # after the tutorial
    retry = ""  # in the tutorial, in place of what a miss costs
    after_a_tie = ""
    why_out = ""  # on the phone of a player who has been put out
    paid_already = "That call has been counted already."
    pardon = ("Lift a lock-out", "lock")  # with its icon
    wrong_sound = "wrong"  # also the host's line about it, if there is one of that name
    level_format = "Level {}"

    def suits(self, deck: Deck) -> bool:
        """Whether it is offered before the other games while this deck is in use."""
        return False

    def deal(self, seats: Sequence[Seat], settings: Settings, deck: Deck, seed: int) -> Game:
        raise NotImplementedError

    def deal_only(
        self, seats: Sequence[Seat], settings: Settings, deck: Deck, words: Sequence[str], seed: int
    ) -> Game:
        """A deal that asks for just these words of the deck, if the game `uses_deck`."""
        raise NotImplementedError

    def in_mode(self, game: OwnGame, mode: Mode) -> Game:
        """A fresh deal, cut down to a way to play."""
        dealt: Game = game
        return dealt

    def about_deal(self, game: OwnGame) -> str:
        """For the lobby: what a way to play comes to."""
        return ""

    def rounds(self, game: OwnGame) -> float:
        """How many a fresh deal usually lasts."""
        return 0.0

    def seconds(self, game: OwnGame, seats: Sequence[Seat]) -> float:
        """How long a family takes over a fresh deal, as `scripts/benchmarks/family.py` finds."""
        each = self.usual_round[any(seat.little for seat in seats)]
        return BEFORE_THE_FIRST_CARD + self.rounds(game) * each

    def vocabulary(self, deck: Deck) -> Vocabulary:
        """Every legal word. It says nothing of which one is right."""
        raise NotImplementedError

    def warm_up_words(self, deck: Deck) -> list[str]:
        return [word.name for word in self.vocabulary(deck).words]

    def round_seconds(self, settings: Settings) -> int:
        return 8

    def levels(self, deck: Deck) -> range:
        return range(1, 4)

    def level_name(self, level: int | None) -> str:
        if level is None:
            return "Other play"
        if level > LIGHTNING:
            return f"Lightning {level - LIGHTNING}"
        return self.level_format.format(level)

    def lesson(self, seats: Sequence[Seat], deck: Deck) -> Game:
        """The tutorial's deal. The learner has the first seat."""
        return self.deal(seats, Settings(topics=3), deck, 1)

    def in_danger(self, game: OwnGame, player: str) -> bool:
        """Whether one more wrong call would put the player out."""
        return False

    def card_name(self, game: OwnGame) -> str:
        return str(game.card)

    def ask(self, game: OwnGame) -> str:
        return "Shout the answer!"

    def coaching(self, game: OwnGame) -> str:
        return self.task

    def correction(self, game: OwnGame, word: str) -> str:
        """The host's line for a miss in the lesson."""
        return "not_that"

    def solution(self, game: OwnGame) -> str:
        return f"It was: {game.deck.written(game.answers[0])}."

    def why_wrong(self, game: OwnGame, word: str) -> str:
        """What the solution does not say by itself."""
        return ""

    def penalty(self, game: OwnGame, heard: str, word: str, player: str | None) -> Caption:
        return Caption(f"{heard} is wrong", f"{player} sits out this round.", "lock")

    def ending_penalty(self, penalty: Caption) -> Caption:
        """The verdict, when that penalty has ended the game."""
        return penalty

    def restriction(self, game: OwnGame) -> str:
        """Why only some may call this round."""
        return ""

    def score(self, game: OwnGame, player: str) -> str:
        return str(game.standings[player][0])
