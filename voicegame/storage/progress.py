"""What a player's records add up to: bests, a course over time, and the weakest cards."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from voicegame.match.practice.scores import TOO_SOON
from voicegame.storage import database
from voicegame.storage.records import DRILL

RECENT_ROUNDS = 500  # weak cards are judged on these, so that a mended weakness leaves the list
# The first release's drill recorded a call that came too soon, and gave nothing for it.
GUESSED = f"mode = '{DRILL}' AND ifnull(reaction < {TOO_SOON}, 0)"
_MOST_POINTS = 24
_FEWEST_DAYS = 5  # with fewer, the chart shows groups of rounds instead
_FEWEST_IN_A_GROUP = 5
_WEAKEST_SHOWN = 5


@dataclass(frozen=True)
class Best:
    """Bests at one level of the drill, with any deck. `level` is None for all other play.

    `old_score` is the most cards right in a run from before there were points.
    """

    level: int | None
    fastest: float | None = None
    streak: int = 0
    old_score: int = 0
    points: int = 0


@dataclass(frozen=True)
class Point:
    """Rounds from `day` on. `reaction` is the mean time of the right calls."""

    day: date
    rounds: int
    accuracy: float
    reaction: float | None


@dataclass(frozen=True)
class WeakCard:
    card: str
    missed: int
    asked: int


@dataclass(frozen=True)
class Progress:
    """One player in one game. `level` is what their last drill earned."""

    rounds: int = 0
    right: int = 0
    level: int | None = None
    bests: tuple[Best, ...] = ()
    points: tuple[Point, ...] = ()
    weakest: tuple[WeakCard, ...] = ()

    def best_at(self, level: int) -> Best:
        return next((best for best in self.bests if best.level == level), Best(level))


class _Tally(NamedTuple):
    day: int
    rounds: int
    right: int
    timed: int
    seconds: float


def load_progress(profile_id: str, game: str) -> Progress:
    return database.read(lambda records: _progress(records, profile_id, game)) or Progress()


_WHOSE = "WHERE profile = :profile AND game = :game"
_RIGHT = f"correct AND NOT ({GUESSED})"
_TIME = f"CASE WHEN correct AND reaction >= {TOO_SOON} THEN reaction END"


def _progress(records: sqlite3.Connection, profile_id: str, game: str) -> Progress:
    names = {"profile": profile_id, "game": game}
    days: dict[int, list[_Tally]] = defaultdict(list)
    times: dict[int | None, list[float]] = defaultdict(list)
    streaks: dict[int | None, int] = defaultdict(int)
    for day, mode, level, rounds, right, timed, seconds, fastest, streak in records.execute(
        f"SELECT day, mode, level, count(*), sum({_RIGHT}), count({_TIME}), total({_TIME}),"
        f" min({_TIME}), max(streak) FROM answers {_WHOSE} GROUP BY day, mode, level",
        names,
    ):
        days[day].append(_Tally(day, rounds, right, timed, seconds))
        key = int(level) if mode == DRILL else None
        streaks[key] = max(streaks[key], streak)
        if fastest is not None:
            times[key].append(float(fastest))
    runs = records.execute(
        "SELECT level, max(score) FILTER (WHERE points IS NULL), max(points)"
        f" FROM runs {_WHOSE} GROUP BY level",
        names,
    )
    scores = {level: (int(old or 0), int(points or 0)) for level, old, points in runs}
    earned = records.execute(
        f"SELECT next_level FROM runs {_WHOSE} ORDER BY at DESC LIMIT 1", names
    ).fetchone()
    latest = records.execute(
        f"SELECT day, card, {_RIGHT}, {_TIME} FROM answers {_WHOSE}"
        f" ORDER BY day DESC, at DESC LIMIT {RECENT_ROUNDS}",
        names,
    ).fetchall()[::-1]

    recent: dict[str, list[bool]] = defaultdict(list)
    for _, card, right, _ in latest:
        recent[str(card)].append(bool(right))
    if len(days) >= _FEWEST_DAYS:
        points = _points([_sum(days[day]) for day in sorted(days)], 1)
    else:
        each = [_Tally(day, 1, right, bool(time), time or 0) for day, _, right, time in latest]
        points = _points(each, _FEWEST_IN_A_GROUP)
    return Progress(
        rounds=sum(tally.rounds for tallies in days.values() for tally in tallies),
        right=sum(tally.right for tallies in days.values() for tally in tallies),
        level=int(earned[0]) if earned else None,
        bests=tuple(
            Best(key, min(times[key], default=None), streaks[key], *scores.get(key, (0, 0)))
            for key in sorted(streaks, key=lambda key: math.inf if key is None else key)
        ),
        points=points,
        weakest=_weakest(recent),
    )


def _sum(tallies: Iterable[_Tally]) -> _Tally:
    days, rounds, right, timed, seconds = zip(*tallies, strict=True)
    return _Tally(days[0], sum(rounds), sum(right), sum(timed), sum(seconds))


def _points(tallies: Sequence[_Tally], fewest: int) -> tuple[Point, ...]:
    """Split the tallies into groups of nearly equal size, a point each."""
    if not tallies:
        return ()
    count = max(1, min(_MOST_POINTS, len(tallies) // fewest))
    edges = [len(tallies) * n // count for n in range(count + 1)]
    groups = (_sum(tallies[edges[n] : edges[n + 1]]) for n in range(count))
    return tuple(
        Point(date.fromordinal(day), rounds, right / rounds, seconds / timed if timed else None)
        for day, rounds, right, timed, seconds in groups
    )


def _weakest(recent: Mapping[str, Sequence[bool]]) -> tuple[WeakCard, ...]:
    missed = [
        WeakCard(card, results.count(False), len(results))
        for card, results in recent.items()
        if not all(results)
    ]
    # Two imagined successes keep one unlucky round from outranking a steady weakness.
    missed.sort(key=lambda weak: (-weak.missed / (weak.asked + 2), weak.card))
    return tuple(missed[:_WEAKEST_SHOWN])
