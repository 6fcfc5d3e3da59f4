"""`voicegame play` as another program sees it, with synthetic players at the table."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
from random import Random

import numpy as np
import soundfile

from voicegame.audio.blocks import RATE
from voicegame.cli.demo_room import take_of, warm_up_recording
from voicegame.decks.clips import VOICES
from voicegame.decks.reading import load_deck
from voicegame.rules.checkout import AISLES

PLAYERS = dict(zip(("Red", "Blue", "Green"), VOICES, strict=False))
REACTION = 0.8  # seconds
CHUNK = RATE // 20
WARM_UP_WORDS = {
    "checkout": AISLES * 2,
    "tomate": [item.word for item in load_deck("farm").items[:48:4]],
}


def enrol(folder, game):
    """Record each player's warm-up, and return the arguments that name the files."""
    arguments = []
    for name, voice in PLAYERS.items():
        path = folder / f"{name}.wav"
        soundfile.write(path, warm_up_recording(voice, WARM_UP_WORDS[game], Random(1)), RATE)
        arguments += ["--enroll", f"{name}={path}"]
    return arguments


class PipedGame:
    """A game that is fed through a pipe, in step with its own clock.

    The pipe is so small that the sound is never `REACTION` seconds ahead of the game, and the
    players speak just that long after an event. So the sound is the same however busy the machine.
    `sent` keeps all of it.
    """

    def __init__(self, *arguments, folder):
        self.events, self.sent = [], []
        self._log = (folder / "piped.jsonl").open("w+b")
        self._text = b""
        self._noise, self._random = np.random.default_rng(1), Random(1)
        options = ["--seed", "4", "--audio", "-", "--events", self._log.name]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "voicegame", "play", *arguments, *options],
            stdin=subprocess.PIPE,
            bufsize=0,
            pipesize=4096,
        )

    def shout(self, player, words):
        """Speak in reply to the last event."""
        due = round((self.events[-1]["t"] + REACTION) * RATE)
        self._send(np.zeros(max(due - sum(map(len, self.sent)), 0)))
        self._send(take_of(PLAYERS[player], words, self._random))

    def be_quiet_until(self, *names):
        for _ in range(60 * RATE // CHUNK):
            has_ended = self.process.poll() is not None
            self._text += self._log.read()
            while b"\n" in self._text:
                line, self._text = self._text.split(b"\n", 1)
                self.events.append(json.loads(line))
                if self.events[-1]["event"] in names:
                    return self.events[-1]
            assert not has_ended, f"the game ended with no {names} after {self.events[-6:]}"
            self._send(np.zeros(CHUNK))
        raise AssertionError(f"no {names} after {self.events[-6:]}")

    def named(self, name):
        return [event for event in self.events if event["event"] == name]

    def close(self):
        self.process.kill()
        self.process.communicate()
        self._log.close()

    def _send(self, sound):
        pcm = ((sound + self._noise.normal(0, 0.0005, len(sound))) * 32767).astype("<i2")
        self.sent.append(pcm)
        with contextlib.suppress(BrokenPipeError):  # the game ends with its last round
            self.process.stdin.write(pcm.tobytes())


class GameProcess:
    """`events` holds every line that has been taken with `next_event`."""

    def __init__(self, *arguments, env=(), program=(sys.executable, "-m", "voicegame")):
        self.process = subprocess.Popen(
            [*program, "play", *arguments, "--events", "-"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, **dict(env)},
        )
        self.events = []
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def next_event(self, timeout):
        """The next event, or None if there is none in time."""
        try:
            line = self._lines.get(timeout=timeout)
        except queue.Empty:
            return None
        assert line, f"the game has ended: {self.process.stderr.read().decode()}"
        self.events.append(json.loads(line))
        return self.events[-1]

    def wait_for(self, *names, timeout=60):
        while (event := self.next_event(timeout)) and event["event"] not in names:
            pass
        assert event, f"no {names} after {self.events[-6:]}"
        return event

    def named(self, name):
        return [event for event in self.events if event["event"] == name]

    def close(self):
        self.process.kill()
        self.process.wait()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(b"")
