"""The games that can be resumed, and what forgetting a player does to them."""

from pathlib import Path
from typing import NamedTuple

from voicegame.errors import UserError
from voicegame.session.snapshot import VERSION, Snapshot, from_json, to_json
from voicegame.storage import background, notices, profiles, saved_game
from voicegame.storage.files import Document
from voicegame.storage.known_players import is_forgotten
from voicegame.storage.saved_game import Slot


class Unfinished(NamedTuple):
    snapshot: Snapshot
    path: Path | None = None
    saved_at: float = 0.0


def load_unfinished() -> list[Unfinished]:
    """The latest first. A damaged one is set aside, and a newer one left alone, with a notice."""
    background.flush()
    found = []
    for saved in saved_game.load_games():
        try:
            found.append(Unfinished(from_json(saved.snapshot), saved.path, saved.saved_at))
        except UserError as error:
            version = saved.snapshot.get("version")
            if isinstance(version, int) and version > VERSION:
                notices.post(str(error))
            else:
                saved_game.set_aside(saved.path)
    return found[: saved_game.MOST_KEPT]


def save(slot: Slot, snapshot: Snapshot) -> bool:
    """A finished game is deleted. Whoever another program has forgotten meanwhile is left out."""
    rest = None if snapshot.game.over else snapshot
    for player_id in filter(is_forgotten, _profile_ids(snapshot)):
        rest = rest and rest.without(player_id)
    return slot.save(to_json(rest), _profile_ids(rest)) if rest else slot.clear()


def forget_player(player_id: str) -> bool:
    """Remove everything about a player. The others keep the games that they can play on."""

    def without(stored: Document) -> dict[str, object] | None:
        try:
            snapshot = from_json(stored)
        except UserError:
            return None
        rest = snapshot.without(player_id) if player_id in _profile_ids(snapshot) else None
        return to_json(rest) if rest else None

    background.flush()
    return saved_game.take_out(player_id, without) and profiles.forget_player(player_id)


def _profile_ids(snapshot: Snapshot) -> list[str]:
    return [seat.profile for seat in snapshot.seats if seat.profile]
