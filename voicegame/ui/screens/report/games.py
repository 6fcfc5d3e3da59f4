"""The games that have a report, the newest first."""

from concurrent.futures import Future
from functools import partial

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import counted, named
from voicegame.session.evening import Evening
from voicegame.session.report import date_of, list_reports, load_report, title_of
from voicegame.storage.sittings import Listed
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks.pages import Pages
from voicegame.ui.screens.report.screen import Play, ReportScreen
from voicegame.ui.widgets import Ui

TURNER = centred(theme.FOOTER.center, 400, 56)
NONE_YET = "After a game, you can see here which words were hard, and for whom."


class ReportsScreen(Screen):
    def __init__(self, evening: Evening, play: Play) -> None:
        super().__init__()
        self.evening, self._play = evening, play
        self._games: list[Listed] | None = None
        self._pages = Pages(theme.BODY, 2, 5)

    def enter(self) -> None:
        self.evening.in_background(list_reports, self._show)

    def draw(self, ui: Ui) -> None:
        ui.header("Reports", self.back)
        if self._games == []:
            ui.icon("chart", (theme.STAGE.centerx, 300), 160)
            ui.canvas.text(NONE_YET, FRect(90, 410, 1100, 48), theme.LARGE, theme.MUTED)
        for game, place in self._pages.lay_out(ui, self._games or [], TURNER):
            self._draw_game(ui, game, place)

    def _draw_game(self, ui: Ui, game: Listed, place: FRect) -> None:
        ui.canvas.box(place, theme.RAISED, shadow=True)
        picture, words = split_left(place.inflate(-28, -14), 56)
        title, rest = split_top(words, 34, 0)
        when, who = split_top(rest, 24, 0)
        ui.icon(GAMES[game.game].icon, picture.center, 52)
        ui.canvas.text(title_of(game.game, game.deck), title, 26, align="left", bold=True)
        length = f"{date_of(game.at)}, {counted(game.rounds, 'round')}"
        ui.canvas.text(length, when, theme.SMALL, align="left")
        ui.canvas.text(named(game.players) or "All together", who, theme.SMALL, align="left")
        ui.spot(Spot(f"report {game.id}", place, partial(self._open, game)))

    def _show(self, games: Future[list[Listed]]) -> None:
        self._games = games.result()

    def _open(self, game: Listed) -> None:
        load = partial(load_report, game.id)
        self.stack.push(ReportScreen(self.evening, load, self._play, may_delete=True))
