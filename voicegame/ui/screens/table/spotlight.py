"""A verdict, large enough to see from across a room: the winner's colour, picture and moments."""

from collections.abc import Sequence

from pygame import FRect

from voicegame.match.match import Match
from voicegame.match.moments import Moment, moments
from voicegame.match.verdict import Note, Outcome, Verdict
from voicegame.session.captions import of_moment, of_verdict
from voicegame.ui.boards.scene import PROMPT
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, grid, rows, split_left, split_top
from voicegame.ui.input.focus import Action
from voicegame.ui.screens.table.seat_strip import colour_of
from voicegame.ui.widgets import Ui

PICTURES, WORDS = split_left(PROMPT.inflate(-32, -20), PROMPT.height - 20, 24)
LANES_WIDTH, MOST_LANES = 480, 4
MOST_MOMENTS = 3
JUMP, JUMP_SECONDS = 40, 0.25


def draw(ui: Ui, match: Match, verdict: Verdict, play_back: Action) -> None:
    winners, caption = verdict.decision.winners, of_verdict(verdict)
    ink = theme.INK if winners else theme.CREAM
    words, lanes = split_left(WORDS, -LANES_WIDTH) if verdict.is_close else (WORDS, None)
    fill = (
        colour_of(match, winners[0]) if len(winners) == len(verdict.callers) == 1 else theme.CREAM
    )
    ui.canvas.box(PROMPT, fill if winners else theme.PANEL, 24, shadow=True)
    title, rest = split_top(words, 96, 0)
    line, below = split_top(rest, 44, 6)
    if len(winners) == 1 and not verdict.callers:
        ui.icon("party", PICTURES.center, 150)
        ui.canvas.text("Yes!", title, 88, ink, "left", bold=True)
        ui.canvas.text(caption.headline, line, theme.LARGE, ink, "left", bold=True)
    elif winners:
        draw_winners(ui, match, winners, verdict.decided_at)
        name = winners[0] if len(winners) == 1 else "A tie"
        ui.canvas.text(f"{name}!", title, 88, ink, "left", bold=True)
        ui.canvas.text(caption.headline, line, theme.LARGE, ink, "left", bold=True)
    else:
        ui.icon(caption.icon, PICTURES.center, 150)
        ui.canvas.text(caption.headline, title, theme.HUGE, ink, "left", bold=True)
        ui.canvas.text(caption.detail, line, theme.LARGE, ink, "left")
    if found := moments(verdict, match.tally)[: 1 if lanes else MOST_MOMENTS]:
        _draw_moments(ui, match, found, below)
    elif winners:
        ui.canvas.text(caption.detail.strip(), below, theme.TEXT + 2, ink, "left")
    if lanes:
        _draw_photo_finish(ui, match, verdict, lanes, play_back)


def draw_winners(ui: Ui, match: Match, winners: Sequence[str], at: float) -> None:
    across = 1 if len(winners) == 1 else 2 if len(winners) <= 4 else 3
    drop = JUMP * (1 - ui.motion.progress(at, JUMP_SECONDS))
    places = grid(PICTURES, across, -(-len(winners) // across), 4)
    for name, place in zip(winners, places, strict=False):
        centre, size = (place.centerx, place.centery - drop), min(place.size)
        ui.canvas.disc(centre, size / 2, colour_of(match, name))
        ui.sign(match.seat(name).sign, centre, size - 12)


def _draw_moments(ui: Ui, match: Match, found: Sequence[Moment], area: FRect) -> None:
    area = FRect(area.topleft, (min(area.width, 420 * len(found)), area.height))
    for moment, place in zip(found, columns(area, len(found)), strict=True):
        caption = of_moment(moment)
        ui.canvas.box(place, theme.INK, place.height / 2)
        sign, rest = split_left(place.inflate(-14, -10), place.height - 10, 8)
        picture, words = split_left(rest, 44, 8)
        ui.sign(match.seat(moment.player).sign, sign.center, sign.width)
        ui.icon(caption.icon, picture.center, 44)
        ui.canvas.text(caption.headline, words, theme.TITLE - 6, theme.GOLD, "left", bold=True)


def _draw_photo_finish(
    ui: Ui, match: Match, verdict: Verdict, area: FRect, play_back: Action
) -> None:
    """Each lane runs from the reveal to the start of a call, where its caller's picture stands."""
    ui.canvas.box(area, theme.PANEL, 16)
    head, body = split_top(area.inflate(-24, -16), 40, 6)
    picture, head = split_left(head, 40, 8)
    head, button = split_left(head, -160)
    ui.icon("camera", picture.center, 40)
    ui.canvas.text("Photo finish", head, theme.TEXT + 2, align="left", bold=True)
    ui.button(button, "Play back", play_back, key="r", focusable=False, size=theme.SMALL)
    timed = (Outcome.WON, Outcome.LATE, Outcome.WRONG)
    first = verdict.right_calls[0].start
    notes = [note for note in verdict.notes if note.outcome in timed]
    notes = sorted(notes, key=lambda note: abs(note.call.start - first))[:MOST_LANES]
    notes.sort(key=lambda note: note.call.start)
    longest = max(notes[-1].call.start - verdict.revealed_at, 0.001)
    for note, lane in zip(notes, rows(body, len(notes), 2, tallest=56), strict=True):
        share = max(0.0, note.call.start - verdict.revealed_at) / longest
        behind = f"{1000 * (note.call.start - first):+.0f} ms"
        time = f"{first - verdict.revealed_at:.2f} s" if note.call.start == first else behind
        _draw_lane(ui, match, note, lane, share, time)


def _draw_lane(ui: Ui, match: Match, note: Note, lane: FRect, share: float, time: str) -> None:
    call, size = note.call, min(theme.TEXT, lane.height * 0.65)
    ink = {Outcome.WON: theme.GOLD, Outcome.WRONG: theme.BAD}.get(note.outcome, theme.CREAM)
    name, rest = split_left(lane, lane.width * 0.42)
    track, gap = split_left(rest, -size * 4.4, lane.height / 2)
    ui.canvas.text(f"{call.player or 'Somebody'}: {call.word}", name, size, ink, "left", bold=True)
    colour = colour_of(match, call.player) if call.player else theme.MUTED
    ui.canvas.bar(centred(track.center, track.width, lane.height * 0.3), share, colour)
    start = track.left + share * track.width, track.centery
    if call.player:
        ui.sign(match.seat(call.player).sign, start, lane.height)
    else:
        ui.icon("question", start, lane.height * 0.8)
    ui.canvas.text(time, gap, size, ink, "right", bold=True)
