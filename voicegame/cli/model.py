"""Gets the speech model for a command that has no window."""

import sys
from pathlib import Path

from voicegame.hearing.words.model import SpeechModel
from voicegame.storage.folders import cache_dir
from voicegame.storage.model import obtain_model

WIDTH = 30


class _ProgressBar:
    """Redraws one line on a terminal; writes a line for each fifth into a log."""

    def __init__(self) -> None:
        self._shown = -1

    def __call__(self, done: int, total: int) -> None:
        if self._shown < 0:
            print("Downloading the speech model. This happens only once.", file=sys.stderr)
        live = sys.stderr.isatty()
        step = (100 if live else 5) * done // total
        if step != self._shown:
            self._shown = step
            bar = ("#" * (WIDTH * done // total)).ljust(WIDTH, ".")
            line = f"[{bar}] {done / 1e6:.0f} of {total / 1e6:.0f} MB"
            print(line, end="\r" if live else "\n", file=sys.stderr, flush=True)

    def finish(self) -> None:
        if self._shown >= 0 and sys.stderr.isatty():
            print(file=sys.stderr)


def model_for_terminal(explicit: str | None) -> Path:
    """Find the model, else download it with a progress bar on standard error."""
    bar = _ProgressBar()
    try:
        return obtain_model(explicit, bar, cancelled=lambda: False)
    finally:
        bar.finish()


def load_model(folder: Path) -> SpeechModel:
    """Load the model in `folder`, and keep its adapted copy in the cache for the next start."""
    return SpeechModel(folder, cache_dir() / "adapted")
