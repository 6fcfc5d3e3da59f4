"""The menu for one player."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.session.drill_session import DrillSession
from voicegame.session.evening import Evening
from voicegame.session.practiser import Practiser
from voicegame.ui import status
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_left, split_top
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks import decks_button, drop_deck
from voicegame.ui.screens.practice.bots import BotsScreen
from voicegame.ui.screens.practice.drill import DrillScreen
from voicegame.ui.screens.practice.learn import LearnScreen
from voicegame.ui.screens.practice.name import NameScreen
from voicegame.ui.screens.practice.progress import ProgressScreen, draw_player
from voicegame.ui.widgets import Ui

DECKS = FRect(190, theme.HEADER.top, 170, 50)
PLAYER = FRect(90, 92, 1100, 56)
DRILLS = FRect(90, 172, 1100, 270)
OTHERS = FRect(90, 468, 1100, 146)


class PracticeScreen(Screen):
    """With `drill`, that game's drill begins as soon as the player's level is known."""

    def __init__(self, evening: Evening, drill: str | None = None, seed: int | None = None) -> None:
        super().__init__()
        self.evening = evening
        self.practiser = Practiser(evening)
        self._deck = evening.deck()
        self._wanted, self._seed = drill, seed
        self._picked: dict[tuple[str, str], int] = {}  # levels, by player and game

    def enter(self) -> None:
        self._deck = self.evening.deck()
        self._picked.clear()
        self.practiser.refresh()

    def update(self) -> None:
        if self._wanted and self.practiser.progress is not None:
            game, self._wanted = self._wanted, None
            run = DrillSession(self.practiser, game, self._deck, self._level(game), self._seed)
            self.stack.push(DrillScreen(run))

    def dropped(self, path: str) -> bool:
        return drop_deck(self.stack, self.evening, path)

    def draw(self, ui: Ui) -> None:
        evening, practiser = self.evening, self.practiser
        ui.header("Practice", self.back)
        status.draw_meter(ui, evening.ears)
        choice, name = columns(PLAYER, 2, 24)
        draw_player(ui, practiser, choice)
        ui.button(name, "Name and picture", lambda: self.stack.push(NameScreen(practiser)))
        decks_button(ui, DECKS, self.stack, evening)
        for game, place in zip(GAMES, columns(DRILLS, len(GAMES), 24), strict=True):
            self._draw_drill(ui, game, place)
        own = evening, practiser, self._deck
        others: tuple[tuple[str, str, str, Callable[[], Screen]], ...] = (
            ("Against bots", "A whole game", "bot", partial(BotsScreen, *own)),
            ("Learn the words", "Hear it, then say it", "book", partial(LearnScreen, evening)),
            ("Progress", "Bests and charts", "chart", partial(ProgressScreen, *own)),
        )
        for (title, about, icon, make), place in zip(others, columns(OTHERS, 3, 24), strict=True):
            _draw_tile(ui, place, icon, (title, about), partial(self._open, make))
        status.draw_status(ui, evening.ears, theme.FOOTER)

    def _draw_drill(self, ui: Ui, game: str, place: FRect) -> None:
        tile, row = split_top(place, -56)
        kind, level, progress = GAMES[game], self._level(game), self.practiser.progress
        best = progress[game].best_at(level).score if progress else 0
        lines = (
            GAMES[game].rules.title,
            "Drill against the clock",
            f"Your best: {best} right" if best else "",
        )
        first = game == next(iter(GAMES))
        start = partial(setattr, self, "_wanted", game)
        _draw_tile(ui, tile, kind.icon, lines, start, first)
        options = [(each, kind.level_name(each)) for each in kind.levels(self._deck)]
        pick = partial(self._picked.__setitem__, (self.practiser.profile.id, game))
        ui.choice(row, "Difficulty", options, level, pick, owner=game)

    def _level(self, game: str) -> int:
        levels, progress = GAMES[game].levels(self._deck), self.practiser.progress
        earned = progress[game].level if progress else None
        level = self._picked.get((self.practiser.profile.id, game)) or earned or levels[0]
        return max(levels[0], min(level, levels[-1]))

    def _open(self, make: Callable[[], Screen]) -> None:
        self._wanted = None
        self.stack.push(make())


def _draw_tile(
    ui: Ui, place: FRect, icon: str, lines: tuple[str, ...], action: Action, first: bool = False
) -> None:
    """A picture beside a title, a line about it, and perhaps a line in gold."""
    ui.canvas.box(place, theme.RAISED, 24, shadow=True)
    picture, words = split_left(place.inflate(-44, -place.height * 0.36), place.width * 0.24, 18)
    ui.icon(icon, picture.center, picture.width)
    title, *details = shown = [line for line in lines if line]
    large = len(lines) > 2
    places = rows(words.inflate(0, -30 if large and len(shown) == 2 else 0), len(shown), 0)
    ui.canvas.text(title, places[0], theme.TITLE if large else 28, align="left", bold=True)
    for line, area, ink in zip(details, places[1:], (theme.CREAM, theme.GOLD), strict=False):
        ui.canvas.text(line, area, theme.TEXT if large else theme.SMALL + 2, ink, "left")
    ui.spot(Spot(title, place, action, default=first), 24)
