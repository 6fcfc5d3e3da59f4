"""The colours and pictures of a page. The window supplies them, in a subclass."""

from collections.abc import Sequence

from voicegame.phones.messages import Option
from voicegame.rules.game import Game


class Art:
    """`pictures` are the PNGs that pages may fetch, by name. This class has words alone."""

    def __init__(self) -> None:
        self.pictures: dict[str, bytes] = {}

    def colour(self, sign: str, table: Sequence[str]) -> str:
        """The CSS colour of a call sign, given all the signs at the table."""
        return ""

    def prepare(self, game: Game) -> None:
        """Called every frame, so that a round's pictures are ready before its card is shown."""

    def answer(self, game: Game, word: str) -> Option:
        return Option(word, game.deck.written(word))
