"""Full games in the records. A sitting is one game from deal to end, however often resumed."""

import json
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace

import msgspec

from voicegame.assets import local_path, portable_path
from voicegame.rules.deck import Deck
from voicegame.storage import database, records
from voicegame.storage.records import Round

_OF = "sitting = ? AND sitting != ''"  # SQLite uses the partial index only if both are said


@dataclass(frozen=True)
class Sitting:
    """`game` is a game's key. The `deck` is kept whole, so that its cards can be played again."""

    id: str
    game: str
    at: float
    deck: Deck


@dataclass(frozen=True)
class Listed:
    """A sitting as a list shows it. `deck` is a name."""

    id: str
    game: str
    at: float
    deck: str
    rounds: int
    players: tuple[str, ...]


def record_from(sitting: Sitting, number: int, played: Iterable[Round]) -> bool:
    """Store rounds in place of all that the sitting has from round `number` on."""
    rounds = records.without_the_forgotten(played)

    def store(connection: sqlite3.Connection) -> None:
        connection.execute(f"DELETE FROM rounds WHERE {_OF} AND number >= ?", (sitting.id, number))
        records.insert_rounds(connection, rounds)
        if rounds:
            deck = json.dumps(asdict(_with_pictures(sitting.deck, portable_path)))
            row = sitting.id, sitting.game, sitting.at, deck
            connection.execute("INSERT OR IGNORE INTO sittings VALUES (?, ?, ?, ?)", row)
        else:
            connection.execute(records.DROP_EMPTY_SITTINGS)

    return database.write(store)


def load_sitting(sitting_id: str) -> tuple[Sitting, list[Round]] | None:
    def query(connection: sqlite3.Connection) -> tuple[Sitting, list[Round]] | None:
        select = "SELECT game, at, deck FROM sittings WHERE id = ?"
        if row := connection.execute(select, (sitting_id,)).fetchone():
            game, at, stored = row
            deck = _with_pictures(msgspec.convert(json.loads(stored), Deck), local_path)
            rounds = records.select_rounds(connection, _OF, sitting_id)
            return Sitting(sitting_id, game, float(at), deck), rounds
        return None

    return database.read(query)


def list_sittings() -> list[Listed]:
    """The newest first."""

    def query(connection: sqlite3.Connection) -> list[Listed]:
        rows = connection.execute(
            "SELECT sittings.id, sittings.game, sittings.at, rounds.deck, max(number),"
            " json_group_array(DISTINCT player) FILTER (WHERE player != '')"
            " FROM rounds JOIN sittings ON sitting = sittings.id"
            " WHERE sitting != '' GROUP BY sitting ORDER BY sittings.at DESC"
        )
        return [
            Listed(key, game, float(at), deck, int(count), tuple(sorted(json.loads(players))))
            for key, game, at, deck, count, players in rows
        ]

    return database.read(query) or []


def forget_sitting(sitting_id: str) -> bool:
    """Delete a game with all its rounds, which then leave its players' progress too."""

    def delete(connection: sqlite3.Connection) -> None:
        connection.execute(f"DELETE FROM rounds WHERE {_OF}", (sitting_id,))
        records.purge(connection)

    return database.write(delete)


def _with_pictures(deck: Deck, change: Callable[[str], str]) -> Deck:
    topics = (
        replace(topic, items=tuple(replace(i, picture=change(i.picture)) for i in topic.items))
        for topic in deck.topics
    )
    return replace(deck, topics=tuple(topics))
