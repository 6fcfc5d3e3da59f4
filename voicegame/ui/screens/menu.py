"""The first screen."""

from concurrent.futures import Future
from functools import partial

from pygame import FRect

from voicegame.decks.reading import builtin_decks, load_deck
from voicegame.errors import UserError
from voicegame.rules.checkout import Checkout
from voicegame.rules.deck import COLOURS, GROCERIES, Grocery
from voicegame.rules.game import TITLES
from voicegame.rules.tomate import Tomate
from voicegame.session.captions import named
from voicegame.session.ears import LiveEars
from voicegame.session.game_session import Hooks, Session
from voicegame.session.party import party_of
from voicegame.session.snapshot import VERSION, Snapshot, from_json
from voicegame.storage import background, saved_game
from voicegame.storage.profiles import list_profiles
from voicegame.ui import status
from voicegame.ui.app import App
from voicegame.ui.drawing import cards, theme
from voicegame.ui.drawing.layout import columns, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.calibration.screen import CalibrationScreen
from voicegame.ui.screens.decks import drop_deck
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.gallery import GalleryScreen
from voicegame.ui.screens.lobby.claim import open_channels
from voicegame.ui.screens.lobby.screen import LobbyScreen
from voicegame.ui.screens.practice.screen import PracticeScreen
from voicegame.ui.screens.settings import SettingsScreen
from voicegame.ui.screens.table.screen import TableScreen
from voicegame.ui.widgets import Ui

LOGO = FRect(theme.MARGIN, 18, 1232, 80)
TAGLINE = FRect(theme.MARGIN, 96, 1232, 36)
GAMES = FRect(90, 156, 1100, 366)
BUTTONS = FRect(90, 548, 1100, 64)
ABOUT = {
    Tomate.key: "Remember the hidden cards, and shout first",
    Checkout.key: "Spot the aisle that fits, and shout first",
}


class MenuScreen(Screen):
    def __init__(self, app: App, hooks: Hooks) -> None:
        super().__init__(app)
        self._hooks = hooks
        self._saved: Snapshot | None = None
        self._deck = deck = load_deck(next(iter(builtin_decks())))
        self._samples = {
            Tomate.key: [cards.yard_card(deck, topic.items[0].word) for topic in deck.topics[:3]],
            Checkout.key: [
                cards.grocery_card(Grocery(COLOURS[colour], GROCERIES[n]))
                for n, colour in enumerate((5, 2, 4))
            ],
        }

    def enter(self) -> None:
        open_channels(self.app, 0)
        self._saved = None
        self.app.in_background(_load_saved, self._offer)

    def update(self) -> None:
        """The offer comes before the first frame, or it would appear under somebody's click."""
        app = self.app
        if not app.settings.microphone_check_offered:
            app.change_settings(microphone_check_offered=True)
            message = "It takes under a minute, and shows how well the game hears you."
            answers = (("Check it", self._calibrate), ("Skip", None))
            title = "Welcome! Check the microphone first?"
            app.push(Dialog(app, title, message, answers, "microphone"))

    def dropped(self, path: str) -> None:
        drop_deck(self.app, path, lambda: None)

    def back(self) -> None:
        self.focus.name = "Quit"

    def draw(self, ui: Ui) -> None:
        app = self.app
        ui.canvas.text("voicegame", LOGO, theme.HUGE + 6, theme.GOLD, bold=True)
        ui.canvas.text("Whoever shouts it first wins", TAGLINE, theme.LARGE - 4, theme.MUTED)
        status.draw_meter(ui, app.ears)
        for key, place in zip(TITLES, columns(GAMES, 2, 36), strict=True):
            self._draw_game(ui, key, place)
        entries = (
            ("Practice", "target", lambda: app.push(PracticeScreen(app))),
            ("Cards", "cards", lambda: app.push(GalleryScreen(app))),
            ("Microphone", "microphone", self._calibrate),
            ("Settings", "gear", lambda: app.push(SettingsScreen(app))),
            ("Quit", "sleep", app.quit),
        )
        for (label, icon, action), place in zip(entries, columns(BUTTONS, 5, 18), strict=True):
            ui.button(place, label, action, icon=icon)
        self._draw_footer(ui)

    def _draw_game(self, ui: Ui, key: str, place: FRect) -> None:
        ui.canvas.box(place, theme.RAISED, 24, shadow=True)
        pictures, words = split_top(place.inflate(-48, -44), 206, 14)
        title, about = split_top(words, 62, 0)
        for face, area in zip(self._samples[key], columns(pictures, 3, 14), strict=True):
            face.draw(ui.canvas, area)
        ui.canvas.text(TITLES[key], title, 50, bold=True)
        ui.canvas.text(ABOUT[key], about, theme.TEXT - 1)
        lobby = partial(LobbyScreen, self.app, key, self._hooks)
        first = key == Tomate.key and not self._saved
        ui.spot(Spot(TITLES[key], place, lambda: self.app.push(lobby()), default=first), 24)

    def _draw_footer(self, ui: Ui) -> None:
        area, ears = theme.FOOTER, self.app.ears
        if saved := self._saved:
            roomy = not status.is_worth_showing(ears)
            if roomy:
                button = area.inflate(-132, 0)
            else:
                button, area = split_left(area, 300)
            players = named(tuple(saved.game.standings))
            label = f"Resume {saved.game.title}" + f" with {players}" * roomy
            ui.button(button, label, partial(self._resume, saved), primary=True, name="Resume")
        if isinstance(ears, LiveEars) and ears.model_failed:
            area, retry = split_left(area, -150)
            ui.button(retry, "Try again", ears.retry_model)
        status.draw_status(ui, ears, area)

    def _calibrate(self) -> None:
        self.app.push(CalibrationScreen(self.app))

    def _offer(self, loaded: Future[Snapshot | None]) -> None:
        try:
            self._saved = loaded.result()
        except UserError as error:
            self.app.toast(str(error))

    def _resume(self, saved: Snapshot) -> None:
        party = party_of(saved.seats, list_profiles())
        session = Session(self.app, saved.game, party, self._hooks, earlier=saved.tally)
        deck = saved.game.deck if isinstance(saved.game, Tomate) else self._deck
        self.app.push(TableScreen(session, deck))


def _load_saved() -> Snapshot | None:
    background.flush()
    stored = saved_game.load_game()
    try:
        return from_json(stored) if stored else None
    except UserError:
        version = stored.get("version") if stored else None
        if not (isinstance(version, int) and version > VERSION):
            saved_game.set_game_aside()
        raise
