"""Finds the speech model, or gets it."""

import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path

from voicegame.errors import UserError
from voicegame.scratch import clear_abandoned
from voicegame.storage.folders import cache_dir
from voicegame.storage.model_archive import NAME, SCRATCH_PREFIX, is_model, model_inside, unpack

PROJECT = Path(__file__).resolve().parents[2]


def drop_folders() -> list[Path]:
    """The `models/` folders: the app's or the clone's, and the current folder's."""
    if getattr(sys, "frozen", False):  # beside the program, then the one that was packed into it
        return [Path(sys.executable).parent / "models", PROJECT / "models", Path("models")]
    clone = [PROJECT / "models"] if (PROJECT / "pyproject.toml").is_file() else []
    return [*clone, Path("models")]


def downloaded_model() -> Path:
    return cache_dir() / "models" / NAME


def _from_zip(archive: Path) -> Path:
    """Unpack once, into the cache: `models/` may be read-only."""
    status = archive.stat()
    version = os.fsencode(f"{archive.resolve()} {status.st_size} {status.st_mtime_ns}")
    target = cache_dir() / "models" / f"unzipped-{hashlib.sha256(version).hexdigest()[:12]}"
    return target if is_model(target) else unpack(archive, target, str(archive), lambda: False)


def _named(name: str, by: str) -> Path:
    path = Path(os.path.expanduser(name))
    if not os.path.exists(path):
        raise UserError(f"There is no model folder {path}. Check {by}.")
    if path.is_file() and path.suffix.lower() == ".zip":
        return _from_zip(path)
    # One level down only where it is unambiguous: the folder that unzipping made around it.
    for folder in (path, path / path.name, path / NAME):
        if is_model(folder):
            return folder
    raise UserError(
        f"{path} is not a Vosk model folder: it has no am/final.mdl. "
        f"Point {by} at the folder that holds am, conf and graph."
    )


def _dropped(folder: Path) -> Path | None:
    if not os.path.isdir(folder):
        return None
    if model := model_inside(folder):
        return model.resolve()
    # Any folder can have a `models/` with other people's zips; only the clone's is surely ours.
    pattern = "[!.]*.[zZ][iI][pP]" if folder.is_absolute() else "vosk-model*.[zZ][iI][pP]"
    archives = sorted(filter(Path.is_file, folder.glob(pattern)))
    return _from_zip(archives[0]) if archives else None


def find_model(explicit: str | None) -> Path | None:
    """`explicit`, else `$VOICEGAME_MODEL`, else one in `models/`, else the one in the cache.

    Uses no network. Raises `UserError` if what was named or dropped in is not a model.
    """
    clear_abandoned(downloaded_model().parent, SCRATCH_PREFIX)
    if explicit:
        return _named(explicit, "--model")
    if name := os.environ.get("VOICEGAME_MODEL"):
        return _named(name, "VOICEGAME_MODEL")
    for folder in drop_folders():
        if model := _dropped(folder):
            return model
    return downloaded_model() if is_model(downloaded_model()) else None


def obtain_model(
    explicit: str | None, progress: Callable[[int, int], None], cancelled: Callable[[], bool]
) -> Path:
    """Find the model, else download it, calling `progress(bytes_so_far, bytes_in_all)`.

    Raises `UserError`, also soon after `cancelled()` becomes true.
    """
    if model := find_model(explicit):
        return model
    from voicegame.storage.model_download import download  # its libraries are slow to load

    return download(downloaded_model(), progress, cancelled)
