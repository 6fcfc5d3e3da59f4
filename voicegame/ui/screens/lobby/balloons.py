"""Draws the warm-up: a turn, the stars that everyone has won, and the prize."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from voicegame.audio.levels import meter_position
from voicegame.games.wording import named
from voicegame.match.seats import Seat
from voicegame.match.warm_up import CALLS, WarmUp
from voicegame.ui.drawing import cards, palette, theme
from voicegame.ui.drawing.layout import centred, columns, grid, split_left, split_top
from voicegame.ui.widgets import Ui

PLAYER = FRect(theme.MARGIN, 84, 270, 226)
INSTRUCTION = FRect(theme.MARGIN, 326, 270, 96)
METER = FRect(theme.MARGIN + 8, 436, 254, 32)
PICTURES = FRect(322, 92, 934, 428)
ABREAST = 6
SCORES = FRect(theme.MARGIN, 538, 1232, 84)
PRIZE = FRect(theme.MARGIN, 90, 1232, 430)
BURST = 0.25


def draw_caller(ui: Ui, seat: Seat, table: Sequence[str]) -> None:
    ui.canvas.box(PLAYER, palette.player_colour(seat.sign, table), 24, shadow=True)
    picture, name = split_top(PLAYER.inflate(-24, -24), 150, 4)
    ui.sign(seat.sign, picture.center, 148)
    ui.canvas.text(seat.name, name, theme.TITLE, theme.INK, bold=True)


def draw_pictures(
    ui: Ui, turn: WarmUp, faces: Sequence[cards.Face] | None, popped_at: float
) -> None:
    """Each picture has a balloon, which is small for the indoor voice, and leaves its stars.

    With no `faces` the turn is about to begin.
    """
    for n, place in enumerate(grid(PICTURES, ABREAST, CALLS // ABREAST, 18)[: turn.calls]):
        if n == turn.done - 1 and ui.motion.progress(popped_at, BURST) < 1:
            ui.icon("💥", place.center, place.width)
        elif n < turn.done:
            ui.canvas.box(place, theme.PANEL)
            for star in range(turn.stars[n]):
                step = star - (turn.stars[n] - 1) / 2
                ui.icon("star", (place.centerx + 38 * step, place.centery + 34 * abs(step)), 60)
        else:
            if faces and n == turn.done:
                ui.canvas.box(place.inflate(16, 16), theme.GOLD, 22)
            (faces[n] if faces else cards.back(icon="megaphone")).draw(ui.canvas, place)
            ui.icon("🎈", (place.right - 10, place.top + 16), 34 if n < turn.indoor_calls else 62)


def draw_loudness(ui: Ui, turn: WarmUp, level: float) -> None:
    picture, words = split_left(INSTRUCTION, 92)
    ui.icon("megaphone" if turn.wants_a_shout else "whisper", picture.center, 90)
    what = "SHOUT for more stars!" if turn.wants_a_shout else "Say what you see"
    ui.canvas.paragraph(what, words, theme.LARGE, align="left", bold=True)
    ui.canvas.bar(METER, round(level * 30) / 30, theme.GOOD, theme.PANEL)
    for goal in turn.goals_db:
        x = METER.left + METER.width * meter_position(goal)
        ui.canvas.box(centred((x, METER.centery + 8), 5, METER.height + 16), theme.GOLD, 2)
        ui.icon("star", (x, METER.bottom + 32), 32)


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
