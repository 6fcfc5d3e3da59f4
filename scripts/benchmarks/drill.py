"""Counts the cards in a drill for a quick and a slow player, in the real window and by voice.

It needs Linux with a display. A synthetic voice shouts the right answers through `pacat` into the
PulseAudio sink that --sink names, which the default microphone must hear: see docs/benchmarks.md.
"""

import argparse
import os
import subprocess
import tempfile
from random import Random
from statistics import median

import numpy as np

from voicegame.audio.blocks import RATE
from voicegame.cli.demo_room import take_of
from voicegame.cli.window import open_live_app
from voicegame.decks.clips import VOICES
from voicegame.games.catalogue import GAMES
from voicegame.match.pacing import Phase
from voicegame.match.practice.drill import Drill
from voicegame.storage.settings import Settings
from voicegame.ui.app import App
from voicegame.ui.screens.practice.drill import DrillScreen
from voicegame.ui.screens.practice.screen import PracticeScreen

REACTIONS = (0.6, 1.6, 3.0)
NO_RESPONSE = 2.0  # seconds, after which the player calls again
HISS = 0.001  # a room is never so silent that it could pass for a muted microphone


def play(sink: str, sound: np.ndarray) -> subprocess.Popen[bytes]:
    command = ["pacat", f"--device={sink}", "--raw", "--format=float32le", "--channels=1"]
    with tempfile.TemporaryFile() as file:
        file.write(sound.astype("<f4").tobytes())
        file.seek(0)
        return subprocess.Popen([*command, f"--rate={RATE}", "--latency-msec=40"], stdin=file)


class Player:
    """Learns how long `pacat` takes to start, so that its words begin after `reaction` seconds."""

    def __init__(self, drill: Drill, sink: str, voice: str, reaction: float) -> None:
        self._drill = drill
        self._sink = sink
        self._voice = voice
        self._reaction = reaction
        self._random = Random(1)
        self._lags = [0.1]
        self._began: list[float] = []  # each call for this card, in seconds from its reveal
        self._answered = 0
        self.repeats = 0

    def act(self) -> None:
        drill = self._drill
        if len(drill.attempts) > self._answered:
            if self._began and (reaction := drill.attempts[-1].reaction):
                self._lags.append(reaction - self._began[-1])
            self._answered = len(drill.attempts)
            self._began.clear()
        if drill.phase in (Phase.STUDY, Phase.PAUSED):
            self._began.clear()
            drill.ready()
        elif drill.phase is Phase.OPEN:
            due = self._began[-1] + NO_RESPONSE if self._began else self._reaction - self._lag
            if (seconds := drill.now - drill.phase_began) >= due:
                self.repeats += bool(self._began)
                self._began.append(seconds)
                play(self._sink, take_of(self._voice, drill.game.answers[0], self._random))

    @property
    def _lag(self) -> float:
        return median(self._lags)


def run(app: App, game: str, sink: str, voice: str, reaction: float) -> str:
    menu = PracticeScreen(app.evening, game, seed=1)
    menu.practiser.choose_by_name(f"{voice} {reaction}")  # a new player has the first level
    app.stack.push(menu)
    while not isinstance(screen := app.screen, DrillScreen) or not app.ears.can_hear:
        app.step(thrifty=True)
        app.rest()
    hiss = play(sink, np.random.default_rng(1).normal(0, HISS, 120 * RATE))
    player = Player(screen.drill, sink, voice, reaction)
    while screen.drill.phase is not Phase.OVER:
        app.step(thrifty=True)
        player.act()
        app.rest()
    hiss.kill()
    hiss.wait()
    app.stack.quit()
    score = screen.session.score
    return (
        f"{score.right} of {score.cards} right, {player.repeats} called again, "
        f"{score.points} points, median reaction {median(score.times or [0]):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sink", default="room")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--voice", choices=VOICES, default=VOICES[0])
    parser.add_argument("--reactions", nargs="+", type=float, default=REACTIONS, metavar="SECONDS")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICEGAME_HOME"] = home
        app = open_live_app(None, None, Settings(microphone_check_offered=True))
        for game in options.games:
            for reaction in options.reactions:
                result = run(app, game, options.sink, options.voice, reaction)
                print(f"{GAMES[game].rules.title} at {reaction} s: {result}", flush=True)
        app.close()


if __name__ == "__main__":
    main()
