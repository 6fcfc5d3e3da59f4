"""A bot that knows some words and not others, and learns a word by seeing its answer."""

from voicegame.match.bots import QUICKEST, Bot
from voicegame.rules.nameit import NameIt

_QUICKER = 0.7  # naming what is in sight, against recalling it
_GIVES_UP = (4.0, 7.0)  # when a bot that does not know the word tries its luck


class NameItBot(Bot):
    def __init__(self, level: str, seed: int) -> None:
        super().__init__(level, seed)
        self._learned: set[str] = set()

    def calls(self, game: NameIt) -> list[tuple[float, str]]:
        if game.card in self._learned or self._happens(self._skill.attention):
            seconds = self._about(_QUICKER * self._skill.reaction) + self._freeze()
            return [(max(QUICKEST, seconds), game.card)]
        return [(self._random.uniform(*_GIVES_UP), self._random.choice(game.choices))]

    def round_over(self, before: NameIt) -> None:
        if self._happens(self._skill.attention):
            self._learned.add(before.card)
