"""Measures an evening from the launch: clicks and seconds to the first card, waiting, and frames.

Four synthetic players sit at the real window. They shout through `pacat` into the PulseAudio sink
that --sink names, which the default microphone must hear: see docs/benchmarks.md. Make it the
default output too, and the game hears its own host. The first launch finds new players; the others
find them returning, and between them play every game in every way to its end.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import pygame
import soxr

from voicegame.audio.blocks import RATE
from voicegame.cli.window import open_live_app
from voicegame.decks.clips import load_clip
from voicegame.games.catalogue import GAMES
from voicegame.games.modes import Mode
from voicegame.match import news, pacing
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.words import SIGNS
from voicegame.session.game_session import Hooks
from voicegame.storage.settings import load_settings
from voicegame.ui.screens.lobby.screen import LobbyScreen
from voicegame.ui.screens.lobby.warm_up import WarmUpScreen
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.table.screen import TableScreen

# A voice and its speed, by call sign.
PLAYERS = dict(
    zip(SIGNS, (("john", 1.0), ("cori", 1.0), ("john", 1.3), ("cori", 1.2)), strict=False)
)
A_CLICK, A_GLANCE, THINKING = 1.0, 0.6, (1.0, 2.8)  # seconds that people are taken to need
A_BREATH = 0.35
A_FRAME = 0.1  # at most; the window's frames must not set the players' pace
NO_RESPONSE = 3.0
OWN_CALL = (-0.2, 1.5)  # seconds after a player spoke; the microphone's latency is an estimate
Steps = Iterator[None]  # each is a frame


class Family:
    def __init__(self, launched: float, sink: str, shots: Path | None) -> None:
        self._launched, self._sink, self._shots, self._random = launched, sink, shots, Random(1)
        self.app = open_live_app(None, None, load_settings())
        self.app.window.resize((1920, 1080))
        self.told: list[news.News] = []
        self.app.stack.push(MenuScreen(self.app.evening, Hooks(None, self.told.append)))
        self.clicks = self._next_picture = 0
        self._next_call_at = 0.0
        self._spoke_at: list[float] = []
        self._speakers: list[subprocess.Popen[bytes]] = []

    def play(self, key: str, mode: Mode, teams: int) -> Steps:
        yield from self._click(GAMES[key].rules.title)
        lobby = self.app.screen
        assert isinstance(lobby, LobbyScreen)
        is_new = not lobby.party.seats
        for _ in Mode:
            if lobby.mode is not mode:
                yield from self._click("Way to play")
        if is_new:
            yield from self._join(lobby)
        while len(lobby.roster.teams) != teams:
            yield from self._click("Teams")
        if is_new:
            self._shoot("lobby")
            yield from self._wait(3 * A_GLANCE)
            yield from self._say_until(SIGNS[0], "ready", lambda: self.app.screen is not lobby)
        else:
            yield from self._click("Play")
        seated = time.time() - self._launched
        while isinstance(screen := self.app.screen, WarmUpScreen):
            yield from self._pop_a_balloon(screen)
        table = self.app.screen
        assert isinstance(table, TableScreen)
        dealt, match = time.time() - self._launched, table.match
        yield from self._until(lambda: any(isinstance(t.event, news.Waiting) for t in self.told))
        yield from self._say_until(SIGNS[0], "ready", lambda: match.phase is not Phase.STUDY)
        yield from self._until(lambda: match.referee)
        print(
            f"{GAMES[key].rules.title} {mode}, {'new' if is_new else 'returning'}: {self.clicks} "
            f"clicks, seated after {seated:.1f} s, cards after {dealt:.1f} s, "
            f"first round {time.time() - self._launched:.1f} s",
            flush=True,
        )
        while match.phase is not Phase.OVER:
            yield from self._play_a_round(match)
        self._report()
        for name, seconds in (("podium", 2), ("awards", pacing.award_at(len(PLAYERS)) + 1)):
            yield from self._wait(seconds)
            self._shoot(f"{key}-{mode}-{name}")
        yield from self._say_until(SIGNS[1], "ready", lambda: self.app.screen is not table)

    def _join(self, lobby: LobbyScreen) -> Steps:
        host = self.app.evening.host

        def is_seated(sign: str) -> bool:
            return sign not in lobby.roster.free_signs

        yield from self._until(lambda: self.app.ears.can_hear)
        for sign in PLAYERS:
            yield from self._wait(A_GLANCE)
            yield from self._until(lambda: not host.is_speaking)
            yield from self._wait(A_GLANCE)
            yield from self._say_until(sign, sign, partial(is_seated, sign))

    def _pop_a_balloon(self, screen: WarmUpScreen) -> Steps:
        """The pictures are all on show, so only a breath lies between two calls."""
        turn, seat, now = screen.turn, screen.caller, self.app.ears.now
        if seat is None or turn.finished:
            yield
        elif now() < turn.prompted_at:  # the host speaks
            self._next_picture = turn.done
            yield from self._until(lambda: now() > turn.prompted_at)
            yield from self._wait(A_GLANCE)
        else:
            number = self._next_picture % turn.calls
            self._next_picture += 1
            due = max(self._next_call_at, time.monotonic() - A_FRAME)
            seconds = self._say(seat.sign, screen.words[number], number >= turn.indoor_calls)
            self._next_call_at = due + seconds + A_BREATH
            yield from self._wait(self._next_call_at - time.monotonic())

    def _play_a_round(self, match: Match) -> Steps:
        referee, host = match.referee, self.app.evening.host
        if referee is None:
            match.ready()  # after a pause, which a starved microphone can cause
            yield
            return

        def has_moved_on(question: object) -> bool:
            return match.referee is not referee or referee.question is not question

        sign = match.seat(self._random.choice(referee.open_to)).sign
        yield from self._wait(self._random.uniform(*THINKING))
        while match.referee is referee:
            question = referee.question
            self._say(sign, sign if question else match.game.answers[0], True)
            yield from self._until(partial(has_moved_on, question), NO_RESPONSE)
            yield from self._until(lambda: not (match.referee and host.is_speaking))
            yield from self._wait(A_GLANCE / 2)
        if match.is_guessing and match.verdict:
            self._shoot("guess")
            if sign not in (match.seat(name).sign for name in match.verdict.decision.winners):
                self._say(sign, sign, True)
                yield from self._until(lambda: not match.is_guessing)
                yield from self._wait(A_GLANCE)
                self._shoot("objection")

    def _report(self) -> None:
        def times(*kinds: type) -> list[float]:
            return [told.t for told in self.told if isinstance(told.event, kinds)]

        reveals, verdicts = times(news.Revealed), times(news.Decided)
        gaps = [min(t for t in reveals if t > at) - at for at in verdicts[:-1]]
        calls = [told.event for told in self.told if isinstance(told.event, news.Called)]
        spans = [(at + OWN_CALL[0], at + OWN_CALL[1]) for at in self._spoke_at]
        strays = [call for call in calls if not any(a <= call.start <= b for a, b in spans)]
        guesses = sum(
            told.event.guess for told in self.told if isinstance(told.event, news.Decided)
        )
        length = verdicts[-1] - reveals[0]
        print(
            f"  {len(verdicts)} rounds in {length / 60:.1f} min, {sum(gaps) / length:.0%} waiting; "
            f"verdict to card {np.mean(gaps):.2f} s, at most {max(gaps):.2f} s\n"
            f"  {self.app.evening.host.said.total()} lines by the host, {guesses} guesses, "
            f"{len(times(news.Corrected))} corrections, {len(times(news.Asked))} questions, "
            f"{len(times(news.Again))} agains, calls that no player made: {strays}"
        )

    def _click(self, name: str) -> Steps:
        yield from self._wait(A_CLICK)
        area = next(spot.area for spot in self.app.screen.focus.spots if spot.name == name)
        scale = self.app.window.canvas().scale
        position = area.centerx * scale, area.centery * scale
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=1))
        self.clicks += 1
        yield

    def _say_until(self, sign: str, word: str, happened: Callable[[], object]) -> Steps:
        while not happened():
            self._say(sign, word, False)
            yield from self._until(happened, NO_RESPONSE)

    def _say(self, sign: str, word: str, shouts: bool) -> float:
        """Return how long it takes."""
        voice, speed = PLAYERS[sign]
        clip = load_clip(voice, word, int(shouts))
        assert clip is not None
        sound = soxr.resample(clip, RATE * speed, RATE) * np.float32(0.9 if shouts else 0.3)
        command = ["pacat", f"--device={self._sink}", "--raw", "--format=float32le", "--channels=1"]
        command += [f"--rate={RATE}", "--latency-msec=100"]
        self._speakers.append(speaker := subprocess.Popen(command, stdin=subprocess.PIPE))
        assert speaker.stdin
        speaker.stdin.write(sound.tobytes()[:65_000])  # what a pipe holds, so that no frame waits
        speaker.stdin.close()
        self._spoke_at.append(self.app.ears.now())
        return len(sound) / RATE

    def _wait(self, seconds: float) -> Steps:
        return self._until(lambda: False, seconds)

    def _until(self, happened: Callable[[], object], seconds: float = 60) -> Steps:
        deadline = time.monotonic() + seconds
        while not happened() and time.monotonic() < deadline:
            yield

    def _shoot(self, name: str) -> None:
        if self._shots:
            pygame.image.save(self.app.window.surface, self._shots / f"{name}.png")


def launch(options: argparse.Namespace) -> None:
    family, frames = Family(options.launched, options.sink, options.shots), []
    app, (key, mode) = family.app, options.play[0].split(":")
    for _ in family.play(key, Mode(mode), options.teams):
        began, used = time.perf_counter(), time.thread_time()
        app.step()
        if isinstance(app.screen, TableScreen):
            frames.append((began, app.screen.urgent, 1000 * (time.thread_time() - used)))
        app.rest()
    gaps = [b[0] - a[0] for a, b in pairwise(frames) if a[1] and b[1]]
    work = [frame[2] for frame in frames]
    print(
        f"  {1 / np.mean(gaps):.1f} frames a second in a round; a frame takes "
        f"{np.median(work):.1f} ms of a core, and {np.percentile(work, 99):.1f} ms one time in 100",
        flush=True,
    )
    app.close()


def main() -> None:
    every = [f"{key}:{mode}" for mode in Mode for key in GAMES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sink", default="room")
    parser.add_argument("--play", nargs="+", choices=every, default=every)
    parser.add_argument("--teams", type=int, choices=range(4), default=0, help="1 is all together")
    parser.add_argument("--shots", type=Path, help="a folder for pictures of the window")
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.launched:
        return launch(options)
    if options.shots:
        options.shots.mkdir(parents=True, exist_ok=True)
    # A room hisses. The game would take perfect silence for a muted microphone.
    hiss = ["pacat", f"--device={options.sink}", "--raw", "--volume=6000", "/dev/urandom"]
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        stack.callback(stack.enter_context(subprocess.Popen(hiss)).terminate)
        for each in options.play:
            command = [sys.executable, "-m", __spec__.name, *sys.argv[1:], "--play", each]
            environment = os.environ | {"VOICEGAME_HOME": home}
            subprocess.run([*command, "--launched", str(time.time())], env=environment, check=True)


if __name__ == "__main__":
    main()
