"""The real PortAudio and SDL on the virtual microphone, each in a process of its own."""

import contextlib
import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest

from voicegame.audio.blocks import RATE
from voicegame.audio.capture.health import FLOOR

# Prints a line for each change in what it hears, and ends without closing the microphone.
WATCH = """
import json, sys, time
if sys.argv[1] == "SDL":
    sys.modules["sounddevice"] = None
import numpy as np
from voicegame.audio.capture.devices import system_backend
from voicegame.audio.capture.microphone import Microphone

microphone = Microphone()
assert microphone.wait_until_open(30), microphone.trouble
print(json.dumps(system_backend().name), flush=True)
end, last, deadline = 0, None, time.monotonic() + 60
while time.monotonic() < deadline:
    if block := microphone.read(0.1):
        assert block.first >= end
        end = block.first + len(block.samples)
        spectrum = np.abs(np.fft.rfft(block.samples[:, 0])) / 160
        state = int(spectrum.argmax()) * 50 if 0.27 < spectrum.max() < 0.33 else last
        state = "interrupted" if microphone.interrupted else state
        if state != last:
            print(json.dumps(last := state), flush=True)
        if state == 2000:
            break
"""


def tone(hertz):
    return 0.3 * np.sin(2 * np.pi * hertz * np.arange(30 * RATE) / RATE)


@contextlib.contextmanager
def watching(driver, microphone):
    """Yields the states as they come, so `state in states` waits for one."""
    environment = {**os.environ, **microphone.env}
    command = [sys.executable, "-c", WATCH, driver]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as watcher:
        try:
            states = map(json.loads, watcher.stdout)
            assert next(states).startswith(driver)
            yield states
            assert watcher.wait(30) == 0
        finally:
            watcher.kill()


@pytest.mark.parametrize("driver", ["PortAudio", "SDL"])
def test_sound_is_heard_before_and_after_unplugging(driver, virtual_microphone):
    with watching(driver, virtual_microphone) as states:
        playing = virtual_microphone.play(tone(1000), wait=False)
        assert 1000 in states
        playing.kill()
        virtual_microphone.unplug()
        assert "interrupted" in states
        virtual_microphone.plug()
        virtual_microphone.play(tone(2000), wait=False)
        assert 2000 in states


def test_the_systems_mute_interrupts_until_it_is_lifted(virtual_microphone):
    playing = virtual_microphone.play(tone(1000), wait=False)
    with watching("PortAudio", virtual_microphone) as states:
        assert 1000 in states
        time.sleep(FLOOR + 1)
        virtual_microphone.mute()
        assert "interrupted" in states
        playing.kill()
        virtual_microphone.mute(False)
        virtual_microphone.play(tone(2000), wait=False)
        assert 2000 in states


FOUR_PITCHES = """
import numpy as np
from voicegame.audio.capture.microphone import Microphone

microphone = Microphone()
while True:
    if (block := microphone.read(0.1)) and block.samples[:20].std(axis=0).min() > 0.1:
        print(*np.abs(np.fft.rfft(block.samples, axis=0)).argmax(axis=0) * 50)
        break
"""


def test_all_four_microphones_of_a_laptop_are_kept_apart(virtual_microphone):
    quad = "front-left,front-right,rear-left,rear-right"
    virtual_microphone.unplug()
    virtual_microphone.plug(quad)
    tones = np.stack([tone(hertz) for hertz in (1000, 1500, 2000, 2500)], axis=1)
    virtual_microphone.play(tones, wait=False, options=[f"--channel-map={quad}"])
    environment = {**os.environ, **virtual_microphone.env}
    command = [sys.executable, "-c", FOUR_PITCHES]
    heard = subprocess.check_output(command, env=environment, text=True, timeout=60)
    assert heard.split() == ["1000", "1500", "2000", "2500"]
