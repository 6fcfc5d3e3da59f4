"""The household's best runs of a game, with the deck in use."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import FRect

from voicegame.games.catalogue import GAMES, offered, titles
from voicegame.games.kind import Kind
from voicegame.match.practice.levels import Level, nearest
from voicegame.session.practiser import Practiser
from voicegame.storage.profiles import Profile
from voicegame.storage.records import Run
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, rows, split_left
from voicegame.ui.screen import Screen
from voicegame.ui.screens.practice.progress_chart import day_name
from voicegame.ui.screens.practice.tiles import draw_panel, draw_player
from voicegame.ui.widgets import Ui

MOST_ROWS = 8
CHOICES = FRect(90, 84, 1100, 54)
TABLE = FRect(90, 154, 1100, 464)
_ROOM_FOR_A_DATE = 800


class BestRunsScreen(Screen):
    """`race` starts a drill, once this screen has closed."""

    def __init__(self, practiser: Practiser, race: Callable[[Kind, Level], object]) -> None:
        super().__init__()
        self._practiser = practiser
        self._race = race
        self._game = offered(practiser.deck)[0]

    def draw(self, ui: Ui) -> None:
        practiser, kind = self._practiser, GAMES[self._game]
        ui.header("Best runs", self.back)
        player, game = columns(CHOICES, 2)
        draw_player(ui, practiser, player)
        ui.choice(game, "Game", titles(), self._game, partial(setattr, self, "_game"))
        draw_best_runs(ui, TABLE, practiser, kind)
        best = practiser.best_run(kind)
        level = nearest(practiser.levels(kind), best.level if best else None)
        label = "Race your best" if best else "Make a first run"
        start = partial(self._start, kind, level)
        ui.button(centred(theme.FOOTER.center, 400, 64), label, start, primary=True, name="Race")

    def _start(self, kind: Kind, level: Level) -> None:
        self.stack.close()
        self._race(kind, level)


def draw_best_runs(
    ui: Ui, area: FRect, practiser: Practiser, kind: Kind, newest: float | None = None
) -> None:
    """The run that began at `newest` is lit, if it has a place."""
    deck = f": {practiser.deck_title}" if kind.uses_deck else ""
    inside = draw_panel(ui, area, f"Best in the house{deck}")
    if not practiser.history:
        return
    table = _table(practiser.history.best_runs[kind.rules.key], practiser.stored)
    if not table:
        ui.canvas.text("No runs yet", inside, theme.TEXT, theme.MUTED)
    for (rank, player, run), row in zip(table, rows(inside, MOST_ROWS, 2), strict=False):
        is_lit = run.at == newest
        if is_lit:
            ui.canvas.box(row.inflate(20, 0), theme.CREAM, 10)
        ink, gold = (theme.INK, theme.INK) if is_lit else (theme.CREAM, theme.GOLD)
        place, rest = split_left(row, 30, 6)
        picture, rest = split_left(rest, row.height)
        rest, points = split_left(rest, -110)
        cells = [player.label, kind.level_name(run.level)]
        if area.width > _ROOM_FOR_A_DATE:
            cells += [f"{run.score} right", day_name(date.fromtimestamp(run.at))]
        name, details = split_left(rest, 270)
        ui.canvas.text(str(rank), place, theme.TEXT - 2, ink, bold=True)
        ui.sign(player.sign, picture.center, row.height - 6)
        for text, cell in zip(cells, (name, *columns(details, len(cells) - 1)), strict=True):
            ui.canvas.text(text, cell, theme.TEXT - 2, ink, "left", bold=cell is name)
        ui.canvas.text(f"{run.points:,}", points, theme.TEXT + 2, gold, "right", bold=True)


def _table(runs: list[Run], profiles: list[Profile]) -> list[tuple[int, Profile, Run]]:
    """The players share the rows equally, so that the keenest does not fill them."""
    players = {profile.id: profile for profile in profiles}
    runs = [run for run in runs if run.profile_id in players]
    most_each = max(1, MOST_ROWS // max(1, len({run.profile_id for run in runs})))
    listed: Counter[str] = Counter()
    table: list[tuple[int, Profile, Run]] = []
    for run in runs:
        listed[run.profile_id] += 1
        if listed[run.profile_id] <= most_each:
            table.append((len(table) + 1, players[run.profile_id], run))
    return table
