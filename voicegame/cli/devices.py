"""`voicegame devices`: lists the microphones."""

import argparse
import sys
from collections.abc import Sequence

from voicegame.audio.capture.backend import Device
from voicegame.audio.capture.devices import list_microphones
from voicegame.audio.capture.microphone import NO_MICROPHONE
from voicegame.storage.calibrations import load_calibration
from voicegame.storage.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Give a number, or part of a name, to --device."


def run(options: argparse.Namespace) -> int:
    if devices := list_microphones():
        print("\n".join(device_lines(devices)))
    else:
        print(NO_MICROPHONE, file=sys.stderr)
    return 0


def device_lines(devices: Sequence[Device]) -> list[str]:
    chosen = load_settings().device
    lines = []
    for device in devices:
        notes = {
            "system default": device.is_default,
            "chosen for the game": device.name == chosen,
            "calibrated": load_calibration(device.name) is not None,
            f"{device.channels} channels": device.channels > 1 and not device.virtual,
        }
        said = ", ".join(note for note, true in notes.items() if true)
        lines.append(f"{device.number:2}  {device.name}" + (f"  ({said})" if said else ""))
    return lines
