"""Plays two games' worth of partybench's evenings to one listener, and objects to its guesses.

It reports what partybench cannot: the lag on a slow computer, the delay with the computing in it,
what the second game gains from the first, what teams gain, and whether confidence is true.
"""

import argparse
import importlib
import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from voicegame.audio.blocks import RATE, Block, Samples
from voicegame.audio.files.sources import read_all
from voicegame.cli.listen import parse_words
from voicegame.cli.model import model_for_terminal
from voicegame.hearing.calls import Call
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.listener import Listener
from voicegame.hearing.policy import ON_A_CALL, Action, unopposed
from voicegame.hearing.speakers.table import fit_voices
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.spotter import Spotter
from voicegame.match.callers import suspect
from voicegame.rules.checkout import Checkout
from voicegame.rules.game import Team

from .party import blocks

PARTYBENCH = Path(__file__).resolve().parents[3] / "shared" / "partybench"
ROUNDS = 40  # in each game
SLOWER = 3
NEAR = 0.3  # seconds between a call's start and its report's

sys.path.insert(0, str(PARTYBENCH))
evenings: Any = importlib.import_module("evenings")


class Clock:
    """How far a computer that is `slower` times slower than this one is behind the sound."""

    def __init__(self, slower: float) -> None:
        self._slower, self.behind = slower, 0.0

    def note(self, spent: float, block: Block) -> None:
        self.behind = max(self.behind - (block.end - block.start), 0) + self._slower * spent


@dataclass
class Findings:
    lags: list[float] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    stock_delays: list[float] = field(default_factory=list)
    marks: list[tuple[float, bool]] = field(default_factory=list)
    rounds: Counter[tuple[int, str]] = field(default_factory=Counter)
    doubts: Counter[str] = field(default_factory=Counter)


def play(scene: Any, sound: Samples, model: SpeechModel, found: Findings) -> None:
    vocabulary = parse_words(",".join(scene.words))
    spotter, files = Spotter(model, vocabulary), (one.split("=") for one in scene.arguments[1::2])
    samples = {player: voices_in(read_all(Path(file)), spotter) for player, file in files}
    listener = Listener(model, vocabulary, fit_voices(samples))
    own, slow, judged = Clock(1), Clock(SLOWER), -1
    players = tuple(samples)
    guesses: dict[Voiceprint, Mapping[str, float]] = {}
    for block in blocks(sound[:, None]):
        began = time.process_time()
        heard = listener.feed(block, slow.behind)
        for clock in (own, slow):
            clock.note(time.process_time() - began, block)
        found.lags.append(slow.behind)
        for call in heard.calls:
            number = int(np.argmin([abs(one[0].start - call.start) for one in scene.rounds]))
            said = scene.rounds[number]
            if call.player:
                found.marks.append((call.confidence, any(is_true(call, one) for one in said)))
            if number == judged or abs(call.start - said[0].start) > 1:
                continue
            judged = number
            is_right = is_true(replace(call, player=call.likeliest), said[0])
            outcome = "put right" if not is_right else "named" if call.player else "guessed"
            found.doubts["alone"] += not call.player
            found.doubts["teams"] += is_in_doubt_for_teams(call, players)
            found.rounds[number // ROUNDS, outcome] += 1
            if len(said) == 1 and call.word == said[0].word:
                found.delays.append(call.decided_at + own.behind - said[0].end)
            if outcome != "named" and call.voice:
                if is_right:
                    guesses[call.voice] = unopposed(call.chances, said[0].player)
                else:
                    samples[said[0].player].append(call.voice)
                listener.set_voices(fit_voices(samples, guesses))


def is_in_doubt_for_teams(call: Call, players: tuple[str, ...]) -> bool:
    """Whether the referee would guess or ask if the table played as two teams."""
    game = Checkout.deal(players, 0, teams=(Team("A", players[::2]), Team("B", players[1::2])))
    odds = suspect(call, game, players, players, by_side=True).odds
    return not call.player and odds.choose(ON_A_CALL) is not Action.NAME


def is_true(call: Call, said: Any) -> bool:
    is_same = (call.word, call.player) == (said.word, said.player)
    return bool(is_same and abs(call.start - said.start) <= NEAR)


def play_to_stock_vosk(scene: Any, sound: Samples, model: Path, found: Findings) -> None:
    grammar = json.dumps([*scene.words, "[unk]"])
    recogniser, clock = vosk.KaldiRecognizer(vosk.Model(str(model)), RATE, grammar), Clock(1)
    lone = [said[0] for said in scene.rounds if len(said) == 1]
    for block in blocks(sound[: int(scene.rounds[ROUNDS][0].start * RATE), None]):
        began = time.process_time()
        is_final = recogniser.AcceptWaveform((block.samples * 32767).astype("<i2").tobytes())
        words = json.loads(recogniser.Result())["text"].split() if is_final else []
        clock.note(time.process_time() - began, block)
        for said in [one for one in lone if one.word in words and 0 < block.end - one.end < 3]:
            found.stock_delays.append(block.end + clock.behind - said.end)
            lone.remove(said)


def report(name: str, found: Findings) -> None:
    usual, worst = np.percentile(found.lags, [99, 100])
    print(f"{name}: at a third of a core it lags {usual:.2f} s (99th), at most {worst:.2f} s")
    own, stock = (1000 * np.median(one) for one in (found.delays, found.stock_delays))
    print(f"  a lone call takes {own:.0f} ms, and {stock:.0f} ms from stock Vosk")
    for game in (0, 1):
        counts = (f"{found.rounds[game, one]} {one}" for one in ("named", "guessed", "put right"))
        print(f"  game {game + 1}:", ", ".join(counts))
    print("  guesses and questions: {alone} alone, {teams} in two teams".format_map(found.doubts))
    confidence, right = np.array(found.marks).T
    for low, high in pairwise([0, 0.75, 0.85, 0.95, 1]):
        if (band := (confidence > low) & (confidence <= high)).any():
            means = f"{confidence[band].mean():.2f} sure, {right[band].mean():.2f} right"
            print(f"  {band.sum()} calls of {low} to {high}: {means}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evenings", nargs="+", metavar="EVENING", help="such as evening or shouts")
    parser.add_argument("--model", metavar="DIR")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tables", type=int, default=5)
    options = parser.parse_args()
    model = SpeechModel(model_for_terminal(options.model))
    for name in options.evenings:
        found, plan = Findings(), evenings.PLANS[name]
        for number in range(options.tables):
            with tempfile.TemporaryDirectory() as out:
                party = evenings.Party(PARTYBENCH / "voices", plan, options.seed, number, Path(out))
                scene = evenings.mix_rounds(party, 2 * ROUNDS)
                sound = read_all(scene.audio)
                play(scene, sound, model, found)
                play_to_stock_vosk(scene, sound, model.path, found)
        report(name, found)


if __name__ == "__main__":
    main()
