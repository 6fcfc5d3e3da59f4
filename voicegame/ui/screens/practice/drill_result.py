"""Draws a drill that is paused or over."""

from dataclasses import replace
from statistics import fmean

from pygame import FRect

from voicegame.games.wording import seconds
from voicegame.match.pacing import Pause
from voicegame.match.practice.drill import Drill
from voicegame.session.drill_session import DrillSession
from voicegame.session.ears import Ears
from voicegame.session.figures import accuracy
from voicegame.session.practiser import Practiser
from voicegame.session.ranked_run import RankedRun
from voicegame.session.today import TodaySession
from voicegame.ui import status
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_left, split_top
from voicegame.ui.input.focus import Action
from voicegame.ui.screens.practice.best_runs import draw_best_runs
from voicegame.ui.screens.practice.tiles import draw_figure
from voicegame.ui.screens.practice.today import draw_days, draw_known
from voicegame.ui.screens.table.banner import draw_caption
from voicegame.ui.screens.table.pause import CONTINUE, draw_paused
from voicegame.ui.widgets import Ui

MESSAGE = FRect(50, 84, 1180, 88)
FIGURES, BESIDE = split_left(FRect(50, 188, 1180, 430), 500, 18)
BUTTONS = FRect(50, theme.FOOTER.top, 1180, theme.FOOTER.height)


def draw_pause(ui: Ui, drill: Drill, ears: Ears, strike: Action, leave: Action) -> None:
    hint = "The clock has stopped." + " Say “ready” to go on." * ears.can_hear
    if drill.paused_for is Pause.MICROPHONE:
        hint = "The clock has stopped until the sound is back."
    draw_paused(ui, drill, ears, hint)
    misheard, way_out = columns(FRect(CONTINUE.left, 430, CONTINUE.width, 64), 2, 18)
    ui.button(misheard, "Misheard", strike, key="u", enabled=drill.can_strike)
    ui.button(way_out, "Leave", leave)
    status.draw_status(ui, ears, theme.FOOTER)


def draw_result(
    ui: Ui, run: DrillSession, again: Action, strike: Action, review: Action | None, leave: Action
) -> None:
    ears = run.evening.ears
    status.draw_meter(ui, ears)
    how = "Say “ready” for the next run." if ears.can_hear else ""
    draw_caption(ui, replace(run.message, detail=run.message.detail or how), MESSAGE)
    if isinstance(run, RankedRun):
        ui.header(f"{run.kind.rules.title} · {run.title}", None)
        _draw_figures(ui, run, FIGURES, f"{run.score.points:,}", _about_points(run))
        draw_best_runs(ui, BESIDE, run.practiser, run.kind, run.began)
    else:
        ui.header(run.title, None)
        _draw_figures(ui, run, FIGURES, str(run.score.right), "right")
        _draw_standing(ui, run.practiser)
    is_enough = isinstance(run, TodaySession)
    first, *middle, second, third = columns(BUTTONS, 4 if review else 3, 18)
    ui.button(first, run.again_label, again, primary=not is_enough, name="Again")
    if review:
        ui.button(middle[0], "Words to practise", review, icon="book")
    ui.button(second, "Last one misheard", strike, key="u", enabled=run.drill.can_strike)
    ui.button(third, "Done", leave, key="escape", primary=is_enough)


def _draw_standing(ui: Ui, practiser: Practiser) -> None:
    days, known = rows(BESIDE, 2, 10)
    for panel in (days, known):
        ui.canvas.box(panel, theme.PANEL)
    if practiser.history:
        draw_days(ui, days.inflate(-120, -44), practiser.history)
        area = known.inflate(-120, -44)
        draw_known(ui, area, practiser.history, practiser.words, practiser.deck_title)


def _about_points(run: RankedRun) -> str:
    return f"points. Your best before: {run.rival.points:,}" if run.rival else "points"


def _draw_figures(ui: Ui, run: DrillSession, area: FRect, total: str, unit: str) -> None:
    score = run.score
    top, rest = split_top(area, 160, 10)
    ui.canvas.box(top, theme.RAISED, 24, shadow=True)
    number, note = split_top(top.inflate(-40, -24), 100, 0)
    ui.canvas.text(total, number, 96, theme.GOLD, bold=True)
    ui.canvas.text(unit, note, theme.TEXT, bold=True)
    figures = (
        ("target", "Right", accuracy(score.right, score.cards)),
        ("fire", "Longest streak", str(score.longest_streak)),
        ("stopwatch", "Fastest", seconds(min(score.times, default=None))),
        ("hourglass", "Average", seconds(fmean(score.times) if score.times else None)),
    )
    for (icon, label, value), row in zip(figures, rows(rest, len(figures), 8), strict=True):
        draw_figure(ui, row, icon, label, value)
