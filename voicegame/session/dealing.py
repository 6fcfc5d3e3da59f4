"""From the settings to a new game and its options."""

from collections.abc import Sequence

from voicegame.match.seats import Options, Seat
from voicegame.rules.checkout import Checkout
from voicegame.rules.deck import Deck
from voicegame.rules.game import Game
from voicegame.rules.tomate import Tomate
from voicegame.storage.settings import Settings

PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.7}


def deal(key: str, seats: Sequence[Seat], settings: Settings, deck: Deck, seed: int) -> Game:
    names = tuple(seat.name for seat in seats)
    if key == Tomate.key:
        return Tomate.deal(
            deck,
            names,
            seed,
            topics=settings.topics,
            short_pile=settings.short_pile,
            strict=settings.strict,
        )
    return Checkout.deal(
        names,
        seed,
        family=settings.family_mode,
        extra_coins={seat.name: seat.extra_coins for seat in seats},
        fewer_cards={seat.name: seat.fewer_cards for seat in seats},
    )


def options_for(key: str, settings: Settings, unattended: bool) -> Options:
    """An unattended table cannot pass, so its timers are never off."""
    chosen, usual = (
        each.tomate_seconds if key == Tomate.key else each.checkout_seconds
        for each in (settings, Settings())
    )
    return Options(
        round_seconds=chosen or (usual if unattended else 0),
        tie_window=settings.tie_window_ms / 1000,
        pace=PACES[settings.pace],
        auto_handicap=settings.auto_handicap,
        unattended=unattended,
    )
