"""Lets one game at a time change a folder. The system frees the lock of a killed program."""

import errno
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PATIENCE = 5.0  # seconds to wait for another game

_this_program = threading.RLock()  # its own threads wait for each other however long it takes
_claimed: dict[Path, object] = {}  # a lock is held for as long as it is kept


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Create `folder` and hold its lock, which may be nested. Raises `OSError`."""
    from filelock import FileLock, Timeout  # slow to load

    try:
        with _this_program, FileLock(folder / ".lock", PATIENCE, 0o600, is_singleton=True):
            yield
    except Timeout:
        raise OSError(errno.EBUSY, "another voicegame is stuck writing there") from None


def claim(path: Path) -> bool:
    """Lock the file `path` until this program ends, unless another has it. Raises `OSError`."""
    from filelock import FileLock, Timeout

    with _this_program, suppress(Timeout):
        if path not in _claimed:
            _claimed[path] = FileLock(path, 0, 0o600, thread_local=False).acquire()
    return path in _claimed
