"""Keeps drawn surfaces for reuse."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import pygame

_ENTRY_BYTES = 1024


class SurfaceCache:
    """Drops the least recently used surfaces past a budget, as resizing asks for endless sizes."""

    def __init__(self, budget_bytes: int) -> None:
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self.budget, self._used = budget_bytes, 0

    def get(self, key: Hashable, draw: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key in self._surfaces:
            self._surfaces.move_to_end(key)
            return self._surfaces[key]
        surface = self._surfaces[key] = draw()
        self._used += _bytes(surface)
        while self._used > self.budget and len(self._surfaces) > 1:
            self._used -= _bytes(self._surfaces.popitem(last=False)[1])
        return surface


def _bytes(surface: pygame.Surface) -> int:
    return surface.get_pitch() * surface.get_height() + _ENTRY_BYTES
