"""Draws a drill in play, on the same boards as a full game."""

import math
from collections.abc import Callable

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import Caption, seconds, shouted
from voicegame.hearing.calls import Call
from voicegame.match import pacing
from voicegame.match.pacing import Phase
from voicegame.match.practice import scores
from voicegame.match.practice.drill import WRONG_COSTS, Drill
from voicegame.match.practice.scores import Attempt
from voicegame.match.verdict import Decision, Note, Outcome, Reason, Verdict
from voicegame.rules.actions import Moved
from voicegame.session import captions
from voicegame.session.drill_session import DrillSession
from voicegame.storage.profiles import Profile
from voicegame.storage.progress import Best
from voicegame.ui import status
from voicegame.ui.boards.board import board_of
from voicegame.ui.boards.scene import PILE_LABEL, PROMPT, SEATS, Scene
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.input.focus import Action
from voicegame.ui.screens.table import prompts
from voicegame.ui.screens.table.banner import draw_shortcuts
from voicegame.ui.widgets import Ui

TITLE = FRect(theme.MARGIN, 16, 250, 48)
CLOCK = FRect(300, 18, 400, 42)
BUTTONS = FRect(716, 18, 356, 42)
_PLAYER = "player"
_CLOCK_RUNS_LOW = 5.0


def draw_header(ui: Ui, run: DrillSession, strike: Action, back: Action) -> None:
    drill, ears = run.drill, run.evening.ears
    ui.canvas.text(run.title, TITLE, theme.LARGE, align="left", bold=True)
    picture, rest = split_left(CLOCK, 36, 6)
    number, bar = split_left(rest, 62, 8)
    colour = theme.GOLD if drill.seconds_left > _CLOCK_RUNS_LOW else theme.BAD
    ui.icon("stopwatch", picture.center, 36)
    ui.canvas.text(f"{math.ceil(drill.seconds_left)} s", number, theme.TEXT + 2, colour, bold=True)
    share = drill.seconds_left / drill.dealer.run_seconds
    ui.canvas.bar(centred(bar.center, bar.width, 14), share, colour, theme.PANEL)
    leaving = drill.phase is Phase.STUDY and drill.last is None
    buttons = (
        ("Misheard", strike, "u", drill.can_strike),
        ("Back" if leaving else "Pause", back, "escape", True),
    )
    draw_shortcuts(ui, BUTTONS, buttons)
    status.draw_meter(ui, ears)


def draw_board(ui: Ui, drill: Drill) -> None:
    scene = Scene(
        Phase.STUDY if drill.laid_anew else drill.phase,
        drill.phase_began,
        ui.motion,
        _as_verdict(drill),
        seats={_PLAYER: centred((SEATS.left + 60, SEATS.centery), 1, 1)},
        naming=drill.last is None,
        pace=drill.verdict_seconds / pacing.SHOW_VERDICT,
        endless=True,
    )
    board_of(drill.game.key).draw(ui.canvas, drill.game, scene)
    if scene.card_is_up:
        ui.button(
            PILE_LABEL, "No idea", drill.pass_round, key="n", focusable=False, size=theme.SMALL
        )


def draw_choices(ui: Ui, drill: Drill, choose: Callable[[str], object]) -> None:
    ui.canvas.box(PROMPT, theme.CREAM, shadow=True)
    head, body = split_top(PROMPT.inflate(-32, -22), 44, 8)
    ask = GAMES[drill.game.key].ask(drill.game)
    ui.canvas.text(ask, head, theme.TITLE - 4, theme.INK, bold=True)
    prompts.draw_choices(ui, drill.game, body, choose)


def draw_figures(ui: Ui, drill: Drill, player: Profile, best: Best, by_keys: Action | None) -> None:
    ui.canvas.box(SEATS, theme.PANEL)
    picture, rest = split_left(SEATS.inflate(-32, -16), 80)
    name, rest = split_left(rest, 170, 28)
    figures, button = split_left(rest, -176)
    ui.sign(player.sign, picture.center, 80)
    ui.canvas.text(player.label, name, theme.LARGE - 2, align="left", bold=True)
    times = scores.reactions(drill.attempts)
    fastest = seconds(min(times, default=None))
    shown = (
        ("tick", f"{scores.score(drill.attempts)} right", best.score),
        ("fire", f"{scores.streak(drill.attempts)} in a row", best.streak),
        ("stopwatch", fastest, best.fastest and seconds(best.fastest)),
    )
    for (icon, value, record), area in zip(shown, columns(figures, 3), strict=True):
        picture, words = split_left(area, 48, 10)
        number, detail = split_top(words.inflate(0, -16), 44, 0) if record else (words, words)
        ui.icon(icon, picture.center, 46)
        ui.canvas.text(value, number, theme.LARGE + 2, theme.GOLD, "left", bold=True)
        if record:
            ui.canvas.text(f"Best: {record}", detail, theme.SMALL + 1, theme.MUTED, "left")
    if by_keys and drill.phase is not Phase.STUDY:
        area = centred(button.center, button.width, 52)
        ui.button(area, "Use keys", by_keys, key="space", focusable=False, size=theme.SMALL + 1)


def caption(drill: Drill, best: Best, can_hear: bool) -> Caption:
    game = drill.game
    if drill.phase is Phase.STUDY:
        naming = pacing.NAME_A_CARD * len(game.hidden) * (drill.last is None)
        return captions.of_study(game, drill.now >= drill.phase_began + naming, can_hear)
    if drill.phase is Phase.VERDICT and drill.last:
        if drill.replacing and game.replacement:
            return captions.remember(game.deck.prompt(game.replacement))
        if drill.struck:
            return Caption("That round is struck", "It counts for nothing and took no time.", "ear")
        return _of_attempt(drill, drill.last, best)
    if drill.phase is Phase.BEAT:
        return Caption("New aisles!" if drill.laid_anew else "Watch the card…", icon="eyes")
    if drill.phase_began <= drill.unclear_at > drill.now - captions.SHOW_UNCLEAR:
        return Caption("I didn't catch that. Shout it again!", icon="question")
    return Caption(GAMES[game.key].ask(game), icon="megaphone")


def _of_attempt(drill: Drill, attempt: Attempt, best: Best) -> Caption:
    game, kind, time = drill.game, GAMES[drill.game.key], seconds(attempt.reaction)
    if attempt.said is None:
        return Caption("No answer", kind.solution(game), "hourglass")
    word = shouted(game.deck.written(attempt.said))
    if not attempt.right:
        why = f"{kind.why_wrong(game, attempt.said)} {kind.solution(game)}".strip()
        detail = f"{why} That costs {WRONG_COSTS:g} s."
        return Caption(f"{word} is wrong, after {time}", detail, "cross")
    if attempt.guess:
        return Caption(f"{word} A lucky guess, after {time}", "Too soon to count.", "question")
    records = [*scores.reactions(drill.attempts[:-1]), best.fastest or math.inf]
    if best.fastest and attempt.reaction is not None and attempt.reaction < min(records):
        return Caption(f"{word} Right, in {time}", "Your fastest yet!", "trophy")
    streak = scores.streak(drill.attempts)
    return Caption(
        f"{word} Right, in {time}", f"That makes {streak} in a row!" * (streak > 1), "star"
    )


def _as_verdict(drill: Drill) -> Verdict | None:
    """The last attempt in the terms that the boards draw."""
    attempt, game = drill.last, drill.judged
    if attempt is None or game is None or drill.phase not in (Phase.VERDICT, Phase.BEAT):
        return None
    winners = (_PLAYER,) if attempt.right else ()
    moved = Moved(game.answers[0], _PLAYER if attempt.right else None)
    call = Call(0, attempt.said or "", 0, 0, 0)
    notes = [Note(call, Outcome.WRONG, 0)] if attempt.said and not attempt.right else []
    decision = Decision(winners, attempt.said, Reason.FIRST)
    return Verdict(len(drill.attempts), decision, game, game, (moved,), 0, 0, notes)
