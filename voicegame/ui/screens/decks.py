"""The deck that Alles Tomate! is played with: the chosen one, checked and ready to draw."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from voicegame.decks.check import check_words
from voicegame.decks.reading import builtin_decks, load_deck, playable, read_deck
from voicegame.errors import UserError
from voicegame.hearing.model import SpeechModel
from voicegame.rules.deck import Deck
from voicegame.storage.settings import Settings
from voicegame.ui.app import App
from voicegame.ui.drawing import pictures
from voicegame.ui.screens.dialog import Dialog

MOST_PROBLEMS = 4


def open_deck(source: str, model: SpeechModel | None) -> Deck:
    """Raises `UserError` with the first problems, words that the model lacks among them."""
    found = read_deck(source)
    deck = playable(found, source)
    if model and source not in builtin_decks():
        problems = check_words(deck, model, found.rows)
        if errors := [str(problem) for problem in problems if not problem.warning]:
            raise UserError("\n".join(errors[:MOST_PROBLEMS]))
    pictures.preload(item.picture for item in deck.items)
    return deck


def with_deck(settings: Settings, deck: str, model: SpeechModel | None) -> Settings:
    open_deck(deck, model)
    return replace(settings, deck=deck if deck in builtin_decks() else str(Path(deck).resolve()))


def current_deck(app: App) -> Deck:
    """The deck of the settings. If it cannot be read any more, say so and use the first."""
    try:
        return load_deck(app.settings.deck)
    except UserError as error:
        fallback = next(iter(builtin_decks()))
        app.toast(f"{str(error).splitlines()[0]} Using the {fallback} deck.")
        app.change_settings(deck=fallback)
        return load_deck(fallback)


def deck_options(app: App) -> list[tuple[str, str]]:
    names = dict.fromkeys([*builtin_decks(), app.settings.deck])
    return [(name, Path(name).stem.capitalize()) for name in names]


def drop_deck(app: App, path: str, then: Callable[[], object]) -> None:
    """Make a dropped file the deck, or say what is wrong with it."""

    def finish(opened: Future[Deck]) -> None:
        try:
            deck = opened.result()
        except UserError as error:
            app.push(Dialog(app, "This deck needs mending", str(error)))
            return
        app.change_settings(deck=str(Path(path).resolve()))
        app.toast(f"Alles Tomate! now uses “{deck.name}”, with {len(deck.items)} cards.")
        then()

    pictures.forget_files()
    app.in_background(lambda: open_deck(path, app.ears.model), finish)
