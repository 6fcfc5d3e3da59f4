"""Spells a word that the speech model lacks with words that it has: "toad stool"."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import islice, product

from voicegame.decks.sound_alike import swap_cost
from voicegame.decks.synthesis import phonemes
from voicegame.match.pronunciation import Sounds, dictionary, pronunciation
from voicegame.match.spoken import spoken_forms

OFFERS = 3

# eSpeak NG's American phonemes, as the dictionary writes them. The longest match counts.
_ARPABET = {
    "a\u026a": "AY", "a\u028a": "AW", "e\u026a": "EY", "o\u028a": "OW", "\u0254\u026a": "OY",
    "t\u0283": "CH", "d\u0292": "JH", "n\u0329": "AH N", "\u0251": "AA", "a": "AA", "æ": "AE",
    "\u028c": "AH", "\u0259": "AH", "\u0250": "AH", "\u0254": "AO", "o": "AO", "\u025b": "EH",
    "e": "EH", "\u025c": "ER", "\u025a": "ER", "\u026a": "IH", "\u1d7b": "IH", "i": "IY",
    "\u028a": "UH", "u": "UW", "ð": "DH", "θ": "TH", "ŋ": "NG", "\u0283": "SH", "\u0292": "ZH",
    "\u0279": "R", "\u027e": "T", "\u0294": "T", "\u0261": "G", "\u026c": "L", "h": "HH", "j": "Y",
    "x": "K", **{letter: letter.upper() for letter in "bdfklmnprstvwz"},
}  # fmt: skip
_PHONEME = re.compile("|".join(_ARPABET))
_VOWEL = re.compile(r"[AEIOU]\w")
# In changed sounds: what a further word costs, a consonant in two words, and a sound left out.
_A_PIECE, _SHARED, _DROPPED = 0.55, 0.15, 1.3
_A_LETTER = 0.01  # of two equal spellings, the short one is less often an odd name
_WORST_PER_SOUND = 0.45

Knows = Callable[[str], bool]


def respellings(name: str, knows: Knows) -> list[str]:
    """Known phrases that sound like `name`, the nearest first. Raises `UserError`."""
    said = spoken_forms(name)[:2][-1]
    if not said.isascii():  # only English spelling can be sounded out
        return []
    options = [[word] if knows(word) else _of_word(word, knows) for word in said.split()]
    return [" ".join(words) for words in islice(product(*options), OFFERS)]


def _of_word(word: str, knows: Knows) -> list[str]:
    """The cheapest ways to cover the word's sounds with those of other words."""
    found = (_ARPABET[each] for part in phonemes(word) for each in _PHONEME.findall(part))
    # eSpeak NG writes the r of "story" and "library" twice.
    sounds = tuple(re.sub(r"R R\b", "R", " ".join(found)).split())
    covers: list[list[tuple[float, tuple[str, ...]]]] = [[(0.0, ())]]
    for end in range(1, len(sounds) + 1):
        ways = [(cost + _DROPPED, words) for cost, words in covers[end - 1]]
        for start in range(end):
            earlier = covers[start]
            if start + 1 < end and not _VOWEL.match(sounds[start]):
                earlier = earlier + [(cost + _SHARED, words) for cost, words in covers[start + 1]]
            pieces = _pieces(sounds[start:end], knows)
            ways += [(a + b, (*words, piece)) for a, words in earlier for b, piece in pieces]
        different: dict[Sounds | None, tuple[float, tuple[str, ...]]] = {}
        for cost, words in sorted(ways):
            different.setdefault(pronunciation(" ".join(words)), (cost, words))
            if len(different) == OFFERS:
                break
        covers.append(list(different.values()))
    worst = _A_PIECE + _WORST_PER_SOUND * len(sounds)
    return [" ".join(words) for cost, words in covers[-1] if words and cost <= worst]


def _pieces(sounds: Sounds, knows: Knows) -> list[tuple[float, str]]:
    def cost(word: str) -> float:
        changes: float = sum(map(swap_cost, sounds, dictionary()[word].split()))
        return _A_PIECE + changes + _A_LETTER * len(word)

    alike = _by_consonants().get(_VOWEL.sub("*", " ".join(sounds)), ())
    ranked = sorted((cost(word), word) for word in alike)
    return list(islice((each for each in ranked if knows(each[1])), OFFERS))


@cache
def _by_consonants() -> dict[str, list[str]]:
    words = defaultdict(list)
    for word, sounds in dictionary().items():
        words[_VOWEL.sub("*", sounds)].append(word)
    return dict(words)
