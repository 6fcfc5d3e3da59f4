"""Checks the microphone in rooms with known faults, then counts the lone calls heard in each.

It fails if a room that is called good has under nine calls in ten heard, or if one with under
seven in ten is not given its true cause.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.audio.calibration.check import LONGEST, MicrophoneCheck, Step
from voicegame.audio.calibration.report import Report
from voicegame.audio.calibration.verdict import Kind, findings
from voicegame.audio.files.sources import read_blocks
from voicegame.cli.model import model_for_terminal
from voicegame.decks.clips import VOICES, takes
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.listener import Listener
from voicegame.hearing.words.model import SpeechModel
from voicegame.rules.checkout import CALLS

from .faulty_rooms import ROOMS, Room
from .party import AISLES, blocks, calls_in, clip_of, hear

APART = 1.6  # seconds from one call to the next
Say = Callable[[str], Samples]


def speakers(folder: Path | None, random: np.random.Generator) -> list[Say]:
    """The game's synthetic voices, or one for each folder of recordings named WORD_*.flac."""

    def synthetic(voice: str) -> Say:
        return lambda word: clip_of(voice, word, int(random.integers(takes(voice, word))))

    def recorded(person: Path) -> Say:
        def say(word: str) -> Samples:
            paths = sorted(person.glob(f"{word}_*.flac"))
            if not paths:
                return synthetic(VOICES[0])(word)
            parts = read_blocks(str(paths[random.integers(len(paths))]))
            clip = np.concatenate([block.samples[:, 0] for block in parts])
            loud = np.flatnonzero(np.abs(clip) > np.abs(clip).max() / 30)
            clip = clip[max(0, loud[0] - RATE // 20) : loud[-1] + RATE // 20]
            return np.asarray(clip / clip.std(), np.float32)

        return say

    return list(map(recorded, sorted(folder.iterdir())) if folder else map(synthetic, VOICES))


def checked(room: Room, say: Say, model: SpeechModel | None, seed: int = 0) -> Report:
    """One person does what each step of the check asks."""
    check = MicrophoneCheck(CALLS, lambda _: None, recognising=model is not None)
    listener = Listener(model, checkout_vocabulary()) if model else None
    first = 0
    while check.report is None:
        step = check.step
        words = {Step.QUIET: (), Step.SHOUT: CALLS, Step.AGAIN: check.retried}.get(step, ["one"])
        angle = {Step.LEFT: -50, Step.RIGHT: 50}.get(step, 0)
        calls = [(say(word), 1.3 + APART * n, angle) for n, word in enumerate(words)]
        for block in blocks(room.record(calls, LONGEST[step] + 1, seed + first), first):
            heard = listener.feed(block).calls if listener else ()
            check.feed(block, [call.word for call in heard])
            first = block.first + len(block.samples)
            if check.step is not step:
                break
    return check.report


def share_heard(
    room: Room, table: Sequence[Say], model: SpeechModel, rounds: int, seed: int
) -> float:
    """The share of lone calls whose first report has the right word."""
    words = [AISLES[n % len(AISLES)] for n in range(rounds)]
    calls = [
        (table[n // len(AISLES) % len(table)](word), 1 + APART * n, 30 * (n % 3 - 1))
        for n, word in enumerate(words)
    ]
    sound = room.record(calls, 2 + APART * rounds, seed)
    heard = calls_in(hear(Listener(model, checkout_vocabulary()), sound))
    firsts = [
        next((call.word for call in heard if -0.3 < call.start - start < 0.8), None)
        for _, start, _ in calls
    ]
    return float(np.mean([first == word for first, word in zip(firsts, words, strict=True)]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rooms", nargs="*", default=list(ROOMS), help=", ".join(ROOMS))
    parser.add_argument("--voices", type=Path, metavar="DIR", help="has PERSON/WORD_*.flac")
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", metavar="DIR")
    options = parser.parse_args()
    model = SpeechModel(model_for_terminal(options.model))
    random = np.random.default_rng(options.seed)
    people = speakers(options.voices, random)
    faults = 0
    for name in options.rooms:
        room = ROOMS[name]
        table = [people[n] for n in random.permutation(len(people))[:5]]
        report = checked(room, table[0], model, options.seed)
        share = share_heard(room, table, model, options.rounds, options.seed + 1)
        kinds = [finding.kind for finding in findings(report)]
        is_false = Kind.GOOD in kinds and share < 0.9
        is_unexplained = share < 0.7 and not set(kinds) & set(room.causes)
        faults += is_false or is_unexplained
        mark = "FALSE" if is_false else "NO CAUSE" if is_unexplained else ""
        said = ", ".join(kind.value for kind in kinds)
        print(f"{name:<24}{share:>5.0%} {mark:<9}{said}; {report.directions.value}", flush=True)
    print(f"{faults} of {len(options.rooms)} verdicts did not predict the game.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
