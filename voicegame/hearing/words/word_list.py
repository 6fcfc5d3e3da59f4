"""Reads the commonest words of a model's language out of the model itself.

They stand for everything that is not a call, so no list of words has to be shipped for any
language. Vosk has no way to ask for them, but a small model keeps them in `Gr.fst`: an OpenFst
file with a table of words and then an n-gram model whose first state lists each word's cost.
"""

import mmap
import struct
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

RANKED = 40_000  # words; "snowman" is about the 23,000th
COMMON = 2000
FAMILIAR = 10_000  # the other part of a compound is one of these
SHORTEST_PART = 3  # letters
MOST_COMPOUNDS = 8  # of each part
FST_MAGIC = 2125659606
FIELD = struct.calcsize("<i")  # bytes in a label, a cost or a length
SYMBOL_TABLE_FLAGS = (1, 2)  # a table for the input labels, and one for the output labels


@dataclass(frozen=True)
class Fillers:
    """`common` has a language's commonest words. `compounds` has "snowman" under "snow"."""

    common: list[str]
    compounds: dict[str, list[str]]

    @classmethod
    def among(cls, ranked: Sequence[str]) -> "Fillers":
        known = set(ranked)
        familiar = set(ranked[:FAMILIAR])
        compounds = defaultdict(list)
        for word in ranked:
            for split in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
                head, tail = word[:split], word[split:]
                if head in known and tail in familiar:
                    compounds[head].append(word)
                if tail in known and head in familiar:
                    compounds[tail].append(word)
        commonest = {part: words[:MOST_COMPOUNDS] for part, words in compounds.items()}
        return cls(list(ranked[:COMMON]), commonest)


def ranked_words(model_folder: Path) -> list[str]:
    """Return the commonest words, in order; none if the model is laid out otherwise."""
    for path in (model_folder / "graph" / "Gr.fst", model_folder / "Gr.fst"):
        try:
            with (
                path.open("rb") as file,
                mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
            ):
                return _read(_Cursor(data))
        except (OSError, ValueError, OverflowError, struct.error):
            continue
    return []


class _Cursor:
    def __init__(self, data: mmap.mmap) -> None:
        self.data, self.at = data, 0

    def numbers(self, layout: str) -> tuple[int, ...]:
        values = struct.unpack_from(layout, self.data, self.at)
        self.at += struct.calcsize(layout)
        return values

    def take(self, size: int) -> bytes:
        if not 0 <= size <= len(self.data) - self.at:
            raise ValueError("the file is cut off")
        self.at += size
        return self.data[self.at - size : self.at]

    def text(self) -> bytes:
        return self.take(*self.numbers("<i"))

    def bits(self, count: int) -> bytes:
        return self.take((count + 63) // 64 * 8)


def _read(cursor: _Cursor) -> list[str]:
    if cursor.numbers("<i") != (FST_MAGIC,) or cursor.text() != b"ngram":
        raise ValueError("not an n-gram model")
    cursor.text()
    _, flags, *_ = cursor.numbers("<iiqqqq")
    tables = [_symbols(cursor) for flag in SYMBOL_TABLE_FLAGS if flags & flag]
    if not tables:
        raise ValueError("no table of words")

    states, arcs, finals = cursor.numbers("<qqq")
    cursor.bits(2 * states + 1)
    # One 0, then for each state a 1 for each of its arcs and a 0.
    arc_bits = np.frombuffer(cursor.bits(arcs + states + 1), np.uint8)[: len(tables[-1]) // 8 + 2]
    unigrams = int(np.argmin(np.unpackbits(arc_bits, bitorder="little")[1:]))
    cursor.bits(states)
    cursor.at += FIELD * (states + 1)
    labels = np.frombuffer(cursor.take(FIELD * unigrams), "<i4")
    cursor.at += FIELD * (arcs - unigrams + states + 1 + finals)
    costs = np.frombuffer(cursor.take(FIELD * unigrams), "<f4")

    commonest = labels[np.argsort(costs, kind="stable")[:RANKED]].tolist()
    tokens = (tables[-1].get(label, b"").decode(errors="replace") for label in commonest)
    return list(filter(_is_word, tokens))


def _symbols(cursor: _Cursor) -> dict[int, bytes]:
    """Read a table of words: each is its length, its letters and its label."""
    cursor.numbers("<i")
    cursor.text()
    _, size = cursor.numbers("<qq")
    symbols = {}
    data = cursor.data
    at = cursor.at
    length_at = struct.Struct("<I").unpack_from
    label_at = struct.Struct("<q").unpack_from
    for _ in range(size):
        after = at + FIELD + length_at(data, at)[0]
        symbols[label_at(data, after)[0]] = data[at + FIELD : after]
        at = after + 2 * FIELD
    cursor.at = at
    return symbols


def _is_word(token: str) -> bool:
    return token.replace("'", "").isalpha()
