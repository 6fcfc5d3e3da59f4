"""The games, by key, in the order of the menu."""

from voicegame.games.checkout.kind import CheckoutKind
from voicegame.games.kind import Kind
from voicegame.games.tomate.kind import TomateKind

GAMES: dict[str, Kind] = {kind.rules.key: kind for kind in (TomateKind(), CheckoutKind())}


def titles() -> list[tuple[str, str]]:
    return [(key, kind.rules.title) for key, kind in GAMES.items()]
