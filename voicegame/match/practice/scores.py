"""How a drill is scored: a right card earns its worth, and as much again for speed and a streak."""

from collections.abc import Sequence
from dataclasses import dataclass

TOO_SOON = 0.2  # seconds; nobody reads a card and answers sooner
FULL_STREAK = 10  # right cards before this one, for the whole bonus
NO_BONUS_AFTER = 3  # times the usual time for a card

Course = tuple[tuple[float, int], ...]  # seconds of the run, and the points by then


@dataclass(frozen=True)
class Attempt:
    """One round of a drill. `card` is the word that was wanted, or the kind of position.

    `said` and `reaction` are None if there was no call. `at` is seconds on the run's clock.
    """

    card: str
    said: str | None
    right: bool
    reaction: float | None
    at: float = 0.0


@dataclass(frozen=True)
class Score:
    """A run so far. `gained` is what its last card earned, and `times` are of the right calls."""

    cards: int
    times: tuple[float, ...]
    streak: int
    longest_streak: int
    gained: int
    course: Course

    @property
    def right(self) -> int:
        return len(self.times)

    @property
    def accuracy(self) -> float:
        return self.right / self.cards if self.cards else 0.0

    @property
    def points(self) -> int:
        return self.course[-1][1] if self.course else 0


def score(attempts: Sequence[Attempt], worth: int, usual_seconds: float) -> Score:
    """Add up a run whose cards are `worth` so many points, and take a grown-up `usual_seconds`."""
    times: list[float] = []
    course: list[tuple[float, int]] = []
    points = streak = longest = gained = 0
    for attempt in attempts:
        if not attempt.right or attempt.reaction is None:
            streak = gained = 0
            continue
        for_speed = max(0, 1 - attempt.reaction / (NO_BONUS_AFTER * usual_seconds))
        for_streak = min(1, streak / FULL_STREAK)
        gained = round(worth * (1 + for_speed + for_streak))
        points += gained
        streak += 1
        longest = max(longest, streak)
        times.append(attempt.reaction)
        course.append((round(attempt.at, 2), points))
    return Score(len(attempts), tuple(times), streak, longest, gained, tuple(course))


def points_by(course: Course, seconds: float) -> int:
    """The points that a run had after so many seconds."""
    return max((points for at, points in course if at <= seconds), default=0)
