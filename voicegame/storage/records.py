"""Every round that a player has played, and every drill that they have finished."""

import math
import os
import random
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from voicegame.storage import database
from voicegame.storage.known_players import is_forgotten

DRILL = "drill"

_ids = random.SystemRandom()


@dataclass(frozen=True)
class Round:
    """One player's round.

    `game` is a game's key, and `mode` is `DRILL` or a kind of full game. `card` is the
    position's `puzzle`, such as the word that was wanted. `reaction` is in seconds, and None if
    they did not call. `at` is `time.time()`. `streak` counts this round too.
    """

    profile_id: str
    game: str
    mode: str
    level: int
    card: str
    right: bool
    reaction: float | None
    at: float
    streak: int = 0
    id: int = field(default_factory=lambda: _ids.getrandbits(63), compare=False)


@dataclass(frozen=True)
class Run:
    """A finished drill, which began `at`. `next_level` is the level that it earned."""

    profile_id: str
    game: str
    at: float
    level: int
    score: int
    next_level: int


def record_rounds(played: Iterable[Round]) -> bool:
    """Store all of the rounds or none. Storing the same `Round` again changes nothing."""
    rounds = list(played)
    gone = set(filter(is_forgotten, {one.profile_id for one in rounds}))
    rows = [_row(one) for one in rounds if one.profile_id not in gone]
    insert = "INSERT OR REPLACE INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    return bool(rows) and database.write(lambda records: records.executemany(insert, rows))


def strike_round(played: Round) -> bool:
    """Take back a round that was given to `record_rounds`."""
    key = (played.profile_id, played.game, played.id)
    delete = "DELETE FROM rounds WHERE profile = ? AND game = ? AND id = ?"
    return database.write(lambda records: records.execute(delete, key))


def record_run(run: Run) -> bool:
    """Store a drill, in place of any earlier account of the same one."""
    row = (run.profile_id, run.game, run.at, run.level, run.score, run.next_level)
    insert = "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?)"
    if is_forgotten(run.profile_id):
        return False
    return database.write(lambda records: records.execute(insert, row))


def rounds_of(profile_id: str) -> list[Round]:
    """All of a player's rounds, oldest first."""

    def query(records: sqlite3.Connection) -> list[Round]:
        rows = records.execute(
            "SELECT game, mode, level, card, correct, reaction, at, streak, id FROM rounds"
            " WHERE profile = ? ORDER BY at",
            (profile_id,),
        )
        return [
            Round(profile_id, game, mode, level, card, bool(right), reaction, at, streak, number)
            for game, mode, level, card, right, reaction, at, streak, number in rows
        ]

    return database.read(query) or []


def forget(profile_id: str) -> bool:
    def delete(records: sqlite3.Connection) -> None:
        records.execute("DELETE FROM rounds WHERE profile = ?", (profile_id,))
        records.execute("DELETE FROM runs WHERE profile = ?", (profile_id,))
        records.commit()
        # Deleted rows are zeroed, but stale copies can lie in the unused parts of pages.
        records.execute("VACUUM")

    return not os.path.exists(database.database_file()) or database.write(delete)


def _row(played: Round) -> tuple[object, ...]:
    timed = played.reaction is not None and math.isfinite(played.reaction)
    return (
        played.profile_id,
        played.game,
        date.fromtimestamp(played.at).toordinal(),
        played.mode,
        int(played.level),
        played.id,
        float(played.at),
        played.card.encode(errors="replace").decode(),
        bool(played.right),
        float(played.reaction or 0) if timed else None,
        int(played.streak),
    )
