"""Prepares what the spec needs, runs PyInstaller, and finishes the folder."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pygame

from voicegame.cli.streams import guarded_streams
from voicegame.errors import UserError
from voicegame.hearing.words.model import SpeechModel
from voicegame.storage.model import find_model
from voicegame.ui.drawing import pictures

from .contents import BUILD, ICON, LICENCES, PROJECT

APP = PROJECT / "dist" / "voicegame"
ICON_PIXELS = 512


def main() -> int:
    parser = argparse.ArgumentParser(prog="package.py", description=f"Builds {APP}.")
    parser.add_argument(
        "--model",
        metavar="DIR",
        help="pack this speech model, to save the first download",
    )
    options = parser.parse_args()
    try:
        model = find_model(options.model) if options.model else None
        if model:
            SpeechModel(model)  # a wrong one is refused now, and not on a family's laptop
        return _build(model)
    except UserError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"Cannot build the app: {error}. Free some space, and close it.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


def _build(model: Path | None) -> int:
    BUILD.mkdir(parents=True, exist_ok=True)
    pygame.image.save(pictures.icon("tomato", ICON_PIXELS), ICON)
    print("Building the app. This takes a minute or two.", flush=True)
    if (conda := Path(sys.base_prefix, "Library", "bin")).is_dir():  # its Python's own libraries
        os.environ["PATH"] = f"{conda}{os.pathsep}{os.environ['PATH']}"
    spec = Path(__file__).with_name("voicegame.spec")
    places = [f"--distpath={APP.parent}", f"--workpath={BUILD}"]
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places]
    if subprocess.call([*command, spec, "--", str(model.resolve()) if model else ""]):
        raise UserError("PyInstaller could not build the app. Its reason is above.")
    shutil.copytree(LICENCES, APP / LICENCES.name)
    if sys.platform == "win32":
        # A terminal prefers .com to .exe, so `voicegame` typed there waits and prints.
        (APP / "terminal.exe").rename(APP / "voicegame.com")
    elif sys.platform == "linux":
        shutil.copy(ICON, APP)  # a Linux program holds no icon: this one is for a launcher
    files = (file for file in APP.rglob("*") if file.is_file() and not file.is_symlink())
    print(f"Built {APP}: {sum(file.stat().st_size for file in files) / 1e6:.0f} MB.")
    return 0


if __name__ == "__main__":
    with guarded_streams():
        sys.exit(main())
