"""More things than fit on the screen, a page at a time."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import TypeVar

from pygame import FRect

from voicegame.ui.drawing.layout import grid
from voicegame.ui.widgets import Ui

Thing = TypeVar("Thing")


class Pages:
    def __init__(self, area: FRect, across: int, down: int, gap: float = 14) -> None:
        self.page = 0
        self._places = grid(area, across, down, gap)

    def lay_out(self, ui: Ui, things: Sequence[Thing], turner: FRect) -> list[tuple[Thing, FRect]]:
        """This page's things with their places. If there are more, `turner` turns the page."""
        count = max(1, ceil(len(things) / len(self._places)))
        self.page = min(self.page, count - 1)
        if count > 1:
            pages = [(n, f"{n + 1} of {count}") for n in range(count)]
            ui.choice(turner, "Page", pages, self.page, partial(setattr, self, "page"))
        return list(zip(things[self.page * len(self._places) :], self._places, strict=False))
