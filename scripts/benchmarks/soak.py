"""Plays hours of a synthetic party to one listener, as fast as it can listen.

It fails if memory grows by more than 30 MB after the first ten minutes, or if the last third is
less accurate than the first. It needs a model: --model DIR, or one that the game would find.
It reads its memory as Linux and macOS report it.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import Counter

from voicegame.audio.blocks import RATE
from voicegame.cli.model import model_for_terminal
from voicegame.decks.clips import TABLE_TALK, VOICES
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.calls import Call
from voicegame.hearing.listener import Listener
from voicegame.hearing.words.model import SpeechModel

from .party import AISLES, Party, Spoken, blocks, calls_in, enrolled

ROUNDS_A_MINUTE = 10
MOST_GROWTH_MB = 30
MOST_LOSS = 2.0  # percentage points; about twice what chance makes of 600 rounds


def minute_of_party(seed: int, talk: bool) -> tuple[Party, list[list[Spoken]]]:
    """Every third round is a race, and one is followed by talk. With `talk`, that never stops."""
    party, rounds, at = Party(60, seed), [], 0.0
    random = party.random
    while talk and at < 60:
        at = party.say(str(random.choice(VOICES)), str(random.choice(TABLE_TALK)), at, db=-15).end
    for n in range(ROUNDS_A_MINUTE):
        at = 6 * n + random.uniform(0.7, 1.2)
        voices, words = random.permutation(VOICES).tolist(), random.permutation(AISLES).tolist()
        starts = [at, at + random.uniform(0.15, 0.4)] if n % 3 == 2 else [at]
        rounds.append(
            [
                party.say(voice, word, start, random.uniform(-4, 4), int(random.integers(2, 4)))
                for voice, word, start in zip(voices, words, starts, strict=False)
            ]
        )
        if n == ROUNDS_A_MINUTE // 2:
            party.say(voices[2], str(random.choice(TABLE_TALK)), at + 2, db=-12)
    return party, rounds


def score(rounds: list[list[Spoken]], calls: list[Call], offset: float) -> Counter[str]:
    def matches(call: Call, spoken: Spoken) -> bool:
        return call.word == spoken.words and abs(call.start - offset - spoken.start) < 0.3

    tally = Counter(rounds=len(rounds))
    for first, *_ in rounds:
        heard = [call for call in calls if matches(call, first)]
        tally["word"] += bool(heard)
        tally["right"] += bool(heard) and heard[0].player == first.voice
    spoken = [one for round_ in rounds for one in round_]
    tally["false"] = sum(not any(matches(call, one) for one in spoken) for call in calls)
    return tally


def megabytes() -> float:
    """What the process holds now. One hard clip can take far more for a moment."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 2**10


def peak_megabytes() -> float:
    if sys.platform == "win32":
        sys.exit("This benchmark needs Linux or macOS.")
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=180, choices=range(12, 1441), metavar="N")
    parser.add_argument("--model", metavar="DIR")
    parser.add_argument("--talk", action="store_true", help="somebody talks all the time")
    options = parser.parse_args()
    model = SpeechModel(model_for_terminal(options.model))
    listener = Listener(model, checkout_vocabulary(), enrolled(model))
    thirds: list[Counter[str]] = [Counter(), Counter(), Counter()]
    early_megabytes = 0.0
    for minute in range(options.minutes):
        party, rounds = minute_of_party(minute, options.talk)
        calls = calls_in(map(listener.feed, blocks(party.sound, minute * 60 * RATE)))
        thirds[3 * minute // options.minutes] += score(rounds, calls, minute * 60)
        if minute == 9:
            early_megabytes = peak_megabytes()
        if minute % 10 == 9:
            print(
                f"{minute + 1:4} min  {megabytes():.0f} MB, at most {peak_megabytes():.0f}",
                flush=True,
            )

    shares = [{k: 100 * third[k] / third["rounds"] for k in ("word", "right")} for third in thirds]
    for name, third, share in zip(("First", "Second", "Last"), thirds, shares, strict=True):
        print(
            f"{name} third: {third['rounds']} rounds, word {share['word']:.1f}%, "
            f"right {share['right']:.1f}%, {third['false']} false calls"
        )
    growth = peak_megabytes() - early_megabytes
    speed = options.minutes * 60 / time.process_time()
    print(f"The peak grew {growth:.1f} MB after ten minutes. {speed:.0f} times real time.")
    worse = any(shares[-1][k] < shares[0][k] - MOST_LOSS for k in shares[0])
    return int(worse or growth > MOST_GROWTH_MB)


if __name__ == "__main__":
    sys.exit(main())
