"""Measures the window: frame times, idle work, and word-to-verdict delay.

It plays both games with eight seats in a real 1080p window while listening to a microphone, so it
needs Linux with a display. Synthetic players shout through `pacat` into the PulseAudio sink that
--sink names, which the default microphone must hear: see docs/benchmarks.md.
"""

import argparse
import subprocess
import time
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from voicegame.audio.blocks import RATE
from voicegame.cli.demo_room import take_of, warm_up_recording
from voicegame.cli.window import open_live_app
from voicegame.decks.clips import VOICES
from voicegame.decks.reading import load_deck
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.hearing.words.spotter import Spotter
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.words import SIGNS
from voicegame.rules.checkout import AISLES
from voicegame.session.game_session import Hooks, deal
from voicegame.session.party import Party
from voicegame.storage.settings import Settings
from voicegame.ui.app import App
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.table.screen import TableScreen

GAMES = ("tomate", "checkout")
IDLE_SECONDS = 5.0
NO_RESPONSE = 3.0  # seconds, after which a player calls again
WORD_EDGE = 10 ** (-30 / 20)  # a word ends where it falls 30 dB under its peak


def idle_shares(app: App) -> tuple[float, float]:
    """The share of a core that the window, and the whole program, use on the menu."""
    began, drawn, used = time.perf_counter(), time.thread_time(), time.process_time()
    while time.perf_counter() < began + IDLE_SECONDS:
        app.step(thrifty=True)
        app.rest()
    return (time.thread_time() - drawn) / IDLE_SECONDS, (time.process_time() - used) / IDLE_SECONDS


class Player:
    """Calls a right answer in each round, and times the verdict from the end of the word."""

    def __init__(self, app: App, match: Match, sink: str) -> None:
        self._app, self._match, self._sink, self._random = app, match, sink, Random(1)
        self._called: float | None = None
        self._speaker: subprocess.Popen[bytes] | None = None
        self.delays: list[float] = []

    def act(self) -> None:
        match, now = self._match, self._app.ears.now()
        referee = match.referee
        if self._called is not None and (not referee or referee.question):
            self._time_the_answer(self._called, now)
            self._called = None
        if self._called is not None and now > self._called + NO_RESPONSE:
            self._called = None
        if match.phase in (Phase.STUDY, Phase.PAUSED):  # silence can pass for a muted microphone
            match.ready()
        elif referee and referee.question:
            match.answer(referee.question.candidates[0])
        elif referee and self._called is None and now > referee.revealed_at + 0.8:
            voice = VOICES[match.round % len(VOICES)]
            self._called = now
            self._say(take_of(voice, match.game.answers[0], self._random).tobytes())

    def _say(self, sound: bytes) -> None:
        command = ["pacat", f"--device={self._sink}", "--raw", "--format=float32le", "--channels=1"]
        self._speaker = subprocess.Popen([*command, f"--rate={RATE}"], stdin=subprocess.PIPE)
        assert self._speaker.stdin
        self._speaker.stdin.write(sound[:65_000])  # what a pipe holds, so that no frame waits
        self._speaker.stdin.close()

    def _time_the_answer(self, called: float, now: float) -> None:
        """The end of the word is read off the sound as the microphone delivered it."""
        heard = np.abs(self._app.ears.recent(called, now))
        if heard.any():
            end = called + np.flatnonzero(heard > heard.max() * WORD_EDGE)[-1] / RATE
            self.delays.append(now - end)


def clocks() -> tuple[float, float, float]:
    """Seconds on the wall, of the window's thread, and of the whole program."""
    return time.perf_counter(), time.thread_time(), time.process_time()


def play(app: App, game: str, rounds: int, sink: str) -> tuple[np.ndarray, ...]:
    """Returns the work of each frame, how `clocks` moved in each frame of a round, and delays."""
    party, deck = Party(), load_deck("farm")
    words = [item.word for item in deck.items[:48:4]] if game == "tomate" else AISLES * 2
    assert app.ears.model
    reader = Spotter(app.ears.model, Vocabulary(tuple(map(Word, dict.fromkeys(words)))))
    for n, sign in enumerate(SIGNS):
        recording = warm_up_recording(VOICES[n % len(VOICES)], words, Random(n))
        party.join_as_guest(sign.title(), voices_in(recording, reader) if n < len(VOICES) else ())
    table = TableScreen(deal(app.evening, game, party, deck, Hooks(seed=1)))
    app.stack.push(table)
    player, work, starts = Player(app, table.match, sink), [], []
    while table.match.round <= rounds and table.match.phase is not Phase.OVER:
        starts.append((began := clocks(), table.urgent))
        app.step(thrifty=True)
        work.append(time.perf_counter() - began[0])
        player.act()
        app.rest()
    spent = [np.subtract(b, a) for (a, urgent), (b, _) in pairwise(starts) if urgent]
    app.stack.close()
    return 1000 * np.array(work), np.array(spent), 1000 * np.array(player.delays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sink", default="room")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    app = open_live_app(None, None, Settings(microphone_check_offered=True))
    app.evening.preferences.keeps_records = False
    app.window.resize((1920, 1080))
    app.stack.push(MenuScreen(app.evening, Hooks()))
    while app.ears.model is None and not app.ears.deaf:
        app.step(thrifty=True)
        app.rest()
    window, whole = idle_shares(app)
    print(f"With nothing moving the window uses {window:.1%} of a core, and everything {whole:.1%}")
    for game in GAMES:
        work, spent, delays = play(app, game, options.rounds, options.sink)
        seconds, drawn, used = spent.sum(axis=0)
        print(f"{game} at {app.window.surface.get_size()}")
        print(f"  In a round: {used / seconds:.1%} of a core, the window {drawn / seconds:.1%}")
        print(
            f"  {len(work)} frames: median {np.median(work):.1f} ms, 99th percentile "
            f"{np.percentile(work, 99):.1f} ms, {np.mean(work < 17):.1%} under 17 ms, "
            f"{len(spent) / seconds:.1f} a second in a round"
        )
        print(f"  End of word to screen, {len(delays)} calls: median {np.median(delays):.0f} ms")
    status = Path("/proc/self/status").read_text()
    print(f"Peak memory: {int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f} MB")
    app.close()


if __name__ == "__main__":
    main()
