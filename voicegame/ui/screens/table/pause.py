"""A paused game. No card is on show."""

from functools import partial

from pygame import FRect

from voicegame.match.pacing import Pause
from voicegame.match.play import Play
from voicegame.session.ears import Ears
from voicegame.session.game_session import Session
from voicegame.ui import status
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import grid
from voicegame.ui.input.focus import Action
from voicegame.ui.screen import Stack
from voicegame.ui.screens.calibration.screen import CalibrationScreen
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.settings import SettingsScreen
from voicegame.ui.screens.table.players import TablePlayersScreen
from voicegame.ui.widgets import Ui

WHY = {
    Pause.ASKED: ("pause", "Paused"),
    Pause.SILENCE: ("sleep", "Is anybody there?"),
    Pause.MICROPHONE: ("mute", "I can't hear you"),
}
CONTINUE = FRect(390, 330, 500, 76)
BUTTONS = FRect(60, 436, 1160, 150)


def draw_paused(ui: Ui, play: Play, ears: Ears, hint: str) -> None:
    icon, title = WHY[play.paused_for]
    ui.icon(icon, (theme.STAGE.centerx, 116), 120)
    ui.canvas.text(title, FRect(140, 186, 1000, 72), theme.HUGE, bold=True)
    ui.canvas.text(hint, FRect(90, 266, 1100, 40), theme.LARGE - 2, theme.MUTED)
    ui.button(CONTINUE, "Continue", play.ready, primary=True, size=theme.LARGE)
    status.draw_meter(ui, ears)


def draw_pause(ui: Ui, stack: Stack, session: Session, overrule: Action) -> None:
    evening, match = session.evening, session.match
    hint = "Say “ready” to go on." if evening.ears.can_hear else ""
    if match.paused_for is Pause.MICROPHONE:
        hint = "The game goes on when the sound is back. This round has cost nobody anything."
    draw_paused(ui, match, evening.ears, hint)
    undo, change, skip, players, settings, microphone, end, leave = grid(BUTTONS, 4, 2, 18)
    last, open_round = match.history.last, match.history.unfinished is not None
    label = f"Undo round {last.round}" if last else "Undo"
    ui.button(undo, label, match.undo, key="u", enabled=last is not None, name="Undo")
    ui.button(change, "Overrule", overrule, key="o", enabled=last is not None or open_round)
    ui.button(skip, "Pass this card", match.pass_round, key="n", enabled=open_round)
    ui.button(
        microphone, "Microphone", lambda: stack.push(CalibrationScreen(evening)), icon="microphone"
    )
    ui.button(players, "Players", lambda: stack.push(TablePlayersScreen(session)), icon="people")
    ui.button(settings, "Settings", lambda: stack.push(SettingsScreen(evening, True)), icon="gear")
    answers = (("Play on", None), ("End it", match.end))
    sure = Dialog(evening.ears, "End the game now?", "Whoever is ahead wins.", answers, "trophy")
    ui.button(end, "End the game", partial(stack.push, sure), icon="trophy")
    ui.button(leave, "Leave for now", stack.close, icon="sleep")
    if not status.draw_status(ui, evening.ears, theme.FOOTER):
        commands = "You can also say “referee”, then a call sign, “players”, “undo” or “pass”."
        ui.canvas.text(commands, theme.FOOTER, theme.TEXT - 2, theme.MUTED)
