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
from voicegame.audio.calibration import check
from voicegame.cli import calibrate
from voicegame.cli.main import main
from voicegame.storage.calibrations import load_calibration
from voicegame.storage.settings import load_settings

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
    room = microphone.play(heard_through(fault, np.zeros(60 * RATE), seed=5), wait=False)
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
            if line.startswith(("Now shout", "Once more")):
                microphone.play(shouts, wait=False)
    room.kill()
    assert process.returncode == 0, printed
    return printed


def unbroken(fault, microphone, home):
    """A very busy machine really does lose sound, and the check then rightly says so."""
    runs = (calibrate_with(fault, microphone, home) for _ in range(3))
    return next(printed for printed in runs if fault != "good" or "breaks up" not in printed)


@pytest.fixture(scope="module")
def live_runs(model_path, tmp_path_factory):
    """Three at a time, each on its own virtual microphone: they mostly wait for real time."""
    with contextlib.ExitStack() as stack:
        homes = {fault: tmp_path_factory.mktemp(fault) for fault in VERDICTS}
        rooms = {f: stack.enter_context(contextlib.closing(VirtualMicrophone())) for f in VERDICTS}
        with ThreadPoolExecutor(3) as pool:
            runs = {f: pool.submit(unbroken, f, rooms[f], homes[f]) for f in VERDICTS}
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
    assert ", ".join(WORDS[:4]) in printed and "noise suppression" not in printed
    assert {path.name for path in home.iterdir()} <= {"cache"}


@pytest.mark.parametrize(
    ("gain", "delay", "says"),
    [
        (0.5, 3, "two channels"),
        (0.5, 0, "one channel"),
        (-1, 0, "one channel"),
        (0, 3, "one channel"),
    ],
)
def test_it_says_whether_a_recordings_channels_differ(
    gain, delay, says, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(calibrate, "_model_if_any", lambda _: None)
    left = recording()
    soundfile.write(tmp_path / "two.wav", np.c_[left, gain * np.roll(left, delay)], RATE)
    assert main(["calibrate", "--audio", str(tmp_path / "two.wav")]) == 0
    printed = capsys.readouterr().out
    assert f"Directions  {says}" in printed and "Good so far" in printed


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
    assert {path.name for path in home.iterdir()} <= {"cache"}


def test_each_microphone_is_tried_and_the_best_is_kept(monkeypatch, capsys):
    driver = VirtualDriver(BUILT_IN, USB, rates=[RATE])
    sounds = {BUILT_IN: "clipped", USB: "good"}
    played = {}

    def sound(frames, channels):
        stream = driver.streams[-1]
        if stream not in played:
            played[stream] = iter(recording(sounds[stream.device], 0.5, words=WORDS * 9, pause=1))
        return np.float32([[next(played[stream])] * channels for _ in range(frames)])

    driver.sound = sound
    monkeypatch.setattr("voicegame.audio.capture.microphone.system_backend", lambda: driver)
    monkeypatch.setattr(calibrate, "_model_if_any", lambda _: None)
    monkeypatch.setitem(check.LONGEST, check.Step.SHOUT, 3)
    assert main(["calibrate", "--each"]) == 0
    printed = capsys.readouterr().out
    assert "Too loud" in printed and f"Recommended: {USB.name}" in printed
    assert load_settings().device == USB.name and load_calibration(BUILT_IN.name)
