"""Draws a drill that is paused or over."""

from statistics import fmean

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import Caption, seconds
from voicegame.match.pacing import Pause
from voicegame.match.practice import scores
from voicegame.match.practice.drill import Drill
from voicegame.match.practice.scores import RIGHT_TO_GO_UP, SHARE_TO_GO_UP
from voicegame.session.drill_session import DrillSession
from voicegame.session.ears import Ears
from voicegame.ui import status
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_left, split_top
from voicegame.ui.input.focus import Action
from voicegame.ui.screens.table.banner import draw_caption
from voicegame.ui.screens.table.pause import CONTINUE, draw_paused
from voicegame.ui.widgets import Ui

SCORE = FRect(90, 100, 380, 390)
FIGURES = FRect(494, 100, 696, 390)
NEXT = FRect(90, 514, 1100, 88)
BUTTONS = FRect(90, theme.FOOTER.top, 1100, theme.FOOTER.height)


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
    drill, best, next_level, ears = run.drill, run.best, run.next_level, run.evening.ears
    level, attempts = drill.dealer.level, drill.attempts
    ui.header(f"{drill.game.title} · {run.title}", None)
    status.draw_meter(ui, ears)
    score, times = scores.score(attempts), scores.reactions(attempts)
    _draw_score(ui, score, None if run.review else best.score)
    streak, fastest = scores.longest_streak(attempts), min(times, default=None)
    faster = fastest is not None and best.fastest is not None and fastest < best.fastest
    figures = (
        ("target", "Right", f"{score} of {len(attempts)}", False),
        ("fire", "Longest streak", str(streak), streak > best.streak > 0),
        ("stopwatch", "Fastest", seconds(fastest), faster),
        ("hourglass", "Average", seconds(fmean(times) if times else None), False),
    )
    for (icon, label, value, record), row in zip(figures, rows(FIGURES, 4), strict=True):
        ui.canvas.box(row, theme.PANEL)
        picture, rest = split_left(row.inflate(-48, 0), 52, 18)
        name, rest = split_left(rest, 230)
        badge, number = split_left(rest, 150)
        ui.icon(icon, picture.center, 50)
        ui.canvas.text(label, name, theme.LARGE - 2, align="left")
        ui.canvas.text("New best!" * record, badge, theme.TEXT, theme.GOOD, bold=True)
        ui.canvas.text(value, number, theme.TITLE, theme.GOLD, "right", bold=True)
    draw_caption(ui, _what_next(run, review is not None), NEXT)
    first, *middle, second, third = columns(BUTTONS, 4 if review else 3, 20)
    if review:
        ui.button(middle[0], "Words to practise", review, icon="book")
    label = "Next level" if next_level > level else "Go again"
    ui.button(first, label, again, primary=True, name="Again")
    ui.button(second, "Last one misheard", strike, key="u", enabled=drill.can_strike)
    ui.button(third, "Done", leave, key="escape")


def _draw_score(ui: Ui, score: int, best: int | None) -> None:
    ui.canvas.box(SCORE, theme.RAISED, 24, shadow=True)
    picture, rest = split_top(SCORE.inflate(-40, -48), 130, 0)
    number, note = split_top(rest, 160, 0)
    is_best = best is not None and score > best
    ui.icon("trophy" if is_best else "medal", picture.center, 124)
    ui.canvas.text(str(score), number, 140, theme.GOLD, bold=True)
    words = "Your best run yet!" if is_best else f"Your best is {best}" if best else "right"
    ui.canvas.text(words, note, theme.LARGE, bold=True)


def _what_next(run: DrillSession, has_weak_words: bool) -> Caption:
    drill, next_level, can_hear = run.drill, run.next_level, run.evening.ears.can_hear
    level, name = drill.dealer.level, GAMES[drill.game.key].level_name(next_level)
    how = "Say “ready” for the next run." if can_hear else ""
    if run.review and has_weak_words:
        return Caption("Some words still need practice", how, "book")
    if run.review:
        return Caption("Well done!" if drill.attempts else "Time is up", how, "party")
    if next_level > level:
        return Caption(f"Well done! On to {name.lower()}", how, "party")
    if next_level < level:
        return Caption(f"That was a hard one. Try {name.lower()}", how, "target")
    if scores.passes(drill.attempts):
        return Caption("Well done! This is the top level", how, "crown")
    goal = f"Aim for {RIGHT_TO_GO_UP} or more right, and {SHARE_TO_GO_UP:.0%} of the cards"
    return Caption(goal, how, "target")
