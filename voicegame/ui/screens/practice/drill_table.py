"""Draws a drill in play, on the same boards as a full game."""

import math
from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from voicegame.games.wording import Caption, seconds, shouted
from voicegame.hearing.calls import Call
from voicegame.match import pacing
from voicegame.match.pacing import Phase
from voicegame.match.practice.drill import WRONG_COSTS, Drill
from voicegame.match.practice.scores import Attempt
from voicegame.match.verdict import Decision, Note, Outcome, Reason, Verdict
from voicegame.rules.actions import Moved
from voicegame.session import captions
from voicegame.session.drill_session import DrillSession
from voicegame.ui import status
from voicegame.ui.boards.board import board_of
from voicegame.ui.boards.scene import PILE_LABEL, PROMPT, Scene
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, split_left, split_top
from voicegame.ui.input.focus import Action
from voicegame.ui.screens.table import prompts
from voicegame.ui.screens.table.banner import draw_shortcuts
from voicegame.ui.widgets import Ui

TITLE = FRect(theme.MARGIN, 16, 250, 48)
CLOCK = FRect(300, 18, 400, 42)
BUTTONS = FRect(716, 18, 356, 42)
_CLOCK_RUNS_LOW = 5.0
_LIES_IN_PLACE = 0.8  # seconds at the end of a miss, when the cards have moved


def draw_header(ui: Ui, run: DrillSession, strike: Action, back: Action) -> None:
    drill, ears = run.drill, run.evening.ears
    ui.canvas.text(run.title, TITLE, theme.LARGE, align="left", bold=True)
    picture, rest = split_left(CLOCK, 36, 6)
    number, bar = split_left(rest, 62, 8)
    colour = theme.GOLD if drill.seconds_left > _CLOCK_RUNS_LOW else theme.BAD
    ui.icon("stopwatch", picture.center, 36)
    ui.canvas.text(f"{math.ceil(drill.seconds_left)} s", number, theme.TEXT + 2, colour, bold=True)
    track, whole = centred(bar.center, bar.width, 14), drill.dealer.run_seconds
    ui.canvas.live(lambda on: on.bar(track, drill.seconds_left / whole, colour, theme.PANEL))
    leaving = drill.phase is Phase.STUDY and drill.last is None
    buttons = (
        ("Misheard", strike, "u", drill.can_strike),
        ("Back" if leaving else "Pause", back, "escape", True),
    )
    draw_shortcuts(ui, BUTTONS, buttons)
    status.draw_meter(ui, ears)


def draw_board(ui: Ui, run: DrillSession) -> None:
    drill = run.drill
    scene = Scene(
        Phase.STUDY if drill.laid_anew else drill.phase,
        drill.phase_began,
        ui.motion,
        _as_verdict(drill),
        naming=drill.last is None,
        pace=(WRONG_COSTS - _LIES_IN_PLACE) / pacing.SHOW_VERDICT,
        endless=True,
        hints=not run.fuse,
    )
    board_of(drill.game.key).draw(ui.canvas, drill.game, scene)
    if scene.card_is_up:
        ui.button(
            PILE_LABEL, "No idea", drill.pass_round, key="n", focusable=False, size=theme.SMALL
        )


def draw_choices(ui: Ui, run: DrillSession, choose: Callable[[str], object]) -> None:
    """They cover the strip, so the score is said beside the question."""
    game, score = run.drill.game, run.score
    ui.canvas.box(PROMPT, theme.CREAM, shadow=True)
    head, body = split_top(PROMPT.inflate(-32, -22), 44, 8)
    ask, total = split_left(head, -260)
    ui.canvas.text(run.kind.ask(game), ask, theme.TITLE - 4, theme.INK, "left", bold=True)
    so_far = f"{score.points:,} points" if run.worth else f"{score.right} right"
    ui.canvas.text(so_far, total, theme.LARGE, theme.SOFT_INK, "right", bold=True)
    prompts.draw_choices(ui, game, body, choose)


def draw_fuse(ui: Ui, drill: Drill) -> None:
    """The time that the open card has left, along the top of the banner."""
    fuse = centred((PROMPT.centerx, PROMPT.top - 2), PROMPT.width - 32, 10)
    ui.canvas.live(lambda on: on.bar(fuse, drill.card_left, theme.BAD, theme.PANEL))


def caption(run: DrillSession) -> Caption:
    drill, game = run.drill, run.drill.game
    if drill.phase is Phase.STUDY:
        naming = pacing.NAME_A_CARD * len(game.hidden) * (drill.last is None)
        laid_out = drill.now >= drill.phase_began + naming
        study = captions.of_study(game, laid_out, run.evening.ears.can_hear)
        return replace(study, detail=run.task)
    if drill.phase is Phase.VERDICT and drill.struck:
        return Caption("That round is struck", "It counts for nothing and took no time.", "ear")
    if drill.phase is Phase.VERDICT and drill.last:
        return _of_a_miss(run, drill.last)
    praise = _of_a_right_answer(run)
    if drill.phase is Phase.BEAT:
        return Caption("A new table!" if drill.laid_anew else "Watch the card…", praise, "eyes")
    if drill.phase_began <= drill.unclear_at > drill.now - captions.SHOW_UNCLEAR:
        return Caption("I didn't catch that. Shout it again!", icon="question")
    return Caption(run.kind.ask(game), praise, "tick" if praise else "megaphone")


def _of_a_right_answer(run: DrillSession) -> str:
    """The card before the one on show, if it was right."""
    attempt, score = run.drill.last, run.score
    if run.drill.struck or not (attempt and attempt.right and attempt.said):
        return ""
    *earlier, time = score.times
    words = f"{shouted(run.drill.game.deck.written(attempt.said))} Right, in {seconds(time)}."
    if score.gained:
        words += f" {score.gained} points."
    if run.fastest and time < min([run.fastest, *earlier]):
        words += " Your fastest yet!"
    return words


def _of_a_miss(run: DrillSession, attempt: Attempt) -> Caption:
    game, kind = run.drill.game, run.kind
    if attempt.said is None:
        return Caption("Too slow" if run.fuse else "No answer", kind.solution(game), "hourglass")
    word = shouted(game.deck.written(attempt.said))
    why = f"{kind.why_wrong(game, attempt.said)} {kind.solution(game)}"
    return Caption(f"{word} is wrong, after {seconds(attempt.reaction)}", why, "cross")


def _as_verdict(drill: Drill) -> Verdict | None:
    """The last miss in the terms that the boards draw."""
    attempt, game = drill.last, drill.judged
    if attempt is None or game is None:
        return None
    call = Call(0, attempt.said or "", 0, 0, 0)
    notes = [Note(call, Outcome.WRONG, 0)] if attempt.said else []
    decision = Decision((), attempt.said, Reason.FIRST)
    moves = (Moved(game.answers[0]),)
    return Verdict(len(drill.attempts), decision, game, game, moves, 0, 0, notes)
