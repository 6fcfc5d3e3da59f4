"""Says whether the game can hear, and if not, why."""

from pygame import FRect

from voicegame.session.ears import Ears
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, split_left
from voicegame.ui.widgets import Ui

CORNER = FRect(theme.HEADER.right - 170, theme.HEADER.top + 8, 170, 36)


def draw_meter(ui: Ui, ears: Ears, area: FRect = CORNER) -> None:
    ui.meter(area, lambda: ears.level, not is_worth_showing(ears))


def is_worth_showing(ears: Ears) -> bool:
    return ears.trouble is not None or not ears.can_hear


def draw_status(ui: Ui, ears: Ears, area: FRect) -> bool:
    """Draw the model's progress or the trouble, and say whether there was any."""
    if ears.download is not None:
        ui.canvas.box(area, theme.PANEL)
        words, bar = split_left(area.inflate(-40, 0), area.width * 0.55)
        progress = f"Fetching the speech model, once only: {ears.download:.0%}"
        ui.canvas.text(progress, words, align="left")
        ui.canvas.bar(centred(bar.center, bar.width, 18), ears.download, theme.GOLD, theme.TABLE)
    elif trouble := ears.trouble:
        ui.canvas.box(area, theme.ALARM)
        picture, words = split_left(area.inflate(-28, -4), 44)
        ui.icon("warning", picture.center, 44)
        message = f"{trouble} You can still play with keys and mouse."
        ui.canvas.paragraph(message, words, theme.SMALL + 1, align="left")
    elif not ears.can_hear:
        ui.canvas.text("Getting ready to listen…", area, theme.SMALL, theme.MUTED)
    return is_worth_showing(ears)
