"""Divides rectangles."""

from pygame import FRect

from voicegame.ui.drawing.theme import GAP


def columns(area: FRect, count: int, gap: float = GAP, widest: float | None = None) -> list[FRect]:
    """Equal columns; if they are no wider than `widest`, they are centred in `area`."""
    if not count:
        return []
    width = min((area.width - gap * (count - 1)) / count, widest or area.width)
    left = area.centerx - (width * count + gap * (count - 1)) / 2
    return [FRect(left + n * (width + gap), area.top, width, area.height) for n in range(count)]


def rows(area: FRect, count: int, gap: float = GAP, tallest: float | None = None) -> list[FRect]:
    """Equal rows from the top, no taller than `tallest`."""
    if not count:
        return []
    height = min((area.height - gap * (count - 1)) / count, tallest or area.height)
    return [
        FRect(area.left, area.top + n * (height + gap), area.width, height) for n in range(count)
    ]


def grid(area: FRect, across: int, down: int, gap: float = GAP) -> list[FRect]:
    return [cell for row in rows(area, down, gap) for cell in columns(row, across, gap)]


def split_top(area: FRect, height: float, gap: float = GAP) -> tuple[FRect, FRect]:
    """The top `height` of `area` and the rest; a negative height counts from the bottom."""
    height = height if height >= 0 else area.height + height - gap
    rest = FRect(area.left, area.top + height + gap, area.width, area.height - height - gap)
    return FRect(area.left, area.top, area.width, height), rest


def split_left(area: FRect, width: float, gap: float = GAP) -> tuple[FRect, FRect]:
    """The left `width` of `area` and the rest; a negative width counts from the right."""
    width = width if width >= 0 else area.width + width - gap
    rest = FRect(area.left + width + gap, area.top, area.width - width - gap, area.height)
    return FRect(area.left, area.top, width, area.height), rest


def centred(centre: tuple[float, float], width: float, height: float) -> FRect:
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)
