"""Measures who-called alone, from each call's true start: the tables in docs/voices.md."""

import argparse
import time
from itertools import combinations, pairwise, permutations
from pathlib import Path

import numpy as np

from voicegame.audio.blocks import RATE
from voicegame.hearing.voices import advice, fit_voices, study
from voicegame.hearing.voices.sample import unpack_all
from voicegame.hearing.voices.table import MOST_SAMPLES
from voicegame.match.warm_up import CALLS, INDOOR_SHARE

from .baseline import Baseline
from .bench_tables import Bench, Recording

SCENES = "solo party far clipped new-words chorus race shouts shout-race shy".split()  # noqa: SIM905
GAMES = 20  # of 40 rounds: errors are too rare to count in fewer
INDOOR = round(CALLS * INDOOR_SHARE)
BASELINE_SAMPLES = int(0.3 * RATE)  # more would let the second caller in


def score(
    name: str, recordings: list[Recording], only_first: bool = False
) -> list[tuple[float, bool]]:
    """Print a row. Return each call's confidence, and whether its likeliest player was right."""
    marks, outcomes = [], []
    for recording in recordings:
        voices = fit_voices(recording.samples())
        baseline = Baseline({p: [c.sound for c in own] for p, own in recording.enrolment.items()})
        for call in recording.calls:
            if only_first and call.player != voices.players[0]:
                continue
            who = voices.identify(call.sample)
            voices = voices.having_heard(call.sample)
            right = max(who.chances, key=who.chances.__getitem__) == call.player
            simple = baseline.likeliest(call.sound[:BASELINE_SAMPLES]) == call.player
            named = who.player is not None
            marks.append((who.confidence, right))
            outcomes.append((simple, right, named and right, not named, named and not right))
    figures = " | ".join(f"{100 * share:.1f}" for share in np.mean(outcomes, axis=0))
    print(f"| {name} | {figures} |", flush=True)
    return marks


def reliability(marks: list[tuple[float, bool]]) -> None:
    print("\n| Confidence | Calls | Mean confidence | Right |\n|---|---|---|---|")
    confidence, right = np.array(marks).T
    for low, high in pairwise([0, 0.5, 0.65, 0.75, 0.85, 0.95, 1]):
        band = (confidence > low) & (confidence <= high)
        means = f"{confidence[band].mean():.2f} | {right[band].mean():.2f}"
        print(f"| {low} to {high} | {band.sum()} | {means} |")


def learning(name: str, recordings: list[Recording]) -> None:
    """Play 40 rounds. Each question gets its true answer and each error is corrected."""
    outcomes = []
    for recording in recordings:
        samples = recording.samples()
        voices = fit_voices(samples)
        for call in recording.calls[:40]:
            named = voices.identify(call.sample).player
            voices = voices.having_heard(call.sample)
            outcomes.append((named is None, named not in (None, call.player)))
            if call.player is not None and named != call.player:
                samples[call.player].append(call.sample)
                voices = fit_voices(samples).following(voices)
    print(f"\n| Rounds of {len(recordings)} games, {name} | Questions | Errors |\n|---|---|---|")
    for tens, (asked, wrong) in enumerate(np.reshape(outcomes, (-1, 4, 10, 2)).sum(axis=(0, 2))):
        print(f"| {10 * tens + 1} to {10 * tens + 10} | {asked} | {wrong} |")


def spectators(name: str, recordings: list[Recording]) -> None:
    """Each player in turn is left out of the warm-up, and calls all the same."""
    blamed = []
    for recording in recordings:
        samples = recording.samples()
        for spectator in samples:
            voices = fit_voices({name: own for name, own in samples.items() if name != spectator})
            for call in recording.calls:
                if call.player == spectator:
                    blamed.append(voices.identify(call.sample).player is not None)
                voices = voices.having_heard(call.sample)
    print(f"| {name} | {100 * np.mean(blamed):.0f} |")


def warm_ups(shy: Recording) -> list[list[bytes]]:
    """Each player's calls as the game's warm-up asks for them: politely, and then shouted."""
    return [
        (own[:INDOOR] + [call.sample for call in shy.calls if call.player == player])[:CALLS]
        for player, own in shy.samples().items()
    ]


def warnings(recordings: list[Recording], shy: list[Recording]) -> None:
    """How often each piece of advice is given where it should be, and where it should not."""
    tables = [recording.samples() for recording in recordings]
    warmed = [warm_ups(recording) for recording in shy]
    taken_over = [one[:8] + other[8:] for each in warmed for one, other in permutations(each, 2)]
    pairs = [pair for table in tables for pair in permutations(table.values(), 2)]
    later = [
        (own, [call.sample for call in recording.calls if call.player == player])
        for recording in recordings
        for player, own in recording.samples().items()
    ]
    rows = {
        "A second voice": (
            [advice.second_voice(calls, INDOOR) for calls in taken_over],
            [advice.second_voice(calls, INDOOR) for each in warmed for calls in each],
        ),
        "Too alike": (
            [bool(advice.too_alike({"a": own, "b": calls[:12]})) for own, calls in later],
            [bool(advice.too_alike({"a": one, "b": other})) for one, other in pairs],
        ),
        "No longer fits": (
            [not advice.still_fits(one, other[:3]) for one, other in pairs],
            [not advice.still_fits(own, calls[:3]) for own, calls in later],
        ),
    }
    print("\n| Advice | Given when due | Given when not |\n|---|---|---|")
    for name, (due, undue) in rows.items():
        print(f"| {name} | {100 * np.mean(due):.0f} | {100 * np.mean(undue):.0f} |")


def speed(eight: Recording) -> None:
    enrolled = eight.samples()
    calls = [call.sample for call in eight.calls]
    print()
    for count in (12, MOST_SAMPLES):
        began = time.process_time()
        voices = fit_voices({player: (own + calls)[:count] for player, own in enrolled.items()})
        print(f"Fitting 8 players with {count} samples each: {time.process_time() - began:.2f} s")
    began, fresh = time.process_time(), voices
    for call in eight.calls:
        voices.identify(study(call.sound, 0).sample)
    print(f"One call: {1000 * (time.process_time() - began) / len(calls):.1f} ms")
    began = time.process_time()
    for sample in calls:
        voices = voices.having_heard(sample)
    print(f"Adding it to the history: {1000 * (time.process_time() - began) / len(calls):.1f} ms")
    began = time.process_time()
    fresh.following(voices)
    print(f"Carrying the history over a lesson: {time.process_time() - began:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--partybench", type=Path, required=True)
    parser.add_argument("--actors", type=Path, required=True, help="eight other shouters")
    parser.add_argument("--seeds", type=int, nargs="+", default=[21, 22, 23])
    parser.add_argument("--rounds", type=int, default=100, help="at least 40")
    options = parser.parse_args()
    bench, actors = Bench(options.partybench), options.actors
    everyone = sorted(path.name for path in (actors / "shouts").iterdir())

    def record(
        scene: str, others: bool = False, *players: str, quiet: bool = False
    ) -> list[Recording]:
        return [
            bench.record(
                scene, seed, max(options.rounds, 40), actors if others else None, players, quiet
            )
            for seed in options.seeds
        ]

    tables = {scene: record(scene) for scene in SCENES}
    tables |= {f"{scene}, other actors": record(scene, True) for scene in SCENES[-3:]}
    tables["shouts, 2 players"] = [
        bench.record("shouts", options.seeds[0], options.rounds, actors, everyone[first::4])
        for first in range(4)
    ]
    tables["shouts, 8 players"] = eight = record("shouts", True, *everyone)
    enrolled = {player: unpack_all(own) for player, own in eight[0].samples().items()}
    alike = min(
        combinations(everyone, 2), key=lambda pair: advice.margin(*map(enrolled.__getitem__, pair))
    )
    tables["shouts, the 2 most alike"] = record("shouts", True, *alike)

    print("| Table | Baseline | Likeliest | Right | Asks | Wrong |\n|---|---|---|---|---|---|")
    marks = [mark for name, recordings in tables.items() for mark in score(name, recordings)]
    for scene in ("solo", "race"):
        marks += score(f"{scene}, a player 12 dB quieter", record(scene, quiet=True), True)
    reliability(marks)
    print("\n| Table | A spectator's calls that name a player |\n|---|---|")
    for name in ("solo", "shouts", "shouts, other actors"):
        spectators(name, tables[name])
    games, shy = range(options.seeds[0], options.seeds[0] + GAMES), []
    for name, others in (("shy", None), ("shy, other actors", actors)):
        shy += [bench.record("shy", seed, 40, others) for seed in games]
        learning(name, shy[-GAMES:])
    usual = tables["solo"] + tables["far"] + tables["shouts"] + tables["shouts, other actors"]
    warnings(usual, shy)
    speed(eight[0])


if __name__ == "__main__":
    main()
