"""A player's bests, their course over time and their weakest cards."""

from functools import partial

from pygame import FRect

from voicegame.match.practice.scores import level_name
from voicegame.rules.deck import Deck
from voicegame.rules.game import TITLES
from voicegame.rules.tomate import Tomate
from voicegame.session.practiser import Practiser
from voicegame.storage.progress import Progress
from voicegame.ui.app import App
from voicegame.ui.drawing import cards, theme
from voicegame.ui.drawing.layout import centred, columns, rows, split_left, split_top
from voicegame.ui.screen import Screen
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.practice.drill_table import seconds
from voicegame.ui.screens.practice.progress_chart import draw_accuracy, draw_reactions
from voicegame.ui.widgets import Ui

CHOICES = FRect(theme.MARGIN, 84, 1232, 54)
CHARTS = FRect(theme.MARGIN, 154, 1232, 252)
DETAILS = FRect(theme.MARGIN, 418, 1232, 286)
FORGET = FRect(theme.HEADER.right - 214, theme.HEADER.top, 214, 50)
_WEAK_PLACES = 5


class ProgressScreen(Screen):
    def __init__(self, app: App, practiser: Practiser, deck: Deck) -> None:
        super().__init__(app)
        self._practiser, self._deck = practiser, deck
        self._game: str | None = None  # until one is chosen, the one that was played most
        self._forgetting = False

    def back(self) -> None:
        if not self._forgetting:
            self.app.pop()

    def draw(self, ui: Ui) -> None:
        practiser = self._practiser
        if self._forgetting:
            ui.canvas.text("Forgetting…", theme.BODY, theme.LARGE, theme.MUTED)
            return
        ui.header("Progress", self.back)
        known = practiser.progress or {game: Progress() for game in TITLES}
        game = self._game or max(known, key=lambda game: known[game].rounds)
        player, choice = columns(CHOICES, 2)
        practiser.draw_choice(ui, player)
        ui.choice(choice, "Game", list(TITLES.items()), game, partial(setattr, self, "_game"))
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
            hint = f"Play {TITLES[game]} and your progress appears here."
            ui.canvas.text(hint, FRect(90, 450, 1100, 48), theme.LARGE, theme.MUTED)

    def _draw_weakest(self, ui: Ui, area: FRect, game: str, progress: Progress) -> None:
        if not progress.weakest:
            ui.canvas.text("Nothing lately. Well done!", area, theme.TEXT, theme.MUTED)
        elif game == Tomate.key:
            words = {item.word for item in self._deck.items}
            for weak, place in zip(progress.weakest, columns(area, _WEAK_PLACES), strict=False):
                card, count = split_top(centred(place.center, place.width, 190), -36, 8)
                if weak.card in words:
                    cards.yard_card(self._deck, weak.card).draw(ui.canvas, card)
                else:  # from another deck
                    ui.canvas.box(card, theme.CREAM, 10, shadow=True)
                    ui.canvas.paragraph(weak.card, card.inflate(-10, -10), 22, theme.INK, bold=True)
                ui.canvas.text(f"{weak.missed} of {weak.asked}", count, theme.SMALL + 1)
        else:
            for weak, row in zip(progress.weakest, rows(area, 4, 4), strict=False):
                kind, rest = split_left(row, 280)
                bar, count = split_left(rest, -120)
                ui.canvas.text(weak.card.capitalize(), kind, theme.TEXT - 1, align="left")
                share = weak.missed / weak.asked
                ui.canvas.bar(centred(bar.center, bar.width, 14), share, theme.BAD, theme.TABLE)
                ui.canvas.text(
                    f"{weak.missed} of {weak.asked}", count, theme.TEXT - 1, align="right"
                )

    def _ask(self) -> None:
        message = (
            "This deletes their name, their voice, all their records, and any unfinished game with "
            "them in it. It cannot be undone."
        )
        title = f"Forget {self._practiser.profile.label}?"
        self.app.push(Dialog(self.app, title, message, (("Keep", None), ("Forget", self._forget))))

    def _forget(self) -> None:
        self._forgetting = True
        self._practiser.forget(partial(setattr, self, "_forgetting", False))


def _panel(ui: Ui, area: FRect, title: str) -> FRect:
    """Draw a panel, and return the room under its title."""
    ui.canvas.box(area, theme.PANEL)
    inside = area.inflate(-40, -24)
    heading, rest = split_top(inside, 34, 6)
    ui.canvas.text(title, heading, theme.TEXT, align="left", bold=True)
    return rest if title else inside


def _draw_bests(ui: Ui, area: FRect, game: str, progress: Progress) -> None:
    lines = [("Bests", "Fastest", "Streak", "Best run")] + [
        (level_name(game, b.level), seconds(b.fastest), str(b.streak or "-"), str(b.score or "-"))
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
