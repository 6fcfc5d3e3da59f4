"""The games, by key, in the order of the menu."""

from voicegame.games.checkout.kind import CheckoutKind
from voicegame.games.kind import Kind
from voicegame.games.nameit.kind import NameItKind
from voicegame.games.tomate.kind import TomateKind
from voicegame.rules.deck import Deck

_KINDS = TomateKind(), CheckoutKind(), NameItKind()
GAMES: dict[str, Kind] = {kind.rules.key: kind for kind in _KINDS}


def offered(deck: Deck) -> list[str]:
    """The keys of all games, first those that suit this deck."""
    return sorted(GAMES, key=lambda key: not GAMES[key].suits(deck))


def titles() -> list[tuple[str, str]]:
    return [(key, kind.rules.title) for key, kind in GAMES.items()]
