"""Unfinished games, which the next start offers to resume.

There is normally one, and a new game replaces it. A program holds on to the file that it saves in,
so a second game at the same time takes the next file and neither can overwrite the other's.
"""

import itertools
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from voicegame.storage import files, notices
from voicegame.storage.files import Document, read_json, remove_json, write_json
from voicegame.storage.folders import data_dir
from voicegame.storage.known_players import is_forgotten
from voicegame.storage.locks import claim, locked

VERSION = 1

_current: dict[Path, Path] = {}  # by folder: the file that this program last loaded or saved


def saved_games_dir() -> Path:
    return data_dir() / "saved-games"


def save_game(snapshot: Mapping[str, object], profile_ids: Iterable[str]) -> bool:
    """Store `snapshot`, a JSON value. `profile_ids` are the players whom it mentions."""
    players = list(profile_ids)
    if any(map(is_forgotten, players)):
        return False
    folder = saved_games_dir()
    numbered = (folder / f"{n}.json" for n in itertools.count(1))
    try:
        path = next(filter(_is_ours, itertools.chain([_current_file()], numbered)))
    except OSError as error:
        notices.cannot_save(_current_file(), error)
        return False
    _current[folder] = path
    # The ids come first, so that even a cut-off copy says whose it is.
    return write_json(path, VERSION, {"profiles": players, "snapshot": snapshot})


def load_game() -> Document | None:
    """Return the snapshot that was saved last."""
    for path in sorted(_files("*.json"), key=_changed_at, reverse=True):
        if saved := read_json(path, VERSION, _parse):
            _current[path.parent] = path
            return saved[1]
    return None


def clear_game() -> bool:
    """Delete the game that was last loaded or saved, unless another program is playing it."""
    path = _current_file()
    try:
        return not path.exists() or (_is_ours(path) and remove_json(path, VERSION))
    except OSError as error:
        notices.cannot_save(path, error)
        return False


def set_game_aside() -> None:
    """For a snapshot that `load_game` returned but that makes no sense as a game."""
    path = _current_file()
    files.done_under_lock(path, lambda: read_json(path, VERSION, _parse) and files.set_aside(path))


def forget(profile_id: str) -> bool:
    """Delete every saved game with this player in it, and say whether none is left."""
    folder = saved_games_dir()
    if not _files("*.json*"):
        return True
    try:
        with locked(folder):
            for leftover in _files("*.json.new"):
                leftover.unlink()
            theirs = [p for p in _files("*.json") if profile_id.encode() in p.read_bytes()]
            removed = [remove_json(path, VERSION) for path in theirs]
            return all(removed)
    except OSError as error:
        notices.cannot_save(_current_file(), error)
        return False


def _current_file() -> Path:
    folder = saved_games_dir()
    return _current.get(folder, folder / "1.json")


def _is_ours(path: Path) -> bool:
    return claim(path.with_suffix(".lock"))


def _files(pattern: str) -> list[Path]:
    try:
        return list(saved_games_dir().glob(pattern))
    except OSError:
        return []


def _changed_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _parse(document: Document) -> tuple[list[str], Document]:
    stored = document["profiles"], document["snapshot"]
    return msgspec.convert(stored, tuple[list[str], Document])
