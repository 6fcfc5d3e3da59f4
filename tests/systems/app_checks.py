"""What a built app must do, on any system."""

import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import soundfile
from PIL import Image, ImageGrab

from scripts.benchmarks.party import Party, warm_up
from voicegame.audio.blocks import RATE
from voicegame.ui.drawing import theme

WORDS = "one,two,three,four,five,six,check out"
CALLS = (("john", "four"), ("cori", "check out"), ("john", "six"), ("cori", "two"))


def listening_arguments(folder):
    """`listen` on two enrolled players, in files with names that are not ASCII."""
    party = Party(2 * len(CALLS) + 1)
    for n, (voice, words) in enumerate(CALLS):
        party.say(voice, words, 1 + 2 * n, take=2)
    soundfile.write(folder / "fête.flac", party.sound, RATE)
    arguments = ["listen", "--json", "--words", WORDS, "--audio", str(folder / "fête.flac")]
    for name, voice in (("Zoë", "cori"), ("John", "john")):
        soundfile.write(folder / f"{name}.wav", warm_up(voice), RATE)
        arguments += ["--enroll", f"{name}={folder / name}.wav"]
    return arguments


def assert_same_calls(printed, arguments):
    """As this Python hears them. Other builds of the libraries round differently."""
    own = subprocess.check_output([sys.executable, "-m", "voicegame", *arguments], text=True)
    wanted = [json.loads(line) for line in own.splitlines()]
    assert wanted, "there is nothing to compare"
    heard = [json.loads(line) for line in printed.splitlines()]
    assert heard == [pytest.approx(call, abs=0.05) for call in wanted]


def colours_on(display):
    screen = ImageGrab.grab(xdisplay=display.env["DISPLAY"]).resize((96, 54), Image.NEAREST)
    return {colour for _, colour in screen.getcolors(96 * 54)} - {(0, 0, 0)}


def seconds_to_menu(command, environment, display):
    return _seconds_until(
        lambda seen: theme.TABLE in seen and len(seen) > 5, command, environment, display
    )


def seconds_to_box(command, environment, display):
    return _seconds_until(
        lambda seen: seen and theme.TABLE not in seen, command, environment, display
    )


def _seconds_until(shown, command, environment, display):
    """Start a program as a desktop does, with no terminal, and watch the screen."""
    _wait_for(lambda: not colours_on(display))
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(command, env=environment, start_new_session=True, **nowhere) as process:
        try:
            return _wait_for(lambda: shown(colours_on(display)))
        finally:
            os.killpg(process.pid, signal.SIGKILL)  # SDL shows its box from a second process


def _wait_for(happened):
    began = time.perf_counter()
    while not happened():
        assert time.perf_counter() < began + 120
        time.sleep(0.05)
    return time.perf_counter() - began


def hiss(seconds=120):
    """A virtual room is digitally silent, which no real one is."""
    return np.random.default_rng(0).normal(0, 0.0005, seconds * RATE)
