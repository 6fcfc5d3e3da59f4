"""Loads a Vosk model, and refuses one that cannot listen for a list of words."""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from voicegame.errors import UserError
from voicegame.hearing.words import adaptation
from voicegame.hearing.words.common_words import common_words
from voicegame.scratch import scratch_folder

COMMON_WORDS = 2000
BEAM = 8.0  # Vosk keeps the readings that score no further than this behind the best
WEIGHTS_FILE = "am/final.mdl"
SCRATCH_PREFIX = "voicegame-loading-"
WINDOWS = sys.platform == "win32"

# What is added to the model's own settings.
SETTINGS = {
    # As it ships, a model forgets every reading but the best, which for a shout is often "silence".
    # A wider search keeps the runners-up and their scores. Longer chunks are cheaper to compute.
    "model.conf": (
        "--beam=17",
        f"--lattice-beam={BEAM}",
        "--max-active=150",
        "--min-active=75",
        "--frames-per-chunk=120",
        # Pruning the readings piece by piece can take seconds and 60 MB, for 2 s of noise.
        "--determinize-max-delay=1000",
        # So can a clip that fits very many readings alike. Past this, Vosk narrows the beam.
        "--max-mem=300000",
    ),
    # Without random noise, the same sound always gives the same calls.
    "mfcc.conf": ("--dither=0",),
}


class SpeechModel:
    """A small Vosk model. Loading takes most of a second; listeners can then share it.

    Raises `UserError` for a folder that holds no model, a damaged one, or a large one, and if
    any step of loading fails.
    """

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path).absolute()
        _check_layout(self.path)
        try:
            with _prepared(self.path) as folder:
                self.vosk = _load(folder, self.path)
        except OSError as error:
            where = f" ({error.filename})" if error.filename else ""
            raise UserError(
                f"Cannot prepare the speech model: {error.strerror or error}{where}. It needs "
                "100 MB in the temporary folder for a moment. Free some space, or set TMPDIR to "
                "a folder that you can write to."
            ) from error
        self.common_words = tuple(common_words(self.path, COMMON_WORDS))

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
    for name in ("HCLr.fst", "Gr.fst") if _is_flat(path) else needed:
        if not (path / name).is_file():
            raise UserError(
                f"The speech model in {path} is incomplete: {name} is missing. "
                "Unpack or download it again."
            )


def _is_flat(model: Path) -> bool:
    """Older models have no subfolders, and Vosk takes no settings for them."""
    return not (model / WEIGHTS_FILE).is_file()


@contextlib.contextmanager
def _prepared(model: Path) -> Iterator[Path]:
    if _is_flat(model):
        yield model
        return
    with scratch_folder(Path(tempfile.gettempdir()), SCRATCH_PREFIX) as scratch:
        yield _with_settings(model, scratch)


def _with_settings(model: Path, scratch: Path) -> Path:
    """Copy the model to `scratch`, with our changes: Vosk takes them only from such a folder."""
    parts = ["am", "conf", "graph", "ivector"]
    if adaptation.is_known(model / WEIGHTS_FILE):
        parts = ["conf", "graph"]
        (scratch / "am").mkdir()
        (scratch / WEIGHTS_FILE).write_bytes(
            adaptation.adapted((model / WEIGHTS_FILE).read_bytes())
        )
    for part in parts:
        for file in (model / part).rglob("*"):
            if file.is_file() and file.name not in SETTINGS:
                place = scratch / file.relative_to(model)
                place.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, place)
    (scratch / "conf").mkdir(exist_ok=True)
    for name, lines in SETTINGS.items():
        added = "\n".join(("", *lines, "")).encode()
        (scratch / "conf" / name).write_bytes((model / "conf" / name).read_bytes() + added)
    return scratch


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
