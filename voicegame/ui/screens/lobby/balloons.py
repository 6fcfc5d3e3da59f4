"""Draws the warm-up: a turn, the stars that everyone has won, and the prize."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from voicegame.audio.levels import meter_position
from voicegame.games.wording import named
from voicegame.match.seats import Seat
from voicegame.match.warm_up import WarmUp
from voicegame.ui.drawing import cards, palette, theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.widgets import Ui

PLAYER = FRect(theme.MARGIN, 190, 340, 330)
BALLOONS = FRect(330, 76, 620, 104)
CARD = FRect(515, 196, 250, 324)
INSTRUCTION = FRect(860, 190, 396, 130)
METER = FRect(884, 372, 348, 44)
SCORES = FRect(theme.MARGIN, 538, 1232, 84)
PRIZE = FRect(theme.MARGIN, 90, 1232, 430)
BURST = 0.25


def draw_turn(
    ui: Ui,
    seat: Seat,
    table: Sequence[str],
    turn: WarmUp,
    face: cards.Face | None,
    popped_at: float,
) -> None:
    """With no `face` the turn is about to begin."""
    colour = palette.player_colour(seat.sign, table)
    ui.canvas.box(PLAYER, colour, 24, shadow=True)
    picture, name = split_top(PLAYER.inflate(-28, -28), 236, 4)
    ui.sign(seat.sign, picture.center, 230)
    ui.canvas.text(seat.name, name, theme.TITLE + 8, theme.INK, bold=True)
    for n, place in enumerate(columns(BALLOONS, turn.calls, 8, widest=96)):
        if n == turn.done - 1 and ui.motion.progress(popped_at, BURST) < 1:
            ui.icon("💥", place.center, 100)
        elif n < turn.done:
            for star in range(turn.stars[n]):
                step = star - (turn.stars[n] - 1) / 2
                ui.icon("star", (place.centerx + 24 * step, place.centery + 22 * abs(step)), 46)
        else:
            ui.icon("🎈", place.center, 100 if n == turn.done else 72)
    (face if face and not turn.finished else cards.back(icon="megaphone")).draw(ui.canvas, CARD)


def draw_loudness(ui: Ui, turn: WarmUp, level: float) -> None:
    picture, words = split_left(INSTRUCTION, 110)
    ui.icon("megaphone" if turn.wants_a_shout else "whisper", picture.center, 104)
    what = "SHOUT it, for more stars!" if turn.wants_a_shout else "Say what you see"
    ui.canvas.paragraph(what, words, theme.TITLE, align="left", bold=True)
    ui.canvas.bar(METER, round(level * 30) / 30, theme.GOOD, theme.PANEL)
    for goal in turn.goals_db:
        x = METER.left + METER.width * meter_position(goal)
        ui.canvas.box(centred((x, METER.centery + 8), 5, METER.height + 16), theme.GOLD, 2)
        ui.icon("star", (x, METER.bottom + 36), 36)


def draw_scores(
    ui: Ui, stars: Mapping[Seat, int], lit: Sequence[Seat], table: Sequence[str]
) -> None:
    for seat, place in zip(stars, columns(SCORES, len(stars), 10, widest=220), strict=True):
        fill = palette.player_colour(seat.sign, table) if seat in lit else theme.PANEL
        ink = theme.INK if seat in lit else theme.CREAM
        ui.canvas.box(place, fill)
        picture, rest = split_left(place.inflate(-14, 0), min(70, place.width * 0.38), 4)
        star, number = split_left(rest, min(44, rest.width * 0.4), 2)
        ui.sign(seat.sign, picture.center, picture.width)
        ui.icon("star", star.center, star.width)
        ui.canvas.text(str(stars[seat]), number, theme.TITLE + 4, ink, bold=True)


def draw_prize(ui: Ui, winners: Sequence[Seat]) -> None:
    pictures, words = split_top(PRIZE, 320)
    prize, *places = columns(pictures, len(winners) + 1, 16, widest=300)
    ui.canvas.disc(prize.center, prize.width / 2, theme.GOLD)
    ui.icon("megaphone", prize.center, prize.width * 0.68)
    for seat, place in zip(winners, places, strict=True):
        ui.sign(seat.sign, place.center, place.width)
    names = named(tuple(seat.name for seat in winners))
    ui.canvas.text(f"The golden megaphone goes to {names}!", words, 52, theme.GOLD, bold=True)
