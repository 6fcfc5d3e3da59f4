"""The packaged app's start. tests/systems runs the real one."""

import subprocess
import sys

import pygame
import pytest

from voicegame.cli import launcher, play
from voicegame.storage.folders import log_file


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(sys, "argv", ["voicegame"])
    monkeypatch.setattr(launcher.faulthandler, "enable", lambda log: None)  # pytest has its own
    monkeypatch.setattr(pygame.display, "message_box", lambda _, text, kind: shown.append(text))
    return shown


def test_a_mistake_after_a_double_click_is_shown_in_a_box_with_the_log(boxes, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["voicegame", "stats", "--player", "Zoë"])
    monkeypatch.setattr(sys, "stderr", None)
    assert launcher.launch() == 2
    assert "no player called 'Zoë'" in boxes[0] and log_file().name in boxes[0]
    assert "no player called 'Zoë'" in log_file().read_text("utf-8")


def test_a_crash_puts_its_traceback_in_the_log_and_not_in_the_box(boxes, monkeypatch):
    monkeypatch.setattr(play, "run", lambda options: 1 / 0)
    assert launcher.launch() == 1
    assert log_file().name in boxes[0] and "Traceback" not in boxes[0]
    assert "ZeroDivisionError" in log_file().read_text("utf-8")


def test_the_game_starts_where_no_log_can_be_written(boxes, home, monkeypatch):
    (home / "cache").touch()
    monkeypatch.setattr(play, "run", lambda options: 0)
    assert (launcher.launch(), boxes) == (0, [])


def test_a_typed_command_answers_in_the_terminal(boxes, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["voicegame", "stats", "--player", "Zoë"])
    assert (launcher.launch(), boxes) == (2, [])
    assert "no player called" in capsys.readouterr().err and not log_file().exists()


FIRST_FRAME = """
import os, sys
from voicegame.cli.main import main
from voicegame.ui.window import Window
def present(window, stamps):
    print(*sys.modules, flush=True)
    os._exit(0)
Window.present = present
main([])
"""


def test_the_menu_is_up_before_slow_libraries_are_loaded(model_path):
    loaded = subprocess.check_output([sys.executable, "-c", FIRST_FRAME], text=True).split()
    assert "voicegame.ui.screens.menu" in loaded
    assert not {"PIL", "aiohttp", "chardet", "openpyxl", "segno", "urllib.request"} & set(loaded)
