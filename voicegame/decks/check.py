"""Checks that a speech model can hear a deck's words and tell them apart."""

import re
import string
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, product

from voicegame.decks import reading
from voicegame.decks.reading import TOPICS, WORDS_IN_TOPIC, Problem, by_row, quoted
from voicegame.decks.sound_alike import pronunciation, sound_alike
from voicegame.errors import UserError
from voicegame.hearing.words.model import SpeechModel
from voicegame.match.words import COMMANDS
from voicegame.rules.deck import Deck, Item

_MOST_PROBLEMS = 4
_SUGGESTIONS = 3
_SHORTEST_PART = 3
_VOWELS = "aeiouy"


def checked_deck(source: str, model: SpeechModel | None) -> Deck:
    """Raises `UserError` with the first problems, words that the model lacks among them."""
    found = reading.read_deck(source)
    deck = reading.playable(found, source)
    if model and source not in reading.builtin_decks():
        problems = check_words(deck, model, found.rows)
        if errors := [str(problem) for problem in problems if not problem.warning]:
            raise UserError("\n".join(errors[:_MOST_PROBLEMS]))
    return deck


def check_words(
    deck: Deck, model: SpeechModel, rows: Mapping[str, int] | None = None
) -> list[Problem]:
    """Unknown words, and warnings of words that sound alike. `rows` is `DeckFile.rows`."""
    rows = rows or {}
    problems = [
        Problem(_unknown(name, model.knows), rows.get(item.word))
        for item in deck.items
        for name in _names(item)
        if not model.knows(name)
    ]
    # Every pair is compared, so a file with more cards than a deck may have is cut short.
    items = deck.items[: TOPICS[-1] * WORDS_IN_TOPIC[-1]]
    for earlier, later in combinations(items, 2):
        pairs = product(_names(later), _names(earlier))
        if pair := next((pair for pair in pairs if sound_alike(*pair)), None):
            where = f" in row {rows[earlier.word]}" if earlier.word in rows else ""
            message = (
                f"{quoted(pair[0])} sounds like {quoted(pair[1])}{where}. They may be mixed up."
            )
            problems.append(Problem(message, rows.get(later.word), warning=True))
    for item, command in product(items, COMMANDS):
        if name := next((name for name in _names(item) if sound_alike(name, command)), None):
            message = f"{quoted(name)} sounds like the spoken command '{command}'."
            problems.append(Problem(message, rows.get(item.word), warning=True))
    return list(by_row(problems))


def _names(item: Item) -> tuple[str, ...]:
    return (item.word, *item.also)


def _unknown(name: str, knows: Callable[[str], bool]) -> str:
    start = f"the speech model does not know {quoted(name)}."
    if any(char.isdigit() for char in name):
        return f"{start} Write numbers as words."
    options = [[word] if knows(word) else _instead_of(word, knows) for word in name.split()]
    if not all(options):
        return f"{start} Check the spelling, or choose a more common word."
    phrases = (" ".join(words) for words in product(*options))
    best = [quoted(phrase) for phrase, _ in zip(phrases, range(_SUGGESTIONS), strict=False)]
    return f"{start} Try {' or '.join(best)}."


def _instead_of(word: str, knows: Callable[[str], bool]) -> list[str]:
    """Known spellings that were probably meant, the likeliest first."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    tidied = (bare, " ".join(re.split(r"[-.]", bare)).strip(), re.sub(r"[-.']", "", bare))
    if plain := next(filter(knows, tidied), None):
        return [plain]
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
