import contextlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import soundfile

from tests.support.rooms import WORDS, calls, heard_through, recording
from tests.support.virtual_driver import BUILT_IN, USB, VirtualDriver
from tests.support.virtual_microphone import VirtualMicrophone
from voicegame.audio.blocks import RATE
from voicegame.cli import calibrate
from voicegame.cli.main import main
from voicegame.storage.calibrations import load_calibration

VERDICTS = {
    "good": "Good: the microphone is ready",
    "quiet": "Too quiet: sit closer, or raise the input volume",
    "clipped": "Too loud: lower the input volume to about half",
    "noisy": "Too noisy: ",
    "narrow": "This headset only carries telephone quality: use the laptop's microphone",
    "silent": "Only silence: unmute the microphone, or allow microphone access",
}


def calibrate_with(fault, microphone, home):
    """Acts on the prompts as a person would, and returns all that was printed."""
    microphone.play(heard_through(fault, np.zeros(60 * RATE), seed=5), wait=False)
    shouts = heard_through("good" if fault == "noisy" else fault, calls())
    environment = {**os.environ, **microphone.env, "VOICEGAME_HOME": str(home)}
    if fault == "good":
        microphone.hear_speakers()
    else:  # words do not decide these verdicts, and more recognisers could starve two cores
        del environment["VOICEGAME_MODEL"]
    command = [sys.executable, "-m", "voicegame", "calibrate"]
    printed = ""
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as process:
        for line in process.stdout:
            printed += line
            if line.startswith("Now shout"):
                microphone.play(shouts, wait=False)
    assert process.returncode == 0, printed
    return printed


@pytest.fixture(scope="module")
def live_runs(model_path, tmp_path_factory):
    """Three at a time, each on its own virtual microphone: they mostly wait for real time."""
    with contextlib.ExitStack() as stack:
        homes = {fault: tmp_path_factory.mktemp(fault) for fault in VERDICTS}
        rooms = {f: stack.enter_context(contextlib.closing(VirtualMicrophone())) for f in VERDICTS}
        with ThreadPoolExecutor(3) as pool:
            runs = {f: pool.submit(calibrate_with, f, rooms[f], homes[f]) for f in VERDICTS}
    return {fault: (runs[fault], homes[fault]) for fault in VERDICTS}


@pytest.mark.parametrize("fault", VERDICTS)
def test_each_input_on_the_virtual_microphone_gets_the_right_advice(fault, live_runs, monkeypatch):
    run, home = live_runs[fault]
    printed = run.result()
    assert [name for name, verdict in VERDICTS.items() if verdict in printed] == [fault], printed
    monkeypatch.setenv("VOICEGAME_HOME", str(home))
    saved = load_calibration("default")
    if fault == "silent":
        assert saved is None
    else:
        assert saved.narrow_band == (fault == "narrow")
        assert (saved.round_trip is not None) == (fault == "good"), printed
    if fault == "good":
        assert re.search("Understood .*four", printed), printed


def test_a_recording_is_judged_and_nothing_is_saved(model_path, tmp_path, home, capsys):
    soundfile.write(tmp_path / "room.flac", recording(), RATE)
    assert main(["calibrate", "--audio", str(tmp_path / "room.flac")]) == 0
    printed = capsys.readouterr().out
    assert re.search(r"Room noise +-64 dBFS", printed) and VERDICTS["good"] in printed
    assert ", ".join(WORDS[:4]) in printed and "voice processing" in printed
    assert not any(home.iterdir())


@pytest.mark.parametrize(
    ("gain", "delay", "says"),
    [(0.5, 3, "can"), (0.5, 0, "cannot"), (-1, 0, "cannot"), (0, 3, "cannot")],
)
def test_it_says_whether_the_microphone_can_tell_directions(
    gain, delay, says, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(calibrate, "_model_if_any", lambda _: None)
    left = recording()
    soundfile.write(tmp_path / "two.wav", np.c_[left, gain * np.roll(left, delay)], RATE)
    assert main(["calibrate", "--audio", str(tmp_path / "two.wav")]) == 0
    printed = capsys.readouterr().out
    assert f" {says} tell directions" in printed and VERDICTS["good"] in printed


def test_levels_are_judged_where_no_model_can_be_had(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("VOICEGAME_MODEL", raising=False)
    monkeypatch.setattr("voicegame.storage.model.drop_folders", list)
    soundfile.write(tmp_path / "room.wav", recording("music"), RATE)
    assert main(["calibrate", "--audio", str(tmp_path / "room.wav")]) == 0
    printed = capsys.readouterr()
    assert "Music is drowning" in printed.out and "without checking the words" in printed.err


def test_too_short_a_recording_is_refused(tmp_path, capsys):
    soundfile.write(tmp_path / "blip.wav", np.zeros(800), RATE)
    assert main(["calibrate", "--audio", str(tmp_path / "blip.wav")]) == 2
    assert "too short" in capsys.readouterr().err


def test_without_a_microphone_it_says_what_to_do(monkeypatch, capsys):
    monkeypatch.setattr("voicegame.audio.capture.microphone.system_backend", VirtualDriver)
    assert main(["calibrate"]) == 2
    assert "Plug one in" in capsys.readouterr().err


def test_a_number_tries_another_microphone_and_escape_skips(model_path, home, monkeypatch, capsys):
    driver, keys = VirtualDriver(BUILT_IN, USB), iter(["7", "2"])

    def typed():
        return "\x1b" if driver.streams[-1].device == USB else next(keys, "")

    monkeypatch.setattr("voicegame.audio.capture.microphone.system_backend", lambda: driver)
    monkeypatch.setattr(calibrate, "is_interactive", lambda: True)
    monkeypatch.setattr(calibrate, "single_keys", lambda: contextlib.nullcontext(typed))
    assert main(["calibrate"]) == 0
    printed = capsys.readouterr().out
    assert " 2  USB Karaoke C920  (2 channels)" in printed and "Skipped" in printed
    assert not any(home.iterdir())
