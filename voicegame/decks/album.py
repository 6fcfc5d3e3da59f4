"""Keeps decoded picture files, and decodes others on a thread of its own. No frame waits for it."""

import atexit
import threading
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from voicegame.decks import photos
from voicegame.errors import UserError

MOST_KEPT = 110  # the largest deck and a page of another: 240 MB if all are square


@dataclass(frozen=True)
class Decoded:
    """`serial` differs each time that a file is read. Without a `picture` there is `trouble`."""

    serial: int
    stamp: tuple[int, int] | None
    picture: photos.Picture | None
    trouble: str = ""


_lock = threading.Lock()
_kept: OrderedDict[str, Decoded] = OrderedDict()
_wanted: OrderedDict[str, None] = OrderedDict()
_worker: threading.Thread | None = None
_serials = count(1)


def is_file(picture: str) -> bool:
    return len(picture) > 1 and (picture[0] in "/\\" or picture[1] == ":")


def stamp(path: Path) -> tuple[int, int] | None:
    """Changes when the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def preload(pictures: Iterable[str]) -> None:
    """Begin on these files in place of any that still wait. Changed ones are read again."""
    with _lock:
        _wanted.clear()
        _wanted.update(dict.fromkeys(filter(is_file, pictures)))
        _start()


def at_hand(path: str) -> Decoded | None:
    """None while it is not decoded; it is then the next."""
    with _lock:
        if path in _kept:
            _kept.move_to_end(path)
            return _kept[path]
        _wanted[path] = None
        _wanted.move_to_end(path, last=False)
        _start()
    return None


def decoded(path: str, afresh: bool = False) -> Decoded:
    """However long that takes. With `afresh`, a file that has changed is read again."""
    kept = _kept.get(path)
    now = kept.stamp if kept and not afresh else stamp(Path(path))
    if kept is None or kept.stamp != now:
        try:
            kept = Decoded(next(_serials), now, photos.decode(Path(path)))
        except UserError as error:
            kept = Decoded(next(_serials), now, None, str(error))
    with _lock:
        _kept[path] = kept
        _kept.move_to_end(path)
        while len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)
    return kept


def wait() -> None:
    """Until all that was asked for is decoded."""
    if worker := _worker:
        worker.join()


@atexit.register
def _stop() -> None:
    """A decoder must not be running while the interpreter ends."""
    preload(())
    wait()


def _start() -> None:
    global _worker
    if _wanted and _worker is None:
        _worker = threading.Thread(target=_work, name="pictures", daemon=True)
        _worker.start()


def _work() -> None:
    global _worker
    while True:
        with _lock:
            if not _wanted:
                _worker = None
                return
            path, _ = _wanted.popitem(last=False)
        decoded(path, afresh=True)
