"""The line under the cards that says what is going on."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import FRect

from voicegame.games.wording import Caption
from voicegame.match.seats import Seat
from voicegame.session.ears import Ears
from voicegame.ui import status
from voicegame.ui.boards.scene import BANNER
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_left, split_top
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.widgets import Ui


def draw_caption(ui: Ui, caption: Caption, area: FRect = BANNER) -> None:
    ui.canvas.box(area, theme.CREAM, shadow=True)
    picture, words = split_left(area.inflate(-32, -6), 52, 14)
    ui.icon(caption.icon, picture.center, 48)
    headline, detail = (
        split_top(words, words.height * 0.58, 0) if caption.detail else (words, words)
    )
    ui.canvas.text(caption.headline, headline, theme.LARGE, theme.INK, "left", bold=True)
    ui.canvas.text(caption.detail.strip(), detail, theme.TEXT - 3, theme.SOFT_INK, "left")


def draw_banner(ui: Ui, caption: Caption, ears: Ears, ready: Action | None) -> None:
    """While the table is asked to say `ready`, a click will do, and any trouble is shown."""
    if ready:
        ui.spot(Spot("ready", BANNER, ready, focusable=False))
    if ready and status.is_worth_showing(ears):
        words, trouble = split_left(BANNER, 500)
        draw_caption(ui, replace(caption, detail=""), words)
        status.draw_status(ui, ears, trouble)
    else:
        draw_caption(ui, caption)


def draw_vouching(ui: Ui, caption: Caption, seat: Seat, award: Action) -> None:
    """The caption, beside a button for a right call that the game has missed."""
    words, button = split_left(BANNER, -300)
    draw_caption(ui, caption, words)
    label = "They said it" if seat.is_crowd else f"{seat.name} said it"
    ui.button(button, label, award, key="y", focusable=False, name="said it")


def draw_shortcuts(ui: Ui, row: FRect, buttons: Sequence[tuple[str, Action, str, bool]]) -> None:
    places, size = columns(row, len(buttons)), theme.SMALL + 1
    for area, (label, action, key, enabled) in zip(places, buttons, strict=True):
        ui.button(area, label, action, key=key, enabled=enabled, focusable=False, size=size)
