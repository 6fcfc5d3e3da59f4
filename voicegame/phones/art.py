"""The colours and pictures of a page. The window supplies them, in a subclass."""

from voicegame.match.roster import Roster
from voicegame.phones.messages import Option
from voicegame.rules.game import Game


class Art:
    """`pictures` are the PNGs that pages may fetch, by name. This class has words alone."""

    def __init__(self) -> None:
        self.pictures: dict[str, bytes] = {}

    def colour(self, sign: str, roster: Roster) -> str:
        """The CSS colour of the seat with a call sign, or of the one that it would get."""
        return ""

    def prepare(self, game: Game) -> None:
        """Called every frame, so that a round's pictures are ready before its card is shown."""

    def answer(self, game: Game, word: str) -> Option:
        return Option(word, game.deck.written(word))
