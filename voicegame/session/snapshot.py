"""A match between two rounds as plain JSON values, deck included, and back.

The field names of the saved classes are the format. Renaming one needs a new `VERSION` and a
migration; a test opens a stored game of each version.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any

import msgspec

from voicegame.assets import local_path, portable_path
from voicegame.errors import UserError
from voicegame.games.catalogue import GAMES
from voicegame.games.modes import Mode
from voicegame.match.bots import LEVELS
from voicegame.match.roster import TEAMS, Roster
from voicegame.match.seats import Seat, teams_of
from voicegame.match.summary import Tally
from voicegame.rules.actions import Remove, require, require_table
from voicegame.rules.game import Game
from voicegame.storage.profiles import head_start_as_mark

VERSION = 3
UNKNOWN = "Somebody"
_SITTING: Any = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]*$")]


@dataclass(frozen=True)
class Snapshot:
    """`seats` are all whom the position mentions. `sitting` groups the game's records."""

    game: Game
    seats: tuple[Seat, ...]
    tally: Tally
    mode: Mode = Mode.CLASSIC
    sitting: str = ""

    @property
    def retired(self) -> list[str]:
        """The ids of those who have been removed."""
        return [seat.id for seat in self.seats if seat.name not in self.game.standings]

    def with_seats(self, seats: Sequence[Seat]) -> "Snapshot":
        """The same players in the same order, perhaps under other names."""
        names = {old.name: new.name for old, new in zip(self.seats, seats, strict=True)}

        def rename(name: str) -> str:
            return names.get(name, name)

        game, tally = self.game.renamed(rename), self.tally.renamed(rename)
        return replace(self, game=game, seats=tuple(seats), tally=tally)

    def without(self, player_id: str) -> "Snapshot | None":
        """The game with no trace of who this player was, or None if the others cannot play on."""
        roster, game = Roster(self.seats), self.game
        gone = roster.seat(player_id)
        if list(game.standings) == [gone.name]:  # the last of a table that plays together
            return None
        if gone.name in game.standings:
            game = game.apply(Remove(gone.name))[0]
        if game.over or all(s.bot for s in self.seats if s.name in game.playing):
            return None
        unknown = Seat(roster.unused(UNKNOWN), gone.sign, team=gone.team)
        seats = [unknown if seat is gone else seat for seat in self.seats]
        return replace(self, game=game).with_seats(seats)


def to_json(snapshot: Snapshot) -> dict[str, object]:
    saved = {"version": VERSION, "kind": snapshot.game.key, **asdict(snapshot)}
    return _with_pictures(saved, portable_path)


def from_json(saved: dict[str, Any]) -> Snapshot:
    """Raises `UserError` if it is damaged or from a newer version."""
    try:
        if saved["version"] > VERSION:
            raise UserError("A saved game is from a newer voicegame. Update to resume it.")
        saved = _with_pictures(_migrated(deepcopy(saved)), local_path)
        game = msgspec.convert(saved["game"], GAMES[saved["kind"]].rules)
        seats = msgspec.convert(saved["seats"], tuple[Seat, ...])
        _check_seats(seats, game)
        require(bool(game.answers and game.standings), "nothing to play")
        require(set(saved["tally"]) <= set(asdict(Tally())), "no such figure")
        game.check(tuple(seat.name for seat in seats))
        tally = msgspec.convert(saved["tally"], Tally)
        sitting = msgspec.convert(saved["sitting"], _SITTING)
        return Snapshot(game, seats, tally, Mode(saved["mode"]), sitting)
    except (AttributeError, LookupError, TypeError, ValueError, StopIteration) as error:
        raise UserError("A saved game is damaged and cannot be resumed.") from error


def _migrated(saved: dict[str, Any]) -> dict[str, Any]:
    """Any other field that a version added has a default which gives the older game."""
    if saved["version"] < 2:
        saved["mode"] = Mode.CLASSIC
    if saved["version"] < 3:
        saved["sitting"] = ""
        saved["seats"] = [*map(head_start_as_mark, saved["seats"])]
    return saved


def _check_seats(seats: Sequence[Seat], game: Game) -> None:
    require_table(tuple(game.standings), bool(game.teams))
    for distinct in ({seat.name for seat in seats}, {seat.id for seat in seats}):
        require(len(distinct) == len(seats), "two players are the same")
    require(all(seat.bot in (None, *LEVELS) for seat in seats), "no such bot")
    require(all(seat.team in (TEAMS if game.teams else ("",)) for seat in seats), "no such team")
    require(game.teams == teams_of(seats), "other teams")


def _with_pictures(saved: dict[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    for topic in saved["game"].get("deck", {}).get("topics", ()):
        for item in topic["items"]:
            item["picture"] = change(item.get("picture", ""))
    return saved
