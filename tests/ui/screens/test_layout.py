"""Every screen, at every size, with eight players and long names."""

from itertools import combinations

import pytest

from scripts.screens.tour import SIZES, tour
from voicegame.ui.drawing import theme
from voicegame.ui.input.controls import Move, Press
from voicegame.ui.messages import free_place

TOUCH = 2  # boxes of letters may touch, since glyphs do not fill them


def unreachable(focus):
    """The buttons that no run of arrow keys gets to from where the focus starts."""
    spots = {spot.name: spot for spot in focus.spots if spot.focusable}
    start = focus.name, focus.current
    reached, frontier = {focus.current}, [focus.current] if spots else []
    while frontier:
        here = frontier.pop()
        for move in (Move.UP, Move.DOWN, Move.LEFT, Move.RIGHT):
            focus.name = focus.current = here
            focus.press(Press("pad 1 cross", move, 0))
            if focus.current not in reached:
                reached.add(focus.current)
                frontier.append(focus.current)
    focus.name, focus.current = start
    return set(spots) - reached


@pytest.mark.parametrize("size", SIZES)
def test_nothing_overlaps_or_is_cut_off_and_a_gamepad_reaches_every_button(size, tmp_path):
    faults, seen = [], 0
    for name, stage in tour(size, tmp_path):
        seen += 1
        texts, focus = stage.app.last_frame.canvas.texts, stage.app.screen.focus
        faults += [
            f"{name}: {text!r} is off the stage"
            for text, box in texts
            if not theme.STAGE.contains(box)
        ]
        faults += [f"{name}: {text!r} is cut" for text in stage.app.last_frame.canvas.shortened]
        faults += [
            f"{name}: {first!r} overlaps {second!r}"
            for (first, a), (second, b) in combinations(texts, 2)
            if a.inflate(-TOUCH, -TOUCH).colliderect(b.inflate(-TOUCH, -TOUCH))
        ]
        faults += [f"{name}: {spot!r} cannot be reached" for spot in unreachable(focus)]
        controls = [spot.area for spot in focus.spots]
        message = free_place(controls)
        if message is None or message.collidelist(controls) >= 0:
            faults.append(f"{name}: a message has no place beside the controls")
    assert faults == []
    assert seen > 30
