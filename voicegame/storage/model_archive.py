"""Unpacks a Vosk model from its zip, safely and all at once."""

import contextlib
import os
import stat
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from voicegame.errors import UserError
from voicegame.scratch import scratch_folder
from voicegame.storage.patience import patiently

NAME = "vosk-model-small-en-us-0.15"
MOST_BYTES = 600_000_000  # small models unpack to between 50 and 300 MB
MOST_FILES = 1000
SCRATCH_PREFIX = ".partial-"
SCANNER_SECONDS = 60.0  # how long a virus scanner may look at a model that is new to it


class Cancelled(UserError):
    """The user stopped the download."""

    def __init__(self) -> None:
        super().__init__("The download of the speech model was cancelled. Start again to retry.")


def is_model(folder: Path) -> bool:
    # Older models, still offered for some languages, have no subfolders.
    return os.path.isfile(folder / "am" / "final.mdl") or os.path.isfile(folder / "final.mdl")


def model_inside(folder: Path) -> Path | None:
    """The model that `folder` is or holds. Windows unzips `name.zip` to `name/name/`."""
    candidates = [folder, *sorted(folder.glob("[!._]*/")), *sorted(folder.glob("[!._]*/*/"))]
    return next(filter(is_model, candidates), None)


def scratch_in(parent: Path) -> contextlib.AbstractContextManager[Path]:
    """A hidden folder on the same disk as `parent`, so that a move out of it is atomic."""
    parent.mkdir(parents=True, exist_ok=True)
    return scratch_folder(parent, SCRATCH_PREFIX)


def _check(members: list[zipfile.ZipInfo], label: str) -> None:
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_BYTES:
        raise UserError(
            f"{label} unpacks to more than {MOST_BYTES // 10**6} MB or {MOST_FILES} files. "
            "Use a small Vosk model: large ones cannot listen for a list of words."
        )
    for member in members:
        name = PureWindowsPath(member.filename)  # knows both kinds of slash, and drives
        if name.anchor or ".." in name.parts or stat.S_ISLNK(member.external_attr >> 16):
            raise UserError(
                f"{label} is unsafe: {member.filename!r} points outside it. "
                "Get the model from its makers."
            )


def _extract(archive: Path, into: Path, label: str, cancelled: Callable[[], bool]) -> None:
    try:
        with zipfile.ZipFile(archive) as bundle:
            _check(bundle.infolist(), label)
            for member in bundle.infolist():
                if cancelled():
                    raise Cancelled
                written = bundle.extract(member, into)
                if not member.is_dir():
                    with open(written, "rb+") as file:
                        os.fsync(file.fileno())  # on disk before the move says that it is
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise UserError(f"{label} is damaged or not a zip file. Download it again.") from None


def _install(model: Path, target: Path, bin_: Path, cancelled: Callable[[], bool]) -> None:
    def move() -> None:
        if cancelled():
            raise Cancelled
        if not is_model(target):  # else a second game got there first
            if target.exists():
                target.rename(bin_)
            model.rename(target)

    try:
        patiently(move, SCANNER_SECONDS)
    except PermissionError:
        raise UserError(
            f"Another program, such as a virus scanner, keeps the speech model from being moved "
            f"to {target}. Start again, or unpack the model yourself and name it with --model."
        ) from None


def unpack(archive: Path, target: Path, label: str, cancelled: Callable[[], bool]) -> Path:
    """Make `target` the model in `archive`, or leave nothing. Messages call the zip `label`."""
    try:
        with scratch_in(target.parent) as scratch:
            _extract(archive, scratch / "unpacked", label, cancelled)
            model = model_inside(scratch / "unpacked")
            if model is None:
                raise UserError(f"{label} holds no Vosk model: it has no am/final.mdl.")
            _install(model, target, scratch / "broken", cancelled)
    except OSError as error:
        if not is_model(target):  # else a second game got there first
            raise UserError(
                f"Cannot unpack {label} into {target.parent}: {error.strerror}. "
                "Free some space, or set VOICEGAME_HOME to a folder that you can write to."
            ) from None
    return target
