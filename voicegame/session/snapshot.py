"""A match between two rounds as plain JSON values, deck included, and back.

The field names of the saved classes are the format. Renaming one needs a new `VERSION` and a
migration; a test opens a stored game of each version.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import msgspec

from voicegame.assets import ASSETS
from voicegame.errors import UserError
from voicegame.games.catalogue import GAMES
from voicegame.games.modes import Mode
from voicegame.match.bots import LEVELS
from voicegame.match.seats import Seat
from voicegame.match.summary import Tally
from voicegame.rules.actions import require, require_table
from voicegame.rules.game import Game

VERSION = 2  # which only added fields: their defaults give the game of version 1
BUILT_IN = "built-in:"  # the game's own pictures move when it is installed anew


@dataclass(frozen=True)
class Snapshot:
    game: Game
    seats: tuple[Seat, ...]
    tally: Tally
    mode: Mode = Mode.CLASSIC


def to_json(snapshot: Snapshot) -> dict[str, object]:
    saved = {"version": VERSION, "kind": snapshot.game.key, **asdict(snapshot)}
    return _with_pictures(saved, _portable)


def from_json(saved: dict[str, Any]) -> Snapshot:
    """Raises `UserError` if it is damaged or from a newer version."""
    try:
        if saved["version"] > VERSION:
            raise UserError("The saved game is from a newer voicegame. Update to resume it.")
        saved = _with_pictures(deepcopy(saved), _local)
        game = msgspec.convert(saved["game"], GAMES[saved["kind"]].rules)
        seats = msgspec.convert(saved["seats"], tuple[Seat, ...])
        names = tuple(seat.name for seat in seats)
        require_table(names)
        require(all(seat.bot in (None, *LEVELS) for seat in seats), "no such bot")
        require(bool(game.answers and game.standings), "nothing to play")
        require(set(saved["tally"]) <= set(asdict(Tally())), "no such figure")
        game.check(names)
        mode = Mode(saved.get("mode", Mode.CLASSIC))
        return Snapshot(game, seats, msgspec.convert(saved["tally"], Tally), mode)
    except (AttributeError, LookupError, TypeError, ValueError, StopIteration) as error:
        raise UserError("The saved game is damaged and cannot be resumed.") from error


def _with_pictures(saved: dict[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    for topic in saved["game"].get("deck", {}).get("topics", ()):
        for item in topic["items"]:
            item["picture"] = change(item.get("picture", ""))
            for later in ("spelling", "sounds_like", "clue", "secret"):
                if item.get(later) in ("", False):
                    del item[later]  # a card without them is saved as the first release saved it
    return saved


def _portable(picture: str) -> str:
    path = Path(picture)
    inside = path.is_relative_to(ASSETS.resolve())
    return BUILT_IN + path.relative_to(ASSETS.resolve()).as_posix() if inside else picture


def _local(picture: str) -> str:
    inside = picture.startswith(BUILT_IN)
    return str(ASSETS.resolve() / picture.removeprefix(BUILT_IN)) if inside else picture
