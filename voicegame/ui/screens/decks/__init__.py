"""Getting a deck in. These are the ways to it from the other screens and the command line."""

import sys
from dataclasses import replace

from pygame import FRect

from voicegame.decks.reading import require_sound
from voicegame.hearing.words.model import SpeechModel
from voicegame.session import own_deck
from voicegame.session.deck_editor import DeckEditor
from voicegame.session.evening import Evening
from voicegame.storage.decks import Entry, load_shelf
from voicegame.storage.settings import Settings
from voicegame.ui.screen import Stack
from voicegame.ui.screens.decks.preview import PreviewScreen
from voicegame.ui.screens.decks.shelf import ShelfScreen
from voicegame.ui.widgets import Ui


def decks_button(ui: Ui, area: FRect, stack: Stack, evening: Evening) -> None:
    """The screen that draws it must ask for the evening's deck whenever it is entered."""
    ui.button(area, "Decks", lambda: stack.push(ShelfScreen(evening)), icon="cards")


def drop_deck(stack: Stack, evening: Evening, path: str) -> bool:
    stack.push(PreviewScreen(DeckEditor(evening, own_deck.source_of(path)), stack[-1]))
    return True


def deck_options(evening: Evening) -> list[tuple[str, str]]:
    return [(source, evening.shelf.name(source)) for source in evening.shelf.sources]


def with_deck(settings: Settings, deck: str, model: SpeechModel | None) -> Settings:
    """For `--deck`. Raises `UserError` for a faulty file, but only warns of unknown words."""
    source = own_deck.source_of(deck)
    entry = load_shelf().get(source, Entry())
    sheet = own_deck.read(source, entry)
    examined = own_deck.examine(source, entry, sheet, model.knows if model else None)
    if not examined.draft.parts:
        require_sound(examined.problems, deck)
    require_sound((each for each in examined.problems if each not in examined.unknown), deck)
    for word, like in examined.stand_ins.items():
        outcome = f"Listening for '{like}'" if like else "Its card is left out"
        print(f"The speech model does not know '{word}'. {outcome}.", file=sys.stderr)
    return replace(settings, deck=source)
