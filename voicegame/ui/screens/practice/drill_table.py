"""Draws a drill in play, on the same boards as a full game."""

import math
from collections.abc import Callable

from pygame import FRect

from voicegame.hearing.calls import Call
from voicegame.match import pacing
from voicegame.match.pacing import Phase
from voicegame.match.practice import scores
from voicegame.match.practice.drill import RUN_SECONDS, WRONG_COSTS, Drill
from voicegame.match.practice.scores import Attempt
from voicegame.match.verdict import Decision, Note, Outcome, Reason, Verdict
from voicegame.rules.actions import Change, Event
from voicegame.rules.checkout import CHECK_OUT
from voicegame.rules.tomate import Tomate
from voicegame.session import captions
from voicegame.session.captions import Caption, shouted
from voicegame.storage.profiles import Profile
from voicegame.storage.progress import Best
from voicegame.ui import status
from voicegame.ui.app import App
from voicegame.ui.boards.checkout import LAID_AFTER, draw_checkout
from voicegame.ui.boards.scene import BANNER, FLIGHT, PILE_LABEL, PROMPT, SEATS, Scene
from voicegame.ui.boards.tomate import draw_tomate
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.screens.table import prompts
from voicegame.ui.screens.table.banner import draw_caption
from voicegame.ui.widgets import Ui

TITLE = FRect(theme.MARGIN, 16, 250, 48)
CLOCK = FRect(300, 18, 400, 42)
BUTTONS = FRect(716, 18, 356, 42)
_PLAYER = "player"
_CLOCK_RUNS_LOW = 5.0


def draw_header(ui: Ui, app: App, drill: Drill, strike: Action, back: Action) -> None:
    title = scores.level_name(drill.game.key, drill.dealer.level)
    ui.canvas.text(title, TITLE, theme.LARGE, align="left", bold=True)
    picture, rest = split_left(CLOCK, 36, 6)
    number, bar = split_left(rest, 62, 8)
    colour = theme.GOLD if drill.seconds_left > _CLOCK_RUNS_LOW else theme.BAD
    ui.icon("stopwatch", picture.center, 36)
    ui.canvas.text(f"{math.ceil(drill.seconds_left)} s", number, theme.TEXT + 2, colour, bold=True)
    share = drill.seconds_left / RUN_SECONDS[drill.game.key]
    ui.canvas.bar(centred(bar.center, bar.width, 14), share, colour, theme.PANEL)
    leaving = drill.phase is Phase.STUDY and drill.last is None
    buttons = (
        ("Misheard", strike, "u", drill.can_strike),
        ("Back" if leaving else "Pause", back, "escape", True),
    )
    for area, (label, action, key, enabled) in zip(columns(BUTTONS, 2), buttons, strict=True):
        size = theme.SMALL + 1
        ui.button(area, label, action, key=key, enabled=enabled, focusable=False, size=size)
    status.draw_meter(ui, app.ears)


def draw_board(ui: Ui, app: App, drill: Drill) -> None:
    game, verdict = drill.game, _as_verdict(drill)
    phase, began = Phase.STUDY if drill.new_shop else drill.phase, drill.phase_began
    if phase is Phase.VERDICT and not isinstance(game, Tomate):
        began += drill.verdict_seconds - LAID_AFTER - FLIGHT  # the card stays to be checked
    scene = Scene(
        phase,
        began,
        app.motion,
        verdict,
        seats={_PLAYER: centred((SEATS.left + 60, SEATS.centery), 1, 1)},
        naming=drill.last is None,
        pace=drill.verdict_seconds / pacing.SHOW_VERDICT,
        endless=True,
    )
    if isinstance(game, Tomate):
        draw_tomate(ui.canvas, game, scene)
    else:
        draw_checkout(ui.canvas, game, scene)
    if scene.card_is_up:
        ui.button(PILE_LABEL, "No idea", drill.give_up, key="n", focusable=False, size=theme.SMALL)


def draw_banner(ui: Ui, app: App, drill: Drill, best: Best) -> None:
    said = caption(drill, best, app.ears.can_hear)
    if drill.phase is Phase.STUDY:
        ui.spot(Spot("ready", BANNER, drill.ready, focusable=False))
    if drill.phase is Phase.STUDY and not app.ears.can_hear:
        words, trouble = split_left(BANNER, 500)
        draw_caption(ui, Caption(said.headline, icon=said.icon), words)
        status.draw_status(ui, app.ears, trouble)
    else:
        draw_caption(ui, said)


def draw_choices(ui: Ui, drill: Drill, choose: Callable[[str], object]) -> None:
    ui.canvas.box(PROMPT, theme.CREAM, shadow=True)
    head, body = split_top(PROMPT.inflate(-32, -22), 44, 8)
    ui.canvas.text(captions.ask(drill.game), head, theme.TITLE - 4, theme.INK, bold=True)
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


def seconds(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f} s"


def caption(drill: Drill, best: Best, can_hear: bool) -> Caption:
    game = drill.game
    if drill.phase is Phase.STUDY:
        go = "Say “ready”, or press Space" if can_hear else "Press Space when you are ready"
        naming = isinstance(game, Tomate) and drill.last is None
        if naming and drill.now < drill.phase_began + pacing.NAME_A_CARD * drill.dealer.level:
            go = "Remember these cards"
        return Caption(go, captions.task(game), "eyes")
    if drill.phase is Phase.VERDICT and drill.last:
        if drill.replacing and isinstance(game, Tomate):
            return Caption(f"Remember: {game.card}", "It lies here now.", "eyes")
        if drill.struck:
            return Caption("That round is struck", "It counts for nothing and took no time.", "ear")
        return _of_attempt(drill, drill.last, best)
    if drill.phase is Phase.BEAT:
        return Caption("New aisles!" if drill.new_shop else "Watch the card…", icon="eyes")
    if drill.phase_began <= drill.unclear_at > drill.now - captions.SHOW_UNCLEAR:
        return Caption("I didn't catch that. Shout it again!", icon="question")
    return Caption(captions.ask(game), icon="megaphone")


def _of_attempt(drill: Drill, attempt: Attempt, best: Best) -> Caption:
    game, time = drill.game, seconds(attempt.reaction)
    if attempt.said is None:
        return Caption("No answer", captions.solution(game), "hourglass")
    word = shouted(attempt.said)
    if not attempt.right:
        why = ""
        if not isinstance(game, Tomate) and attempt.said != CHECK_OUT:
            why = f"{captions.why_wrong(attempt.said, game)} "
        detail = f"{why}{captions.solution(game)} That costs {WRONG_COSTS:g} s."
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
    card = game.answers[0] if isinstance(game, Tomate) else game.card
    change = Event(Change.CARD_TAKEN, _PLAYER if attempt.right else None, card)
    call = Call(0, attempt.said or "", 0, 0, 0)
    notes = [Note(call, Outcome.WRONG, 0)] if attempt.said and not attempt.right else []
    decision = Decision(winners, attempt.said, Reason.FIRST)
    return Verdict(len(drill.attempts), decision, game, game, (change,), 0, 0, notes)
