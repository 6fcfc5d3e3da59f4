"""Choosing a deck in the window."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from voicegame.decks.check import checked_deck
from voicegame.decks.reading import builtin_decks
from voicegame.errors import UserError
from voicegame.hearing.words.model import SpeechModel
from voicegame.rules.deck import Deck
from voicegame.session.evening import Evening
from voicegame.storage.settings import Settings
from voicegame.ui.drawing import pictures
from voicegame.ui.screen import Stack
from voicegame.ui.screens.dialog import Dialog


def open_deck(source: str, model: SpeechModel | None) -> Deck:
    deck = checked_deck(source, model)
    pictures.preload(item.picture for item in deck.items)
    return deck


def with_deck(settings: Settings, deck: str, model: SpeechModel | None) -> Settings:
    open_deck(deck, model)
    return replace(settings, deck=deck if deck in builtin_decks() else str(Path(deck).resolve()))


def deck_options(settings: Settings) -> list[tuple[str, str]]:
    names = dict.fromkeys([*builtin_decks(), settings.deck])
    return [(name, Path(name).stem.capitalize()) for name in names]


def drop_deck(stack: Stack, evening: Evening, path: str, then: Callable[[], object]) -> bool:
    """Make a dropped file the deck, or say what is wrong with it."""

    def finish(opened: Future[Deck]) -> None:
        try:
            deck = opened.result()
        except UserError as error:
            stack.push(Dialog(evening.ears, "This deck needs mending", str(error)))
            return
        evening.change_settings(deck=str(Path(path).resolve()))
        evening.tell(f"Alles Tomate! now uses “{deck.name}”, with {len(deck.items)} cards.")
        then()

    pictures.forget_files()
    evening.in_background(lambda: open_deck(path, evening.ears.model), finish)
    return True
