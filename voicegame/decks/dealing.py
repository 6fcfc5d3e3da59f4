"""Arranges any number of cards into the colours of one game, or of several."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import ceil
from typing import TypeVar

from voicegame.decks.sound_alike import sound_alike
from voicegame.match.spoken import without_article
from voicegame.rules.deck import COLOURS, Deck, Item, Topic

TOPICS = range(3, len(COLOURS) + 1)
WORDS_IN_TOPIC = range(3, 13)
FEWEST_WORDS = TOPICS[0] * WORDS_IN_TOPIC[0]
WORDS_IN_COLOUR = 7  # where the game does the dealing
WORDS_IN_PART = TOPICS[-1] * WORDS_IN_COLOUR
_WORDS_TO_A_COLOUR = 4  # of a few that are played again

Part = tuple[Topic, ...]  # a lone topic without a name is still to be dealt
Thing = TypeVar("Thing")


def parts(by_topic: Mapping[str, Sequence[Item]]) -> list[Part]:
    """The cards of each game. Those without a topic are under "". None if there are too few."""
    items = [item for own in by_topic.values() for item in own]
    if len(items) < FEWEST_WORDS:
        return []
    if topics := _fitted(by_topic):
        return _evenly(topics, ceil(len(topics) / TOPICS[-1]))
    return [(Topic("", some),) for some in _evenly(items, ceil(len(items) / WORDS_IN_PART))]


def in_colours(items: Sequence[Item], fewest: int = TOPICS[0]) -> Part:
    """As few colours as keep the words that sound alike apart, since each is a card to remember."""
    rivals: dict[Item, set[Item]] = {item: set() for item in items}
    names = {item: without_article(item.sounds_like or item.word) for item in items}
    for first, second in combinations(items, 2):
        if sound_alike(names[first], names[second]):
            rivals[first].add(second)
            rivals[second].add(first)

    def clashes(piles: list[list[Item]]) -> int:
        return sum(len(rivals[item].intersection(pile)) for pile in piles for item in pile)

    least = min(max(fewest, ceil(len(items) / WORDS_IN_COLOUR)), TOPICS[-1])
    most = max(least, min(len(items) // WORDS_IN_TOPIC[0], TOPICS[-1]))
    best = min((_dealt(rivals, count) for count in range(least, most + 1)), key=clashes)
    return tuple(
        Topic(colour.capitalize(), tuple(sorted(pile, key=items.index)))
        for colour, pile in zip(COLOURS, best, strict=False)
    )


def just_these(deck: Deck, words: Sequence[str]) -> Deck:
    """A deck of only these words, in a few colours of their own."""
    colours = max(1, min(TOPICS[0], len(words) // _WORDS_TO_A_COLOUR))
    return Deck(deck.name, in_colours([deck.item(word) for word in words], colours))


def _dealt(rivals: Mapping[Item, set[Item]], count: int) -> list[list[Item]]:
    """Those with the most rivals choose first, each the emptiest pile with the fewest of them."""
    sizes = [len(some) for some in _evenly(list(rivals), count)]
    piles: list[list[Item]] = [[] for _ in sizes]
    for item in sorted(rivals, key=lambda item: -len(rivals[item])):
        free = (pile for pile, size in zip(piles, sizes, strict=True) if len(pile) < size)
        min(free, key=lambda pile: (len(rivals[item].intersection(pile)), len(pile))).append(item)
    return piles


def _fitted(by_topic: Mapping[str, Sequence[Item]]) -> list[Topic]:
    """The topics, with large ones split and small ones pooled. None if they make no game."""
    groups = {n: list(own) for n, own in by_topic.items() if n and len(own) >= WORDS_IN_TOPIC[0]}
    if len(groups) < 2:
        return []
    strays = [item for name, own in by_topic.items() if name not in groups for item in own]
    if len(strays) >= WORDS_IN_TOPIC[0]:
        groups.setdefault("Others", []).extend(strays)
    else:
        min(groups.values(), key=len).extend(strays)
    counts = {name: ceil(len(own) / WORDS_IN_TOPIC[-1]) for name, own in groups.items()}
    if sum(counts.values()) < TOPICS[0]:
        counts[max(groups, key=lambda name: len(groups[name]))] += 1
    topics = [
        Topic(f"{name} {n}" if counts[name] > 1 else name, some)
        for name, own in groups.items()
        for n, some in enumerate(_evenly(own, counts[name]), 1)
    ]
    return topics if all(len(topic.items) in WORDS_IN_TOPIC for topic in topics) else []


def _evenly(things: Sequence[Thing], count: int) -> list[tuple[Thing, ...]]:
    cuts = [ceil(n * len(things) / count) for n in range(count + 1)]
    return [tuple(things[cuts[n] : cuts[n + 1]]) for n in range(count)]
