"""Sorts a deck into the groups of words that the listener is told, with those alike apart."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from math import ceil

from voicegame.decks.sound_alike import sound_alike
from voicegame.match.spoken import without_article
from voicegame.rules.deck import Deck, Item
from voicegame.rules.nameit import MOST_IN_A_GROUP, Groups

FEWEST_IN_A_GROUP = 4  # a smaller one would all but tell the listener, and the keys, the answer

Rivals = Mapping[str, set[str]]  # for each word, in the deck's order, those that sound like it


@lru_cache(maxsize=4)
def groups_of(deck: Deck) -> Groups:
    """As few groups of nearly equal size as keep words apart that sound alike.

    Where too many rhyme for that, as few of them as possible share a group.
    """
    rivals: dict[str, set[str]] = {item.word: set() for item in deck.items}
    for first, second in combinations(deck.items, 2):
        if any(sound_alike(a, b) for a in _names(first) for b in _names(second)):
            rivals[first.word].add(second.word)
            rivals[second.word].add(first.word)

    def clashes(groups: list[set[str]]) -> int:
        return sum(len(rivals[word] & group) for group in groups for word in group)

    fewest = ceil(len(rivals) / MOST_IN_A_GROUP)
    most = max(fewest, len(rivals) // FEWEST_IN_A_GROUP)
    best = min((_sorted_into(count, rivals) for count in range(fewest, most + 1)), key=clashes)
    # In alphabetical order, so that a word's place among the choices gives nothing away.
    return tuple(tuple(sorted(group)) for group in best)


def _sorted_into(count: int, rivals: Rivals) -> list[set[str]]:
    """A word stays with its neighbours if it can, as a wrong answer is mostly of the same topic."""
    homes = {word: n * count // len(rivals) for n, word in enumerate(rivals)}
    sizes = Counter(homes.values())
    groups: list[set[str]] = [set() for _ in sizes]
    for word in sorted(rivals, key=lambda word: -len(rivals[word])):
        free = (n for n, group in enumerate(groups) if len(group) < sizes[n])
        place = min(free, key=lambda n: (len(rivals[word] & groups[n]), abs(n - homes[word])))
        groups[place].add(word)
    return groups


def _names(item: Item) -> list[str]:
    return [without_article(name) for name in (item.sounds_like or item.word, *item.also)]
