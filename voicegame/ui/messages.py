"""Shows the evening's messages one at a time, where they cover no control."""

from collections.abc import Iterable, Sequence

from pygame import FRect

from voicegame.session.evening import Evening
from voicegame.storage import notices
from voicegame.ui.drawing import theme
from voicegame.ui.widgets import Ui

SECONDS = 7.0
HEIGHT, NARROWEST, WIDEST = 64, 340, 800
TOP, STEP, CLEARANCE = 4, 4, 6


class Messages:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._until: float | None = None

    def draw(self, ui: Ui) -> None:
        """After the screen, whose controls are then known."""
        evening = self._evening
        for message in notices.take():
            evening.tell(message)
        if self._until is not None and evening.now() > self._until:
            evening.messages.popleft()
            self._until = None
        if evening.messages and (place := free_place([spot.area for spot in ui.focus.spots])):
            self._until = self._until or evening.now() + SECONDS
            ui.canvas.box(place, theme.CREAM, shadow=True)
            ui.canvas.paragraph(
                evening.messages[0], place.inflate(-20, -4), theme.SMALL + 2, theme.INK
            )


def free_place(controls: Sequence[FRect]) -> FRect | None:
    """The highest place for a message. On a screen with no room, it waits for the next."""
    for top in range(TOP, round(theme.STAGE.bottom) - HEIGHT, STEP):
        band = FRect(0, top, theme.STAGE.width, HEIGHT)
        gap = _widest_gap(band, (area for area in controls if area.colliderect(band)))
        if gap.width >= NARROWEST:
            return gap.inflate(min(0, WIDEST - gap.width), 0)
    return None


def _widest_gap(band: FRect, taken: Iterable[FRect]) -> FRect:
    gaps, left = [], band.left
    for start, end in sorted([*((area.left, area.right) for area in taken), (band.right,) * 2]):
        gaps.append(FRect(left + CLEARANCE, band.top, start - left - 2 * CLEARANCE, band.height))
        left = max(left, end)
    return max(gaps, key=lambda gap: gap.width)
