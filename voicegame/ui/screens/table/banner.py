"""The line under the cards that says what is going on, and the photo finish that can replace it."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import FRect

from voicegame.games.wording import Caption
from voicegame.match.match import Match
from voicegame.match.verdict import Note, Outcome, Verdict
from voicegame.session.captions import of_verdict
from voicegame.session.ears import Ears
from voicegame.ui import status
from voicegame.ui.boards.scene import BANNER, PROMPT
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, rows, split_left, split_top
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.widgets import Ui

LANES_A_COLUMN = 4


def draw_caption(ui: Ui, caption: Caption, area: FRect = BANNER) -> None:
    ui.canvas.box(area, theme.CREAM, shadow=True)
    picture, words = split_left(area.inflate(-32, -10), 56, 16)
    ui.icon(caption.icon, picture.center, 52)
    headline, detail = split_top(words, 46, 0) if caption.detail else (words, words)
    ui.canvas.text(caption.headline, headline, theme.TITLE - 4, theme.INK, "left", bold=True)
    ui.canvas.text(caption.detail.strip(), detail, theme.TEXT - 1, theme.SOFT_INK, "left")


def draw_banner(ui: Ui, caption: Caption, ears: Ears, ready: Action | None) -> None:
    """While the table is asked to say `ready`, a click will do, and any trouble is shown."""
    if ready:
        ui.spot(Spot("ready", BANNER, ready, focusable=False))
    if ready and status.is_worth_showing(ears):
        words, trouble = split_left(BANNER, 500)
        draw_caption(ui, replace(caption, detail=""), words)
        status.draw_status(ui, ears, trouble)
    else:
        draw_caption(ui, caption)


def draw_shortcuts(ui: Ui, row: FRect, buttons: Sequence[tuple[str, Action, str, bool]]) -> None:
    places, size = columns(row, len(buttons)), theme.SMALL + 1
    for area, (label, action, key, enabled) in zip(places, buttons, strict=True):
        ui.button(area, label, action, key=key, enabled=enabled, focusable=False, size=size)


def draw_photo_finish(ui: Ui, match: Match, verdict: Verdict, play_back: Action) -> None:
    """Each lane runs from the reveal to the start of a call, where its caller's picture stands."""
    ui.canvas.box(PROMPT, theme.CREAM, shadow=True)
    head, body = split_top(PROMPT.inflate(-32, -18), 46, 4)
    picture, head = split_left(head, 56, 16)
    head, button = split_left(head, -180)
    ui.icon("camera", picture.center, 48)
    headline = of_verdict(verdict).headline
    ui.canvas.text(headline, head, theme.TITLE - 4, theme.INK, "left", bold=True)
    ui.button(button, "Play back", play_back, key="r", focusable=False, size=theme.SMALL + 2)
    timed = (Outcome.WON, Outcome.LATE, Outcome.WRONG)
    first = verdict.right_calls[0].start
    notes = [note for note in verdict.notes if note.outcome in timed]
    notes = sorted(notes, key=lambda note: abs(note.call.start - first))[: 2 * LANES_A_COLUMN]
    notes.sort(key=lambda note: note.call.start)
    across = 1 if len(notes) <= LANES_A_COLUMN else 2
    down = -(-len(notes) // across)
    lanes = [lane for column in columns(body, across, 32) for lane in rows(column, down, 2)]
    longest = max(notes[-1].call.start - verdict.revealed_at, 0.001)
    for note, lane in zip(notes, lanes, strict=False):
        share = max(0.0, note.call.start - verdict.revealed_at) / longest
        behind = f"{1000 * (note.call.start - first):+.0f} ms"
        time = f"{first - verdict.revealed_at:.2f} s" if note.call.start == first else behind
        _draw_lane(ui, match, note, lane, share, time)


def _draw_lane(ui: Ui, match: Match, note: Note, lane: FRect, share: float, time: str) -> None:
    call, size = note.call, min(theme.LARGE, lane.height * 0.75)
    inks = {Outcome.WON: theme.INK, Outcome.WRONG: theme.ALARM}
    ink = inks.get(note.outcome, theme.SOFT_INK)
    name, rest = split_left(lane, min(340, lane.width * 0.42))
    track, gap = split_left(rest, -size * 4.6, lane.height / 2)
    ui.canvas.text(f"{call.player or 'Somebody'}: {call.word}", name, size, ink, "left", bold=True)
    colour = theme.GOLD if note.outcome is Outcome.WON else theme.MUTED
    ui.canvas.bar(centred(track.center, track.width, lane.height * 0.35), share, colour)
    start = track.left + share * track.width, track.centery
    if call.player:
        ui.sign(match.seat(call.player).sign, start, lane.height * 1.15)
    else:
        ui.icon("question", start, lane.height * 0.8)
    ui.canvas.text(time, gap, size, ink, "right", bold=True)
