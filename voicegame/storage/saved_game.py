"""The last unfinished games, each in a numbered file.

A program holds on to the files that it saves in, so a second one takes others, and neither can
overwrite the other's.
"""

import itertools
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from voicegame.storage import files, notices
from voicegame.storage.files import Document, read_json, remove_json, write_json
from voicegame.storage.folders import data_dir
from voicegame.storage.known_players import is_forgotten
from voicegame.storage.locks import claim, locked

VERSION = 1
MOST_KEPT = 5
_YEAR_3000 = 32_503_680_000


class SavedGame(NamedTuple):
    """`profiles` are the ids of the players whom the `snapshot` mentions."""

    path: Path
    profiles: list[str]
    snapshot: Document
    saved_at: float


class Slot:
    """Where one game is saved: in the file that it was loaded from, or else in a new one."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path

    def save(self, snapshot: Mapping[str, object], profile_ids: Iterable[str]) -> bool:
        """Store `snapshot`, a JSON value. One game more than is kept pushes out the oldest."""
        players = list(profile_ids)
        if any(map(is_forgotten, players)):
            return False
        try:
            is_new = not (self._path and _is_ours(self._path))
            path = _free_file() if is_new or not self._path else self._path
        except OSError as error:
            notices.cannot_save(saved_games_dir() / "1.json", error)
            return False
        if not _write(path, players, snapshot, time.time()):
            return False
        self._path = path
        if is_new:
            others = [each.path for each in load_games() if each.path != path]
            for old in others[MOST_KEPT - 1 :]:
                Slot(old).clear()
        return True

    def clear(self) -> bool:
        """Delete the game, unless another program is playing it."""
        path = self._path
        try:
            if path and path.exists() and not (_is_ours(path) and remove_json(path, VERSION)):
                return False
        except OSError as error:
            notices.cannot_save(path or saved_games_dir(), error)
            return False
        self._path = None
        return True


def saved_games_dir() -> Path:
    return data_dir() / "saved-games"


def load_games() -> list[SavedGame]:
    """The one that was saved last comes first."""
    found = filter(None, map(_read, _files("*.json")))
    return sorted(found, key=lambda each: each.saved_at, reverse=True)


def set_aside(path: Path) -> None:
    """For a snapshot that `load_games` returned but that makes no sense as a game."""
    files.done_under_lock(path, lambda: _read(path) and files.set_aside(path))


def take_out(profile_id: str, without: Callable[[Document], Mapping[str, object] | None]) -> bool:
    """Store what is left of each game `without` this player, and say whether that worked.

    A game of which nothing is left stays as it is, for `forget` to delete.
    """
    for saved in load_games():
        if profile_id in saved.profiles and (rest := without(saved.snapshot)):
            others = [each for each in saved.profiles if each != profile_id]
            if not _write(saved.path, others, rest, saved.saved_at):
                return False
    return True


def forget(profile_id: str) -> bool:
    """Delete every saved game that still has this player in it, and say whether none is left."""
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
        notices.cannot_save(folder / "1.json", error)
        return False


def _free_file() -> Path:
    numbered = (saved_games_dir() / f"{n}.json" for n in itertools.count(1))
    return next(path for path in numbered if not path.exists() and _is_ours(path))


def _is_ours(path: Path) -> bool:
    return claim(path.with_suffix(".lock"))


def _files(pattern: str) -> list[Path]:
    try:
        return list(saved_games_dir().glob(pattern))
    except OSError:
        return []


def _write(path: Path, players: list[str], snapshot: Mapping[str, object], at: float) -> bool:
    # The ids come first, so that even a cut-off copy says whose it is.
    return write_json(path, VERSION, {"profiles": players, "saved_at": at, "snapshot": snapshot})


def _read(path: Path) -> SavedGame | None:
    def parse(document: Document) -> SavedGame:
        at = document.get("saved_at") or _changed_at(path)
        stored = document["profiles"], document["snapshot"], at
        players, snapshot, at = msgspec.convert(stored, tuple[list[str], Document, float])
        return SavedGame(path, players, snapshot, at if 0 <= at < _YEAR_3000 else 0.0)

    return read_json(path, VERSION, parse)


def _changed_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
