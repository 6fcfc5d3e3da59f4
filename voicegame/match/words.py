"""The words of a table: the game's own, the call signs and the spoken commands."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import Enum

from voicegame.assets import ASSETS
from voicegame.hearing.calls import Call
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.homophones import same_sounds
from voicegame.match.plurals import other_numbers
from voicegame.match.spoken import ways_to_say
from voicegame.rules.actions import MOST_PLAYERS
from voicegame.rules.deck import Deck
from voicegame.rules.game import Game

DATA = tomllib.loads((ASSETS / "words.toml").read_text(encoding="utf-8"))
_ALL_SIGNS: tuple[str, ...] = tuple(DATA["signs"])
SIGNS = _ALL_SIGNS[:MOST_PLAYERS]


class Command(Enum):
    READY = DATA["commands"]["ready"]
    PAUSE = DATA["commands"]["pause"]
    RESUME = DATA["commands"]["resume"]
    UNDO = DATA["commands"]["undo"]
    PASS = DATA["commands"]["skip"]
    AGAIN = DATA["commands"]["again"]
    OTHER = DATA["commands"]["other"]
    NOBODY = DATA["commands"]["nobody"]
    PLAYERS = DATA["commands"]["players"]


COMMANDS: dict[str, Command] = {command.value: command for command in Command}
WAKE: str = DATA["wake"]
TAILS = tuple(each.removeprefix(f"{WAKE} ") for each in COMMANDS if each.startswith(f"{WAKE} "))
AFTER_WAKE = (*_ALL_SIGNS, *TAILS)


def command_in(call: Call, game: Game) -> Command | None:
    """A deck's own word is never a command. All but "ready" must have been heard for sure."""
    command = COMMANDS.get(call.word)
    if any(item.word == call.word for item in game.deck.items):
        return None
    return command if command is Command.READY or call.is_clear else None


def behind_wake(words: str) -> str:
    return f"{WAKE} {words}"


def seating_vocabulary(signs: Iterable[str] = ()) -> Vocabulary:
    """For a screen on which players join: every sign that is offered or taken, and "ready"."""
    return Vocabulary(tuple(map(Word, dict.fromkeys((*SIGNS, *signs, Command.READY.value)))))


def deck_vocabulary(deck: Deck) -> Vocabulary:
    """A plural counts for its singular and the other way round, unless it could be another card.

    Cards that sound the same are one word, with the name of the first.
    """
    ways = ways_to_say(deck)
    spellings = {
        group[0]: tuple(dict.fromkeys(way for word in group for way in ways[word]))
        for group in same_sounds(deck).values()
    }
    taken = {spelling.lower() for own in spellings.values() for spelling in own}
    forms = {
        name: {form for spelling in own for form in other_numbers(spelling)} - taken
        for name, own in spellings.items()
    }
    claims = Counter(form for own in forms.values() for form in own)
    words = (
        Word(name, (*own[1:], *sorted(form for form in forms[name] if claims[form] == 1)))
        for name, own in spellings.items()
    )
    return Vocabulary(tuple(words), tuple(DATA["lead_ins"]["deck"]))


def table_vocabulary(own: Vocabulary, signs: Iterable[str]) -> Vocabulary:
    taken = {spelling.casefold() for word in own.words for spelling in word.spellings}
    extra = tuple(Word(name) for name in (*signs, *COMMANDS) if name not in taken)
    return Vocabulary(own.words + extra, own.lead_ins)


def match_vocabulary(own: Vocabulary, signs: Sequence[str]) -> Vocabulary:
    """A match also takes corrections, and each command in two halves."""
    return table_vocabulary(own, (*signs, *map(behind_wake, signs), WAKE, *TAILS))


def in_round(
    table: Vocabulary, game: Game, signs: Iterable[str] = (), racing: bool = False
) -> Vocabulary:
    """Mark what is not in play. Nothing in it says which word is right.

    While players are `racing`, nobody is waited for, and "red" must not be taken for "ready".
    """
    if game.over:
        return table
    likely = {
        *game.choices,
        game.replacement,
        *signs,
        *(word for word, command in COMMANDS.items() if not racing or command is not Command.READY),
        WAKE,
        *map(behind_wake, _ALL_SIGNS),
    }
    unlikely = (word.name for word in table.words if likely.isdisjoint(word.spellings))
    return replace(table, unlikely=frozenset(unlikely))


def known_part(vocabulary: Vocabulary, knows: Callable[[str], bool]) -> Vocabulary:
    """Leave out what a model cannot hear, such as English call signs in another language."""

    def known(phrases: Iterable[str]) -> tuple[str, ...]:
        return tuple(each for each in phrases if all(map(knows, each.lower().split())))

    words = (Word(w.name, known(w.also)) for w in vocabulary.words if known(w.spellings))
    return Vocabulary(tuple(words), known(vocabulary.lead_ins), vocabulary.unlikely)


def without_clashes(
    signs: Iterable[str], vocabulary: Vocabulary, alike: Callable[[str, str], bool]
) -> tuple[str, ...]:
    """Swap each sign that could be mistaken for a word of the game."""
    spoken = {
        part
        for word in vocabulary.words
        for spelling in word.spellings
        for part in spelling.casefold().split()
    }

    def clear(sign: str) -> bool:
        return not any(alike(sign, part) for part in spoken)

    wanted = list(signs)
    spares = (s for s in (*_ALL_SIGNS[MOST_PLAYERS:], *SIGNS) if s not in wanted and clear(s))
    return tuple(sign if clear(sign) else next(spares, sign) for sign in wanted)
