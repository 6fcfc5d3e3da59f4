"""The menu for one player."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from voicegame.games.catalogue import GAMES, offered
from voicegame.games.kind import Kind
from voicegame.match.practice.levels import Level
from voicegame.session.drill_session import DrillSession
from voicegame.session.evening import Evening
from voicegame.session.practiser import Practiser
from voicegame.session.ranked_run import RankedRun
from voicegame.session.today import TodaySession
from voicegame.ui import status
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_top
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks import decks_button, drop_deck
from voicegame.ui.screens.practice.best_runs import BestRunsScreen
from voicegame.ui.screens.practice.bots import BotsScreen
from voicegame.ui.screens.practice.drill import DrillScreen
from voicegame.ui.screens.practice.learn import LearnScreen
from voicegame.ui.screens.practice.name import NameScreen
from voicegame.ui.screens.practice.progress import ProgressScreen
from voicegame.ui.screens.practice.tiles import draw_player, draw_tile
from voicegame.ui.screens.practice.today import draw_today
from voicegame.ui.widgets import Ui

DECKS = FRect(190, theme.HEADER.top, 170, 50)
PLAYER = FRect(50, 84, 1180, 52)
TODAY = FRect(50, 152, 1180, 164)
DRILLS = FRect(50, 334, 1180, 176)
OTHERS = FRect(50, 528, 1180, 92)


class PracticeScreen(Screen):
    """With `drill`, that game's drill begins as soon as the player's records have been read."""

    def __init__(self, evening: Evening, drill: str | None = None, seed: int | None = None) -> None:
        super().__init__()
        self.evening = evening
        self.practiser = Practiser(evening)
        self._seed = seed
        self._wanted: Callable[[], DrillSession] | None = None
        self._picked: dict[tuple[str, Kind], Level] = {}  # by player and game
        if drill:
            self._drill(GAMES[drill])

    def enter(self) -> None:
        self.practiser.take_deck()
        self._picked.clear()
        self.practiser.refresh()

    def update(self) -> None:
        self.practiser.mind_the_date()
        if self._wanted and self.practiser.history:
            session = self._wanted()
            self._open(partial(DrillScreen, session))

    def dropped(self, path: str) -> bool:
        return drop_deck(self.stack, self.evening, path)

    def draw(self, ui: Ui) -> None:
        evening, practiser = self.evening, self.practiser
        ui.header("Practice", self.back)
        status.draw_meter(ui, evening.ears)
        choice, name = columns(PLAYER, 2, 18)
        draw_player(ui, practiser, choice)
        ui.button(name, "Name and picture", partial(self._open, partial(NameScreen, practiser)))
        decks_button(ui, DECKS, self.stack, evening)
        draw_today(ui, TODAY, practiser, self._today)
        games = offered(practiser.deck)
        for game, place in zip(games, columns(DRILLS, len(games), 18), strict=True):
            self._draw_drill(ui, GAMES[game], place)
        others: tuple[tuple[str, str, str, Callable[[], Screen]], ...] = (
            ("bot", "Against bots", "A whole game", partial(BotsScreen, practiser)),
            ("book", "Learn the words", "Hear it, then say it", partial(LearnScreen, evening)),
            (
                "trophy",
                "Best runs",
                "Of the house",
                partial(BestRunsScreen, practiser, self._drill),
            ),
            ("chart", "Progress", "Bests and charts", partial(ProgressScreen, practiser)),
        )
        for (icon, title, about, make), place in zip(others, columns(OTHERS, 4, 18), strict=True):
            draw_tile(ui, place, icon, title, about, partial(self._open, make))
        status.draw_status(ui, evening.ears, theme.FOOTER)

    def _draw_drill(self, ui: Ui, kind: Kind, place: FRect) -> None:
        tile, row = split_top(place, -50, 8)
        level = self._level(kind)
        best = self.practiser.best_run(kind, level)
        about = f"Race your best: {best.points:,}" if best else "Against the clock"
        draw_tile(ui, tile, kind.icon, kind.rules.title, about, partial(self._drill, kind))
        options = [(each, kind.level_name(each.number)) for each in self.practiser.levels(kind)]
        pick = partial(self._picked.__setitem__, (self.practiser.profile.id, kind))
        ui.choice(row, "Level", options, level, pick, owner=kind.rules.key)

    def _level(self, kind: Kind) -> Level:
        picked = self._picked.get((self.practiser.profile.id, kind))
        return picked or self.practiser.earned_level(kind)

    def _drill(self, kind: Kind, level: Level | None = None) -> None:
        self._wanted = lambda: RankedRun(
            self.practiser, kind, level or self._level(kind), self._seed
        )

    def _today(self) -> None:
        self._wanted = partial(TodaySession, self.practiser, self._seed)

    def _open(self, make: Callable[[], Screen]) -> None:
        self._wanted = None
        self.stack.push(make())
