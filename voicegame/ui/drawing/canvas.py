"""Drawing in logical units, at the screen's real pixel size.

Nothing is drawn at once. A frame is a list of cached surfaces and their places, so that the window
can repaint only what differs from the frame before.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Literal

import pygame
from pygame import FRect, Rect, Surface

from voicegame.ui.drawing import fonts, theme
from voicegame.ui.drawing.shapes import rounded_box
from voicegame.ui.drawing.surface_cache import SurfaceCache
from voicegame.ui.drawing.theme import Colour

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
Stamp = tuple[Surface, tuple[int, int], tuple[int, int, int, int] | None]

SMALLEST_FIT = 0.42  # text shrinks this far to fit its box, and is then shortened
LINE_HEIGHT = 1.28
SHADOW_DROP = 4


class Canvas:
    """`texts` lists each line of the frame with its box, and `shortened` those that did not fit."""

    def __init__(self, scale: float, origin: Point, cache: SurfaceCache) -> None:
        self.scale, self._origin, self._cache = scale, origin, cache
        self.stamps: list[Stamp] = []
        self.texts: list[tuple[str, FRect]] = []
        self.shortened: list[str] = []
        self._live: list[tuple[int, int, Callable[[Canvas], None]]] = []  # first and end stamp

    def live(self, paint: Callable[["Canvas"], None]) -> None:
        """A part that moves while the rest stands still. `paint` is called again in each frame."""
        first = len(self.stamps)
        paint(self)
        self._live.append((first, len(self.stamps), paint))

    def lay_under(self, stamps: list[Stamp]) -> None:
        """Put stamps under all that has been drawn."""
        self.stamps[:0] = stamps
        more = len(stamps)
        self._live = [(first + more, end + more, paint) for first, end, paint in self._live]

    @property
    def fixed(self) -> list[Stamp]:
        """The stamps without those of the live parts."""
        stamps = self.stamps.copy()
        for first, end, _ in reversed(self._live):
            del stamps[first:end]
        return stamps

    def refreshed(self) -> list[Stamp]:
        """The stamps, with the live parts painted afresh."""
        stamps = self.stamps.copy()
        for first, end, paint in reversed(self._live):
            part = Canvas(self.scale, self._origin, self._cache)
            paint(part)
            stamps[first:end] = part.stamps
        return stamps

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def to_logical(self, pixel: Point) -> Point:
        return (pixel[0] - self._origin[0]) / self.scale, (pixel[1] - self._origin[1]) / self.scale

    def stamp(self, surface: Surface, centre: Point) -> None:
        x = self._origin[0] + centre[0] * self.scale - surface.get_width() / 2
        y = self._origin[1] + centre[1] * self.scale - surface.get_height() / 2
        self.stamps.append((surface, (round(x), round(y)), None))

    def box(
        self,
        area: FRect,
        colour: Colour,
        radius: float = theme.RADIUS,
        *,
        border: float = 0,
        shadow: bool = False,
    ) -> None:
        """A rounded box; with `border`, only its outline."""
        if shadow:
            self.box(area.move(0, SHADOW_DROP), theme.SHADOW, radius)
        size = self.pixels(area.width), self.pixels(area.height)
        shape = size, colour, round(radius * self.scale), self.pixels(border) if border else 0
        self.stamp(self._cache.get(shape, lambda: rounded_box(*shape)), area.center)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        area = FRect(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
        self.box(area, colour, 2 * radius)

    def bar(self, area: FRect, share: float, colour: Colour, behind: Colour | None = None) -> None:
        """A bar filled from the left, with `share` from 0 to 1."""
        if behind:
            self.box(area, behind, area.height / 2)
        self.box(area, colour, area.height / 2)
        surface, place, _ = self.stamps.pop()
        if filled := round(surface.get_width() * min(1.0, max(0.0, share))):
            self.stamps.append((surface, place, (0, 0, filled, surface.get_height())))

    def image(self, make: Callable[[int], Surface | None], centre: Point, size: float) -> bool:
        """A square picture, which `make` draws at a size in pixels. False if it has none."""
        if surface := make(self.pixels(size)):
            self.stamp(surface, centre)
        return surface is not None

    def curve(self, points: Sequence[Point], colour: Colour, width: float = 3) -> None:
        """A line through `points`, as in a chart."""
        xs, ys = [x for x, _ in points], [y for _, y in points]
        area = FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        area = area.inflate(2 * width, 2 * width)

        def draw() -> Surface:
            fine = 2 * self.scale
            size = self.pixels(area.width), self.pixels(area.height)
            big = Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
            big.fill((*colour[:3], 0))
            path = [((x - area.left) * fine, (y - area.top) * fine) for x, y in points]
            for start, end in zip(path, path[1:] or path, strict=False):
                pygame.draw.line(big, colour, start, end, round(width * fine))
                pygame.draw.circle(big, colour, end, width * fine / 2)
            return pygame.transform.smoothscale(big, size)

        self.stamp(self._cache.get((tuple(points), colour, width, self.scale), draw), area.center)

    def text(
        self,
        text: str,
        area: FRect,
        size: float = theme.TEXT,
        colour: Colour = theme.CREAM,
        align: Align = "centre",
        *,
        bold: bool = False,
    ) -> float:
        """One line that always fits `area`, centred on its height. Returns its width."""
        if not text:
            return 0
        whole = text
        text, height = _fitted(whole, self.pixels(size), self.pixels(area.width), bold)
        if text != whole:
            self.shortened.append(whole)
        surface = fonts.render(text, height, colour, bold)
        width = surface.get_width() / self.scale
        x = {"left": area.left, "centre": area.centerx - width / 2, "right": area.right - width}
        self.stamp(surface, (x[align] + width / 2, area.centery))
        letters = height / self.scale
        self.texts.append((text, FRect(x[align], area.centery - letters / 2, width, letters)))
        return width

    def paragraph(
        self,
        text: str,
        area: FRect,
        size: float = theme.TEXT,
        colour: Colour = theme.CREAM,
        align: Align = "centre",
        *,
        bold: bool = False,
    ) -> None:
        """Wrapped text, centred on the height of `area` and made smaller until it fits."""
        room = self.pixels(area.width), self.pixels(area.height)
        lines, height = _wrapped(text, self.pixels(size), room, bold)
        step = LINE_HEIGHT * height / self.scale
        top = area.centery - step * len(lines) / 2
        for n, line in enumerate(lines):
            place = FRect(area.left, top + n * step, area.width, step)
            self.text(line, place, height / self.scale, colour, align, bold=bold)

    def sprite(
        self,
        key: Hashable,
        area: FRect,
        paint: Callable[["Canvas", FRect], None],
        *,
        zoom: Point = (1, 1),
    ) -> None:
        """A drawing that is painted once for each `key` and size, and can then move and turn."""
        size = self.pixels(area.width), self.pixels(area.height + 2 * SHADOW_DROP)

        def draw() -> Surface:
            inner = Canvas(self.scale, (0, SHADOW_DROP * self.scale), self._cache)
            paint(inner, FRect(0, 0, area.width, area.height))
            surface = Surface(size, pygame.SRCALPHA)
            surface.blits(inner.stamps, doreturn=False)  # type: ignore[arg-type]
            return surface

        surface = self._cache.get((key, size), draw)
        if zoom != (1, 1):
            scaled = max(1, round(size[0] * zoom[0])), max(1, round(size[1] * zoom[1]))
            surface = pygame.transform.smoothscale(surface, scaled)
        self.stamp(surface, area.center)


def covered(stamp: Stamp) -> Rect:
    surface, place, part = stamp
    return Rect(place, part[2:] if part else surface.get_size())


@lru_cache(maxsize=2048)
def _fitted(text: str, height: int, room: int, bold: bool) -> tuple[str, int]:
    smallest = max(1, round(height * SMALLEST_FIT))
    while (width := fonts.width(text, height, bold)) > room and height > smallest:
        height = max(smallest, min(height - 1, height * room // width))
    while (width := fonts.width(text, height, bold)) > room and len(text) > 1:
        text = text[: min(len(text) - 2, len(text) * room // width)].rstrip() + "…"
    return text, height


@lru_cache(maxsize=256)
def _wrapped(
    text: str, height: int, room: tuple[int, int], bold: bool
) -> tuple[tuple[str, ...], int]:
    smallest = max(1, round(height * SMALLEST_FIT))
    while True:
        lines = [line for part in text.split("\n") for line in _lines(part, height, room[0], bold)]
        most = max(1, int(room[1] / (LINE_HEIGHT * height)))
        if len(lines) <= most:
            return tuple(lines), height
        if height <= smallest:
            return (*lines[: most - 1], " ".join(lines[most - 1 : most + 1])), height
        height = min(height - 1, round(height * 0.94))


def _lines(text: str, height: int, room: int, bold: bool) -> list[str]:
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and fonts.width(longer, height, bold) > room:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines
