"""Computer players that hesitate, forget and err as people do."""

from dataclasses import dataclass
from random import Random

from voicegame.rules.game import OwnGame


@dataclass(frozen=True)
class Skill:
    """Times are medians, in seconds."""

    reaction: float  # to say a word that is fresh in its mind
    attention: float  # chance that a new hidden card sinks in; otherwise the old one lingers
    half_life: float  # rounds after which half of what it knew is forgotten
    glance: float  # to check one card in an aisle
    slip: float  # chance of missing an aisle's only clash, and of passing an aisle that fits
    hesitation: float  # chance of freezing for a moment


SKILLS = {
    "beginner": Skill(3.4, attention=0.62, half_life=7, glance=1.2, slip=0.08, hesitation=0.3),
    "casual": Skill(2.2, attention=0.8, half_life=16, glance=0.45, slip=0.045, hesitation=0.2),
    "skilled": Skill(1.45, attention=0.9, half_life=40, glance=0.19, slip=0.025, hesitation=0.12),
    "expert": Skill(0.95, attention=0.96, half_life=90, glance=0.085, slip=0.01, hesitation=0.06),
}
LEVELS = tuple(SKILLS)

_SPREAD = 0.25  # of the logarithm: people's reaction times have a long slow tail
_FORM = 0.1  # the same, from one game to the next
_FREEZE = 0.8  # of its reaction time
QUICKEST = 0.45


class Bot:
    def __init__(self, level: str, seed: int) -> None:
        self._skill, self._random = SKILLS[level], Random(seed)
        self._form = self._random.lognormvariate(0, _FORM)

    def study(self, game: OwnGame) -> None:
        """All hidden cards are face up: at the start, and after a resume, undo or long pause."""

    def calls(self, game: OwnGame) -> list[tuple[float, str]]:
        """A card is revealed. Return this round's calls, as seconds from now and word."""
        raise NotImplementedError

    def round_over(self, before: OwnGame) -> None:
        """The verdict is shown, and any card that takes a hidden one's place."""

    def _freeze(self) -> float:
        frozen = self._happens(self._skill.hesitation)
        return self._about(_FREEZE * self._skill.reaction) if frozen else 0.0

    def _about(self, median: float) -> float:
        return median * self._form * self._random.lognormvariate(0, _SPREAD)

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance
