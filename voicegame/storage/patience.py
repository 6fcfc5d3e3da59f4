"""Waits for Windows, which refuses to rename or delete what another program has open."""

import contextlib
import time
from collections.abc import Callable

PAUSE = 0.05


def patiently(change: Callable[[], object], seconds: float = 1.0) -> None:
    """Try again while a virus scanner, an indexer or a second game is in the way."""
    for _ in range(round(seconds / PAUSE)):
        with contextlib.suppress(PermissionError):
            change()
            return
        time.sleep(PAUSE)
    change()
