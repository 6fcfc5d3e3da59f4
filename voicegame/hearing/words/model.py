"""Loads a Vosk model, and refuses one that cannot listen for a list of words."""

import contextlib
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import msgspec

from voicegame.errors import UserError
from voicegame.hearing.words.preparation import (
    FILLERS_FILE,
    SCRATCH_PREFIX,
    SETTINGS,
    WEIGHTS_FILE,
    cached,
    is_flat,
    prepare,
)
from voicegame.hearing.words.word_list import Fillers, ranked_words
from voicegame.scratch import scratch_folder

WINDOWS = sys.platform == "win32"


class SpeechModel:
    """A small Vosk model, with our changes. Listeners can share it.

    The changed copy is kept in the folder `cache`, which halves the time of the next loading.
    `fillers` has the words of its language that stand for everything that is no call.
    Raises `UserError` for a folder that holds no model, a damaged one, or a large one, and if
    any step of loading fails.
    """

    def __init__(self, path: Path | str, cache: Path | None = None) -> None:
        self.path = Path(path).absolute()
        _check_layout(self.path)
        if is_flat(self.path):
            self.vosk = _load(self.path, self.path)
            self.fillers = Fillers.among(ranked_words(self.path))
        elif not (cache and self._load_cached(cache)):
            self._load_afresh()

    def _load_cached(self, cache: Path) -> bool:
        """A cache that is damaged, or cannot be written, costs only time."""
        try:
            self._load_prepared(cached(self.path, cache))
        except (OSError, msgspec.DecodeError, UserError):
            shutil.rmtree(cache, ignore_errors=True)
            return False
        return True

    def _load_afresh(self) -> None:
        try:
            with scratch_folder(Path(tempfile.gettempdir()), SCRATCH_PREFIX) as scratch:
                self._load_prepared(prepare(self.path, scratch))
        except OSError as error:
            where = f" ({error.filename})" if error.filename else ""
            raise UserError(
                f"Cannot prepare the speech model: {error.strerror or error}{where}. It needs "
                "100 MB in the temporary folder for a moment. Free some space, or set TMPDIR to "
                "a folder that you can write to."
            ) from error

    def _load_prepared(self, folder: Path) -> None:
        self.fillers = msgspec.json.decode((folder / FILLERS_FILE).read_bytes(), type=Fillers)
        self.vosk = _load(folder, self.path)

    def knows(self, word: str) -> bool:
        """Whether the model can hear `word`, which may be several words, in any letter case."""
        parts = word.lower().split()
        return bool(parts) and all(self._has(part) for part in parts)

    def _has(self, token: str) -> bool:
        # Brackets and the like mark the model's own symbols, such as [unk], <eps> and #0.
        if token[0] in "[<#!" or not token.isprintable():
            return False
        return bool(self.vosk.vosk_model_find_word(token) >= 0)


def _check_layout(path: Path) -> None:
    if not path.is_dir():
        raise UserError(f"There is no folder {path}. Name the folder of an unpacked Vosk model.")
    if not any((path / name).is_file() for name in (WEIGHTS_FILE, "final.mdl")):
        raise UserError(
            f"{path} holds no Vosk model. Name the unpacked folder that has am/ and graph/ in it."
        )
    if any((folder / "HCLG.fst").is_file() for folder in (path / "graph", path)):
        raise UserError(
            f"The model in {path} is a large one, which ignores word lists. "
            "Use a small model, such as vosk-model-small-en-us-0.15."
        )
    needed = ["graph/HCLr.fst", "graph/Gr.fst", *(f"conf/{name}" for name in SETTINGS)]
    for name in ("HCLr.fst", "Gr.fst") if is_flat(path) else needed:
        if not (path / name).is_file():
            raise UserError(
                f"The speech model in {path} is incomplete: {name} is missing. "
                "Unpack or download it again."
            )


def _load(folder: Path, original: Path) -> Any:
    try:
        import vosk
    except (ImportError, OSError) as error:
        raise UserError(
            f"The speech recogniser Vosk could not be started ({error}). "
            "Install it again with: pip install --force-reinstall vosk"
        ) from error
    vosk.SetLogLevel(-2)
    # Vosk opens files by a narrow name, which Windows does not read as UTF-8.
    from_inside = WINDOWS and not str(folder).isascii()
    with contextlib.chdir(folder) if from_inside else contextlib.nullcontext():
        try:
            return vosk.Model("." if from_inside else str(folder))
        except Exception as error:  # Vosk raises nothing more precise
            raise UserError(
                f"The speech model in {original} is damaged. Delete that folder, then unpack "
                "or download the model again."
            ) from error
