"""Folders for work in progress. One that a kill leaves behind is cleared by a later start."""

import contextlib
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

LOCK = ".lock"  # held while the folder is in use; the system frees it when its holder dies
CLAIMED = ".claimed"  # made once the lock is held, so that a folder just made is not taken for dead
UNCLAIMED_SECONDS = 3600


@contextlib.contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    """Raises `OSError`."""
    from filelock import FileLock  # slow to load

    clear_abandoned(parent, prefix)
    with (
        tempfile.TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True) as name,
        FileLock(Path(name, LOCK)),
    ):
        Path(name, CLAIMED).touch()
        yield Path(name)


def clear_abandoned(parent: Path, prefix: str) -> None:
    with contextlib.suppress(OSError):
        for folder in list(parent.glob(f"{prefix}*")):
            with contextlib.suppress(OSError):  # in use, another user's, or just gone
                if _abandoned(folder):
                    shutil.rmtree(folder)


def _abandoned(folder: Path) -> bool:
    from filelock import FileLock

    if folder.is_symlink():
        return False
    if not (folder / CLAIMED).exists():
        return time.time() - folder.stat().st_mtime > UNCLAIMED_SECONDS
    with FileLock(folder / LOCK, timeout=0):
        return True
