"""A bot that answers from its own memory of what it has seen, never from the hidden card."""

from dataclasses import dataclass

from voicegame.match.bots import QUICKEST, Bot
from voicegame.rules.tomate import Tomate

_SLOWER_PER_ROUND = 0.02  # an older memory takes longer to come
_GIVES_UP = (4.0, 7.0)  # when a bot that has forgotten tries its luck


@dataclass
class _Memory:
    word: str | None
    age: int = 0


class TomateBot(Bot):
    def study(self, game: Tomate) -> None:
        attention = self._skill.attention
        self._memories = [_Memory(w if self._happens(attention) else None) for w in game.hidden]

    def calls(self, game: Tomate) -> list[tuple[float, str]]:
        memory = self._memories[game.topic]
        if memory.word is None or memory.word not in game.choices:
            return [(self._random.uniform(*_GIVES_UP), self._random.choice(game.choices))]
        seconds = self._about(self._skill.reaction * (1 + _SLOWER_PER_ROUND * memory.age))
        return [(max(QUICKEST, seconds + self._freeze()), memory.word)]

    def round_over(self, before: Tomate) -> None:
        for memory in self._memories:
            memory.age += 1
            if not self._happens(0.5 ** (1 / self._skill.half_life)):
                memory.word = None
        # The classic mistake: the card that was just turned over is the one that sticks.
        noticed = self._happens(self._skill.attention)
        self._memories[before.topic] = _Memory(before.card if noticed else before.answers[0])
