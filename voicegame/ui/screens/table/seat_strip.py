"""The players along the bottom of the table, with their scores, stacks and coins."""

from functools import partial

from pygame import FRect

from voicegame.match.match import Match
from voicegame.match.seats import Seat
from voicegame.ui.boards.board import board_of
from voicegame.ui.boards.scene import SEATS
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.widgets import Ui


def seat_places(match: Match) -> dict[str, FRect]:
    names = [seat.name for seat in match.seats if seat.name in match.game.standings]
    return dict(zip(names, columns(SEATS, len(names), 8, widest=250), strict=True))


def draw_seats(ui: Ui, match: Match) -> None:
    for name, area in seat_places(match).items():
        _draw_seat(ui, match, match.seat(name), area)


def _draw_seat(ui: Ui, match: Match, seat: Seat, area: FRect) -> None:
    game, referee = match.game, match.referee
    won = match.verdict is not None and seat.name in match.verdict.decision.winners
    barred = seat.name not in (referee.open_to if referee else game.open_to) and not won
    ink = theme.INK if won else theme.MUTED if barred else theme.CREAM
    ui.canvas.box(
        area, theme.CREAM if won else theme.PANEL if barred else theme.RAISED, shadow=True
    )
    if won:
        ui.canvas.box(area.inflate(6, 6), theme.GOLD, theme.RADIUS + 3, border=6)
    name, below = split_top(area.inflate(-14, -8), 28, 2)
    picture, score = split_left(below, 62 if area.width > 170 else 54, 4)
    ui.canvas.text(seat.name, name, theme.TEXT - 1, ink, bold=True)
    wait = round((referee.waits if referee else match.waits).get(seat.name, 0), 2)
    left = referee.revealed_at + wait - match.now if referee else wait
    if left > 0 and not match.verdict:
        _draw_wait(ui, wait, left, picture)
    else:
        _draw_picture(ui, seat, picture, barred)
    board_of(game.key).draw_score(ui, match, seat.name, score, ink)
    if referee and not seat.bot:
        press = partial(_click, match, seat.name)
        ui.spot(Spot(f"seat {seat.name}", area, press, focusable=False))


def _draw_picture(ui: Ui, seat: Seat, picture: FRect, barred: bool) -> None:
    ui.sign(seat.sign, picture.center, picture.width)
    corner = picture.left + 8, picture.bottom - 12
    if seat.bot:
        ui.icon("bot", corner, 26)
    elif len(seat.button) == 1:
        ui.key_cap(seat.button, corner, 22)
    elif seat.button:
        ui.icon("gamepad", corner, 26)
    if barred:
        ui.icon("lock", (picture.right - 8, picture.top + 14), 26)


def _click(match: Match, player: str) -> None:
    match.press(player, match.now, can_shout=False)


def _draw_wait(ui: Ui, seconds: float, left: float, picture: FRect) -> None:
    """A handicap covers the player's picture, with a bar that runs out after the reveal."""
    ui.canvas.box(picture, theme.CREAM, 12)
    word, rest = split_top(picture.inflate(-6, -8), 16, 0)
    number, bar = split_top(rest, -8, 2)
    ui.canvas.text("wait", word, theme.TINY, theme.INK)
    ui.canvas.text(f"{seconds:g} s", number, theme.TEXT, theme.INK, bold=True)
    ui.canvas.bar(bar, left / seconds, theme.ALARM, theme.MUTED)
