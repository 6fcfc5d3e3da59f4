"""`voicegame doctor`: prints what a bug report needs, and checks model, audio and display."""

import argparse
import contextlib
import os
import platform
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import metadata
from pathlib import Path

import numpy as np

from voicegame.audio.blocks import RATE
from voicegame.audio.capture.devices import list_microphones, system_backend
from voicegame.audio.capture.health import SILENT_FROM_START
from voicegame.audio.capture.microphone import FIRST_SOUND
from voicegame.audio.capture.windows import MME, WASAPI
from voicegame.audio.hush import hushed
from voicegame.audio.levels import decibels
from voicegame.cli.calibrate import open_chosen_microphone
from voicegame.cli.devices import device_lines
from voicegame.errors import UserError
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.words.model import SpeechModel
from voicegame.storage import notices
from voicegame.storage.calibrations import load_calibration
from voicegame.storage.folders import cache_dir, config_dir, data_dir
from voicegame.storage.model import find_model
from voicegame.version import VERSION

PACKAGES = ("vosk", "sounddevice", "pygame-ce", "numpy", "soundfile", "soxr")
VARIABLES = ("VOICEGAME_HOME", "VOICEGAME_MODEL", "SDL_VIDEODRIVER", "SDL_AUDIODRIVER")
LISTEN_SECONDS = SILENT_FROM_START + 0.4
FILTERING = {
    WASAPI: "raw sound was asked for, but a driver can refuse that unseen: it may be filtered",
    MME: "Windows may filter this sound",
}

# Yields what it learns, and raises `UserError` at the first thing that is wrong.
Check = Callable[[], Iterator[str]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", help="the microphone's number, or part of its name")
    parser.epilog = "Downloads and records nothing. Exits with 1 if a check finds a problem."


def run(options: argparse.Namespace) -> int:
    checks: dict[str, Check] = {
        "System": _system,
        "Folders": _folders,
        "Model": partial(_model, options.model),
        "Microphone": partial(_microphone, options.device),
        "Speakers": _speakers,
        "Display": _display,
    }
    failed = [name for name, check in checks.items() if not _passes(name, check)]
    for notice in notices.take():
        print(_without_user_name(notice))
    print(f"\nProblems with: {', '.join(failed)}." if failed else "\nNo problems found.")
    return 1 if failed else 0


def _passes(name: str, check: Check) -> bool:
    lines, passed = [], False
    try:
        for line in check():
            lines.append(line)
        passed = True
    except UserError as error:
        lines.append(str(error))
    except Exception as error:  # the report matters most when something unforeseen is broken
        lines.append(f"{type(error).__name__}: {error}")
    print(f"{name}: {'ok' if passed else 'PROBLEM'}")
    print("\n".join(f"  {_without_user_name(line)}" for line in lines), flush=True)
    return passed


def _without_user_name(text: str) -> str:
    home = os.path.expanduser("~")
    return text.replace(home + os.sep, "~" + os.sep) if len(home) > 1 else text


def _version(package: str) -> str:
    try:
        return f"{package} {metadata.version(package)}"
    except metadata.PackageNotFoundError:
        return f"{package} (not installed)"


def _system() -> Iterator[str]:
    yield f"voicegame {VERSION}, Python {platform.python_version()} at {sys.executable}"
    yield f"{platform.platform()}, {os.cpu_count()} cores"
    yield ", ".join(map(_version, PACKAGES))
    yield from (f"{name}={os.environ[name]}" for name in VARIABLES if name in os.environ)
    if "(not installed)" not in _version("pygame"):
        raise UserError(
            "pygame is installed over pygame-ce. Uninstall both, then install pygame-ce."
        )


def _folders() -> Iterator[str]:
    folders = {"settings": config_dir(), "records": data_dir(), "cache": cache_dir()}
    yield from (f"{name}: {folder}" for name, folder in folders.items())
    for folder in folders.values():
        nearest: Path = next(each for each in (folder, *folder.parents) if os.path.exists(each))
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise UserError(f"Cannot write in {nearest}. Set VOICEGAME_HOME to another folder.")


def _model(explicit: str | None) -> Iterator[str]:
    path = find_model(explicit)
    if path is None:
        raise UserError("No speech model yet. The game downloads it when it first starts.")
    yield str(path)
    began = time.perf_counter()
    model = SpeechModel(path)
    yield f"loads in {time.perf_counter() - began:.1f} s"
    if unknown := [word.name for word in checkout_vocabulary().words if not model.knows(word.name)]:
        yield f"does not know {', '.join(unknown)}: it suits only decks in its own language"


def _microphone(device: str | None) -> Iterator[str]:
    yield system_backend().name
    yield from device_lines(list_microphones())
    with contextlib.closing(open_chosen_microphone(device)) as microphone:
        if not microphone.wait_until_open(FIRST_SOUND + 2):
            raise UserError(microphone.trouble or "The microphone does not answer.")
        powers: list[float] = []
        end = microphone.time_at(time.perf_counter()) + LISTEN_SECONDS
        while microphone.time_at(time.perf_counter()) < end:
            if block := microphone.read(0.1):
                powers.append(float(block.samples.var()))
        through = f" through {microphone.interface}" if microphone.interface else ""
        yield (
            f"using {microphone.name}{through} at {microphone.rate} Hz, "
            f"{microphone.channels} channels: "
            f"{decibels(float(np.median(powers or 0))):.0f} dBFS, {microphone.overflows} overflows"
        )
        if microphone.interface in FILTERING:
            yield FILTERING[microphone.interface]
        yield str(load_calibration(microphone.name) or "not calibrated")
        if microphone.trouble:
            raise UserError(microphone.trouble)
        if microphone.rate < RATE:
            raise UserError("This is only telephone quality. Use the laptop's microphone.")


def _speakers() -> Iterator[str]:
    import pygame

    from voicegame.ui.sound.sounds import Sounds

    with hushed():
        sounds = Sounds()
    if sounds.available and (opened := pygame.mixer.get_init()):
        rate, _, channels = opened
        yield f"{pygame.mixer.get_driver()}, {rate} Hz, {channels} channels"
    else:
        yield "none: the game plays silently"


def _display() -> Iterator[str]:
    import pygame

    from voicegame.ui.window import NO_DISPLAY, has_display

    yield f"SDL {'.'.join(map(str, pygame.get_sdl_version()))}"
    if not has_display():
        raise UserError(NO_DISPLAY)
    sizes = ", ".join(f"{width}x{height}" for width, height in pygame.display.get_desktop_sizes())
    yield f"{pygame.display.get_driver()}, {sizes}"
