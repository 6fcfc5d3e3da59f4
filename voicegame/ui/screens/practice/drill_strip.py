"""The strip under a drill's table: the score, and the race against the player's best run."""

from pygame import FRect

from voicegame.match.pacing import Phase
from voicegame.session.drill_session import DrillSession
from voicegame.session.ranked_run import RankedRun
from voicegame.session.today import TodaySession
from voicegame.ui.boards.scene import SEATS
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, rows, split_left, split_top
from voicegame.ui.drawing.theme import Colour
from voicegame.ui.input.focus import Action
from voicegame.ui.widgets import Ui


def draw_strip(ui: Ui, run: DrillSession, by_keys: Action | None) -> None:
    score, player = run.score, run.practiser.profile
    ui.canvas.box(SEATS, theme.PANEL)
    picture, rest = split_left(SEATS.inflate(-32, -28), 80)
    total, rest = split_left(rest, 230)
    middle, side = split_left(rest, -176, 20)
    name, number = split_top(total, 36, 0)
    streak, button = rows(side, 2, 8)
    ui.sign(player.sign, picture.center, 80)
    ui.canvas.text(player.label, name, theme.TEXT, align="left", bold=True)
    shown = f"{score.points:,}" if run.worth else f"{score.right} right"
    ui.canvas.text(shown, number, theme.HUGE - 8, theme.GOLD, "left", bold=True)
    if isinstance(run, RankedRun):
        _draw_race(ui, run, middle)
    elif isinstance(run, TodaySession):
        left = run.dealer.words_left
        share = score.right / (score.right + left)
        _draw_lane(ui, middle, "Words", share, theme.GOOD, f"{left} to go")
    flame, length = split_left(streak, 40, 6)
    ui.icon("fire", flame.center, 38)
    ui.canvas.text(f"{score.streak} in a row", length, theme.TEXT, theme.GOLD, "left", bold=True)
    if by_keys and run.drill.phase is not Phase.STUDY:
        ui.button(button, "Use keys", by_keys, key="space", focusable=False, size=theme.SMALL + 1)


def _draw_race(ui: Ui, run: RankedRun, area: FRect) -> None:
    """A lane for this run, with the level's goal on it, and one for the best run."""
    points, goal = run.score.points, run.level.goal
    best = (run.rival.points or 0) if run.rival else 0
    whole = max(points, goal, best)
    flag, lanes = split_top(area, 24, 0)
    own, rivals = rows(lanes, 2, 0)
    lead = points - run.rivals_points if run.rival else 0
    gap = f"{abs(lead):,} {'ahead' if lead > 0 else 'behind'}" if lead else ""
    lane = _draw_lane(
        ui, own, "You", points / whole, theme.GOOD if points >= goal else theme.GOLD, gap
    )
    mark = lane.left + lane.width * goal / whole
    ui.canvas.box(centred((mark, lane.centery), 4, 34), theme.CREAM, 2)
    ui.canvas.text(f"Goal: {goal:,}", centred((mark, flag.centery), 160, 24), theme.SMALL)
    if run.rival:
        _draw_lane(ui, rivals, "Your best", run.rivals_points / whole, theme.MUTED, f"{best:,}")


def _draw_lane(ui: Ui, row: FRect, name: str, share: float, colour: Colour, note: str) -> FRect:
    """Returns where the bar lies."""
    label, rest = split_left(row, 100)
    lane, words = split_left(rest, -140)
    ui.canvas.text(name, label, theme.SMALL + 2, align="right")
    ui.canvas.bar(centred(lane.center, lane.width, 20), share, colour, theme.TABLE)
    ui.canvas.text(note, words, theme.SMALL + 2, align="left", bold=True)
    return lane
