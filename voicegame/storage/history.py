"""What practice builds on: a player's memory of a deck's words, and the household's best runs."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import msgspec

from voicegame.match.practice.levels import LIGHTNING
from voicegame.match.practice.memory import Memory, Review, days_in_a_row, this_day
from voicegame.storage import database
from voicegame.storage.progress import GUESSED
from voicegame.storage.records import Run, storable

TODAY = "today"  # the mode of the day's words, and the game of their finished run


@dataclass(frozen=True)
class History:
    """`best_runs` has, for each game, every player's best at each level, the highest first.

    `days` are those on which the player has played anything.
    """

    memory: Memory
    days: frozenset[int]
    done_today: bool
    best_runs: Mapping[str, list[Run]]

    @property
    def days_in_a_row(self) -> int:
        return days_in_a_row(self.days, self.memory.today)


def load_history(profile_id: str, deck: str, decks: Mapping[str, str]) -> History:
    """`deck` is the name of the one whose words are learned, and `decks` has that of each game."""
    today = this_day()
    names = {"profile": profile_id, "deck": storable(deck), "today": today, "mode": TODAY}

    def query(records: sqlite3.Connection) -> History:
        days = records.execute("SELECT DISTINCT day FROM rounds WHERE profile = :profile", names)
        finished = records.execute(
            "SELECT at FROM runs WHERE profile = :profile AND game = :mode AND deck = :deck", names
        )
        return History(
            Memory(_reviews(records, names), today),
            frozenset(day for (day,) in days),
            any(date.fromtimestamp(at).toordinal() == today for (at,) in finished),
            {game: _best_runs(records, game, name) for game, name in decks.items()},
        )

    nothing = History(Memory({}, today), frozenset(), False, {game: [] for game in decks})
    return database.read(query) or nothing


def _reviews(records: sqlite3.Connection, names: Mapping[str, object]) -> dict[str, list[Review]]:
    """Rounds from before decks were recorded count for any deck. A burnt fuse is no forgetting."""
    rows = records.execute(
        "SELECT card, day, min(at) IS min(at) FILTER (WHERE correct),"
        " max(at) IS max(at) FILTER (WHERE correct)"
        " FROM answers WHERE profile = :profile AND deck IN (:deck, '') AND day <= :today"
        f" AND NOT ({GUESSED}) AND NOT (level > {LIGHTNING} AND result = 'silent')"
        " GROUP BY card, day ORDER BY card, day",
        names,
    )
    reviews = defaultdict(list)
    for card, day, first_right, last_right in rows:
        reviews[str(card)].append(Review(day, bool(first_right), bool(last_right)))
    return reviews


def _best_runs(records: sqlite3.Connection, game: str, deck: str) -> list[Run]:
    # Beside max(), SQLite takes the other columns from the row that has the maximum.
    rows = records.execute(
        "SELECT profile AS profile_id, game, at, level, score, next_level, deck,"
        " max(points) AS points, course FROM runs WHERE game = ? AND deck = ? AND points > 0"
        " GROUP BY profile, level ORDER BY max(points) DESC, at",
        (game, storable(deck)),
    )
    columns = [column[0] for column in rows.description]
    runs = [dict(zip(columns, row, strict=True)) for row in rows]
    return [msgspec.convert(run | {"course": json.loads(run["course"])}, Run) for run in runs]
