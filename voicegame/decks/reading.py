"""Makes a deck from a file. docs/decks.md describes what is read."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from voicegame.assets import ASSETS
from voicegame.decks import dealing, files
from voicegame.decks.cards import NO_PICTURE, Card, CardReader, Mends
from voicegame.decks.dealing import FEWEST_WORDS, WORDS_IN_TOPIC, Part
from voicegame.decks.emoji import emoji_named
from voicegame.decks.grid import MAX_CARDS, Choices, Problem, quoted, require_few
from voicegame.decks.sheet import Sheet
from voicegame.errors import UserError
from voicegame.rules.deck import Deck, Item

SHOWS = ("word", "picture", "clue")

_BUILTIN_FOLDER = ASSETS / "decks"
_PROBLEMS_IN_MESSAGE = 5


@dataclass(frozen=True)
class Changes:
    """What is laid over a file. Without `shows`, the cards show their clues if they have any.

    `stand_ins` has what to listen for in place of a word, or "" if nothing will do.
    """

    mends: Mends = field(default_factory=dict)
    left_out: Sequence[str] = ()
    shows: str = ""
    stand_ins: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Draft:
    """Every card of a file, with all that is wrong. It has no `parts` if it is too short."""

    name: str
    shows: str
    cards: tuple[Card, ...]
    problems: tuple[Problem, ...]
    parts: tuple[Part, ...]

    @property
    def playable(self) -> tuple[Item, ...]:
        return tuple(card.item for card in self.cards if card.playable)

    @property
    def lacking(self) -> int:
        return max(0, FEWEST_WORDS - len(self.playable))

    def deck(self, part: int = 0) -> Deck:
        """Raises `UserError` if there are too few cards."""
        if not self.parts:
            raise UserError(f"The deck {self.name} cannot be played: {_too_short(self.lacking)}")
        topics = self.parts[min(part, len(self.parts) - 1)]
        return Deck(self.name, topics if topics[0].name else dealing.in_colours(topics[0].items))


def builtin_decks() -> dict[str, Path]:
    return {name: _BUILTIN_FOLDER / f"{name}.csv" for name in ("farm", "holiday")}


def path_of(source: str | Path) -> Path:
    return builtin_decks().get(str(source), Path(source))


def load_deck(source: str | Path) -> Deck:
    """The first part of a file, or a built-in deck. Raises `UserError`, naming the rows to mend."""
    draft = read_deck(source)
    require_sound(draft.problems, source)
    return draft.deck()


def read_deck(source: str | Path, choices: Choices | None = None) -> Draft:
    """Raises `UserError` only for a file that is no deck at all, or that is past a limit."""
    path = path_of(source)
    if path in builtin_decks().values():  # the menu should not wait for a guess at the encoding
        sheet = files.read_text(path.read_text("utf-8-sig"), str(path), choices or Choices())
    else:
        sheet = files.read_file(path, choices or Choices())
    return draft_of(sheet, path.stem, path.parent.resolve(), Changes())


def require_sound(problems: Iterable[Problem], source: str | Path) -> None:
    faults = [str(problem) for problem in by_row(problems) if not problem.warning]
    if len(faults) > _PROBLEMS_IN_MESSAGE:
        more = len(faults) - _PROBLEMS_IN_MESSAGE
        faults[_PROBLEMS_IN_MESSAGE:] = [f"and {more} more; 'voicegame deck check' lists them all."]
    if faults:
        raise UserError("\n".join([f"The deck {source} cannot be played:", *faults]))


def by_row(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(problems, key=lambda problem: problem.row or 0))


def draft_of(sheet: Sheet, name: str, folder: Path, changes: Changes) -> Draft:
    """`folder` is where the pictures are, with links resolved. Raises `UserError`."""
    require_few(len(sheet.rows), MAX_CARDS, "cards", f"The deck {name}")
    reader = CardReader(sheet.rows, folder, changes.mends, changes.left_out)
    has_clues = any(card.item.clue for card in reader.cards)
    shows = changes.shows if changes.shows in SHOWS else "clue" if has_clues else "word"
    cards = tuple(_finished(card, shows, changes.stand_ins) for card in reader.cards)
    by_topic: dict[str, list[Item]] = {}
    for card in cards:
        if card.playable:
            by_topic.setdefault(card.topic, []).append(card.item)
    problems = [*sheet.notes, *reader.problems, *_small_topics(cards)]
    meant_secret = shows == "picture" or 2 * sum(card.item.secret for card in cards) > len(cards)
    for card in cards:
        if meant_secret and card.playable and not card.item.secret:
            message = f"{quoted(card.item.written)} has no {shows}, so its word is shown."
            problems.append(card.problem("Shows its word", message, warning=True))
    draft = Draft(name, shows, cards, (), tuple(dealing.parts(by_topic)))
    if draft.lacking:
        problems.append(Problem(_too_short(draft.lacking)))
    return replace(draft, problems=by_row(problems))


def _finished(card: Card, shows: str, stand_ins: Mapping[str, str]) -> Card:
    item = card.item
    picture = item.picture
    # Beside a clue, the word's own emoji would give the answer away.
    if not (picture or (shows == "clue" and item.clue) or card.row.picture.lower() == NO_PICTURE):
        picture = emoji_named(item.word)
    clue = item.clue if shows == "clue" or (shows == "picture" and not picture) else ""
    stand_in = stand_ins.get(item.sounds_like or item.word)
    item = replace(
        item,
        picture=picture,
        clue=clue,
        secret=bool(clue or (shows == "picture" and picture)),
        sounds_like=stand_in or item.sounds_like,
    )
    return replace(card, item=item, playable=card.playable and stand_in != "")


def _small_topics(cards: Sequence[Card]) -> Iterable[Problem]:
    """Faulty cards count too, so that one mistake is not reported as two."""
    sizes = Counter(card.topic for card in cards if card.topic and card.item.word)
    for card in cards:
        if 0 < (size := sizes.pop(card.topic, 0)) < WORDS_IN_TOPIC[0] and not card.left_out:
            words = f"{size} word{'s' * (size != 1)}"
            message = f"the topic {quoted(card.topic)} has {words}, but needs {WORDS_IN_TOPIC[0]}."
            yield card.problem("Small topic", message)


def _too_short(lacking: int) -> str:
    more = f"{lacking} more word{'s' * (lacking != 1)}"
    return f"it needs {more}: a game takes at least {FEWEST_WORDS}."
