"""A deck being looked over: each change is stored at once, and checked in the background."""

import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import asdict, dataclass, replace
from functools import partial
from queue import SimpleQueue
from typing import Any

from voicegame.decks import album, check, typos
from voicegame.decks.cards import ADDED, Card
from voicegame.decks.grid import NOT_ENGLISH, UNCLEAR, Choices, Line, Problem, Role, Use
from voicegame.decks.sheet import Sheet, as_shown, with_role
from voicegame.errors import UserError
from voicegame.hearing.words.model import SpeechModel
from voicegame.rules.deck import Deck
from voicegame.session import own_deck
from voicegame.session.evening import Evening
from voicegame.session.own_deck import PASTED, Examined, choices_of
from voicegame.storage.decks import Entry

_WORDS_IN_A_NAME = 3
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Offers:
    """For a word that the model lacks: words that may have been meant, and spellings like it."""

    meant: Sequence[str] = ()
    alike: Sequence[str] = ()


@dataclass(frozen=True)
class Look:
    """The `sheet` is read as `choices` say. There is no `deck` while it cannot be played.

    If it has too many cards to be `examined`, `refusal` says so.
    """

    choices: Choices
    sheet: Sheet
    refusal: str = ""
    examined: Examined | None = None
    deck: Deck | None = None
    offers: dict[str, Offers] | None = None


class DeckEditor:
    """`look` is None until the file is read, and out of date while there is an `error`."""

    def __init__(self, evening: Evening, source: str, entry: Entry | None = None) -> None:
        self.evening, self.source = evening, source
        self.entry = entry or evening.shelf.entry(source)
        self.look: Look | None = None
        self.error = ""
        self.busy = False
        self._asked: tuple[Entry, SpeechModel | None] | None = None
        self._glimpses: SimpleQueue[Look] = SimpleQueue()
        self.update()

    @classmethod
    def of_text(cls, evening: Evening, text: str) -> "DeckEditor":
        """A list that was pasted before is the same deck, with its mends."""
        for source, entry in evening.shelf.entries.items():
            if entry.text == text:
                return cls(evening, source)
        return cls(evening, PASTED + uuid.uuid4().hex[:12], Entry(text=text))

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.look.examined.draft.cards if self.look and self.look.examined else ()

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.look.examined.problems if self.look and self.look.examined else ()

    @property
    def is_unclear(self) -> bool:
        return any(problem.label == UNCLEAR for problem in self.problems)

    def trouble(self, card: Card) -> Problem | None:
        """The worst. Damage inside a picture is known only once it is decoded."""
        own = [problem for problem in self.problems if problem.card == card.key]
        file = album.at_hand(card.item.picture) if album.is_file(card.item.picture) else None
        if file and file.trouble and not card.left_out:
            own.append(check.picture_problem(card, file.trouble))
        return min(own, key=lambda problem: problem.warning, default=None)

    def offers(self, card: Card) -> Offers:
        return ((self.look and self.look.offers) or {}).get(card.key, Offers())

    def update(self) -> None:
        """Look again if there is a change, or the model has arrived."""
        while not self._glimpses.empty():
            self.look = self._glimpses.get()
        asked = self.entry, self.evening.ears.model
        if not self.busy and asked != self._asked:
            self.busy, self._asked = True, asked
            work = partial(_look, self.source, self.look, *asked, self._glimpses.put)
            self.evening.in_background(work, self._take)

    def change(self, **changes: Any) -> None:
        self.entry = replace(self.entry, **changes)
        self.evening.shelf.keep(self.source, self.entry)
        self.update()

    def choose(self, choices: Choices) -> None:
        self.change(**asdict(choices), part=0)

    def split_at(self, separator: str) -> None:
        assert self.look
        self.choose(Choices(self.look.sheet.name, separator))

    def set_role(self, column: int, role: Role) -> None:
        assert self.look
        self.choose(with_role(self.look.sheet, choices_of(self.entry), column, role))

    def set_use(self, line: Line, use: Use) -> None:
        assert self.look
        self.change(sheet=self.look.sheet.name, uses=self.entry.uses | {line.text: use.value})

    def mend(self, key: str, **cells: str) -> None:
        self.change(mends=self.entry.mends | {key: self.entry.mends.get(key, {}) | cells})

    def restore(self, key: str) -> None:
        """As the file has it. An added card goes."""
        self.change(mends={each: cells for each, cells in self.entry.mends.items() if each != key})

    def leave_out(self, key: str, out: bool) -> None:
        others = [each for each in self.entry.left_out if each != key]
        self.change(left_out=(*others, *[key] * out))

    def new_key(self) -> str:
        return ADDED + uuid.uuid4().hex[:8]

    def use(self) -> None:
        """Make it the evening's deck. The guesses and stand-ins on show are thereby accepted."""
        assert self.look and self.look.examined and self.look.deck
        examined, mends = self.look.examined, dict(self.entry.mends)
        for card in self.cards:
            if card.playable and card.item.sounds_like in examined.stand_ins.values():
                like = {"sounds_like": card.item.sounds_like} if card.item.sounds_like else {}
                mends[card.key] = mends.get(card.key, {}) | like
        self.entry = replace(self.entry, mends={key: each for key, each in mends.items() if each})
        if self.is_unclear:
            self.entry = replace(self.entry, **asdict(as_shown(self.look.sheet, self.look.choices)))
        self.evening.shelf.keep(self.source, self.entry)
        self.evening.shelf.use(self.source, examined)

    def _take(self, job: Future[Look]) -> None:
        self.busy, self.error, self._glimpses = False, "", SimpleQueue()
        try:
            self.look = look = job.result()
        except UserError as error:
            self.error = str(error)
            self.update()
            return
        if self.entry.text and not self.entry.name:
            words = ", ".join(row.word for row in look.sheet.rows[:_WORDS_IN_A_NAME])
            self.change(name=(look.sheet.title or f"{words}…")[:_LONGEST_NAME])
        else:
            self.evening.shelf.keep(self.source, self.entry)
        if look.deck:
            album.preload(item.picture for item in look.deck.items)
        self.update()


def _look(
    source: str,
    last: Look | None,
    entry: Entry,
    model: SpeechModel | None,
    glimpse: Callable[[Look], object],
) -> Look:
    """A sheet that is read anew is handed to `glimpse` before its words are checked."""
    choices = choices_of(entry)
    sheet = last.sheet if last and last.choices == choices else own_deck.read(source, entry)
    try:
        plain = own_deck.draft(source, entry, sheet, {})
    except UserError as error:
        return Look(choices, sheet, str(error))
    if last is None or sheet is not last.sheet:
        unchecked = Examined(plain, plain.problems, (), {})
        glimpse(
            Look(choices, sheet, "", unchecked, plain.deck(entry.part) if plain.parts else None)
        )
    examined = own_deck.examine(source, entry, sheet, model.knows if model else None)
    if any(problem.label == NOT_ENGLISH for problem in examined.problems):
        return Look(choices, sheet, "", examined)
    deck = examined.draft.deck(entry.part) if examined.draft.parts else None
    offers = {
        card.key: Offers(typos.corrections(word, model.knows), check.offers(word, model.knows))
        for card in examined.draft.cards
        if model and (word := card.item.word) and (card.playable or word in examined.stand_ins)
        if not check.can_hear(word, model.knows)
    }
    return Look(choices, sheet, "", examined, deck, offers)
