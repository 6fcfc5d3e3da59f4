"""The app in dist/, on the system that built it. Name this file to pytest after package.py."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.systems import app_checks
from voicegame.cli.main import COMMANDS
from voicegame.storage.folders import log_file
from voicegame.version import VERSION

APP = Path(__file__).resolve().parents[2] / "dist" / "voicegame"
PROGRAM = APP / ("voicegame.com" if sys.platform == "win32" else "voicegame")
needs_x11 = pytest.mark.skipif(sys.platform != "linux", reason="needs a virtual display")


def without_python(*added):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return {**kept, "PATH": "", **{name: value for each in added for name, value in each.items()}}


def app(*arguments):
    command = [PROGRAM, *arguments]
    return subprocess.check_output(command, cwd=APP.anchor, env=without_python(), text=True)


def test_it_has_every_command_and_its_licences():
    assert app("--version") == f"voicegame {VERSION}\n"
    for command in COMMANDS:
        assert f"voicegame {command}" in app(command, "--help")
    assert "vosk" in (APP / "licences" / "CONTENTS.txt").read_text("utf-8")


def test_it_hears_what_python_hears(model_path, tmp_path):
    arguments = app_checks.listening_arguments(tmp_path)
    app_checks.assert_same_calls(app(*arguments), arguments)
    assert "rooster" in app("deck", "check", "farm")


@needs_x11
def test_it_finds_the_desktops_microphone(model_path, xvfb, virtual_microphone):
    virtual_microphone.play(app_checks.hiss(), wait=False)
    environment = without_python(xvfb.env, virtual_microphone.env)
    done = subprocess.run([PROGRAM, "doctor"], env=environment, capture_output=True, text=True)
    assert f"voicegame {VERSION}" in done.stdout and "No problems found" in done.stdout


@needs_x11
def test_a_double_click_opens_the_menu(model_path, xvfb):
    seconds = app_checks.seconds_to_menu([PROGRAM], without_python(xvfb.env), xvfb)
    print(f"The menu was up after {seconds:.1f} s.")
    assert f"voicegame {VERSION} started" in log_file().read_text("utf-8")


@needs_x11
def test_a_fatal_error_is_shown_in_a_box_and_logged(xvfb):
    no_terminal = ["/bin/sh", "-c", 'exec "$0" stats --player Nobody 2>&-', PROGRAM]
    app_checks.seconds_to_box(no_terminal, without_python(xvfb.env), xvfb)
    assert "no player called" in log_file().read_text("utf-8")
