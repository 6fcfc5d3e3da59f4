"""Cards that sound the same are one word to the listener, and count for the one that is right."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from voicegame.hearing.calls import Call, Heard
from voicegame.match.pronunciation import pronunciation
from voicegame.match.spoken import without_article
from voicegame.rules.deck import Deck, Item
from voicegame.rules.game import Game


def sound_of(item: Item) -> tuple[str, ...]:
    """Equal for "night" and "knight", and for "a watch" and "to watch"."""
    name = without_article(item.sounds_like or item.word)
    return pronunciation(name) or (name,)


@lru_cache(maxsize=8)
def same_sounds(deck: Deck) -> dict[str, tuple[str, ...]]:
    """For the word of each card, those of all cards with its sound, in the deck's order."""
    groups = defaultdict(list)
    for item in deck.items:
        groups[sound_of(item)].append(item.word)
    return {word: tuple(group) for group in groups.values() for word in group}


def as_meant(heard: Heard, game: Game) -> Heard:
    """The report with each sound named as the card that is best for its caller in this round."""
    if game.over or not (heard.calls or heard.shouts):
        return heard
    groups = same_sounds(game.deck)
    best_first = (*game.answers, game.replacement, *game.choices)

    def card(word: str) -> str:
        return next((each for each in best_first if each in groups.get(word, ())), word)

    def renamed(call: Call) -> Call:
        words = {card(word): chance for word, chance in call.words.items()}
        return replace(call, word=card(call.word), words=words)

    shouts = (replace(shout, guess=shout.guess and renamed(shout.guess)) for shout in heard.shouts)
    return replace(heard, calls=tuple(map(renamed, heard.calls)), shouts=tuple(shouts))
