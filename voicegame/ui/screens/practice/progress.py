"""A player's bests, their course over time and their weakest cards."""

from functools import partial

from pygame import FRect

from voicegame.games.catalogue import GAMES, titles
from voicegame.session.figures import accuracy, table_of_bests
from voicegame.session.practiser import Practiser
from voicegame.storage.progress import Progress
from voicegame.ui.boards.board import board_of
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_left, split_top
from voicegame.ui.screen import Screen
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.practice.progress_chart import draw_accuracy, draw_reactions
from voicegame.ui.screens.practice.tiles import draw_figure, draw_panel, draw_player
from voicegame.ui.widgets import Ui

CHOICES = FRect(theme.MARGIN, 84, 1232, 54)
LEFT, RIGHT = split_left(FRect(theme.MARGIN, 154, 1232, 550), 560)
RIGHT_SHARE, BESTS = split_top(LEFT, 60)
CHARTS, WEAKEST = split_top(RIGHT, 252)
FORGET = FRect(theme.HEADER.right - 214, theme.HEADER.top, 214, 50)


class ProgressScreen(Screen):
    def __init__(self, practiser: Practiser) -> None:
        super().__init__()
        self.evening = practiser.evening
        self._practiser = practiser
        self._game: str | None = None  # until one is chosen, the one that was played most
        self._forgetting = False

    def back(self) -> None:
        if not self._forgetting:
            self.stack.close()

    def draw(self, ui: Ui) -> None:
        practiser = self._practiser
        if self._forgetting:
            ui.canvas.text("Forgetting…", theme.BODY, theme.LARGE, theme.MUTED)
            return
        ui.header("Progress", self.back)
        known = practiser.progress or {game: Progress() for game in GAMES}
        game = self._game or max(known, key=lambda game: known[game].rounds)
        player, choice = columns(CHOICES, 2)
        draw_player(ui, practiser, player)
        ui.choice(choice, "Game", titles(), game, partial(setattr, self, "_game"))
        ui.button(
            FORGET, "Forget this player", self._ask, enabled=not practiser.is_new, size=theme.SMALL
        )
        if known[game].rounds:
            self._draw_game(ui, game, known[game])
        elif practiser.progress:
            ui.icon("chart", (theme.STAGE.centerx, 340), 160)
            hint = f"Play {GAMES[game].rules.title} and your progress appears here."
            ui.canvas.text(hint, FRect(90, 450, 1100, 48), theme.LARGE, theme.MUTED)

    def _draw_game(self, ui: Ui, game: str, progress: Progress) -> None:
        draw_figure(ui, RIGHT_SHARE, "target", "Right", accuracy(progress.right, progress.rounds))
        _draw_bests(ui, draw_panel(ui, BESTS, ""), table_of_bests(GAMES[game], progress))
        reactions, right = columns(CHARTS, 2)
        draw_reactions(ui, draw_panel(ui, reactions, "Reaction time"), progress.points)
        draw_accuracy(ui, draw_panel(ui, right, "Right answers"), progress.points)
        area = draw_panel(ui, WEAKEST, "Missed most")
        if not progress.weakest:
            ui.canvas.text("Nothing lately. Well done!", area, theme.TEXT, theme.MUTED)
        else:
            board_of(game).draw_weakest(ui, area, self._practiser.deck, progress)

    def _ask(self) -> None:
        message = (
            "This deletes their name, their voice, all their records, and any unfinished game with "
            "them in it. It cannot be undone."
        )
        title = f"Forget {self._practiser.profile.label}?"
        self.stack.push(
            Dialog(self.evening.ears, title, message, (("Keep", None), ("Forget", self._forget)))
        )

    def _forget(self) -> None:
        self._forgetting = True
        self._practiser.forget(partial(setattr, self, "_forgetting", False))


def _draw_bests(ui: Ui, area: FRect, table: list[list[str]]) -> None:
    places = rows(area, len(table), 2, tallest=40)
    for n, ((name, *values), row) in enumerate(zip(table, places, strict=True)):
        label, cells = split_left(row, 130)
        ui.canvas.text(name, label, theme.TEXT - 2 * bool(n), align="left", bold=not n)
        size, ink = (theme.TEXT - 2, theme.GOLD) if n else (theme.SMALL, theme.MUTED)
        for value, cell in zip(values, columns(cells, len(values), 6), strict=True):
            ui.canvas.text(value, cell, size, ink, "right", bold=bool(n))
