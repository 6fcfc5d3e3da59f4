"""The microphone check in the real window, with the real listener, in real time."""

import time
from dataclasses import replace

import numpy as np
import pytest

from scripts.screens.stage import Stage
from tests.support.rooms import calls
from tests.support.virtual_driver import BUILT_IN, USB, VirtualDriver, hiss
from voicegame.audio.blocks import RATE
from voicegame.audio.calibration import check
from voicegame.audio.capture.microphone import Microphone
from voicegame.session.ears import LiveEars
from voicegame.storage.calibrations import load_calibration
from voicegame.storage.settings import load_settings
from voicegame.ui.screens.calibration.screen import CalibrationScreen


@pytest.fixture
def driver():
    def quiet(frames, channels):
        return hiss(frames, channels) / 10

    return VirtualDriver(BUILT_IN, USB, rates=[RATE], sound=quiet)


@pytest.fixture
def stage(driver, speech_model):
    stage = Stage(ears=LiveEars(Microphone(backend=driver), lambda *_: speech_model))
    stage.stack.push(CalibrationScreen(stage.evening))
    see(stage, USB.name)
    yield stage
    stage.close()


def until(stage, happened):
    deadline = time.monotonic() + 60
    while not happened():
        assert time.monotonic() < deadline, stage.texts
        stage.frame()
        time.sleep(0.05)


def see(stage, words):
    until(stage, lambda: stage.shows(words))


def shout(driver):
    speech, room = iter(calls()), driver.sound
    driver.sound = lambda frames, channels: (
        room(frames, channels) + np.float32([[next(speech, 0)] for _ in range(frames)])
    )


def test_a_picked_microphone_is_checked_and_remembered(stage, driver, monkeypatch):
    monkeypatch.setitem(check.LONGEST, check.Step.QUIET, 1.6)
    monkeypatch.setitem(check.LONGEST, check.Step.LEFT, 0.5)
    stage.click(USB.name)
    until(stage, lambda: stage.app.ears.device == USB.name)
    stage.click("Check it")
    see(stage, "stay quiet")
    stage.key("return")  # one too many
    see(stage, "Shout these")
    shout(driver)
    see(stage, "The microphone is ready to play.")
    assert stage.shows("7 of 7 understood")
    stage.key("return")
    assert not stage.app.stack
    assert load_settings().device == USB.name
    assert load_calibration(USB.name).noise_db == pytest.approx(-63, abs=1)
    assert load_calibration(BUILT_IN.name) is None


def test_it_can_be_skipped_at_any_step_and_is_not_offered_again(stage):
    stage.click("Check it")
    stage.key("escape")
    assert not stage.app.stack and stage.app.ears.on_block is None
    assert load_settings().microphone_check_offered and load_calibration(BUILT_IN.name) is None


def test_losing_the_microphone_leads_back_to_the_list_and_says_why(stage, driver):
    stage.app.ears.microphone.wait_until_open(30)
    stage.click("Check it")
    driver.plugged = []
    see(stage, "The microphone has stopped")
    assert stage.app.screen.check is None


def test_looking_again_finds_new_microphones_and_all_can_be_reached(stage, driver):
    driver.plugged += [replace(USB, number=n, name=f"Webcam {n}") for n in range(3, 9)]
    stage.click("Look again")
    see(stage, "Webcam 5")
    stage.click("More microphones")
    assert stage.shows("Webcam 8")


def test_finding_the_best_passes_over_a_skipped_one_and_recommends_the_other(
    stage, driver, monkeypatch
):
    monkeypatch.setitem(check.LONGEST, check.Step.QUIET, 1.6)
    monkeypatch.setitem(check.LONGEST, check.Step.LEFT, 0.5)
    stage.click("Find the best")
    see(stage, "1 of 2: Built-in")
    stage.click("Next one")
    see(stage, "Shout these")
    assert stage.app.ears.device == USB.name
    shout(driver)
    see(stage, f"Recommended: {USB.name}")
    assert load_settings().device is None
    stage.key("return")
    assert stage.shows("The microphone is ready to play.")
    assert load_settings().device == USB.name and load_calibration(USB.name)


def test_leaving_half_way_goes_back_to_the_microphone_that_was_in_use(stage):
    stage.click("Find the best")
    stage.click("Next one")
    until(stage, lambda: stage.app.ears.device == USB.name)
    stage.key("escape")
    assert stage.app.ears.microphone.choice is None
