"""Messages about storage trouble, kept until the window or a command shows them. Any thread."""

import errno
import threading
import time
from collections import deque
from pathlib import Path

_REPEAT_AFTER = 600.0  # seconds; a full disk would otherwise interrupt every round

_lock = threading.Lock()
_waiting: deque[str] = deque(maxlen=20)
_last_posted: dict[str, float] = {}


def post(message: str) -> None:
    now = time.monotonic()
    with _lock:
        if message not in _last_posted or now - _last_posted[message] > _REPEAT_AFTER:
            _last_posted[message] = now
            _waiting.append(message)


def take() -> list[str]:
    """Return the messages that have not been shown yet, oldest first."""
    with _lock:
        messages = list(_waiting)
        _waiting.clear()
    return messages


def cannot_save(path: Path, error: OSError) -> None:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        advice = "the disk is full. Free some space."
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        advice = "it is read-only. Allow writing there, or set VOICEGAME_HOME to another folder."
    else:
        advice = f"{error.strerror or error}."
    post(f"Could not save in {path.parent}: {advice} What was saved before is safe.")


def cannot_read(path: Path, error: OSError) -> None:
    post(f"Could not read {path}: {error.strerror or error}. It is left as it is.")
