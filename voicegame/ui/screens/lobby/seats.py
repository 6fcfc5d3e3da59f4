"""The lobby's seats."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from voicegame.match.roster import TOGETHER, Roster
from voicegame.match.seats import Plays, Seat
from voicegame.phones.switch import Switch
from voicegame.rules.actions import MOST_PLAYERS
from voicegame.ui.drawing import palette, theme
from voicegame.ui.drawing.layout import grid, rows, split_left, split_top
from voicegame.ui.input import keyboard
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.phone_mark import draw_phone_mark
from voicegame.ui.widgets import Ui

SEATS = FRect(theme.MARGIN, 280, 1232, 192)


def draw_seats(
    ui: Ui, roster: Roster, phones: Switch, edit: Callable[[Seat], object], add: Action
) -> None:
    """The first empty seat is for `add`. Keys and pads find a seat's switches on its screen."""
    for n, place in enumerate(grid(SEATS, MOST_PLAYERS // 2, 2, 12)):
        if n < len(roster.seats):
            _draw_seat(ui, roster, n, place, phones, edit)
        else:
            ui.canvas.box(place, theme.PANEL, border=3)
        if n == len(roster.seats):
            plus, words = split_left(place.inflate(-24, -12), 56)
            ui.canvas.text("+", plus, theme.HUGE, theme.MUTED, bold=True)
            ui.canvas.paragraph("Played before, or a bot", words, theme.SMALL, theme.MUTED, "left")
            ui.spot(Spot("add a player", place, add))


def _draw_seat(
    ui: Ui, roster: Roster, n: int, place: FRect, phones: Switch, edit: Callable[[Seat], object]
) -> None:
    seat = roster.seats[n]
    ui.canvas.box(place, palette.seat_colour(seat, roster), shadow=True)
    place, switches = split_left(place, -62, 0)
    picture, words = split_left(place.inflate(-12, -12), 72, 8)
    about = _about(seat)
    name, detail = split_top(words, 42, 0) if about else (words, words)
    ui.sign(seat.sign, picture.center, 72)
    ui.canvas.paragraph(seat.name, name, theme.LARGE - 2, theme.INK, "left", bold=True)
    ui.canvas.paragraph(about, detail, theme.SMALL - 2, theme.INK, "left")
    draw_phone_mark(ui, phones, seat, (picture.right - 6, picture.bottom - 8))
    ui.spot(Spot(f"seat {n}", place, partial(edit, seat)))
    has_badge = len(roster.teams) > TOGETHER
    places = iter(rows(switches.inflate(-10, -10), has_badge + (not seat.bot), 4))
    if has_badge:
        badge = next(places)
        ui.canvas.box(badge, theme.CREAM, 12)
        ui.icon(palette.TEAM_PICTURES[seat.team], badge.center, 34)
        ui.spot(Spot(f"team {n}", badge, partial(roster.move, seat.id), focusable=False))
    if not seat.bot:
        flip = partial(roster.change, seat.id, little=not seat.little)
        ui.little_switch(next(places), f"little {n}", seat.little, flip, focusable=False)


def _about(seat: Seat) -> str:
    """Only what is out of the ordinary."""
    ways = {
        Plays.BUZZER: f"Buzzer: {keyboard.label(seat.button)}",
        Plays.KEYS: f"Keys only: {keyboard.label(seat.button)}",
        Plays.CHANNEL: "Own microphone",
    }
    notes = [f"Bot: {seat.bot}" if seat.bot else ways.get(seat.plays, "")]
    if seat.little:
        notes.insert(0, "Little one")
    if seat.wait:
        notes.append(f"Waits {seat.wait:g} s")
    return ", ".join(filter(None, notes))
