"""Check Out! as the rest of the program sees it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from voicegame.games.checkout.bot import CheckoutBot
from voicegame.games.checkout.dealer import CheckoutDealer
from voicegame.games.kind import Kind
from voicegame.games.modes import Mode
from voicegame.games.wording import Caption, counted, listed, named
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.seats import Allowance, Seat, teams_of
from voicegame.match.words import DATA
from voicegame.rules.checkout import AISLES, CALLS, CHECK_OUT, Checkout, clashes
from voicegame.rules.deck import Deck
from voicegame.storage.settings import Settings

STACK_SHARES = {Mode.QUICK: 0.75, Mode.KIDS: 0.6}
PLAYED_SHARE = 0.7  # of all the stacks, by the time that one is empty


def checkout_vocabulary() -> Vocabulary:
    words = tuple(Word(call, tuple(DATA["also"].get(call, ()))) for call in CALLS)
    return Vocabulary(words, tuple(DATA["lead_ins"]["checkout"]))


class CheckoutKind(Kind):
    rules, bot, dealer = Checkout, CheckoutBot, CheckoutDealer
    board = "voicegame.ui.boards.checkout:CheckoutBoard"
    allowance = Allowance(level=6.0, ahead=15.0)
    usual_round = (4.4, 9.5)
    icon = "cart"
    about = "Spot the aisle that fits, and shout first"
    task = "Shout an aisle with neither the card's colour nor its object. None? “Check Out!”"
    summary = (
        "Each round that you win uses up a card of your stack, and the first empty stack wins. "
        "A wrong call costs a coin, and with no coins you are out."
    )
    after_a_tie = "They race for the next card."
    paid_already = "That call has cost its coin already."
    pardon = ("Refund a coin", "coin")
    why_out = "Your last coin is gone."
    wrong_sound = "coin"

    def deal(self, seats: Sequence[Seat], settings: Settings, deck: Deck, seed: int) -> Checkout:
        return Checkout.deal(
            tuple(seat.name for seat in seats),
            seed,
            spared=[seat.name for seat in seats if seat.little],
            teams=teams_of(seats),
        )

    def in_mode(self, game: Checkout, mode: Mode) -> Checkout:
        game = game.shortened(STACK_SHARES[mode]) if mode in STACK_SHARES else game
        return replace(game, family=mode is Mode.KIDS)

    def about_deal(self, game: Checkout) -> str:
        cards = max(each.left for each in game.shoppers)
        return f"{cards} cards each{', nobody goes out' * game.family}"

    def rounds(self, game: Checkout) -> float:
        return PLAYED_SHARE * sum(game.shopper(side[0]).left for side in game.sides)

    def vocabulary(self, deck: Deck) -> Vocabulary:
        return checkout_vocabulary()

    def round_seconds(self, settings: Settings) -> int:
        return settings.checkout_seconds

    def lesson(self, seats: Sequence[Seat], deck: Deck) -> Checkout:
        """Two cards that fit several aisles, and then one that fits none."""
        for seed in count():
            game = self.deal(seats, Settings(), deck, seed)
            you, coach = game.shoppers
            fits = {card: replace(game, card=card).answers for card in you.stack}
            easy = [card for card in you.stack if len(fits[card]) > 2]
            stuck = [card for card in you.stack if fits[card] == (CHECK_OUT,)]
            if easy and stuck and len(game.answers) > 1:
                rest = [card for card in you.stack if card not in (easy[0], stuck[0])]
                break
        return replace(game, shoppers=(replace(you, stack=(easy[0], stuck[0], *rest)), coach))

    def in_danger(self, game: Checkout, player: str) -> bool:
        return game.shopper(player).coins < 2

    def card_name(self, game: Checkout) -> str:
        return f"{game.card.colour} {game.card.thing}"

    def ask(self, game: Checkout) -> str:
        return "Which aisle?"

    def coaching(self, game: Checkout) -> str:
        wanted = f"nothing {game.card.colour} and no {game.card.thing}"
        return f"Shout the number of an aisle with {wanted}. If there is none, shout “Check Out!”"

    def correction(self, game: Checkout, word: str) -> str:
        if word == CHECK_OUT:
            return "it_fits"
        clash = clashes(game.aisles[AISLES.index(word)], game.card)[0]
        return "same_colour" if clash.colour == game.card.colour else "same_food"

    def solution(self, game: Checkout) -> str:
        if game.answers == (CHECK_OUT,):
            return "It fits nowhere: “Check Out!” was right."
        return f"It fits aisle {listed(game.answers, 'or')}."

    def why_wrong(self, game: Checkout, word: str) -> str:
        if word == CHECK_OUT:
            return ""
        held = clashes(game.aisles[AISLES.index(word)], game.card)
        shared = [c.colour if c.colour == game.card.colour else f"the {c.thing}" for c in held]
        return f"Aisle {word} already has {listed(shared)}."

    def penalty(self, game: Checkout, heard: str, word: str, player: str | None) -> Caption:
        why = self.why_wrong(game, word) or "The card does fit an aisle. Keep looking!"
        return Caption(f"{heard} costs a coin", why, "cross")

    def ending_penalty(self, penalty: Caption) -> Caption:
        return Caption(f"{penalty.headline}: the last one", penalty.detail, "coin")

    def restriction(self, game: Checkout) -> str:
        tiebreak = set(game.tied) & set(game.open_to)
        return f"Tiebreak: only {named(game.open_to)}." if tiebreak else ""

    def score(self, game: Checkout, player: str) -> str:
        own = game.shopper(player)
        return "out" if own.is_out else f"{own.left} left, {counted(own.coins, 'coin')}"
