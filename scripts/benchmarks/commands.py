"""Times every command on a small and a large input, side by side with another checkout.

Commands with a window are timed to their first frame. It needs Linux, a display, a microphone,
and VOICEGAME_MODEL.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

from voicegame.audio.blocks import RATE
from voicegame.decks.clips import VOICES
from voicegame.decks.emoji import NAMES

from .party import AISLES, Party

PROJECT = Path(__file__).parents[2]
ROUNDS = 100_000
TO_THE_FIRST_FRAME = """
import os, sys
from voicegame.cli.main import main
from voicegame.ui.window import Window
present = Window.present
Window.present = lambda *arguments: (present(*arguments), os._exit(0))
main()
"""
FILL_RECORDS = f"from scripts.benchmarks.progress import fill; fill({ROUNDS}, 400)"
WORDS = ",".join(AISLES)
WITH_A_WINDOW = ("", "play tomate", "play checkout --players A,B", "practice")
OTHERS = (
    "--version",
    "devices",
    "doctor",
    "calibrate --audio 10s.flac",
    "calibrate --audio 100s.flac",
    f"listen --words {WORDS} --audio 10s.flac",
    f"listen --words {WORDS} --audio 100s.flac",
    "play checkout --seed 1 --audio 10s.flac",
    "play checkout --seed 1 --audio 100s.flac",
    "demo checkout --seed 1",
    "deck new new.csv",
    "deck check 12.txt",
    "deck check 480.txt",
    "stats",
)


def make_inputs(folder: Path) -> None:
    for seconds in (10, 100):
        party = Party(seconds)
        for n, start in enumerate(np.arange(3, seconds - 1, 2.0)):
            party.say(VOICES[n % len(VOICES)], AISLES[n % len(AISLES)], float(start))
        soundfile.write(folder / f"{seconds}s.flac", party.sound, RATE)
    names = [line.split()[0] for line in NAMES.read_text("utf-8").splitlines()]
    words = list(dict.fromkeys(name for name in names if name.isalpha() and len(name) < 8))
    for count in (12, 480):
        (folder / f"{count}.txt").write_text("\n".join(words[:count]), "utf-8")


def run(checkout: Path, arguments: list[str], folder: Path, home: str) -> tuple[float, ...]:
    """Runs Python on that checkout. Returns elapsed seconds, processor seconds and peak MB."""
    if sys.platform == "win32":
        raise SystemExit("This benchmark needs Linux.")
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join((str(checkout), str(checkout / "scripts"))),
        "VOICEGAME_HOME": str(folder / home),
    }
    if "demo" in arguments:  # it then narrates, as fast as it can
        environment.update(DISPLAY="", WAYLAND_DISPLAY="", SDL_VIDEODRIVER="")
    (folder / "new.csv").unlink(missing_ok=True)
    began, nowhere = time.perf_counter(), subprocess.DEVNULL
    command = [sys.executable, *arguments]
    child = subprocess.Popen(command, cwd=folder, env=environment, stdout=nowhere, stderr=nowhere)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode and not {"doctor", "check"} & set(arguments):  # these report findings
        print(f"{checkout} ended with {child.returncode}: {arguments[2:]}")
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="DIR", help="it is printed second")
    parser.add_argument("--times", type=int, default=3, help="the least of so many runs counts")
    parser.add_argument("--only", default="", metavar="TEXT", help="the commands that hold this")
    options = parser.parse_args()
    checkouts = [PROJECT, *([options.beside.resolve()] if options.beside else [])]
    cases = [(line or "the menu", ["-c", TO_THE_FIRST_FRAME], line) for line in WITH_A_WINDOW]
    cases += [(line.replace(WORDS, "..."), ["-m", "voicegame"], line) for line in OTHERS]
    cases.append((f"stats, {ROUNDS} rounds", ["-m", "voicegame"], "stats"))
    with tempfile.TemporaryDirectory() as name:
        make_inputs(folder := Path(name))
        for label, start, line in (case for case in cases if options.only in case[0]):
            if str(ROUNDS) in label:
                for n, checkout in enumerate(checkouts):
                    run(checkout, ["-c", FILL_RECORDS], folder, f"home{n}")
            arguments = [*start, *line.split()]
            runs = [
                [run(each, arguments, folder, f"home{n}") for n, each in enumerate(checkouts)]
                for _ in range(options.times)
            ]
            figures = ("{:6.2f} s {:6.2f} cpu {:4.0f} MB".format(*row) for row in np.min(runs, 0))
            print(f"{label:<42}", " | ".join(figures), flush=True)


if __name__ == "__main__":
    main()
