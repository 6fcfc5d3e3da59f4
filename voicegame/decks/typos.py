"""Guesses which word was meant by one that the speech model lacks."""

import string
from collections.abc import Iterator
from itertools import islice, product

from voicegame.decks.respelling import OFFERS, Knows
from voicegame.match.pronunciation import pronunciation
from voicegame.match.spoken import spoken_forms

_SHORTEST_PART = 3
_VOWELS = "aeiouy"


def corrections(name: str, knows: Knows) -> list[str]:
    options = [
        [word] if any(map(knows, spoken_forms(word))) else _instead_of(word, knows)
        for word in name.split()
    ]
    return [" ".join(words) for words in islice(product(*options), OFFERS)]


def _instead_of(word: str, knows: Knows) -> list[str]:
    """Known spellings that were probably meant, the likeliest first."""
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    compounds = [
        f"{word[:at]} {word[at:]}" for at in sorted(cuts, key=lambda at: abs(2 * at - len(word)))
    ]
    compounds = list(filter(knows, compounds))
    slips = list(filter(knows, _slips(word)))
    others = list(filter(knows, _other_edits(word)))
    # The model also knows thousands of odd names, which the dictionary mostly lacks.
    candidates = dict.fromkeys([*slips[:2], *compounds[:2], *others])
    return sorted(candidates, key=lambda candidate: pronunciation(candidate) is None)


def _slips(word: str) -> Iterator[str]:
    """The commonest mistakes undone: a single or double letter, swapped letters, a wrong vowel."""
    for at, letter in enumerate(word):
        yield word[:at] + letter + word[at:]
        if word[at + 1 : at + 2] == letter:
            yield word[:at] + word[at + 1 :]
    for at in range(len(word) - 1):
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    for at, letter in enumerate(word):
        if letter in _VOWELS:
            yield from (word[:at] + vowel + word[at + 1 :] for vowel in _VOWELS)
    yield word.replace("f", "ph")


def _other_edits(word: str) -> Iterator[str]:
    letters = sorted(set(string.ascii_lowercase + word) - set("-.'"))
    # From the end, as people seldom get the first letter wrong.
    for at in reversed(range(len(word) + 1)):
        yield from (word[:at] + letter + word[at:] for letter in letters)
        yield word[:at] + word[at + 1 :]
        yield from (word[:at] + letter + word[at + 1 :] for letter in letters)
