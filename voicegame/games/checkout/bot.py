"""A bot that looks through the aisles one at a time."""

from voicegame.match.bots import QUICKEST, Bot
from voicegame.rules.checkout import AISLES, CHECK_OUT, Checkout, clashes

_RECOVERY = 1.5  # after a wrong aisle


class CheckoutBot(Bot):
    def calls(self, game: Checkout) -> list[tuple[float, str]]:
        """Every call up to the first right one. A second, careful look follows a fruitless one."""
        skill = self._skill
        calls: list[tuple[float, str]] = []
        seconds = max(QUICKEST, self._about(skill.reaction) + self._freeze())
        first = self._random.choice([0, self._random.randrange(len(AISLES))])
        order = [(first + step) % len(AISLES) for step in range(len(AISLES))]
        for careful in (False, True):
            for number in order:
                aisle = game.aisles[number]
                in_the_way = clashes(aisle, game.card)
                checked = aisle.index(in_the_way[0]) + 1 if in_the_way else len(aisle)
                seconds += self._about(skill.glance * checked)
                slipped = not careful and len(in_the_way) < 2 and self._happens(skill.slip)
                if not in_the_way and not slipped:
                    return [*calls, (seconds, AISLES[number])]
                if in_the_way and slipped:
                    calls.append((seconds, AISLES[number]))
                    seconds += self._about(_RECOVERY)
            seconds += self._about(skill.reaction / 2)  # nobody says this lightly
            calls.append((seconds, CHECK_OUT))
            if CHECK_OUT in game.answers:
                break
            seconds += self._about(_RECOVERY)
        return calls
