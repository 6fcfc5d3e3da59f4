"""A guess, plain from across a room to a child who cannot read: "Rocket?", and who else it was."""

from functools import partial

from pygame import FRect

from voicegame.games.wording import shouted
from voicegame.match.appeal import Appeal
from voicegame.match.match import Match
from voicegame.ui.boards.scene import PROMPT
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screens.table.seat_strip import colour_of
from voicegame.ui.screens.table.spotlight import PICTURES, WORDS, draw_winners
from voicegame.ui.widgets import Ui

MOST_OTHERS = 3
FACE_WIDTH = 164
MEGAPHONE_WIDTH = 120


def draw(ui: Ui, match: Match, appeal: Appeal, line: str) -> None:
    """`line` goes under the name."""
    verdict = appeal.verdict
    winners = verdict.decision.winners
    sides = {name for winner in winners for name in match.game.side(winner)}
    others = [name for name in appeal.claimants if name not in sides][:MOST_OTHERS]
    words, rivals = split_left(WORDS, -(MEGAPHONE_WIDTH + FACE_WIDTH * max(len(others), 1)))
    ui.canvas.box(PROMPT, theme.CREAM, 24, shadow=True)
    draw_winners(ui, match, winners, verdict.decided_at)
    _draw_question_mark(ui, (PICTURES.right - 22, PICTURES.top + 40))
    title, rest = split_top(words.move(14, 0).inflate(-28, 0), 112, 0)
    said, how = split_top(rest, 48, 0)
    name = winners[0] if len(winners) == 1 else "A tie"
    ui.canvas.paragraph(f"{name}?", title, 88, theme.INK, "left", bold=True)
    ui.canvas.text(line, said, theme.LARGE, theme.INK, "left", bold=True)
    if others:
        ui.canvas.text("You? Shout your picture!", how, theme.LARGE, theme.SOFT_INK, "left")
        _draw_others(ui, match, others, rivals)


def _draw_question_mark(ui: Ui, centre: tuple[float, float]) -> None:
    mark = FRect(0, 0, 96, 96)
    mark.center = centre
    ui.canvas.disc(centre, 48, theme.INK)
    ui.canvas.text("?", mark, 84, theme.GOLD, bold=True)


def _draw_others(ui: Ui, match: Match, others: list[str], area: FRect) -> None:
    ui.canvas.box(area, theme.INK, 20)
    megaphone, faces = split_left(area.inflate(-16, -20), MEGAPHONE_WIDTH - 16, 0)
    ui.icon("megaphone", megaphone.center, 100)
    for name, place in zip(others, columns(faces, len(others), 10), strict=True):
        seat = match.seat(name)
        picture, sign = split_top(place.inflate(-10, -12), -42, 0)
        ui.canvas.box(place, colour_of(match, name), 14)
        ui.sign(seat.sign, picture.center, min(picture.size))
        ui.canvas.text(shouted(seat.sign), sign, theme.LARGE, theme.INK, bold=True)
        if seat.uses_button and len(seat.button) == 1:
            ui.key_cap(seat.button, (place.left + 18, place.top + 18))
        ui.spot(Spot(f"was {name}", place, partial(match.answer, name), focusable=False))
