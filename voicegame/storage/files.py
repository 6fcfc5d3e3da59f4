"""Versioned JSON files that survive a kill, a full disk and a second game.

A file is one JSON object with a whole-number `version`. Nothing here raises for trouble with the
disk or a file: it posts a notice and returns None or False.
"""

import contextlib
import itertools
import json
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import msgspec

from voicegame.storage import notices
from voicegame.storage.locks import locked
from voicegame.storage.patience import patiently

Document = dict[str, Any]
T = TypeVar("T")

MAX_BYTES = 32_000_000
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class Damaged(Exception):
    """The file is not what its version says."""


class HandsOff(Exception):
    """The file must be neither used nor replaced. A notice says why."""


def read_json(path: Path, version: int, parse: Callable[[Document], T]) -> T | None:
    """Return `parse(document)`, or None if the file is missing, damaged or newer than `version`.

    A `ValueError`, `KeyError`, `TypeError` or the like from `parse` marks the file as damaged.
    """
    try:
        try:
            return _load(path, version, parse)
        except Damaged:
            # Look again under the lock: another game may just have replaced it with a sound one.
            with locked(path.parent):
                return _load_or_set_aside(path, version, parse)
    except HandsOff:
        return None
    except OSError as error:
        notices.post(f"{path} is damaged and could not be set aside: {error.strerror}.")
        return None


def sensible(kind: type[T], stored: object) -> T:
    """A dataclass in which a field that is missing or makes no sense has its default."""
    values = {}
    for name, field in get_type_hints(kind, include_extras=True).items():
        if isinstance(stored, dict) and name in stored:
            with contextlib.suppress(ValueError):
                values[name] = msgspec.convert(stored[name], field)
    return kind(**values)


def write_json(path: Path, version: int, document: Mapping[str, object]) -> bool:
    """Replace the file all at once, and say whether that worked."""
    return update_json(path, version, lambda _: document)


def update_json(
    path: Path, version: int, change: Callable[[Document], Mapping[str, object]]
) -> bool:
    """Store `change(document)` with no other game writing in between. No file reads as `{}`."""

    def write() -> None:
        changed = change(_load_or_set_aside(path, version, dict) or {})
        _replace(path, json.dumps({**changed, "version": version}, indent=1).encode("ascii"))

    return done_under_lock(path, write)


def remove_json(path: Path, version: int) -> bool:
    """Delete the file unless it is newer than `version`, and say whether it is gone."""

    def remove() -> None:
        _load_or_set_aside(path, version, dict)
        patiently(lambda: path.unlink(missing_ok=True))
        patiently(lambda: unfinished(path).unlink(missing_ok=True))

    return not any(map(os.path.exists, (path, unfinished(path)))) or done_under_lock(path, remove)


def done_under_lock(path: Path, work: Callable[[], object]) -> bool:
    """Do `work` with the lock of the file's folder, and say whether that went well."""
    try:
        with locked(path.parent):
            work()
        return True
    except OSError as error:
        notices.cannot_save(path, error)
    except HandsOff:
        pass
    return False


def refuse_newer(path: Path, found: int, version: int) -> None:
    if found > version:
        notices.post(
            f"{path} is from a newer voicegame and is left untouched. Update the game to use it."
        )
        raise HandsOff


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name not yet taken. Hold the folder's lock. Raises `OSError`."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    patiently(lambda: path.rename(aside))
    notices.post(f"{path} was damaged. It has been set aside as {aside.name}.")
    return aside


def set_aside_copies(path: Path) -> list[Path]:
    try:
        return sorted(path.parent.glob(f"{path.name}.damaged-*"))
    except OSError:
        return []


def unfinished(path: Path) -> Path:
    """Where the next contents are written first. A kill can leave it behind."""
    return path.with_name(f"{path.name}.new")


def _load(path: Path, version: int, parse: Callable[[Document], T]) -> T | None:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        notices.cannot_read(path, error)
        raise HandsOff from error
    try:
        document = json.loads(content)
        found = document.pop("version")
        if type(found) is not int or found < 1:
            raise Damaged
        refuse_newer(path, found, version)
        return parse(document)
    except _MALFORMED as error:
        raise Damaged from error


def _load_or_set_aside(path: Path, version: int, parse: Callable[[Document], T]) -> T | None:
    try:
        return _load(path, version, parse)
    except Damaged:
        set_aside(path)
        return None


def _replace(path: Path, content: bytes) -> None:
    fresh = unfinished(path)
    try:
        # Voices and children's names are nobody else's business on a shared computer.
        with open(fresh, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: os.replace(fresh, path))
    except OSError:
        with contextlib.suppress(OSError):
            fresh.unlink()
        raise
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # not every file system can sync a folder
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
