"""The start of the packaged app, which after a double-click has no terminal to complain to."""

import contextlib
import faulthandler
import sys
import time
import traceback
from pathlib import Path
from typing import TextIO

from voicegame.cli.main import main
from voicegame.storage.folders import log_file
from voicegame.version import VERSION

MOST_LOG_BYTES = 1_000_000
UNFORESEEN = "Something went wrong that the game did not foresee. Please start it again."


def launch() -> int:
    double_clicked = sys.stderr is None or not (sys.argv[1:] or sys.stderr.isatty())
    return _run_with_a_log() if double_clicked else main()


def _run_with_a_log() -> int:
    log = _open_log(log_file())

    def complain(message: str) -> None:
        print(f"voicegame: {message}", file=sys.stderr)
        _show(message + (f"\n\nThe log is {log_file()}" if log else ""))

    with contextlib.ExitStack() as stack:
        if log:
            stack.enter_context(contextlib.redirect_stderr(log))
            faulthandler.enable(log)  # a crash inside a library can show no box, but leaves this
        try:
            return main(complain=complain)
        except Exception:
            with contextlib.suppress(OSError):
                traceback.print_exc()
            _show(UNFORESEEN + (f"\n\nA bug report needs the log, {log_file()}" if log else ""))
            return 1


def _open_log(path: Path) -> TextIO | None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        too_long = path.exists() and path.stat().st_size > MOST_LOG_BYTES
        log = path.open("w" if too_long else "a", 1, "utf-8", "backslashreplace")
        print(f"voicegame {VERSION} started at {time.strftime('%Y-%m-%d %H:%M:%S')}", file=log)
    except OSError:  # the game can be played on a full disk
        return None
    return log


def _show(message: str) -> None:
    import textwrap

    import pygame

    # Not every system's box breaks long lines.
    lines = (textwrap.fill(line, 80, break_long_words=False) for line in message.splitlines())
    try:
        pygame.display.message_box("voicegame has stopped", "\n".join(lines), "error")
    except pygame.error:  # no display
        if sys.__stderr__:
            print(f"voicegame: {message}", file=sys.__stderr__)
