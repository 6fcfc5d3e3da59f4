"""A microphone that tests can shout into and unplug, heard through the real PortAudio.

A PulseAudio server of its own has a `room`, which the microphone hears, and `speakers`, the
default output, which it does not.
"""

import ctypes.util
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.support.requirements import require_programs, unavailable


class VirtualMicrophone:
    """`env` holds what to add to a process's environment."""

    def __init__(self):
        require_programs("pulseaudio", "pactl", "pacat")
        if not ctypes.util.find_library("portaudio"):
            unavailable("needs libportaudio2: see docs/contributing.md")
        # Not pytest's folder: the path of a socket has at most 107 characters.
        self._folder = Path(tempfile.mkdtemp(prefix="mic"))
        self.env = {
            "XDG_RUNTIME_DIR": str(self._folder),
            "PULSE_SERVER": f"unix:{self._folder}/pulse/native",
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "PULSE_SOURCE": "mic",
            "SDL_AUDIODRIVER": "",  # the game's own choice, in place of the tests' dummy
        }
        self._children = []
        self.server = self._start(
            "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm",
            "-L", "module-native-protocol-unix auth-anonymous=1",
        )  # fmt: skip
        deadline = time.monotonic() + 30
        while self._start("pactl", "info").wait():
            assert self.server.poll() is None, "PulseAudio did not start"
            assert time.monotonic() < deadline, "PulseAudio does not answer"
            time.sleep(0.05)
        self.plug()

    def plug(self, positions="front-left,front-right"):
        for sink in ("speakers", "room"):
            options = f"sink_name={sink} rate=48000 norewinds=1 channel_map={positions}"
            self._pactl("load-module", "module-null-sink", options)
        self._pactl("load-module", "module-remap-source", "master=room.monitor source_name=mic")
        self._pactl("set-default-source", "mic")
        self._pactl("set-default-sink", "speakers")

    def unplug(self):
        # PulseAudio would move the stream to any source that is left, so both sinks go too.
        self._pactl("unload-module", "module-null-sink")

    def mute(self, muted=True):
        self._pactl("set-source-mute", "mic", str(int(muted)))

    def hear_speakers(self):
        """From now on the default output plays into the room."""
        self._pactl("set-default-sink", "room")

    def play(self, samples, rate=16_000, wait=True, options=()):
        """Play mono or stereo samples into the room. Returns the playing process."""
        samples = np.asarray(samples, "<f4")
        with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
            file.write(samples.tobytes())
        channels = samples.shape[1] if samples.ndim == 2 else 1
        player = self._start(
            "pacat", "--device=room", "--raw", "--format=float32le", f"--rate={rate}",
            f"--channels={channels}", "--latency-msec=200", *options, file.name,
        )  # fmt: skip
        if wait:
            player.wait(timeout=len(samples) / rate + 30)
        return player

    def close(self):
        for child in reversed(self._children):
            child.kill()
            child.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _environment(self):
        return {**os.environ, **self.env, "HOME": str(self._folder)}

    def _start(self, *command):
        quiet = subprocess.DEVNULL
        child = subprocess.Popen(command, env=self._environment(), stdout=quiet, stderr=quiet)
        self._children.append(child)
        return child

    def _pactl(self, *arguments):
        done = subprocess.run(
            ["pactl", *arguments], env=self._environment(), capture_output=True, text=True
        )
        assert not done.returncode, done.stderr
        return done.stdout.strip()
