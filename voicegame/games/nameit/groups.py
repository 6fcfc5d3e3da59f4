"""Sorts a deck into the groups of words that the listener is told, with those alike apart."""

from functools import lru_cache
from itertools import combinations
from math import ceil

from voicegame.decks.sound_alike import sound_alike
from voicegame.rules.deck import Deck, Item
from voicegame.rules.nameit import MOST_IN_A_GROUP, Grouping


@lru_cache(maxsize=4)
def grouping_of(deck: Deck) -> Grouping:
    """Groups of nearly equal size. The same deck always gives the same ones.

    A topic stays together where it can, since a wrong answer is mostly of the right topic.
    """
    items = deck.items
    alike = [(a.word, b.word) for a, b in combinations(items, 2) if _are_alike(a, b)]
    rivals: dict[str, set[str]] = {item.word: set() for item in items}
    for first, second in alike:
        rivals[first].add(second)
        rivals[second].add(first)
    size = ceil(len(items) / ceil(len(items) / MOST_IN_A_GROUP))
    groups: list[list[str]] = []
    for word in rivals:
        free = (each for each in groups if len(each) < size and rivals[word].isdisjoint(each))
        if (group := next(free, None)) is None:
            groups.append([word])
        else:
            group.append(word)
    # In alphabetical order, so that a word's place among the choices gives nothing away.
    return Grouping(tuple(tuple(sorted(group)) for group in groups), tuple(alike))


def _are_alike(first: Item, second: Item) -> bool:
    return any(sound_alike(a, b) for a in _names(first) for b in _names(second))


def _names(item: Item) -> tuple[str, ...]:
    return (item.sounds_like or item.word, *item.also)
