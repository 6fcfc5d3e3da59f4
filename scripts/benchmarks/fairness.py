"""Measures what partybench has no scene for, with the game's synthetic voices and vocabularies.

It needs a model: --model DIR, or one that the game would find.
"""

import argparse
import itertools
import statistics
from collections.abc import Iterable, Sequence

from voicegame.cli.model import model_for_terminal
from voicegame.decks.clips import VOICES
from voicegame.decks.reading import load_deck
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.calls import Call
from voicegame.hearing.listener import Listener
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.words.model import SpeechModel
from voicegame.match.words import SIGNS, deck_vocabulary, table_vocabulary

from .party import AISLES, Party, Spoken, calls_in, enrolled, hear

LONG = ("wheelbarrow", "caterpillar", "watermelon", "strawberry", "butterfly", "sunflower")
SHORT = ("cow", "duck", "cat", "pear", "frog", "sheep")
PAIRS = list(itertools.permutations(VOICES, 2))

Line = tuple[str, str, float | None, float]  # voice, words, start (None: straight after), dB
Round = tuple[list[Spoken], list[Call]]


def play(listener: Listener, rounds: Iterable[Sequence[Line]], seed: int) -> list[Round]:
    script = list(rounds)
    party, at = Party(sum(2 + len(lines) for lines in script) + 1, seed), 1.0
    said: list[tuple[list[Spoken], float, float]] = []
    for lines in script:
        spoken: list[Spoken] = []
        for voice, words, start, db in lines:
            begins = spoken[-1].end if start is None else at + start
            spoken.append(party.say(voice, words, begins, db, take=2 + len(said) % 2))
        said.append((spoken, at - 0.5, at + 1.5 + len(lines)))
        at += 2 + len(lines)
    calls = calls_in(hear(listener, party.sound))
    return [(spoken, [c for c in calls if first < c.start < end]) for spoken, first, end in said]


def report(name: str, rounds: list[Round]) -> None:
    heard = [
        (said[0], calls[0])
        for said, calls in rounds
        if calls and calls[0].word == said[0].words and abs(calls[0].start - said[0].start) < 0.1
    ]
    right = sum(call.player == first.voice for first, call in heard)
    stolen = sum(calls[0].player not in (None, said[0].voice) for said, calls in rounds if calls)
    whole = sum([c.word for c in calls] == [s.words for s in said] for said, calls in rounds)
    print(f"| {name} | {len(rounds)} | {len(heard)} | {right} | {stolen} | {whole} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", metavar="DIR")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    model = SpeechModel(model_for_terminal(options.model))
    voices = enrolled(model)
    aisles, farm = checkout_vocabulary(), deck_vocabulary(load_deck("farm"))

    def trial(name: str, words: Vocabulary, script: Iterable[Sequence[Line]]) -> list[Round]:
        rounds = play(
            Listener(model, table_vocabulary(words, SIGNS[: len(VOICES)]), voices),
            script,
            options.seed,
        )
        report(name, rounds)
        return rounds

    def races(first: Sequence[str], second: Sequence[str], db: float) -> list[list[Line]]:
        return [
            [(a, first[n], 0, db), (b, second[(n + 1 + k % 5) % 6], 0.15 + 0.05 * ((n + k) % 6), 0)]
            for k, (a, b) in enumerate(PAIRS)
            for n in range(6)
        ]

    print("| Situation | Rounds | First word | and its caller | Another player | Every word |")
    names = [word.name for word in aisles.words]
    alone = trial("Aisles", aisles, [[(v, w, 0, 0)] for v in VOICES for w in names for _ in "ab"])
    nouns = [word.name for word in farm.words]
    trial("Farm nouns", farm, [[(v, w, 0, 0)] for v in VOICES for w in nouns])
    trial("A race", aisles, races(AISLES, AISLES, 0))
    trial("The first caller 12 dB quieter", aisles, races(AISLES, AISLES, -12))
    trial("A long noun, then a short one", farm, races(LONG, SHORT, 0))
    recital = [(word, None if n else 0.0) for n, word in enumerate(AISLES)]
    trial("Reciting", aisles, [[(v, *line, 0) for line in recital] for v in VOICES for _ in "ab"])
    for name in names:
        late = [c[0].start - s[0].start for s, c in alone if c and c[0].word == name == s[0].words]
        print(f"{name} is dated {1000 * statistics.mean(late):+.0f} ms")


if __name__ == "__main__":
    main()
