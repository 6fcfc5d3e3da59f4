"""Plays `voicegame listen` tables that partybench has no scene for, made of its recordings.

It also says whether a call's confidence means what it says.
"""

import argparse
import importlib
import json
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from voicegame.audio.files.sources import read_all
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.voices.advice import margin
from voicegame.hearing.voices.sample import unpack_all

SHARED = Path(__file__).resolve().parents[3] / "shared"
ACTORS = SHARED / "corpus" / "tables" / "shouts"
GAP = (0.08, 0.4)
AGREEING = 0.65  # of the rounds at a mixed table
COLUMNS = ("word", "right", "asks", "wrong", "false")

sys.path.insert(0, str(SHARED / "partybench"))
scenes: Any = importlib.import_module("scenes")
scoring: Any = importlib.import_module("score")


def seat(table: Any, count: int) -> Any:
    table.invite(ACTORS, scenes.SHOUTED)
    table.players = table.pick(sorted(path.name for path in ACTORS.iterdir()), count)
    table.seat = {player: table.rng.uniform(0.6, 1.1) for player in table.players}
    return table


def most_alike(table: Any) -> Any:
    seat(table, 8).enrol(scenes.SHOUTED)
    own = {p: unpack_all(voices_in(read_all(table.out / f"{p}.wav"))) for p in table.players}
    table.players = list(
        min(combinations(own, 2), key=lambda pair: margin(*map(own.__getitem__, pair)))
    )
    return scenes.solo(table)


def quiet_first(table: Any) -> Any:
    """Only the rounds that the quiet player begins are played."""
    quiet, room, rounds = table.players[0], table.room(), []
    for at in table.times:
        first, second = table.pick(table.words, 2)
        [rival] = table.pick(table.players[1:], 1)
        later = table.call(room, rival, second, at + table.rng.uniform(*GAP))
        rounds.append([table.call(room, quiet, first, at, db=-12), later])
    return table.scene(room, rounds)


def mixed(table: Any) -> Any:
    """As `chorus`, but the callers do not always agree."""
    room, times, rounds = table.room(), table.times, []
    agreeing = table.rng.random(len(times)) < AGREEING
    for same_word in (True, False):
        table.times = times[agreeing == same_word]
        rounds += table.races(room, GAP, same_word)
    scene = table.scene(room, rounds, enrol=scenes.OTHER_WORDS)
    scene.words = scenes.AISLES + table.deck()[:43]
    return scene


TABLES: dict[str, Callable[[Any], Any]] = {
    "Shouts, 2 players": lambda table: scenes.solo(seat(table, 2)),
    "Shouts, 8 players": lambda table: scenes.solo(seat(table, 8)),
    "Shouted races, 8 players": lambda table: scenes.race(seat(table, 8)),
    "Shouts, the 2 most alike of 8": most_alike,
    "Shouts over music and barks": lambda table: scenes.din(seat(table, 4)),
    "Races begun by a player 12 dB quieter": quiet_first,
    "Races among 49 words, 65% on the same one": mixed,
}


def play(name: str, seed: int, rounds: int) -> tuple[dict[str, float], list[tuple[float, bool]]]:
    """Return the figures, and for each call that names a player its confidence and its truth."""
    with tempfile.TemporaryDirectory() as scratch:
        voices, mixing = SHARED / "partybench" / "voices", zlib.crc32(f"{name} {seed}".encode())
        scene = TABLES[name](scenes.Table(voices, "laptop", Path(scratch), mixing, rounds))
        command = [sys.executable, "-m", "voicegame", "listen", "--json", "--audio", scene.audio]
        command += ["--words", ",".join(scene.words), *scene.arguments]
        lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    heard = [json.loads(line) for line in lines]
    reports = [
        scoring.Report(*map(c.get, ("word", "start", "decided_at", "player"))) for c in heard
    ]

    def is_true(report: Any) -> bool:
        return any(
            (call.word, call.player) == (report.word, report.player)
            and abs(call.start - report.start) <= scoring.NEAR_SECONDS
            for calls in scene.rounds
            for call in calls
        )

    marks = [(c["confidence"], is_true(r)) for c, r in zip(heard, reports, strict=True) if r.player]
    return scoring.score(scene, reports, 0), marks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=100)
    options = parser.parse_args()
    print(f"| Table | {' | '.join(COLUMNS)} |")
    marks = []
    with ThreadPoolExecutor(2) as pool:
        played = pool.map(partial(play, seed=options.seed, rounds=options.rounds), TABLES)
        for name, (figures, more) in zip(TABLES, played, strict=True):
            print(f"| {name} | {' | '.join(f'{figures[c]:g}' for c in COLUMNS)} |", flush=True)
            marks += more
    print("\n| Confidence | Calls | Mean confidence | Right |")
    confidence, right = np.array(marks).T
    for low, high in pairwise([0, 0.75, 0.85, 0.95, 1]):
        if (band := (confidence > low) & (confidence <= high)).any():
            means = f"{confidence[band].mean():.2f} | {right[band].mean():.2f}"
            print(f"| {low} to {high} | {band.sum()} | {means} |")


if __name__ == "__main__":
    main()
