"""The players along the bottom of the table. A seat is lit in its colour while it may call."""

from collections.abc import Collection
from functools import partial

from pygame import FRect

from voicegame.match.match import Match
from voicegame.match.seats import Seat
from voicegame.phones.switch import Switch
from voicegame.ui.boards.board import Board, board_of
from voicegame.ui.boards.scene import SEATS
from voicegame.ui.drawing import palette, theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.drawing.theme import Colour
from voicegame.ui.input.focus import Spot
from voicegame.ui.phone_mark import draw_phone_mark
from voicegame.ui.widgets import LITTLE_ONE, Ui

WIDE = 230  # from this width on, the picture stands beside everything else
SHOWN_STREAK = 2


def colour_of(match: Match, player: str) -> Colour:
    return palette.player_colour(match.seat(player).sign, [seat.sign for seat in match.seats])


def draw_seats(ui: Ui, match: Match, champions: Collection[str], phones: Switch) -> None:
    """`champions` won the warm-up."""
    game, referee, board = match.game, match.referee, board_of(match.game.key)
    seats = [seat for seat in match.seats if seat.name in game.standings]
    waits, open_to = (referee.waits, referee.open_to) if referee else (match.waits, game.open_to)
    played = match.tally.played
    leader, match_point = played[-1].leader if played else None, game.match_point
    for seat, area in zip(seats, columns(SEATS, len(seats), 10, widest=330), strict=True):
        name, wait = seat.name, round(waits.get(seat.name, 0), 2)
        left = referee.revealed_at + wait - match.now if referee else 0
        is_barred = name not in open_to
        picture = _draw_seat(ui, match, board, seat, area, is_barred, wait, left)
        state = _why_not(match, name) if is_barred else "hourglass" * bool(wait and not referee)
        _draw_marks(ui, seat, picture, "crown" * (name == leader), state)
        _draw_form(ui, picture, match.tally.streak(name), name in champions)
        draw_phone_mark(ui, phones, seat, (area.right - 14, area.top))
        if name in match_point:
            _draw_match_point(ui, area)
        if referee and not seat.bot:
            ui.spot(Spot(f"seat {name}", area, partial(_click, match, name), focusable=False))


def _draw_seat(
    ui: Ui,
    match: Match,
    board: Board,
    seat: Seat,
    area: FRect,
    is_barred: bool,
    wait: float,
    left: float,
) -> FRect:
    """Return where the picture is."""
    colour, is_dark = colour_of(match, seat.name), is_barred or left > 0
    ink = theme.MUTED if is_dark else theme.INK
    ui.canvas.box(area, theme.PANEL if is_dark else colour, shadow=True)
    if is_dark:
        ui.canvas.box(area, colour, border=3)
    name, picture, score, purse = _parts(area)
    ui.canvas.text(
        seat.name, name, theme.LARGE if area.width >= WIDE else theme.TEXT, ink, bold=True
    )
    ui.sign(seat.sign, picture.center, min(picture.size))
    if left > 0 and not is_barred:
        board.draw_score(ui, match, seat.name, score, ink)
        bar = centred(purse.center, purse.width - 8, 22)
        ui.canvas.bar(bar, left / wait, colour, theme.TABLE)
    elif board.has_purse:
        board.draw_score(ui, match, seat.name, score, ink)
        board.draw_purse(ui, match, seat.name, purse, ink)
    else:
        whole = score.union(purse) if area.width >= WIDE else purse.inflate(0, 8)
        board.draw_score(ui, match, seat.name, whole, ink)
    return centred(picture.center, min(picture.size), min(picture.size))


def _parts(area: FRect) -> tuple[FRect, FRect, FRect, FRect]:
    """The places of the name, the picture, the score and the purse."""
    inside = area.inflate(-14, -12)
    if area.width >= WIDE:
        picture, rest = split_left(inside, min(inside.height, inside.width * 0.44), 6)
        name, rest = split_top(rest.move(0, 2), 36, 0)
        return name, picture, *split_top(rest, 54, 0)
    name, rest = split_top(inside, 30, 0)
    middle, purse = split_top(rest, 72, 0)
    picture, score = split_left(middle, 72, 2)
    return name, picture, score, purse


def _why_not(match: Match, player: str) -> str:
    game = match.game
    return "sleep" if player in game.away else "lock" if player in game.playing else "💥"


def _corners(picture: FRect) -> tuple[FRect, float]:
    """Marks of this size lie on the corners of this area."""
    return picture.inflate(-picture.width * 0.26, -picture.width * 0.26), picture.width * 0.4


def _draw_marks(ui: Ui, seat: Seat, picture: FRect, rank: str, state: str) -> None:
    corners, size = _corners(picture)
    marks = (rank, corners.topleft), (state, corners.topright)
    for icon, corner in (*marks, (LITTLE_ONE * seat.little, corners.bottomleft)):
        if icon:
            ui.icon(icon, corner, size)
    below = picture.centerx, picture.bottom - 8
    if seat.bot:
        ui.icon("bot", below, 26)
    elif len(seat.button) == 1:
        ui.key_cap(seat.button, below, 22)
    elif seat.button:
        ui.icon("gamepad", below, 26)


def _draw_form(ui: Ui, picture: FRect, streak: int, is_champion: bool) -> None:
    corners, size = _corners(picture)
    x, y = corners.bottomright
    if streak >= SHOWN_STREAK:
        ui.icon("fire", (x, y - size * 0.25), size * 1.3)
        ui.canvas.text(str(streak), centred((x, y), size, size), size * 0.55, theme.INK, bold=True)
    elif is_champion:
        ui.canvas.disc((x, y), size * 0.42, theme.GOLD)
        ui.icon("megaphone", (x, y), size * 0.6)


def _draw_match_point(ui: Ui, area: FRect) -> None:
    ui.canvas.box(area.inflate(8, 8), theme.GOLD, theme.RADIUS + 4, border=6)
    tag = centred((area.centerx, area.top - 3), min(150, area.width - 14), 24)
    ui.canvas.box(tag, theme.ALARM, 12)
    ui.canvas.text("Match point", tag.inflate(-12, 0), theme.SMALL - 1, bold=True)


def _click(match: Match, player: str) -> None:
    match.press(player, match.now, can_shout=False)
