"""The places on a screen that can be clicked, and which of them keys and pads act on."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from voicegame.ui.drawing.canvas import Point
from voicegame.ui.input.controls import Move, Press

Action = Callable[[], object]
SIDEWAYS_COST = 4  # a neighbour in line is preferred to a nearer one off to the side


@dataclass(frozen=True)
class Spot:
    """`name` keeps the focus on it from frame to frame. `step` takes left (-1) and right (1)."""

    name: str
    area: FRect
    action: Action
    keys: tuple[str, ...] = ()
    step: Callable[[int], object] | None = None
    default: bool = False
    focusable: bool = True


class Focus:
    """A screen registers its spots anew each time that it is drawn.

    `name` is the spot that the user moved to, and `current` the one that has the focus.
    """

    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self.name: str | None = None
        self.current: str | None = None

    def begin_frame(self) -> None:
        self.spots = []

    def add(self, spot: Spot) -> bool:
        """Register a spot, and say whether it has the focus."""
        self.spots.append(spot)
        return spot.name == self.current

    def end_frame(self) -> bool:
        """Settle the focus, and say whether it moved, so that the frame must be drawn again."""
        spots = [spot for spot in self.spots if spot.focusable]
        chosen = [spot for spot in spots if spot.name == self.name]
        chosen = chosen or sorted(spots, key=lambda s: (not s.default, "escape" in s.keys))
        before, self.current = self.current, chosen[0].name if chosen else None
        return before != self.current

    def point_at(self, point: Point) -> Spot | None:
        spot = next((s for s in reversed(self.spots) if s.area.collidepoint(point)), None)
        if spot and spot.focusable:
            self.name = self.current = spot.name
        return spot

    def press(self, press: Press) -> Action | None:
        """Move the focus, or return what the press asks for."""
        spots = [spot for spot in self.spots if spot.focusable]
        current = next((spot for spot in spots if spot.name == self.current), None)
        if keyed := next((spot for spot in self.spots if press.button in spot.keys), None):
            return None if press.repeat else keyed.action
        if current is None or press.move in (None, Move.BACK):
            return None
        if press.move is Move.SELECT:
            return None if press.repeat else current.action
        if (step := current.step) and press.move in (Move.LEFT, Move.RIGHT):
            return lambda: step(-1 if press.move is Move.LEFT else 1)
        target = _neighbour(current, spots, press.move or Move.NEXT)
        self.name = self.current = target.name
        return None


def _neighbour(current: Spot, spots: list[Spot], move: Move) -> Spot:
    following = spots[(spots.index(current) + 1) % len(spots)]
    if move is Move.NEXT:
        return following
    dx, dy = move.value
    here = current.area

    def ahead(spot: Spot) -> float:
        there = spot.area
        return float((there.centerx - here.centerx) * dx + (there.centery - here.centery) * dy)

    def aside(spot: Spot) -> float:
        there = spot.area
        if dx:
            return max(0.0, there.top - here.bottom, here.top - there.bottom)
        return max(0.0, there.left - here.right, here.left - there.right)

    reach = (here.width if dx else here.height) / 2
    options = [spot for spot in spots if ahead(spot) > reach]
    if not options:
        # Left and right are taken on a row of values, so down runs on into the next column.
        return following if move is Move.DOWN else current
    return min(options, key=lambda spot: ahead(spot) + SIDEWAYS_COST * aside(spot))
