"""Opens the records' SQLite file for one piece of work, and deals with all that can go wrong."""

import errno
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from voicegame.storage import notices
from voicegame.storage.files import Damaged, HandsOff, done_under_lock, refuse_newer, set_aside
from voicegame.storage.folders import data_dir
from voicegame.storage.locks import PATIENCE, locked
from voicegame.storage.patience import patiently

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

# The statements that make each version from the one before. A new file goes through them all.
_MIGRATIONS = (
    # Rounds lie in the order in which progress groups them, so that query needs no sorting.
    """
    CREATE TABLE rounds (
        profile TEXT NOT NULL, game TEXT NOT NULL, day INTEGER NOT NULL, mode TEXT NOT NULL,
        level INTEGER NOT NULL, id INTEGER NOT NULL, at REAL NOT NULL, card TEXT NOT NULL,
        correct INTEGER NOT NULL, reaction REAL, streak INTEGER NOT NULL,
        PRIMARY KEY (profile, game, day, mode, level, id)
    ) WITHOUT ROWID;
    CREATE TABLE runs (
        profile TEXT NOT NULL, game TEXT NOT NULL, at REAL NOT NULL, level INTEGER NOT NULL,
        score INTEGER NOT NULL, next_level INTEGER NOT NULL,
        PRIMARY KEY (profile, game, at)
    ) WITHOUT ROWID
    """,
    # Version 1 knew silence only in a drill, as a miss without a time.
    """
    ALTER TABLE rounds ADD result TEXT NOT NULL DEFAULT 'right';
    ALTER TABLE rounds ADD deck TEXT NOT NULL DEFAULT '';
    ALTER TABLE rounds ADD sitting TEXT NOT NULL DEFAULT '';
    ALTER TABLE rounds ADD number INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE rounds ADD player TEXT NOT NULL DEFAULT '';
    ALTER TABLE rounds ADD taken INTEGER NOT NULL DEFAULT 0;
    UPDATE rounds SET result = 'wrong' WHERE NOT correct;
    UPDATE rounds SET result = 'silent' WHERE NOT correct AND mode = 'drill' AND reaction IS NULL;
    CREATE INDEX rounds_of_a_sitting ON rounds (sitting, number) WHERE sitting != '';
    CREATE VIEW answers AS SELECT * FROM rounds WHERE result != 'silent' OR NOT taken;
    CREATE TABLE sittings (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, at REAL NOT NULL, deck TEXT NOT NULL
    );
    ALTER TABLE runs ADD deck TEXT NOT NULL DEFAULT '';
    ALTER TABLE runs ADD points INTEGER;
    ALTER TABLE runs ADD course TEXT NOT NULL DEFAULT '[]'
    """,
)
VERSION = len(_MIGRATIONS)

_MAGIC = b"SQLite format 3\0"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SIGNS_OF_DAMAGE = ("no such", "table ", "duplicate column", "Could not decode", "unsupported file")
_AS_OS_ERROR = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_READONLY: errno.EROFS,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
}

# Closing any handle on a file drops all of this program's POSIX locks on it, SQLite's included.
_one_at_a_time = threading.Lock()


def database_file() -> Path:
    return data_dir() / "records.sqlite"


def read(work: Work[T]) -> T | None:
    """Return what `work` finds, or None if there are no records or they cannot be used."""
    path = database_file()
    try:
        try:
            return _run(path, work, create=False)
        except Damaged:
            with locked(path.parent):
                return _run_or_set_aside(path, work, create=False)
    except HandsOff:
        return None
    except OSError as error:
        notices.cannot_read(path, error)
        return None


def write(work: Work[object]) -> bool:
    """Do all of `work` or none of it, and say which."""
    path = database_file()
    return done_under_lock(path, lambda: _run_or_set_aside(path, work, create=True))


def _run_or_set_aside(path: Path, work: Work[T], create: bool) -> T | None:
    try:
        return _run(path, work, create)
    except Damaged:
        aside = set_aside(path)
    journal = path.with_name(f"{path.name}-journal")
    if journal.exists():
        patiently(lambda: journal.rename(aside.with_name(f"{aside.name}-journal")))
    try:
        return _run(path, work, create)
    except Damaged as error:
        raise OSError(errno.EIO, "the disk does not keep what is written to it") from error


def _run(path: Path, work: Work[T], create: bool) -> T | None:
    with _one_at_a_time:
        if os.path.exists(path):
            _check_header(path)
        elif create:
            path.touch(0o600)
        else:
            return None
        try:
            with closing(sqlite3.connect(path, timeout=PATIENCE)) as connection:
                return _do(path, connection, work, create)
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE or str(error).startswith(_SIGNS_OF_DAMAGE):
                raise Damaged from error
            # A quota that is used up comes as a plain I/O error.
            cause = "the disk is full or failing" if code == sqlite3.SQLITE_IOERR else str(error)
            raise OSError(_AS_OS_ERROR.get(code, errno.EIO), cause) from error
        except (TypeError, ValueError, ArithmeticError) as error:
            raise Damaged from error  # a stored value is not of its column's kind


def _check_header(path: Path) -> None:
    """Merely connecting could change a newer file, by rolling back or merging its journal."""
    with path.open("rb") as file:
        header = file.read(64)
    if header.startswith(_MAGIC):
        refuse_newer(path, int.from_bytes(header[60:], "big", signed=True), VERSION)


def _version(path: Path, connection: sqlite3.Connection) -> int:
    """The file's version, which is 0 while it is empty."""
    version, tables = connection.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    refuse_newer(path, version, VERSION)
    if version < 0 or bool(version) != bool(tables):
        raise Damaged
    return int(version)


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    steps = ";".join(_MIGRATIONS[version:])
    connection.executescript(f"BEGIN IMMEDIATE; {steps}; PRAGMA user_version = {VERSION}; COMMIT")


def _do(path: Path, connection: sqlite3.Connection, work: Work[T], create: bool) -> T:
    """Only a write migrates the file. Until then, a copy in memory is read."""
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA fullfsync = ON")  # macOS otherwise leaves it in the drive's cache
    version = _version(path, connection)
    if version < VERSION and not create:
        with closing(sqlite3.connect(":memory:")) as copy:
            connection.backup(copy)
            if (version := _version(path, copy)) < VERSION:  # a second game may have been quicker
                _migrate(copy, version)
            return work(copy)
    if version < VERSION:
        _migrate(connection, version)
    with connection:
        return work(connection)
