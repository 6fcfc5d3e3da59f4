"""The decks of an evening, and the one in use, checked whenever it or the model changes."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial

from voicegame.decks import album
from voicegame.decks.reading import builtin_decks, path_of
from voicegame.errors import UserError
from voicegame.games.wording import counted
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.words.model import SpeechModel
from voicegame.rules.deck import NO_DECK, Deck, Item
from voicegame.session import own_deck
from voicegame.session.ears import Ears
from voicegame.session.jobs import Jobs
from voicegame.session.narration import name_aloud
from voicegame.session.own_deck import Examined
from voicegame.session.preferences import Preferences
from voicegame.storage import background
from voicegame.storage.decks import Entry, load_shelf, save_entry

_State = tuple[str, Entry, object]  # the source, its entry, and its file's stamp
_MOST_NAMED = 3


class Shelf:
    """`tell` shows a message. `stand_ins` are what the listener hears for words that it lacks."""

    def __init__(
        self, preferences: Preferences, ears: Ears, jobs: Jobs, tell: Callable[[str], object]
    ) -> None:
        self._preferences = preferences
        self._ears = ears
        self._jobs = jobs
        self._tell = tell
        self.entries = load_shelf()
        self.stand_ins: Mapping[str, str] = {}
        self.cards: tuple[Item, ...] = ()  # of all parts of the deck that was read last
        self._read: tuple[_State, Deck] | None = None
        self._checked: tuple[_State, SpeechModel | None] | None = None
        self._seen: set[tuple[str, str]] = set()  # the problems that the user has been shown

    @property
    def sources(self) -> list[str]:
        """The built-in decks, and then the newest first."""
        own = dict.fromkeys([*self.entries, self._preferences.settings.deck])
        return list(dict.fromkeys([*builtin_decks(), *reversed(own)]))

    @property
    def at_hand(self) -> Deck:
        """The deck in use if it has been read, for a screen that need not wait for it."""
        is_read = self._read and self._read[0][0] == self._preferences.settings.deck
        return self._read[1] if self._read and is_read else NO_DECK

    def entry(self, source: str) -> Entry:
        return self.entries.get(source, Entry())

    def name(self, source: str) -> str:
        name = own_deck.name_of(source, self.entry(source))
        return name[:1].upper() + name[1:]

    def keep(self, source: str, entry: Entry) -> None:
        if self.entries.get(source) != entry:
            self.entries[source] = entry
            self._store(source, entry)

    def forget(self, source: str) -> None:
        self.entries.pop(source, None)
        self._store(source, None)
        if self._preferences.settings.deck == source:
            self._preferences.change(deck=next(iter(builtin_decks())))

    def use(self, source: str, examined: Examined) -> None:
        """Play a deck whose problems the user has just seen."""
        self._seen |= {(source, problem.message) for problem in examined.problems}
        self._preferences.change(deck=source)
        self._take(self._state(), examined.draft.deck(self.entry(source).part), examined)
        self._checked = None

    def deck(self) -> Deck:
        """The deck of the settings. If it cannot be played any more, say so and use the first."""
        state = self._state()
        source, entry, _ = state
        try:
            if self._checked is None and self._read is None and self._needs_checks(source):
                # No frame is waiting yet, and the cards may be dealt at once.
                self._take(state, *self._examine(state, self._ears.model))
            if self._read is None or self._read[0] != state:
                self._read_again(state)
        except UserError as error:
            fallback = next(iter(builtin_decks()))
            if source == fallback and entry == Entry():
                raise
            if source == fallback:
                self.keep(fallback, Entry())  # too many of its cards were left out
            reason = str(error).splitlines()[0].rstrip(":.")
            self._tell(f"{reason}. Using the {fallback} deck.")
            self._preferences.change(deck=fallback)
            return self.deck()
        assert self._read
        if self._needs_checks(source):
            album.preload(item.picture for item in self._read[1].items)
        return self._read[1]

    def mind(self) -> None:
        """Check the deck in the background if that is due. Cheap enough for every frame."""
        model = self._ears.model
        source = self._preferences.settings.deck
        known = (each[0] for each in (self._read, self._checked) if each and each[0][0] == source)
        state = next(known, None) or self._state()
        if self._checked == (state, model):
            return
        if self._checked is None and self._read is None and self._needs_checks(source):
            with suppress(UserError):  # before the first frame, so that no later one must
                self._read_again(state)
        self._checked = checking = state, model

        def finish(job: Future[tuple[Deck, Examined]]) -> None:
            # A file that cannot be read is reported when it is wanted.
            if self._checked is checking and not isinstance(job.exception(), UserError):
                self._take(state, *job.result())

        if self._needs_checks(source):
            if source not in self.entries:  # from `--deck`, older settings, or a second game
                self.keep(source, load_shelf().get(source, Entry()))
            if not self._ears.lockstep:
                self._jobs.run(partial(self._examine, state, model), finish)

    def hearable(self, words: Vocabulary) -> Vocabulary:
        """With the stand-ins that were found only after the cards had been dealt."""
        changed = []
        for word in words.words:
            more = filter(None, map(self.stand_ins.get, word.spellings))
            changed.append(replace(word, also=tuple(dict.fromkeys((*word.also, *more)))))
        return replace(words, words=tuple(changed)) if self.stand_ins else words

    def _needs_checks(self, source: str) -> bool:
        return source not in builtin_decks() or bool(self.entry(source).mends)

    def _state(self) -> _State:
        source = self._preferences.settings.deck
        return source, self.entry(source), album.stamp(path_of(source))

    def _read_again(self, state: _State) -> None:
        """Without the checks, which then fall due."""
        source, entry, _ = state
        draft = own_deck.draft(source, entry, own_deck.read(source, entry), self.stand_ins)
        self._read, self._checked = (state, draft.deck(entry.part)), None
        self.cards = draft.playable

    def _examine(self, state: _State, model: SpeechModel | None) -> tuple[Deck, Examined]:
        source, entry, _ = state
        knows = model.knows if model else None
        examined = own_deck.examine(source, entry, own_deck.read(source, entry), knows)
        deck = examined.draft.deck(entry.part)
        if not self._ears.lockstep:
            name_aloud(deck.items[0].word, 8000)  # the voice's start takes more than a frame
        return deck, examined

    def _take(self, state: _State, deck: Deck, examined: Examined) -> None:
        source = state[0]
        self._read, self.stand_ins = (state, deck), examined.stand_ins
        self.cards = examined.draft.playable
        album.preload(item.picture for item in deck.items)
        for problem in examined.problems:
            if problem.label and not problem.card and (source, problem.message) not in self._seen:
                self._seen.add((source, problem.message))
                self._tell(f"{self.name(source)}: {problem.message}")
        faults = [problem for problem in examined.problems if problem.card and not problem.warning]
        if any((source, problem.message) not in self._seen for problem in faults):
            self._seen |= {(source, problem.message) for problem in faults}
            labels = {problem.card: problem.label for problem in reversed(faults)}
            cards = [card for card in examined.draft.cards if card.key in labels]
            named = [f"“{c.item.written[:20]}” ({labels[c.key].lower()})" for c in cards]
            self._tell(
                f"{self.name(source)} has trouble on {counted(len(cards), 'card')}: "
                f"{', '.join(named[:_MOST_NAMED])}. Open it under Decks to mend that."
            )

    def _store(self, source: str, entry: Entry | None) -> None:
        if self._preferences.keeps_records:
            background.until_done((Entry, source), partial(save_entry, source, entry))
