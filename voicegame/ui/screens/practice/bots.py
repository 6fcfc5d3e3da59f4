"""Sets up a whole game for one person against bots."""

from functools import partial

from pygame import FRect

from voicegame.games.catalogue import offered, titles
from voicegame.match.bots import LEVELS
from voicegame.session.game_session import Hooks, deal
from voicegame.session.party import Party
from voicegame.session.practiser import Practiser
from voicegame.ui import status
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, split_top
from voicegame.ui.screen import Screen
from voicegame.ui.screens.table.screen import TableScreen
from voicegame.ui.widgets import Ui

MOST_BOTS = 4
CHOICES = FRect(theme.MARGIN, 110, 1232, 60)
BOTS = FRect(theme.MARGIN, 206, 1232, 390)
ABOUT = {
    "beginner": "Slow and forgetful.\nA child can beat it.",
    "casual": "Takes its time, and makes mistakes.",
    "skilled": "A fair match for a grown-up.",
    "expert": "Quick, and\nalmost never wrong.",
}


class BotsScreen(Screen):
    def __init__(self, practiser: Practiser) -> None:
        super().__init__()
        self.evening = practiser.evening
        self._practiser = practiser
        self._game = offered(practiser.deck)[0]
        self._levels = [LEVELS[0]]

    def draw(self, ui: Ui) -> None:
        ui.header("Against bots", self.back)
        status.draw_meter(ui, self.evening.ears)
        game, count = columns(CHOICES, 2, 16)
        ui.choice(game, "Game", titles(), self._game, partial(setattr, self, "_game"))
        counts = [(n, str(n)) for n in range(1, MOST_BOTS + 1)]
        ui.choice(count, "Bots", counts, len(self._levels), self._set_count)
        bots = self._party().seats[1:]
        for n, place in enumerate(columns(BOTS, len(bots), 16, widest=330)):
            card, row = split_top(place, -56)
            level = self._levels[n]
            ui.canvas.box(card, theme.RAISED, 24, shadow=True)
            picture, words = split_top(card.inflate(-36, -36), 124, 6)
            name, words = split_top(words, 40, 4)
            stars, about = split_top(words, 36, 6)
            ui.sign(bots[n].sign, picture.center, picture.height)
            ui.canvas.text(bots[n].name, name, theme.LARGE, bold=True)
            for star in columns(stars, LEVELS.index(level) + 1, 4, widest=36):
                ui.icon("star", star.center, 34)
            ui.canvas.paragraph(ABOUT[level], about, theme.TEXT - 2)
            levels = [(each, each.title()) for each in LEVELS]
            ui.choice(row, "Level", levels, level, partial(self._levels.__setitem__, n), f"bot {n}")
        start = centred(theme.FOOTER.center, 400, 64)
        ui.button(start, "Start", self._start, primary=True, size=theme.LARGE)

    def _set_count(self, count: int) -> None:
        self._levels = (self._levels + self._levels[-1:] * MOST_BOTS)[:count]

    def _party(self) -> Party:
        party = Party()
        party.join(self._practiser.profile)
        for level in self._levels:
            party.add_bot(level)
        return party

    def _start(self) -> None:
        self._practiser.keep()
        session = deal(self.evening, self._game, self._party(), self._practiser.deck, Hooks())
        self.stack.push(TableScreen(session))
