"""The first screen. It imports each of the others only to open it, and so is up sooner."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from pygame import FRect

from voicegame.decks.reading import builtin_decks, load_deck
from voicegame.games.catalogue import GAMES, offered
from voicegame.games.wording import named
from voicegame.session.ears import LiveEars
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, resume
from voicegame.session.unfinished import Unfinished, load_unfinished
from voicegame.storage.sittings import Sitting
from voicegame.ui import status
from voicegame.ui.boards.board import board_of
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.widgets import Ui

LOGO = FRect(theme.MARGIN, 18, 1232, 80)
TAGLINE = FRect(theme.MARGIN, 96, 1232, 36)
TILES = FRect(50, 156, 1180, 366)
BUTTONS = FRect(50, 548, 1180, 64)
WELCOME = "Pick a game, and the host will do the rest. If it hears you badly, try Microphone."


class MenuScreen(Screen):
    def __init__(self, evening: Evening, hooks: Hooks) -> None:
        super().__init__()
        self.evening, self._hooks = evening, hooks
        self._saved: list[Unfinished] = []
        deck = load_deck(next(iter(builtin_decks())))
        self._samples = {key: board_of(key).samples(deck) for key in GAMES}

    def enter(self) -> None:
        self.evening.ears.keep_apart(0)
        self._saved = []
        self.evening.in_background(load_unfinished, self._offer)

    def dropped(self, path: str) -> bool:
        from voicegame.ui.screens.decks import drop_deck

        return drop_deck(self.stack, self.evening, path)

    def back(self) -> None:
        self.focus.name = "Quit"

    def draw(self, ui: Ui) -> None:
        evening = self.evening
        ui.canvas.text("voicegame", LOGO, theme.HUGE + 6, theme.GOLD, bold=True)
        ui.canvas.text("Whoever shouts it first wins", TAGLINE, theme.LARGE - 4, theme.MUTED)
        status.draw_meter(ui, evening.ears)
        games = offered(evening.shelf.at_hand)
        for key, place in zip(games, columns(TILES, len(games), 36), strict=True):
            self._draw_game(ui, key, place, is_first=key == games[0])
        entries = (
            ("Practice", "target", self._practise),
            ("Reports", "chart", self._show_reports),
            ("Cards", "cards", self._show_cards),
            ("Microphone", "microphone", self._calibrate),
            ("Settings", "gear", self._show_settings),
            ("Quit", "sleep", self.stack.quit),
        )
        places = columns(BUTTONS, len(entries), 14)
        for (label, icon, action), place in zip(entries, places, strict=True):
            ui.button(place, label, action, icon=icon)
        self._draw_footer(ui)

    def _draw_game(self, ui: Ui, key: str, place: FRect, is_first: bool) -> None:
        ui.canvas.box(place, theme.RAISED, 24, shadow=True)
        pictures, words = split_top(place.inflate(-48, -36), 206, 6)
        title, about = split_top(words, 62, 0)
        deck = self.evening.shelf.at_hand
        faces = board_of(key).samples(deck) if GAMES[key].suits(deck) else self._samples[key]
        for face, area in zip(faces, columns(pictures, len(faces), 14), strict=True):
            face.draw(ui.canvas, area)
        ui.canvas.text(GAMES[key].rules.title, title, 50, bold=True)
        ui.canvas.paragraph(GAMES[key].about, about, theme.TEXT - 3)
        first = is_first and not self._saved
        ui.spot(Spot(GAMES[key].rules.title, place, partial(self._play, key), default=first), 24)

    def _draw_footer(self, ui: Ui) -> None:
        area, ears = theme.FOOTER, self.evening.ears
        if saved := self._saved:
            roomy = not status.is_worth_showing(ears)
            if roomy:
                button = area.inflate(-132, 0)
            else:
                button, area = split_left(area, 300)
            game = saved[0].snapshot.game
            label = f"Resume {game.title}" + f" with {named(tuple(game.standings))}" * roomy
            if len(saved) > 1:
                label = f"Resume one of {len(saved)} games"
            ui.button(button, label, self._choose_a_game, primary=True, name="Resume")
        if isinstance(ears, LiveEars) and ears.model_failed:
            area, retry = split_left(area, -150)
            ui.button(retry, "Try again", ears.retry_model)
        settings = self.evening.settings
        is_new = not (saved or settings.microphone_check_offered or settings.last_table)
        if not status.draw_status(ui, ears, area) and is_new:
            ui.canvas.text(WELCOME, area, theme.TEXT, theme.MUTED)

    def _play(self, key: str) -> None:
        from voicegame.ui.screens.lobby.screen import LobbyScreen

        self.stack.push(LobbyScreen(self.evening, key, self._hooks))

    def _practise(self) -> None:
        from voicegame.ui.screens.practice.screen import PracticeScreen

        self.stack.push(PracticeScreen(self.evening))

    def _show_reports(self) -> None:
        from voicegame.ui.screens.report.games import ReportsScreen

        self.stack.push(ReportsScreen(self.evening, self._play_only))

    def _show_cards(self) -> None:
        from voicegame.ui.screens.gallery import GalleryScreen

        self.stack.push(GalleryScreen(self.evening))

    def _show_settings(self) -> None:
        from voicegame.ui.screens.settings import SettingsScreen

        self.stack.push(SettingsScreen(self.evening))

    def _play_only(self, sitting: Sitting, words: Sequence[str]) -> None:
        from voicegame.ui.screens.lobby.screen import LobbyScreen

        only = sitting.deck, words
        self.stack.replace(LobbyScreen(self.evening, sitting.game, self._hooks, only=only))

    def _calibrate(self) -> None:
        from voicegame.ui.screens.calibration.screen import CalibrationScreen

        self.stack.push(CalibrationScreen(self.evening))

    def _offer(self, loaded: Future[list[Unfinished]]) -> None:
        self._saved = loaded.result()

    def _choose_a_game(self) -> None:
        if len(self._saved) == 1:
            self._resume(self._saved[0])
        else:
            from voicegame.ui.screens.resume import ResumeScreen

            self.stack.push(ResumeScreen(self._saved, self._resume))

    def _resume(self, saved: Unfinished) -> None:
        from voicegame.ui.screens.table.screen import TableScreen

        self.stack.push(TableScreen(resume(self.evening, saved, self._hooks)))
