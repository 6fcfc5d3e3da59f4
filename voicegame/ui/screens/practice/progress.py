"""A player's bests, their course over time and their weakest cards."""

from functools import partial

from pygame import FRect

from voicegame.games.catalogue import GAMES, titles
from voicegame.games.wording import seconds
from voicegame.rules.deck import Deck
from voicegame.session.evening import Evening
from voicegame.session.practiser import Practiser
from voicegame.storage.progress import Progress
from voicegame.ui.boards.board import board_of
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_left, split_top
from voicegame.ui.screen import Screen
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.practice.progress_chart import draw_accuracy, draw_reactions
from voicegame.ui.widgets import Ui

CHOICES = FRect(theme.MARGIN, 84, 1232, 54)
CHARTS = FRect(theme.MARGIN, 154, 1232, 252)
DETAILS = FRect(theme.MARGIN, 418, 1232, 286)
FORGET = FRect(theme.HEADER.right - 214, theme.HEADER.top, 214, 50)


class ProgressScreen(Screen):
    def __init__(self, evening: Evening, practiser: Practiser, deck: Deck) -> None:
        super().__init__()
        self.evening, self._practiser, self._deck = evening, practiser, deck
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
            reactions, accuracy = columns(CHARTS, 2)
            draw_reactions(ui, _panel(ui, reactions, "Reaction time"), known[game].points)
            draw_accuracy(ui, _panel(ui, accuracy, "Right answers"), known[game].points)
            bests, weakest = columns(DETAILS, 2)
            _draw_bests(ui, _panel(ui, bests, ""), game, known[game])
            self._draw_weakest(ui, _panel(ui, weakest, "Missed most"), game, known[game])
        elif practiser.progress:
            ui.icon("chart", (theme.STAGE.centerx, 340), 160)
            hint = f"Play {GAMES[game].rules.title} and your progress appears here."
            ui.canvas.text(hint, FRect(90, 450, 1100, 48), theme.LARGE, theme.MUTED)

    def _draw_weakest(self, ui: Ui, area: FRect, game: str, progress: Progress) -> None:
        if not progress.weakest:
            ui.canvas.text("Nothing lately. Well done!", area, theme.TEXT, theme.MUTED)
        else:
            board_of(game).draw_weakest(ui, area, self._deck, progress)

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


def draw_player(ui: Ui, practiser: Practiser, area: FRect) -> None:
    picture, row = split_left(area, area.height)
    ui.sign(practiser.profile.sign, picture.center, picture.height)
    ui.choice(row, "Player", practiser.options, practiser.profile, practiser.choose)


def _panel(ui: Ui, area: FRect, title: str) -> FRect:
    """Draw a panel, and return the room under its title."""
    ui.canvas.box(area, theme.PANEL)
    inside = area.inflate(-40, -24)
    heading, rest = split_top(inside, 34, 6)
    ui.canvas.text(title, heading, theme.TEXT, align="left", bold=True)
    return rest if title else inside


def _draw_bests(ui: Ui, area: FRect, game: str, progress: Progress) -> None:
    name_of = GAMES[game].level_name
    lines = [("Bests", "Fastest", "Streak", "Best run")] + [
        (name_of(b.level), seconds(b.fastest), str(b.streak or "-"), str(b.score or "-"))
        for b in progress.bests
    ]
    for n, ((name, *values), row) in enumerate(
        zip(lines, rows(area, len(lines), 2, tallest=36), strict=True)
    ):
        label, cells = split_left(row, 190)
        ui.canvas.text(name, label, theme.TEXT - bool(n), align="left", bold=not n)
        for value, cell in zip(values, columns(cells, 3), strict=True):
            size, ink = (theme.TEXT, theme.GOLD) if n else (theme.SMALL, theme.MUTED)
            ui.canvas.text(value, cell, size, ink, "right", bold=bool(n))
