"""One player's turn in the warm-up: a row of pictures, called one after another."""

from dataclasses import dataclass, field
from statistics import median

from voicegame.hearing.calls import Shout
from voicegame.hearing.voiceprint import Voiceprint

CALLS = 12
ENOUGH_CALLS = 6  # to know a voice by, when a turn was cut short
REFRESHER_CALLS = 4
INDOOR_SHARE = 1 / 6
LOUDER_DB = 6.0  # than their own indoor voice, for each further star
LOUD_ANYWAY_DB = (-12.0, -9.0)  # the microphone has little more to give
SOFT_SHOUTS = 2  # after so many, the player is reminded to shout


@dataclass
class WarmUp:
    """The first calls are in an indoor voice, and the rest are shouts, which win more stars.

    Any word will do, however soft, so that nobody is held up. `stars` has those of each call.
    No call counts that began before `prompted_at`.
    """

    prompted_at: float
    calls: int = CALLS
    samples: list[Voiceprint] = field(default_factory=list)
    stars: list[int] = field(default_factory=list)
    _indoor: list[float] = field(default_factory=list)

    @property
    def done(self) -> int:
        return len(self.samples)

    @property
    def finished(self) -> bool:
        return self.done >= self.calls

    @property
    def indoor_calls(self) -> int:
        return max(1, round(self.calls * INDOOR_SHARE))

    @property
    def wants_a_shout(self) -> bool:
        return self.done >= self.indoor_calls

    @property
    def needs_a_reminder(self) -> bool:
        """True once in a turn, if the first shouts were no louder than the indoor voice."""
        return self.stars[self.indoor_calls :] == [1] * SOFT_SHOUTS

    @property
    def goals_db(self) -> list[float]:
        """How loud a shout must be for each further star. A small voice can win too."""
        if not self.wants_a_shout:
            return []
        steps = enumerate(LOUD_ANYWAY_DB, 1)
        return [min(most, median(self._indoor) + n * LOUDER_DB) for n, most in steps]

    def hear(self, shout: Shout) -> bool:
        """Say whether the shout was taken."""
        if self.finished or shout.voice is None or shout.start < self.prompted_at:
            return False
        self.stars.append(1 + sum(shout.loudness >= goal for goal in self.goals_db))
        if not self.wants_a_shout:
            self._indoor.append(shout.loudness)
        self.samples.append(shout.voice)
        self.prompted_at = shout.end
        return True
