"""Every round of every seat, and every finished drill."""

import json
import math
import os
import random
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import date
from enum import StrEnum

import msgspec

from voicegame.storage import database
from voicegame.storage.known_players import is_forgotten

DRILL = "drill"
DROP_EMPTY_SITTINGS = (
    "DELETE FROM sittings WHERE id NOT IN (SELECT sitting FROM rounds WHERE sitting != '')"
)
_DROP_GAMES_PLAYED_ALONE = (
    "DELETE FROM rounds WHERE sitting IN (SELECT sitting FROM rounds WHERE sitting != ''"
    " AND profile != '' GROUP BY sitting HAVING min(profile) = :id AND max(profile) = :id)"
)

_ids = random.SystemRandom()


class Result(StrEnum):
    """What a seat did in a round."""

    RIGHT = "right"
    BEATEN = "beaten"  # called the right word, but somebody else took the card
    WRONG = "wrong"
    SILENT = "silent"


@dataclass(frozen=True)
class Round:
    """One seat's round.

    `game` is a game's key, and `mode` is `DRILL` or a kind of full game. `card` is the
    position's `puzzle`, such as the word that was wanted, and `deck` is the name of its deck.
    `reaction` is in seconds, and None if no call was timed. `at` is `time.time()`. `streak` counts
    this round too.

    A round of a full game also has the id of its `sitting`, its `number` there, the seat's name as
    `player`, and whether anybody has `taken` the card. A bot has no `profile_id`. A call whose
    caller is not known has a row with neither a `profile_id` nor a `player`.
    """

    profile_id: str
    game: str
    mode: str
    level: int
    card: str
    result: Result
    reaction: float | None
    at: float
    streak: int = 0
    deck: str = ""
    sitting: str = ""
    number: int = 0
    player: str = ""
    taken: bool = False
    id: int = field(default_factory=lambda: _ids.getrandbits(63), compare=False)

    @property
    def right(self) -> bool:
        return self.result in (Result.RIGHT, Result.BEATEN)

    @property
    def counts(self) -> bool:
        """Whether it shows what the player knows, which silence does not once a card is taken.

        The view `answers` has the rounds that count.
        """
        return self.result is not Result.SILENT or not self.taken


@dataclass(frozen=True)
class Run:
    """A finished drill, which began `at`. `next_level` is the level that it earned.

    `score` counts the right answers. A run of the first release has no `points`. `course` has the
    second of each answer, with the points so far.
    """

    profile_id: str
    game: str
    at: float
    level: int
    score: int
    next_level: int
    deck: str = ""
    points: int | None = None
    course: tuple[tuple[float, int], ...] = ()


def record_rounds(played: Iterable[Round]) -> bool:
    """Store all of the rounds or none. Storing the same `Round` again changes nothing."""
    rounds = without_the_forgotten(played)
    return bool(rounds) and database.write(lambda records: insert_rounds(records, rounds))


def strike_round(played: Round) -> bool:
    """Take back a round that was given to `record_rounds`."""
    key = (played.profile_id, played.game, played.id)
    delete = "DELETE FROM rounds WHERE profile = ? AND game = ? AND id = ?"
    return database.write(lambda records: records.execute(delete, key))


def record_run(run: Run) -> bool:
    """Store a drill, in place of any earlier account of the same one."""
    row = asdict(run) | {"deck": storable(run.deck), "course": json.dumps(run.course)}
    insert = (
        "INSERT OR REPLACE INTO runs VALUES"
        " (:profile_id, :game, :at, :level, :score, :next_level, :deck, :points, :course)"
    )
    if is_forgotten(run.profile_id):
        return False
    return database.write(lambda records: records.execute(insert, row))


def rounds_of(profile_id: str) -> list[Round]:
    """All of a player's rounds, oldest first."""
    return database.read(lambda records: select_rounds(records, "profile = ?", profile_id)) or []


def forget(profile_id: str) -> bool:
    def delete(records: sqlite3.Connection) -> None:
        records.execute(_DROP_GAMES_PLAYED_ALONE, {"id": profile_id})
        records.execute("DELETE FROM rounds WHERE profile = ?", (profile_id,))
        records.execute("DELETE FROM runs WHERE profile = ?", (profile_id,))
        purge(records)

    return not os.path.exists(database.database_file()) or database.write(delete)


def purge(records: sqlite3.Connection) -> None:
    """Finish a deletion, so that the file keeps no trace of it."""
    records.execute(DROP_EMPTY_SITTINGS)
    records.commit()
    # Deleted rows are zeroed, but stale copies can lie in the unused parts of pages.
    records.execute("VACUUM")


def without_the_forgotten(played: Iterable[Round]) -> list[Round]:
    rounds = list(played)
    gone = set(filter(is_forgotten, {one.profile_id for one in rounds}))
    return [one for one in rounds if one.profile_id not in gone]


def insert_rounds(records: sqlite3.Connection, rounds: Iterable[Round]) -> None:
    records.executemany(
        "INSERT OR REPLACE INTO rounds VALUES (:profile_id, :game, :day, :mode, :level, :id, :at,"
        " :card, :right, :reaction, :streak, :result, :deck, :sitting, :number, :player, :taken)",
        map(_row, rounds),
    )


def select_rounds(records: sqlite3.Connection, condition: str, value: str) -> list[Round]:
    """The rounds that meet an SQL condition with one parameter, oldest first."""
    found = records.execute(
        "SELECT profile AS profile_id, game, mode, level, card, result, reaction, at, streak, deck,"
        f" sitting, number, player, taken, id FROM rounds WHERE {condition} ORDER BY at, player",
        (value,),
    )
    names = [column[0] for column in found.description]
    rows = [dict(zip(names, row, strict=True)) for row in found]
    return msgspec.convert(rows, list[Round], strict=False)


def storable(text: str) -> str:
    """A file's name can hold bytes that are no text, which SQLite refuses."""
    return text.encode(errors="replace").decode()


def _row(played: Round) -> dict[str, object]:
    reaction = played.reaction
    return vars(played) | {
        "day": date.fromtimestamp(played.at).toordinal(),
        "card": storable(played.card),
        "deck": storable(played.deck),
        "player": storable(played.player),
        "right": played.right,
        "result": played.result.value,
        "reaction": float(reaction) if reaction is not None and math.isfinite(reaction) else None,
    }
