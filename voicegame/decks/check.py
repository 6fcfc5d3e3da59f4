"""Checks that a deck's pictures can be read, and that a speech model can hear its words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product
from pathlib import Path

from voicegame.decks import album, photos
from voicegame.decks.cards import Card
from voicegame.decks.grid import NOT_ENGLISH, Problem, quoted
from voicegame.decks.language import is_english, is_foreign
from voicegame.decks.reading import Draft
from voicegame.decks.respelling import Knows, respellings
from voicegame.decks.sound_alike import sound_alike
from voicegame.decks.typos import corrections
from voicegame.errors import UserError
from voicegame.match.homophones import sound_of
from voicegame.match.spoken import spoken_forms, without_article
from voicegame.match.words import COMMANDS

_ONLY_IN_ENGLISH = "although wednesday strawberries weighed thoroughly"


def can_hear(name: str, knows: Knows) -> bool:
    return any(map(knows, spoken_forms(name)))


def offers(name: str, knows: Knows) -> list[str]:
    """Spellings that sound like a name, as far as there is a voice to sound it out."""
    with suppress(UserError):
        return respellings(name, knows)
    return []


def not_english(cards: Sequence[Card], knows: Knows) -> Problem | None:
    """Of a list in another language, unless the model is not English either."""
    words = [card.item.sounds_like or card.item.word for card in cards if card.playable]
    is_other = 5 * sum(map(is_foreign, words)) > 2 * len(words) > 4 * sum(map(is_english, words))
    if not (is_other and knows(_ONLY_IN_ENGLISH)):
        return None
    message = "the game hears English, and this list is not English, but it can be the clues "
    return Problem(message + "beside English words.", label=NOT_ENGLISH)


def stand_ins(cards: Sequence[Card], knows: Knows) -> dict[str, str]:
    """For each card that cannot be heard, what to listen for, or "" if nothing will do."""
    items = [card.item for card in cards if card.playable]
    taken = {name for item in items for name in (item.word, *item.also, item.sounds_like)}
    found = {}
    for item in items:
        name = item.sounds_like or item.word
        if not (can_hear(name, knows) or can_hear(item.word, knows)):
            found[name] = next((each for each in offers(name, knows) if each not in taken), "")
            taken.add(found[name])
    return found


def unknown_words(cards: Sequence[Card], knows: Knows) -> Iterator[Problem]:
    for card in (card for card in cards if card.playable):
        item = card.item
        for name in (item.sounds_like or item.word, *item.also):
            if can_hear(name, knows):
                continue
            message = f"the speech model does not know {quoted(name)}."
            if meant := corrections(name, knows):
                message += f" Try {' or '.join(map(quoted, meant))}."
            else:
                message += " Check the spelling."
            if name not in item.also and (like := offers(name, knows)):
                message += f" To keep it, write {quoted(like[0])} under 'sounds like'."
            yield card.problem("Unknown name" if name in item.also else "Unknown word", message)


def alike_words(draft: Draft) -> Iterator[Problem]:
    """Where the game deals the colours, only of words that it could not keep apart."""
    cards = {card.item.word: card for card in draft.cards if card.playable}
    for n, part in enumerate(draft.parts):
        deck = draft.deck(n)
        for items in [deck.items] if part[0].name else [topic.items for topic in deck.topics]:
            for earlier, later in combinations([cards[item.word] for item in items], 2):
                pairs = product(_names(later), _names(earlier))
                if pair := next((pair for pair in pairs if sound_alike(*pair)), None):
                    where = f" in row {earlier.row.number}" * bool(earlier.row.number)
                    message = f"{quoted(pair[0])} sounds like {quoted(pair[1])}{where}."
                    is_same = sound_of(later.item) == sound_of(earlier.item)
                    message += " Either counts for both." if is_same else " They may be mixed up."
                    yield later.problem(f"Like “{pair[1]}”", message, warning=True)
    for card, command in product(cards.values(), COMMANDS):
        if name := next((name for name in _names(card) if sound_alike(name, command)), None):
            message = f"{quoted(name)} sounds like the spoken command '{command}'."
            yield card.problem(f"Like “{command}”", message, warning=True)


def picture_problem(card: Card, trouble: str, warning: bool = False) -> Problem:
    message = f"the picture {quoted(Path(card.item.picture).name)} {trouble}"
    return card.problem("Picture trouble", message, warning)


def unreadable_pictures(cards: Sequence[Card]) -> Iterator[Problem]:
    """By their headers alone."""
    for card in cards:
        if album.is_file(card.item.picture) and not card.left_out:
            try:
                photos.check_header(Path(card.item.picture))
            except UserError as error:
                yield picture_problem(card, str(error))


def _names(card: Card) -> tuple[str, ...]:
    return tuple(map(without_article, (card.item.sounds_like or card.item.word, *card.item.also)))
