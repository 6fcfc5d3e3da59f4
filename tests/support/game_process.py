"""`voicegame play` as another program sees it, with synthetic players at the table."""

import json
import os
import queue
import subprocess
import sys
import threading
from random import Random

import soundfile

from voicegame.audio.blocks import RATE
from voicegame.cli.demo_room import warm_up_recording
from voicegame.decks.clips import VOICES
from voicegame.decks.reading import load_deck
from voicegame.rules.checkout import AISLES

PLAYERS = dict(zip(("Red", "Blue", "Green"), VOICES, strict=False))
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
