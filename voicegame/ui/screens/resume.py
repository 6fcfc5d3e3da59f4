"""Which of the unfinished games to go on with."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import counted, named
from voicegame.session.unfinished import Unfinished
from voicegame.storage.saved_game import MOST_KEPT
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.widgets import Ui

GAMES_AREA = theme.BODY.union(theme.FOOTER)


class ResumeScreen(Screen):
    def __init__(self, saved: Sequence[Unfinished], resume: Callable[[Unfinished], object]) -> None:
        super().__init__()
        self._saved, self._resume = saved, resume

    def draw(self, ui: Ui) -> None:
        ui.header("Which game?", self.back)
        places = rows(GAMES_AREA, MOST_KEPT, 14)
        for n, (saved, place) in enumerate(zip(self._saved, places, strict=False)):
            _draw_game(ui, saved, place)
            ui.spot(Spot(f"game {n}", place, partial(self._choose, saved), default=n == 0))

    def _choose(self, saved: Unfinished) -> None:
        self.stack.close()
        self._resume(saved)


def _draw_game(ui: Ui, saved: Unfinished, area: FRect) -> None:
    game, tally = saved.snapshot.game, saved.snapshot.tally
    seats = [seat for seat in saved.snapshot.seats if seat.name in game.standings]
    ui.canvas.box(area, theme.RAISED, shadow=True)
    picture, rest = split_left(area.inflate(-32, -16), 84, 16)
    words, faces = split_left(rest, -520)
    title, detail = split_top(words, 52, 0)
    when = datetime.fromtimestamp(saved.saved_at)
    about = f"{when:%a %d %b, %H:%M}, after {counted(tally.rounds, 'round')}"
    ui.icon(GAMES[game.key].icon, picture.center, 80)
    ui.canvas.text(game.title, title, theme.TITLE - 4, align="left", bold=True)
    ui.canvas.text(about, detail, theme.TEXT - 2, align="left")
    faces, names = split_top(faces, -30, 2)
    for seat, place in zip(seats, columns(faces, len(seats), 4, widest=62), strict=True):
        ui.sign(seat.sign, place.center, 60)
    ui.canvas.text(named(tuple(game.standings)), names, theme.SMALL + 1)
