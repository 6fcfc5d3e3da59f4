"""Runs writes in order on one thread, so that the window never waits for a disk."""

import atexit
import queue
import threading
from collections.abc import Callable, Hashable

from voicegame.storage import notices

_EXIT_WAIT = 10.0  # seconds; a dead network drive must not keep the program open for ever

_jobs: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
_starting = threading.Lock()
_worker: threading.Thread | None = None
_owed: dict[Hashable, Callable[[], bool]] = {}  # only the worker touches it


def later(job: Callable[[], object]) -> None:
    """Run `job` after every job given before it. Its errors become notices."""
    global _worker
    with _starting:
        if _worker is None:
            _worker = threading.Thread(target=_work, name="storage", daemon=True)
            _worker.start()
            atexit.register(flush)
    _jobs.put(job)


def until_done(what: Hashable, write: Callable[[], bool]) -> None:
    """Run `write` later. If it fails, `retry` runs it again, until a newer one of `what` comes."""

    def attempt() -> None:
        _owed.pop(what, None)
        if not write():
            _owed[what] = write

    later(attempt)


def retry(last_time: bool = False) -> None:
    """Try the failed writes again: the disk may have room by now."""

    def attempt() -> None:
        for what, write in list(_owed.items()):
            if write() or last_time:
                del _owed[what]

    if _worker is not None:
        later(attempt)


def flush(timeout: float = _EXIT_WAIT) -> bool:
    """Wait for the jobs given so far, and say whether they finished. Not for use inside a job."""
    if _worker is None:
        return True
    finished = threading.Event()
    _jobs.put(finished.set)
    return finished.wait(timeout)


def _work() -> None:
    while True:
        try:
            _jobs.get()()
        except Exception as error:
            notices.post(f"Something could not be saved: {error}")
