"""Easing for things that move. With reduced motion they are simply at their end."""

from dataclasses import dataclass

from pygame import FRect

from voicegame.ui.drawing.layout import centred


@dataclass(frozen=True)
class Motion:
    now: float
    reduced: bool = False

    def progress(self, start: float, seconds: float) -> float:
        """0 before `start` and 1 from `seconds` later, gently in between."""
        if self.reduced:
            return float(self.now >= start)
        share = min(1.0, max(0.0, (self.now - start) / seconds))
        return share * share * (3 - 2 * share)


def between(start: FRect, end: FRect, share: float) -> FRect:
    def mix(a: float, b: float) -> float:
        return a + (b - a) * share

    centre = mix(start.centerx, end.centerx), mix(start.centery, end.centery)
    return centred(centre, mix(start.width, end.width), mix(start.height, end.height))
