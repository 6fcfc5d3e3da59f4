"""Loads a Vosk model, and refuses one that cannot listen for a list of words."""

import contextlib
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from voicegame.errors import UserError
from voicegame.hearing.words import adaptation
from voicegame.hearing.words.common_words import common_words

COMMON_WORDS = 2000
BEAM = 8.0  # Vosk keeps the readings that score no further than this behind the best
WEIGHTS_FILE = "am/final.mdl"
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
    ),
    # Without random noise, the same sound always gives the same calls.
    "mfcc.conf": ("--dither=0",),
}


class SpeechModel:
    """A small Vosk model. Loading takes most of a second; listeners can then share it.

    Raises `UserError` for a folder that holds no model, a damaged one, or a large one.
    """

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path).absolute()
        _check_layout(self.path)
        with contextlib.ExitStack() as stack:
            try:
                scratch = tempfile.TemporaryDirectory(
                    prefix="voicegame-", ignore_cleanup_errors=True
                )
                folder = _with_settings(self.path, Path(stack.enter_context(scratch)))
            except OSError:  # a full disk, or a model of the older layout: its own search will do
                folder = self.path
            try:
                self.vosk = _load(folder)
            except UserError:
                raise
            except Exception as error:  # Vosk raises nothing more precise
                raise UserError(
                    f"The speech model in {self.path} is damaged. Delete that folder, then unpack "
                    "or download the model again."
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
    for name in ("HCLr.fst", "Gr.fst"):
        if not any((folder / name).is_file() for folder in (path / "graph", path)):
            raise UserError(
                f"The speech model in {path} is incomplete: graph/{name} is missing. "
                "Unpack or download it again."
            )


def _with_settings(model: Path, scratch: Path) -> Path:
    """Mirror the model in `scratch`, with our changes: Vosk takes them only from such a folder."""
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
                _mirror(file, scratch / file.relative_to(model))
    (scratch / "conf").mkdir(exist_ok=True)
    for name, lines in SETTINGS.items():
        added = "\n".join(("", *lines, "")).encode()
        (scratch / "conf" / name).write_bytes((model / "conf" / name).read_bytes() + added)
    return scratch


def _mirror(file: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    # Windows allows symbolic links only to some users, and hard links only within one drive.
    for link in (place.symlink_to, place.hardlink_to):
        with contextlib.suppress(OSError):
            link(file)
            return
    shutil.copyfile(file, place)


def _load(folder: Path) -> Any:
    try:
        import vosk
    except (ImportError, OSError) as error:
        raise UserError(
            f"The speech recogniser Vosk could not be started ({error}). "
            "Install it again with: pip install --force-reinstall vosk"
        ) from error
    vosk.SetLogLevel(-2)
    if WINDOWS and not str(folder).isascii():
        # Vosk opens files by a narrow name, which Windows does not read as UTF-8.
        with contextlib.chdir(folder):
            return vosk.Model(".")
    return vosk.Model(str(folder))
