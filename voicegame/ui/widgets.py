"""Buttons and the other parts that screens are made of."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from pygame import FRect

from voicegame.games.wording import Caption
from voicegame.ui.drawing import pictures, theme
from voicegame.ui.drawing.canvas import Canvas, Point
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.drawing.motion import Motion
from voicegame.ui.input import keyboard
from voicegame.ui.input.focus import Action, Focus, Spot

Value = TypeVar("Value")
RING = 4
METER_STEPS = 12
LITTLE_ONE, EGG = "🐣", "🥚"
ON_OFF = ((False, "Off"), (True, "On"))


class Ui:
    """One frame of one screen. A widget draws itself and registers what it does."""

    def __init__(self, canvas: Canvas, focus: Focus, motion: Motion) -> None:
        self.canvas, self.focus, self.motion = canvas, focus, motion

    def spot(self, spot: Spot, radius: float = theme.RADIUS) -> None:
        """Make any area a button. It is ringed while it has the focus."""
        if self.focus.add(spot):
            ring = spot.area.inflate(3 * RING, 3 * RING)
            self.canvas.box(ring, theme.CREAM, radius + 1.5 * RING, border=RING)

    def icon(self, name: str, centre: Point, size: float) -> None:
        """`name` is one of the icons, or an emoji."""
        self.canvas.image(
            partial(pictures.icon if name.isascii() else pictures.picture, name), centre, size
        )

    def sign(self, name: str, centre: Point, size: float) -> None:
        """A player's picture, on a disc that sets it off from the table."""
        self.canvas.disc(centre, size / 2, theme.CREAM)
        self.canvas.image(partial(pictures.sign, name), centre, size * 0.74)

    def key_cap(self, key: str, centre: Point, size: float = 26) -> None:
        label = keyboard.label(key).replace(" Button ", "·").replace("Escape", "Esc")
        area = centred(centre, size if len(label) == 1 else size * 1.7, size)
        self.canvas.box(area, theme.INK, size / 4)
        self.canvas.text(label, area.inflate(-4, 0), size * 0.62, theme.CREAM, bold=True)

    def button(
        self,
        area: FRect,
        label: str,
        action: Action,
        *,
        icon: str | None = None,
        key: str | None = None,
        primary: bool = False,
        enabled: bool = True,
        focusable: bool = True,
        size: float = theme.TEXT,
        name: str | None = None,
    ) -> None:
        """The primary button is gold and has the focus first. `key` is a shortcut, shown on it."""
        primary = primary and enabled
        fill = theme.GOLD if primary else theme.RAISED if enabled else theme.PANEL
        ink = theme.INK if primary else theme.CREAM if enabled else theme.FADED
        radius = min(theme.RADIUS, area.height / 3)
        self.canvas.box(area, fill, radius, shadow=enabled)
        inside = area.inflate(-20, 0)
        if icon:
            picture, inside = split_left(inside, min(40, area.height * 0.7), 6)
            self.icon(icon, picture.center, picture.width)
        if key:
            inside, cap = split_left(inside, -(24 if len(key) == 1 else 40), 4)
            self.key_cap(key, cap.center, 24)
        self.canvas.text(label, inside, size, ink, bold=True)
        if enabled:
            keys = (key,) if key else ()
            spot = Spot(name or label, area, action, keys, default=primary, focusable=focusable)
            self.spot(spot, radius)

    def choice(
        self,
        area: FRect,
        label: str,
        options: Sequence[tuple[Value, str]],
        value: Value,
        choose: Callable[[Value], object],
        owner: str = "",
    ) -> None:
        """A row that steps through values with left and right, or with a click on an arrow.

        `owner` tells rows with the same label apart.
        """
        values = [each for each, _ in options]
        index = values.index(value) if value in values else None

        def step(way: int) -> None:
            choose(values[0 if index is None else (index + way) % len(values)])

        self.canvas.box(area, theme.PANEL, 12)
        name, shown = split_left(
            area.inflate(-28, 0), area.width * (0.46 if area.width > 400 else 0.22)
        )
        self.canvas.text(label, name, theme.TEXT - 2, align="left")
        text = str(value) if index is None else options[index][1]
        self.canvas.text(text, shown.inflate(-64, 0), theme.TEXT - 2, theme.GOLD, bold=True)
        self.spot(Spot(owner + label, area, partial(step, 1), step=step), 12)
        for way, x in ((-1, shown.left + 12), (1, shown.right - 12)):
            tip, back = x + 5 * way, x - 5 * way
            arrow = [(back, area.centery - 9), (tip, area.centery), (back, area.centery + 9)]
            self.canvas.curve(arrow, theme.MUTED, 4)
            reach = centred((x, area.centery), 56, area.height)
            self.focus.add(
                Spot(f"{owner}{label} {way}", reach, partial(step, way), focusable=False)
            )

    def tile(
        self,
        area: FRect,
        name: str,
        options: Mapping[Value, Caption],
        value: Value,
        choose: Callable[[Value], object],
    ) -> None:
        """A large, pictured choice. A click or right takes the next value, and left the last."""
        values, caption = list(options), options[value]
        index = values.index(value)

        def step(way: int) -> None:
            choose(values[(index + way) % len(values)])

        self.canvas.box(area, theme.RAISED if len(values) > 1 else theme.PANEL, shadow=True)
        picture, words = split_left(area.inflate(-32, -20), area.height - 28, 16)
        words, others = split_left(words, -140)
        title, detail = split_top(words, words.height * 0.56, 0)
        self.icon(caption.icon, picture.center, picture.width)
        self.canvas.text(caption.headline, title, theme.TITLE - 4, align="left", bold=True)
        self.canvas.text(caption.detail, detail, theme.TEXT - 2, align="left")
        if len(values) > 1:
            dots, (x, y) = split_left(others, -30, 4)[0], others.move(-8, 0).midright
            for n, dot in enumerate(columns(dots, len(values), 0, widest=21)):
                self.canvas.disc(dot.center, 7, theme.GOLD if n == index else theme.PANEL)
            self.canvas.curve([(x - 14, y - 18), (x, y), (x - 14, y + 18)], theme.GOLD, 6)
            self.spot(Spot(name, area, partial(step, 1), step=step))

    def little_switch(
        self, area: FRect, name: str, is_on: bool, action: Action, focusable: bool = True
    ) -> None:
        """An egg that hatches when a seat is marked as a little one's."""
        self.canvas.box(area, theme.CREAM if is_on else theme.SHADOW, 12)
        size = min(area.size) - (4 if is_on else 14)
        self.icon(LITTLE_ONE if is_on else EGG, area.center, size)
        self.spot(Spot(name, area, action, focusable=focusable), 12)

    def meter(self, area: FRect, level: Callable[[], float], working: bool = True) -> None:
        """The microphone's level, in steps, so that a steady room does not repaint it."""
        picture, rest = split_left(area, area.height, 6)
        self.icon("microphone" if working else "mute", picture.center, picture.height)
        bar = centred(rest.center, rest.width, 14)

        def paint(canvas: Canvas) -> None:
            share = round(level() * METER_STEPS) / METER_STEPS
            canvas.bar(bar, share, theme.BAD if share >= 1 else theme.GOOD, theme.PANEL)

        self.canvas.live(paint)

    def header(self, title: str, back: Action | None, label: str = "Back") -> None:
        """A screen's title, with a way back on its left. The right corner is left free."""
        if back:
            self.button(FRect(theme.HEADER.topleft, (150, 50)), label, back, key="escape")
        self.canvas.text(title, theme.HEADER.inflate(-440, 0), theme.TITLE, bold=True)
