"""A match between two rounds as plain JSON values, deck included, and back.

The field names of the saved classes are the format. Renaming one needs a new `VERSION` and a
migration; a test opens a stored game of each version.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from voicegame.assets import ASSETS
from voicegame.errors import UserError
from voicegame.match.seats import Seat
from voicegame.match.summary import Tally
from voicegame.rules.checkout import Checkout
from voicegame.rules.game import Game
from voicegame.rules.tomate import Tomate

VERSION = 1
BUILT_IN = "built-in:"  # the game's own pictures move when it is installed anew


@dataclass(frozen=True)
class Snapshot:
    game: Game
    seats: tuple[Seat, ...]
    tally: Tally


def to_json(snapshot: Snapshot) -> dict[str, object]:
    return {
        "version": VERSION,
        "kind": snapshot.game.key,
        "game": _plain(_with_pictures(snapshot.game, _portable)),
        "seats": _plain(snapshot.seats),
        "tally": _plain(snapshot.tally),
    }


def from_json(saved: dict[str, Any]) -> Snapshot:
    """Raises `UserError` if it is damaged or from a newer version."""
    try:
        if saved["version"] > VERSION:
            raise UserError("The saved game is from a newer voicegame. Update to resume it.")
        kind = {Tomate.key: Tomate, Checkout.key: Checkout}[saved["kind"]]
        game: Game = _with_pictures(_build(kind, saved["game"]), _local)
        seats: tuple[Seat, ...] = _build(tuple[Seat, ...], saved["seats"])
        if not game.answers or not set(game.standings) <= {seat.name for seat in seats}:
            raise ValueError("the seats are not those of the game")
        return Snapshot(game, seats, _build(Tally, saved["tally"]))
    except (LookupError, TypeError, ValueError, StopIteration) as error:
        raise UserError("The saved game is damaged and cannot be resumed.") from error


def _plain(value: object) -> object:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return value.value if isinstance(value, Enum) else value


def _build(kind: Any, value: Any) -> Any:
    if get_origin(kind) is UnionType:
        filled = next(option for option in get_args(kind) if option is not NoneType)
        return None if value is None else _build(filled, value)
    if get_origin(kind) is tuple:
        return tuple(_build(get_args(kind)[0], each) for each in _checked(list, value))
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        return kind(**{k: _build(hints[k], each) for k, each in _checked(dict, value).items()})
    if issubclass(kind, Enum):
        return kind(value)
    return _checked((int, float) if kind is float else kind, value)


def _checked(kind: type | tuple[type, ...], value: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind}")
    return value


def _with_pictures(game: Game, change: Callable[[str], str]) -> Game:
    if not isinstance(game, Tomate):
        return game
    topics = tuple(
        replace(topic, items=tuple(replace(i, picture=change(i.picture)) for i in topic.items))
        for topic in game.deck.topics
    )
    return replace(game, deck=replace(game.deck, topics=topics))


def _portable(picture: str) -> str:
    path = Path(picture)
    inside = path.is_relative_to(ASSETS.resolve())
    return BUILT_IN + path.relative_to(ASSETS.resolve()).as_posix() if inside else picture


def _local(picture: str) -> str:
    inside = picture.startswith(BUILT_IN)
    return str(ASSETS.resolve() / picture.removeprefix(BUILT_IN)) if inside else picture
