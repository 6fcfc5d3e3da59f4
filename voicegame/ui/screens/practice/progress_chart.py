"""The two line charts of the progress screen."""

import math
from collections.abc import Callable, Sequence
from datetime import date

from pygame import FRect

from voicegame.storage.progress import Point
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.drawing.theme import Colour
from voicegame.ui.widgets import Ui


def draw_reactions(ui: Ui, area: FRect, points: Sequence[Point]) -> None:
    times = [point.reaction for point in points]
    top = math.ceil(max(filter(None, times), default=1))
    _draw_chart(ui, area, points, times, top, lambda value: f"{value:g} s", theme.GOLD)


def draw_accuracy(ui: Ui, area: FRect, points: Sequence[Point]) -> None:
    shares = [point.accuracy for point in points]
    _draw_chart(ui, area, points, shares, 1, lambda value: f"{value:.0%}", theme.GOOD)


def _draw_chart(
    ui: Ui,
    area: FRect,
    points: Sequence[Point],
    values: Sequence[float | None],
    top: float,
    label: Callable[[float], str],
    colour: Colour,
) -> None:
    scale, rest = split_left(area, 56, 10)
    plot, dates = split_top(rest.inflate(0, -12).move(0, 6), -24, 10)
    for share in (0, 0.5, 1):
        y = plot.bottom - share * plot.height
        ui.canvas.box(centred((plot.centerx, y), plot.width, 2), theme.TABLE, 0)
        place = centred((scale.centerx, y), scale.width, 24)
        ui.canvas.text(label(top * share), place, theme.SMALL, theme.MUTED, "right")
    line = plot.inflate(-20, 0)
    dots = [
        (
            line.left + line.width * (n / (len(values) - 1) if len(values) > 1 else 0.5),
            line.bottom - line.height * value / top,
        )
        for n, value in enumerate(values)
        if value is not None
    ]
    if len(dots) > 1:
        ui.canvas.curve(dots, colour, 4)
    for dot in dots:
        ui.canvas.disc(dot, 5.5, colour)
    first, last = points[0].day, points[-1].day
    if first == last:
        ui.canvas.text(day_name(first), dates, theme.SMALL, theme.MUTED)
    else:
        left, right = columns(dates, 2)
        ui.canvas.text(day_name(first), left, theme.SMALL, theme.MUTED, "left")
        ui.canvas.text(day_name(last), right, theme.SMALL, theme.MUTED, "right")


def day_name(day: date) -> str:
    return "Today" if day == date.today() else f"{day.day} {day:%b %Y}"
