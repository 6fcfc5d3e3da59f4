"""Every command with a standard output that is full, closed or missing."""

import errno
import io
import os
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from voicegame.cli.main import main
from voicegame.version import VERSION

PRINTING = (
    ["--version"],
    ["--help"],
    ["stats"],
    ["stats", "--csv", "-"],
    ["deck", "check", "farm"],
)
needs_a_full_disk = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, text):
        raise OSError(self.number, os.strerror(self.number))


@pytest.fixture
def play(tmp_path, speech_model, monkeypatch):
    monkeypatch.setattr("voicegame.cli.play.load_model", lambda path: speech_model)
    monkeypatch.setattr("voicegame.cli.deck.load_model", lambda path: speech_model)
    soundfile.write(tmp_path / "quiet.wav", np.zeros(80_000), 16_000)
    return ["play", "checkout", "--audio", str(tmp_path / "quiet.wav"), "--events"]


def voicegame(*arguments, **streams):
    command = [sys.executable, "-m", "voicegame", *arguments]
    return subprocess.run(command, **{"stderr": subprocess.PIPE, **streams}, text=True, timeout=120)


def test_the_version_is_printed():
    done = voicegame("--version", stdout=subprocess.PIPE)
    assert (done.returncode, done.stdout) == (0, f"voicegame {VERSION}\n")


@pytest.mark.parametrize(
    ("number", "status"), [(errno.ENOSPC, 2), (errno.EBADF, 2), (errno.EINVAL, 0)]
)
def test_a_failing_output_is_explained_unless_its_reader_has_left(play, capsys, number, status):
    for arguments in (*PRINTING, [*play, "-"]):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "stdout", Failing(number))
            try:
                ended = main(arguments)
            except SystemExit as exit_:
                ended = exit_.code
        assert ended == status, arguments
        assert ("standard output" in capsys.readouterr().err) == bool(status)


def test_with_no_console_commands_run_all_the_same(play, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert [main(each) for each in (*PRINTING[2:], [*play, "-"])] == [0] * 4
    assert main(["stats", "--player", "Nobody"]) == 2


def test_a_pipe_that_is_really_closed_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = voicegame("stats", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@needs_a_full_disk
def test_a_disk_that_is_really_full_gets_one_line():
    with open("/dev/full", "w") as full:
        done = voicegame("--help", stdout=full)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "No space" in done.stderr
        assert voicegame("stats", stdout=full, stderr=full).returncode == 2


@needs_a_full_disk
def test_events_on_a_full_disk_end_the_game_with_a_message(play, capsys):
    assert main([*play, "/dev/full"]) == 2
    assert "events to /dev/full: No space left" in capsys.readouterr().err
