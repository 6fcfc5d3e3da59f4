"""A paused game. No card is on show."""

from functools import partial

from pygame import FRect

from voicegame.match.pacing import Pause
from voicegame.session.game_session import Session
from voicegame.ui import status
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import grid
from voicegame.ui.input.focus import Action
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


def draw_pause(ui: Ui, session: Session, overrule: Action) -> None:
    app, match = session.app, session.match
    icon, title = WHY[match.paused_for]
    ui.icon(icon, (theme.STAGE.centerx, 116), 120)
    ui.canvas.text(title, FRect(140, 186, 1000, 72), theme.HUGE, bold=True)
    hint = "Say “ready” to go on." if app.ears.can_hear else ""
    if match.paused_for is Pause.MICROPHONE:
        hint = "The game goes on when the sound is back. This round has cost nobody anything."
    ui.canvas.text(hint, FRect(90, 266, 1100, 40), theme.LARGE - 2, theme.MUTED)
    ui.button(CONTINUE, "Continue", match.ready, primary=True, size=theme.LARGE)
    undo, change, skip, players, settings, microphone, end, leave = grid(BUTTONS, 4, 2, 18)
    last, open_round = match.history.last, match.history.unfinished is not None
    label = f"Undo round {last.round}" if last else "Undo"
    ui.button(undo, label, match.undo, key="u", enabled=last is not None, name="Undo")
    ui.button(change, "Overrule", overrule, key="o", enabled=last is not None or open_round)
    ui.button(skip, "Pass this card", match.pass_round, key="n", enabled=open_round)
    ui.button(microphone, "Microphone", lambda: app.push(CalibrationScreen(app)), icon="microphone")
    ui.button(players, "Players", lambda: app.push(TablePlayersScreen(session)), icon="people")
    ui.button(settings, "Settings", lambda: app.push(SettingsScreen(app, True)), icon="gear")
    answers = (("Play on", None), ("End it", match.end))
    sure = Dialog(app, "End the game now?", "Whoever is ahead wins.", answers, "trophy")
    ui.button(end, "End the game", partial(app.push, sure), icon="trophy")
    ui.button(leave, "Leave for now", app.pop, icon="sleep")
    status.draw_meter(ui, app.ears)
    if not status.draw_status(ui, app.ears, theme.FOOTER):
        commands = "You can also say “referee”, then “pause”, “continue”, “undo” or “pass”."
        ui.canvas.text(commands, theme.FOOTER, theme.TEXT - 2, theme.MUTED)
